"""Instruction sets in Rust: a module for each family, with its own runtime."""

from collections.abc import Sequence

from msgspec import Struct

from bindsmith.backends.cases import pascal
from bindsmith.backends.instruction_names import module_names
from bindsmith.backends.naming import claim_all
from bindsmith.backends.package import Addon, File, Package
from bindsmith.backends.rust.instructions.facts import facts_context
from bindsmith.backends.rust.instructions.names import (
    ALLOC_EXPORTS,
    EXPORTS,
    MODULE_EXPORTS,
    STRUCTURE_EXPORTS,
    Names,
    member_names,
)
from bindsmith.backends.rust.instructions.types import (
    doc,
    method_views,
    set_doc,
    set_view,
)
from bindsmith.backends.rust.names import KEYWORDS, escape
from bindsmith.model.items import Item
from bindsmith.passes.instructions import Family, families_of

_TEMPLATES = "rust/instructions"
_PIECES = ("error", "facts", "fields", "inst", "number", "reader", "values", "walk")
_MODULE_PIECES = ("module", "ids")
_WRITER_PIECES = ("writer", "literal")
_BUILDER_PIECES = ("builder", "encoder", "disassembler")
_STRUCTURE_PIECES = ("layout", "placer", "rewriting", "structure")


class HeaderField(Struct, frozen=True):
    doc: list[str]
    name: str
    #: Its name in the metadata.
    label: str
    type: str
    default: int


def plan(package: Package, items: Sequence[Item]) -> Addon:
    families = families_of(items)
    reserved = KEYWORDS | {"runtime", "raw", "lib", "core", "alloc", "std"}
    files: list[File] = []
    modules: dict[str, Sequence[str]] = {}
    for family, module in zip(families, module_names(families, reserved), strict=True):
        names = Names(family)
        files += _files(family, names, f"src/{module}")
        modules[module] = _offered(family, names) if len(families) == 1 else ()
    return Addon(files=files, modules=modules, features=["alloc"])


def _offered(family: Family, names: Names) -> list[str]:
    base = family.base
    return [
        *("Code", "Op", "SET", *EXPORTS),
        *((*MODULE_EXPORTS, *_alloc_exports(family)) if family.has_modules else ()),
        *(names.folders[own] for own in family.extended),
        *(name for kind, name in names.types.items() if kind.owner is base),
        *(name for spellings in names.structs[base] for name in spellings),
    ]


def _alloc_exports(family: Family) -> list[str]:
    return sorted([*ALLOC_EXPORTS, *(STRUCTURE_EXPORTS if family.sections else ())])


def _files(family: Family, names: Names, folder: str) -> list[File]:
    extended = [escape(names.folders[own]) for own in family.extended]
    pieces, alloc_pieces = list(_PIECES), list(_WRITER_PIECES)
    exports = list(EXPORTS)
    files = []

    def add(path: str, template: str, **context: object) -> None:
        files.append(File(f"{folder}/{path}", f"{_TEMPLATES}/{template}", context))

    if family.has_modules:
        pieces += _MODULE_PIECES
        alloc_pieces += _BUILDER_PIECES
        alloc_pieces += _STRUCTURE_PIECES if family.sections else ["in_order"]
        exports += MODULE_EXPORTS
        add("builder.rs", "builder.rs.j2", methods=method_views(family.base, names))
    pieces += alloc_pieces
    add(
        "mod.rs",
        "mod.rs.j2",
        module_doc=set_doc(family.base),
        has_modules=family.has_modules,
        extended=extended,
        exports=sorted(exports),
        alloc_exports=_alloc_exports(family),
    )
    add(
        "runtime/mod.rs",
        "runtime.rs.j2",
        pieces=sorted(pieces),
        alloc_pieces=alloc_pieces,
        extended=extended,
        **_encoding(family),
    )
    for own, name in names.folders.items():
        add(f"{name}/mod.rs", "set.rs.j2", isa=set_view(own, family, names))
        add(f"{name}/facts.rs", "facts.rs.j2", **facts_context(own, names))
    for piece in ("macros", *pieces):
        add(f"runtime/{piece}.rs", f"runtime/{piece}.rs")
    return files


def _encoding(family: Family) -> dict[str, object]:
    encoding = family.encoding
    fields = list(zip(encoding.header, member_names(encoding.header), strict=True))
    bounds = [name for field, name in fields if field.id_bound]
    return {
        "id_bits": 8 * family.id_size,
        "byte_order": encoding.byte_order,
        "magic": encoding.magic or 0,
        "max_words": family.max_words,
        "opcode_bound": family.base.instructions[-1].value + 1,
        "sizes": family.sizes,
        "flags": {**family.flags, "has_id_bound": bool(bounds)},
        "bounds": bounds,
        "sections": claim_all(map(pascal, family.sections), ("Self",)),
        "function_section": family.sections
        and family.sections.index(family.function_section),
        "header": [
            HeaderField(doc(field), name, field.name, str(field.type), field.default)
            for field, name in fields
        ],
    }
