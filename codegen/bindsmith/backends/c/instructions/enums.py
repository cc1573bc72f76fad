"""Opcodes and enumerants as C constants."""

from collections.abc import Iterator, Sequence

from bindsmith.backends.c.text import comment
from bindsmith.backends.cases import snake
from bindsmith.backends.instruction_names import claim_with_aliases, described, stems
from bindsmith.backends.naming import Scope
from bindsmith.model.instructions import ENUMS, Entry
from bindsmith.passes.instructions import Family

_INT_MAX = 0x7FFFFFFF


def enum_views(
    family: Family, prefix: str, scope: Scope
) -> Iterator[dict[str, object]]:
    for own in family.sets:
        lead = f"{prefix}{snake(own.node.name)}_" if own.base else prefix
        name = scope.claim(f"{lead}code") if own.base else f"{prefix}code"
        yield {
            "doc": comment(f"An opcode of {own.title}."),
            "name": name,
            "type": f"uint{family.code_bits(own)}_t",
            **_constants(name, own.instructions, scope, own.node.prefix, "d"),
        }
        for kind in own.kinds.values():
            if kind.category in ENUMS:
                name = scope.claim(lead + snake(kind.name))
                style = "#x" if kind.category == "mask" else "d"
                yield {
                    "doc": comment(described(kind.node)),
                    "name": name,
                    "type": f"uint{8 * kind.size}_t",
                    **_constants(name, kind.enumerants, scope, "", style),
                }


def _constants(
    owner: str, entries: Sequence[Entry], scope: Scope, prefix: str, style: str
) -> dict[str, list[dict[str, str]]]:
    """An enumerator is an `int`, so a `large` value is a macro."""
    wanted = [
        [f"{owner}_{snake(s)}".upper() for s in stems(e, prefix)] for e in entries
    ]
    rows: dict[str, list[dict[str, str]]] = {"small": [], "large": []}
    for entry, names in zip(entries, claim_with_aliases(wanted), strict=True):
        is_small = entry.value <= _INT_MAX
        doc = comment(described(entry), "    " * is_small)
        rows["small" if is_small else "large"] += [
            {"doc": doc, "name": scope.claim(name), "value": format(entry.value, style)}
            for name in names
        ]
    return rows
