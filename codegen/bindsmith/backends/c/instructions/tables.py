"""A family's facts as flat C arrays, each of which points only into earlier ones."""

from collections.abc import Iterable, Sequence

from bindsmith.backends.c.text import literal
from bindsmith.model.instructions import Entry, Instruction, Operand
from bindsmith.passes.instructions import Family, Kind, Set

#: Each array, with the type of its elements.
TABLES = {
    "all_names": "char *const",
    "all_operands": "operand_info",
    "all_roles": "role",
    "all_entries": "info",
    "kinds": "kind_info",
    "sets": "set_info",
}


class Tables:
    def __init__(self, family: Family, prefix: str) -> None:
        self._prefix = prefix
        self._rows: dict[str, list[str]] = {name: [] for name in TABLES}
        self._starts: dict[tuple[str, ...], str] = {}
        kinds = [kind for own in family.sets for kind in own.kinds.values()]
        self._indices = {kind: index for index, kind in enumerate(kinds)}
        # C has no empty arrays.
        unknown = (
            f'{{"", {prefix.upper()}CATEGORY_UNKNOWN, 0, false, NULL, 0, NULL, 0}}'
        )
        self._rows["kinds"] = [*map(self._kind, kinds)] or [unknown]
        self._rows["sets"] = [self._set(own) for own in family.sets]

    def views(self) -> list[dict[str, object]]:
        return [
            {
                "type": element if "*" in element else self._prefix + element,
                "name": self._prefix + name,
                "rows": self._rows[name],
            }
            for name, element in TABLES.items()
            if self._rows[name]
        ]

    def _pointer(self, table: str, rows: Sequence[str]) -> str:
        """Where `rows` are in the table. Equal runs are stored once."""
        if not rows:
            return "NULL"
        key = (table, *rows)
        if key not in self._starts:
            self._starts[key] = f"{self._prefix}{table} + {len(self._rows[table])}"
            self._rows[table] += rows
        return self._starts[key]

    def _set(self, own: Set) -> str:
        texts = map(literal, (own.node.name, own.node.version, own.node.imported_as))
        return _row(*texts, *self._entries(own, own.instructions))

    def _kind(self, kind: Kind) -> str:
        return _row(
            literal(kind.name),
            f"{self._prefix}category_{kind.category}".upper(),
            kind.size,
            kind.has_params,
            *self._entries(kind.owner, kind.enumerants),
            *self._operands(kind.owner, kind.node.parts),
        )

    def _entries(self, own: Set, entries: Iterable[Entry]) -> tuple[str, int]:
        rows = [
            _row(
                literal(entry.name),
                f"{entry.value}u",
                *self._operands(own, entry.operands),
                *map(
                    self._names, (entry.aliases, entry.capabilities, entry.extensions)
                ),
                *map(literal, (getattr(entry, "group", ""), entry.since, entry.until)),
                entry.provisional,
                self._role(own, entry) if isinstance(entry, Instruction) else "NULL",
            )
            for entry in entries
        ]
        return self._pointer("all_entries", rows), len(rows)

    def _operands(self, own: Set, operands: Iterable[Operand]) -> tuple[str, int]:
        rows = [
            _row(
                literal(operand.name),
                self._indices[own.kind_of(operand)],
                (self._prefix + operand.quantifier).upper(),
            )
            for operand in operands
        ]
        return self._pointer("all_operands", rows), len(rows)

    def _names(self, names: Iterable[str]) -> str:
        return self._pointer("all_names", [*map(literal, names), "NULL"])

    def _role(self, own: Set, entry: Instruction) -> str:
        number, positions = entry.declares, own.role_of(entry)
        if all(position is None for position in positions):
            return "NULL"
        is_float = bool(number and number.number == "float")
        row = _row(*(-1 if p is None else p for p in positions), is_float)
        return self._pointer("all_roles", [row])


def _row(*values: object) -> str:
    spelled = (str(v).lower() if isinstance(v, bool) else str(v) for v in values)
    return f"{{{', '.join(spelled)}}}"
