"""Instruction sets in C: constants, tables and an iterator, all in headers."""

import re
from collections.abc import Sequence
from itertools import accumulate

from msgspec import Struct

from bindsmith.backends.c.instructions.enums import enum_views
from bindsmith.backends.c.instructions.tables import TABLES, Tables
from bindsmith.backends.c.prefixes import claim_prefix, names_in
from bindsmith.backends.c.reserved import reserved_with
from bindsmith.backends.instruction_names import described, module_names, snake_names
from bindsmith.backends.naming import Scope
from bindsmith.backends.package import Addon, File, Package
from bindsmith.backends.render import TEMPLATES
from bindsmith.model.instructions import DEEPEST, size_of
from bindsmith.model.items import Item
from bindsmith.passes.instructions import Family, families_of

_TEMPLATES = "c/instructions"


class HeaderField(Struct, frozen=True):
    """A field of what follows a module's magic number. Its offset and size are in bytes."""

    name: str
    doc: str
    offset: int
    size: int


def plan(package: Package, items: Sequence[Item]) -> Addon:
    families, api = families_of(items), package.api
    taken, own_names = names_in(package), _runtime_names()
    files, headers = [], []
    for family, module in zip(families, module_names(families, ()), strict=True):
        prefix = f"{api.name}_{module}_" if len(families) > 1 else f"{api.name}_"
        prefix = claim_prefix(prefix, own_names, taken)
        folder = f"{api.name}/isa/{module}"
        files += _headers(family, folder, prefix, Scope(taken))
        headers.append(f"{folder}/decoder.h")
    return Addon(files=files, modules=dict.fromkeys(headers, ()))


def _runtime_names() -> set[str]:
    """The runtime's names without `isa_`, which stands for a family's prefix."""
    pieces = (TEMPLATES / _TEMPLATES / "runtime").glob("*.h")
    text = "".join(piece.read_text(encoding="utf-8") for piece in pieces)
    return {*re.findall(r"\bisa_(\w+)", text, re.IGNORECASE), *TABLES}


def _headers(family: Family, folder: str, prefix: str, scope: Scope) -> list[File]:
    name = family.base.node.name

    def header(part: str, doc: str, **view: object) -> File:
        context = {"part": part, "doc": doc, "prefix": prefix, "PREFIX": prefix.upper()}
        template = f"{_TEMPLATES}/{part}.h.j2"
        return File(f"include/{folder}/{part}.h", template, context | view)

    return [
        header(
            "enums",
            described(family.base.node, f"The opcodes and enumerants of {name}."),
            enums=list(enum_views(family, prefix, scope)),
        ),
        header(
            "tables",
            f"What is known of the instructions of {name}. The first set is the base.",
            tables=Tables(family),
        ),
        header(
            "decoder",
            f"A decoder and an encoder for {name}, which stay within bounds.",
            **_decoder(family),
        ),
    ]


def _decoder(family: Family) -> dict[str, object]:
    encoding, fields = family.encoding, family.encoding.header
    flags = {**family.flags, "big_endian": encoding.byte_order == "big"}
    constants = {
        "magic": f"{encoding.magic or 0:#x}u",
        "max_words": f"{family.max_words:#x}u",
        # An instruction, one that it invokes, and for each level a mask and its operands.
        "stack_depth": str(2 + 2 * (DEEPEST + 1)),
        **{key: f"{size}u" for key, size in family.sizes.items()},
        **{key: str(int(flag)) for key, flag in flags.items()},
    }
    sizes = [size_of(field.type, encoding) for field in fields]
    offsets = accumulate(sizes, initial=family.sizes["magic_size"])
    names = snake_names([field.name for field in fields], reserved_with())
    return {
        "constants": constants,
        "has_modules": family.has_modules,
        "header": [
            HeaderField(name, described(field), offset, size)
            for field, name, size, offset in zip(
                fields, names, sizes, offsets, strict=False
            )
        ],
    }
