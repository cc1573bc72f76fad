"""The module `export`: a trait for the library's author, and the macro that exports it."""

from bindsmith.backends.package import File
from bindsmith.backends.rust.crate import Crate
from bindsmith.backends.rust.runtime import Runtime
from bindsmith.model.items import Function

#: The hyphen keeps this name from clashing with a submodule's folder.
_FOLDER = "src/export-library"


def export_files(crate: Crate, module: str, runtime: Runtime) -> list[File]:
    """Plan the `export` module, and add what it uses to `runtime`. An imported API gets none."""
    package = crate.package
    if package.raw or package.api.origin or not package.of_kind(Function):
        return []
    from bindsmith.backends.rust.exports.library import Library

    library = Library(crate, module)
    if not library.functions:
        return []
    runtime.use_all(library.unit.runtime.used)
    context = {"library": library, "path": library.unit.spell.paths}
    return [
        *(
            File(f"{_FOLDER}/{name}.rs", f"rust/exports/{name}.rs.j2", context)
            for name in ("mod", "runtime", "shims")
        ),
        *(
            File(f"{_FOLDER}/runtime/{name}.rs", f"rust/exports/runtime/{name}.rs")
            for name in library.pieces
        ),
    ]
