"""The Rust back end: a `no_std` crate with no dependencies."""

from collections.abc import Sequence

from bindsmith.backends.package import Addon, File, Package, Plan
from bindsmith.backends.rust.aliases import alias_views, callback_views, handle_views
from bindsmith.backends.rust.constants import constant_views
from bindsmith.backends.rust.crate import Crate, Unit
from bindsmith.backends.rust.enums import enum_views
from bindsmith.backends.rust.imports import Imports
from bindsmith.backends.rust.interfaces import interface_views
from bindsmith.backends.rust.manifest import crate_doc, manifest_files
from bindsmith.backends.rust.records import layout_checks, opaque_views, record_views
from bindsmith.backends.rust.text import doc_comment
from bindsmith.backends.shim import shim_file


def plan(package: Package, addons: Sequence[Addon]) -> Plan:
    crate = Crate(package, addons)
    files: list[File] = []
    contexts = {
        name: _module(Unit(crate, name), files) for name in crate.modules.children
    }
    # Only now is it known which pieces of the runtime the modules use.
    pieces = crate.runtime.pieces()
    root = {
        **contexts.pop(""),
        "doc": doc_comment(crate_doc(crate), "//!"),
        "has_runtime": bool(pieces),
        "exports": crate.runtime.exports(),
        "addons": crate.names.of[""].addons.items(),
        "libraries": [name for name in ("alloc", "std") if name in crate.defaults],
    }
    files += [*manifest_files(crate), File("src/lib.rs", "rust/lib.rs.j2", root)]
    for name, context in contexts.items():
        folder = crate.names.module_folder(name)
        files.append(File(f"{folder}/mod.rs", "rust/module.rs.j2", context))
    if pieces:
        context = {"pieces": pieces, "libraries": crate.libraries.definitions()}
        files.append(File("src/runtime/mod.rs", "rust/runtime.rs.j2", context))
    files += [
        File(f"src/runtime/{p.name}.rs", f"rust/runtime/{p.name}.rs") for p in pieces
    ]
    if shim := shim_file(package, "shim.c"):
        context = {"library": f"{package.api.name}_shim"}
        files += [shim, File("build.rs", "rust/build.rs.j2", context)]
    return Plan(files, list(dict.fromkeys(crate.skipped)))


def _module(unit: Unit, files: list[File]) -> dict[str, object]:
    """The context of a module's file. What it includes under a feature joins `files`."""
    crate = unit.crate
    imports = Imports(unit)
    context: dict[str, object] = {
        "submodules": [
            (crate.modules.gate(child), crate.names.module_name(child))
            for child in crate.modules.children[unit.module]
        ],
        "constants": constant_views(unit),
        "enums": enum_views(unit),
        "aliases": alias_views(unit),
        "handles": handle_views(unit),
        "opaques": opaque_views(unit),
        "records": record_views(unit),
        "callbacks": callback_views(unit),
        "interfaces": interface_views(unit),
        "imports": imports,
        "layout_checks": layout_checks(unit),
    }
    # With a hyphen, the name is never that of a submodule's file.
    folder = crate.names.module_folder(unit.module)
    if imports.is_loadable:
        files.append(File(f"{folder}/raw-dynamic.rs", "rust/loaded.rs.j2", context))
    return context
