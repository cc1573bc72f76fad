"""Taking a small record apart into the scalars that calling conventions look at."""

from collections.abc import Iterable
from itertools import chain

from msgspec import Struct

from bindsmith.model.index import Index
from bindsmith.model.items import Field, Record
from bindsmith.model.targets import Target
from bindsmith.model.types import (
    COMPLEX,
    FLOATS,
    VA_LIST,
    Array,
    Primitive,
    Type,
    Vector,
)
from bindsmith.passes.layout import Layouts, primitive_extent


class Piece(Struct, frozen=True, gc=False):
    #: One of `integer`, `pointer`, `vector`, a float's name, `bits` (a named bit-field) or
    #: `unnamed` (an unnamed one). These kinds have size 0: `empty` and `flexible` (arrays),
    #: `void` (an empty record) and `break` (a bit-field of width 0).
    kind: str
    start: int
    size: int
    align: int = 1


class Contents(Struct):
    """What a record holds, at any depth."""

    size: int
    pieces: set[Piece] = set()
    #: The record and each non-empty record within it, with its offset.
    records: list[tuple[int, Record]] = []
    #: Whether packing has misaligned one of those records.
    has_misaligned_record: bool = False
    #: Whether a member is an array that has elements.
    has_array: bool = False

    @property
    def scalars(self) -> list[Piece]:
        """The pieces that have a size, in the order of their offsets."""
        return sorted((p for p in self.pieces if p.size), key=lambda p: p.start)

    @property
    def kinds(self) -> set[str]:
        return {piece.kind for piece in self.pieces}

    @property
    def has_union(self) -> bool:
        return any(record.union for _, record in self.records)


class Dissector:
    def __init__(self, index: Index, layouts: Layouts) -> None:
        self._index, self._layouts = index, layouts

    def contents(self, whole: Record, target: Target) -> Contents:
        found = Contents(self._layouts.record(whole, target).size)
        pending = [(0, whole)]
        # The members of unions can reach the same record many times.
        seen = set[tuple[int, int]]()
        while pending:
            start, record = pending.pop()
            if (start, id(record)) in seen:
                continue
            seen.add((start, id(record)))
            layout = self._layouts.record(record, target)
            if layout.size:
                found.records.append((start, record))
                found.has_misaligned_record |= start % layout.align != 0
            else:
                found.pieces.add(Piece("void", start, 0, layout.align))
            for field, bit in zip(record.fields, layout.bit_offsets, strict=True):
                at = start + bit // 8
                if field.bits is None:
                    pending += self._add(found, field.type, at, target)
                elif field.bits:
                    kind = "unnamed" if field.anonymous else "bits"
                    found.pieces.add(Piece(kind, at, (bit % 8 + field.bits + 7) // 8))
                else:
                    found.pieces.add(Piece("break", at, 0))
        return found

    def pieces(self, type_: Type, start: int, target: Target) -> list[Piece]:
        """The pieces of a type that is neither a record nor an array."""
        extent = self._layouts.extent(type_, target)
        name = type_.name if isinstance(type_, Primitive) else ""
        if name in COMPLEX:
            kind = name.removeprefix("complex_")
            half = primitive_extent(kind, target).size
            return [Piece(kind, at, half, extent.align) for at in (start, start + half)]
        if name in FLOATS:
            kind = "f64" if extent.size == 8 else name
        elif isinstance(type_, Vector):
            kind = "vector"
        else:
            # Any type that is still a name here is a callback.
            kind = "integer" if name and type_ != VA_LIST else "pointer"
        return [Piece(kind, start, extent.size, extent.align)]

    def member_align(self, record: Record, field: Field, target: Target) -> int:
        """The alignment that a field has in its record, after packing."""
        is_packed = field.packed or record.packed
        align = 1 if is_packed else self._layouts.extent(field.type, target).align
        align = max(align, field.align or 1)
        return min(align, record.pack or align)

    def _add(
        self, found: Contents, type_: Type, start: int, target: Target
    ) -> list[tuple[int, Record]]:
        """Adds a member's pieces, and returns the records that it holds."""
        type_ = self._index.underlying(type_, target)
        whole = self._layouts.extent(type_, target)
        if isinstance(type_, Array) and not whole.size:
            kind = "flexible" if type_.length is None else "empty"
            found.pieces.add(Piece(kind, start, 0, whole.align))
            return []
        starts: Iterable[int] = [start]
        if isinstance(type_, Array):
            found.has_array = True
            while isinstance(type_, Array):
                type_ = self._index.underlying(type_.element, target)
            step = self._layouts.extent(type_, target).size
            starts = range(start, start + whole.size, step)
        if isinstance(record := self._index.item_behind(type_, target), Record):
            return [(at, record) for at in starts]
        pieces = (self.pieces(type_, at, target) for at in starts)
        found.pieces.update(chain.from_iterable(pieces))
        return []
