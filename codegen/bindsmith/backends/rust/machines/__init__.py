"""Machines in Rust: a module for each, with its own runtime."""

from collections.abc import Sequence

from msgspec.structs import replace

from bindsmith.backends.machine_names import is_alone, module_names
from bindsmith.backends.markdown import doc_lines
from bindsmith.backends.package import Addon, File, Package
from bindsmith.backends.rust.docs import DOC_WIDTH
from bindsmith.backends.rust.machines.contents import borrows, has_floats, has_leb
from bindsmith.backends.rust.machines.decoder import decoder_context
from bindsmith.backends.rust.machines.names import ERRORS, EXPORTS, VECTORS, Names
from bindsmith.backends.rust.machines.operands import operand_views
from bindsmith.backends.rust.machines.types import branch_views, enum_views, table_views
from bindsmith.backends.rust.names import KEYWORDS
from bindsmith.model.items import Item
from bindsmith.passes.machines import isas_of
from bindsmith.passes.machines.parts import Isa

_TEMPLATES = "rust/machines"
_MODULES = ("mod", "decoder", "encoder", "inst", "operands", "text", "types")
_RUNTIME = ("display", "errors", "reader", "writer")


def plan(package: Package, items: Sequence[Item]) -> Addon:
    isas = isas_of(items)
    files: list[File] = []
    modules: dict[str, Sequence[str]] = {}
    for isa, module in zip(isas, module_names(package, isas, KEYWORDS), strict=True):
        names = Names(isa)
        files += _files(isa, names, f"src/{module}")
        offered = [*EXPORTS, *_runtime_exports(isa), *names.public]
        modules[module] = offered if is_alone(package) else ()
    return Addon(files=files, modules=modules)


def _runtime_exports(isa: Isa) -> list[str]:
    return sorted([*ERRORS, *(VECTORS if borrows(isa.table) else ())])


def _files(isa: Isa, names: Names, folder: str) -> list[File]:
    machine, has_vectors = isa.node, borrows(isa.table)
    doc = machine.doc.strip() or f"The instructions of `{machine.name}`."
    context = {
        "machine": machine,
        "module_doc": doc_lines(replace(machine, doc=doc), DOC_WIDTH),
        "runtime_exports": _runtime_exports(isa),
        "borrows": has_vectors,
        "has_floats": has_floats(isa.table),
        "has_leb": has_leb(isa.table),
        "out": names.out,
        "widths": names.widths,
        "enums": enum_views(isa, names),
        "tables": table_views(isa, names),
        "branches": branch_views(isa, names),
        "operands": operand_views(names),
        **decoder_context(isa, names),
    }
    return [
        *(
            File(f"{folder}/{m}.rs", f"{_TEMPLATES}/{m}.rs.j2", context)
            for m in _MODULES
        ),
        File(f"{folder}/runtime/mod.rs", f"{_TEMPLATES}/runtime.rs.j2", context),
        *(
            File(f"{folder}/runtime/{piece}.rs", f"{_TEMPLATES}/runtime/{piece}.rs")
            for piece in (*_RUNTIME, *["vectors"] * has_vectors)
        ),
    ]
