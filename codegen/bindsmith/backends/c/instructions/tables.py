"""A family's facts as flat C arrays, each of which points only into earlier ones."""

from collections.abc import Hashable, Iterable, Sequence
from typing import Generic, TypeVar

from msgspec import Struct

from bindsmith.model.instructions import Entry, Instruction, Operand
from bindsmith.passes.instructions import Family, Kind, Positions, Set

#: The names of the arrays, after the family's prefix.
TABLES = ("all_names", "all_operands", "all_roles", "all_entries", "kinds", "sets")

Row = TypeVar("Row", bound=Hashable)


class Run(Struct, frozen=True):
    """Neighbouring rows of an array."""

    table: str
    start: int
    count: int


class OperandRow(Struct, frozen=True):
    name: str
    #: Its position in the array of kinds.
    kind: int
    quantifier: str


class RoleRow(Struct, frozen=True):
    positions: Positions
    is_float: bool


class EntryRow(Struct, frozen=True):
    name: str
    value: int
    operands: Run
    aliases: Run
    capabilities: Run
    extensions: Run
    group: str
    since: str
    until: str
    provisional: bool
    role: Run


class KindRow(Struct, frozen=True):
    name: str
    category: str
    size: int
    has_params: bool
    enumerants: Run
    parts: Run


class SetRow(Struct, frozen=True):
    name: str
    version: str
    imported_as: str
    instructions: Run


class Table(Generic[Row]):
    """An array that stores equal runs once."""

    def __init__(self, name: str) -> None:
        self.name = name
        self.rows: list[Row] = []
        self._runs: dict[tuple[Row, ...], Run] = {}

    def add(self, rows: Sequence[Row]) -> Run:
        key = tuple(rows)
        if key not in self._runs:
            self._runs[key] = Run(self.name, len(self.rows), len(rows))
            self.rows += rows
        return self._runs[key]


class Tables:
    def __init__(self, family: Family) -> None:
        #: Each list of names ends with None.
        self.names = Table[str | None]("all_names")
        self.operands = Table[OperandRow]("all_operands")
        self.roles = Table[RoleRow]("all_roles")
        self.entries = Table[EntryRow]("all_entries")
        kinds = [kind for own in family.sets for kind in own.kinds.values()]
        self._positions = {kind: position for position, kind in enumerate(kinds)}
        self.kinds = [self._kind(kind) for kind in kinds]
        self.sets = [self._set(own) for own in family.sets]

    def _set(self, own: Set) -> SetRow:
        instructions = self._entries(own, own.instructions)
        node = own.node
        return SetRow(node.name, node.version, node.imported_as, instructions)

    def _kind(self, kind: Kind) -> KindRow:
        return KindRow(
            kind.name,
            kind.category,
            kind.size,
            kind.has_params,
            self._entries(kind.owner, kind.enumerants),
            self._operands(kind.owner, kind.node.parts),
        )

    def _entries(self, own: Set, entries: Iterable[Entry]) -> Run:
        rows = [
            EntryRow(
                entry.name,
                entry.value,
                self._operands(own, entry.operands),
                self.names.add([*entry.aliases, None]),
                self.names.add([*entry.capabilities, None]),
                self.names.add([*entry.extensions, None]),
                entry.group if isinstance(entry, Instruction) else "",
                entry.since,
                entry.until,
                entry.provisional,
                self.roles.add(_roles(own, entry)),
            )
            for entry in entries
        ]
        return self.entries.add(rows)

    def _operands(self, own: Set, operands: Iterable[Operand]) -> Run:
        rows = [
            OperandRow(each.name, self._positions[own.kind_of(each)], each.quantifier)
            for each in operands
        ]
        return self.operands.add(rows)


def _roles(own: Set, entry: Entry) -> list[RoleRow]:
    """One row if a decoder acts on some operand of the entry, and otherwise none."""
    if not isinstance(entry, Instruction):
        return []
    number, positions = entry.declares, own.positions_of(entry)
    if all(position is None for position in positions):
        return []
    return [RoleRow(positions, bool(number and number.number == "float"))]
