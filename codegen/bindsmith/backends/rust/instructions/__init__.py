"""Instruction sets in Rust: a module for each family, with its own runtime."""

from collections.abc import Sequence

from bindsmith.backends.instruction_names import module_names
from bindsmith.backends.package import Addon, File, Package
from bindsmith.backends.rust.instructions.facts import facts_view
from bindsmith.backends.rust.instructions.names import (
    ALLOC_EXPORTS,
    EXPORTS,
    MODULE_EXPORTS,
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
_MODULE_PIECES = ("module", "notes")
_ALLOC_PIECES = ("writer", "encoder", "disassembler")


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
        *((*MODULE_EXPORTS, *ALLOC_EXPORTS) if family.has_modules else ()),
        *(names.folders[own] for own in family.extended),
        *(name for kind, name in names.types.items() if kind.owner is base),
        *(name for spellings in names.structs[base] for name in spellings),
    ]


def _files(family: Family, names: Names, folder: str) -> list[File]:
    extended = [escape(names.folders[own]) for own in family.extended]
    pieces = [*_PIECES, "writer"]
    exports = list(EXPORTS)
    views: dict[str, tuple[str, dict[str, object]]] = {}
    if family.has_modules:
        pieces = [*_PIECES, *_MODULE_PIECES, *_ALLOC_PIECES]
        exports += MODULE_EXPORTS
        views["builder.rs"] = "builder", {"methods": method_views(family.base, names)}
    views["mod.rs"] = "mod", {
        "doc": set_doc(family.base),
        "has_modules": family.has_modules,
        "extended": extended,
        "exports": sorted(exports),
        "alloc_exports": "{" + ", ".join(ALLOC_EXPORTS) + "}",
    }
    views["runtime/mod.rs"] = "runtime", {
        "pieces": [(piece, piece in _ALLOC_PIECES) for piece in sorted(pieces)],
        "extended": extended,
        **_encoding(family),
    }
    for own, name in names.folders.items():
        views[f"{name}/mod.rs"] = "set", set_view(own, family, names)
        views[f"{name}/facts.rs"] = "facts", facts_view(own, names)
    return [
        File(f"{folder}/{path}", f"{_TEMPLATES}/{template}.rs.j2", context)
        for path, (template, context) in views.items()
    ] + [
        File(f"{folder}/runtime/{piece}.rs", f"{_TEMPLATES}/runtime/{piece}.rs")
        for piece in ("macros", *pieces)
    ]


def _encoding(family: Family) -> dict[str, object]:
    encoding = family.encoding
    fields = list(zip(encoding.header, member_names(encoding.header), strict=True))
    bounds = [name for field, name in fields if field.id_bound]
    constants = {
        "BYTE_ORDER": ("ByteOrder", f"ByteOrder::{encoding.byte_order.title()}"),
        "MAGIC": ("u64", hex(encoding.magic or 0)),
        "MAX_WORDS": ("u64", hex(family.max_words)),
        "OPCODE_BOUND": ("usize", str(family.base.instructions[-1].value + 1)),
    }
    flags = {**family.flags, "has_id_bound": bool(bounds)}
    constants |= {k.upper(): ("usize", str(v)) for k, v in family.sizes.items()}
    constants |= {k.upper(): ("bool", str(v).lower()) for k, v in flags.items()}
    return {
        "id_type": f"u{8 * family.id_size}",
        "constants": constants,
        "bounds": bounds,
        "id_bound": f"self.{bounds[0]}.into()" if bounds else "u64::MAX",
        "header": [
            {
                "doc": doc(field, 1),
                "name": name,
                "label": field.name,
                "type": field.type,
                "default": hex(field.default),
            }
            for field, name in fields
        ],
    }
