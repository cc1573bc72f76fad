"""Opcodes and enumerants as C constants."""

from collections.abc import Iterator, Sequence

from msgspec import Struct

from bindsmith.backends.cases import snake
from bindsmith.backends.instruction_names import claim_with_aliases, described, stems
from bindsmith.backends.naming import Scope
from bindsmith.model.instructions import ENUMS, Entry
from bindsmith.passes.instructions import Family

_INT_MAX = 0x7FFFFFFF


class ConstantView(Struct, frozen=True):
    name: str
    doc: str
    value: str
    #: An enumerator is an `int`, so any other value is a macro.
    fits_int: bool


class EnumView(Struct, frozen=True):
    name: str
    doc: str
    bits: int
    constants: list[ConstantView]


def enum_views(family: Family, prefix: str, scope: Scope) -> Iterator[EnumView]:
    for own in family.sets:
        lead = f"{prefix}{snake(own.node.name)}_" if own.base else prefix
        name = scope.claim(f"{lead}code") if own.base else f"{prefix}code"
        codes = _constants(name, own.instructions, scope, own.node.prefix, "d")
        yield EnumView(name, f"An opcode of {own.title}.", family.code_bits(own), codes)
        for kind in own.kinds.values():
            if kind.category in ENUMS:
                name = scope.claim(lead + snake(kind.name))
                style = "#x" if kind.category == "mask" else "d"
                constants = _constants(name, kind.enumerants, scope, "", style)
                yield EnumView(name, described(kind.node), 8 * kind.size, constants)


def _constants(
    owner: str, entries: Sequence[Entry], scope: Scope, prefix: str, style: str
) -> list[ConstantView]:
    wanted = [
        [f"{owner}_{snake(s)}".upper() for s in stems(e, prefix)] for e in entries
    ]
    return [
        ConstantView(
            scope.claim(name),
            described(entry),
            format(entry.value, style),
            entry.value <= _INT_MAX,
        )
        for entry, names in zip(entries, claim_with_aliases(wanted), strict=True)
        for name in names
    ]
