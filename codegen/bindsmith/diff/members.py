"""A record's members as C sees them, with the members of anonymous records flattened."""

from bisect import bisect_left
from collections.abc import Iterable
from functools import partial
from itertools import accumulate
from operator import attrgetter

from msgspec import Struct

from bindsmith.diff.side import Side
from bindsmith.model.items import Field, Record
from bindsmith.model.targets import Target
from bindsmith.model.types import Array, Type

#: A bit offset, the name of a type that has no parts, and a bit-field's width or 0.
Scalar = tuple[int, str, int]

_MOST_BITS = 1 << 16


class Member(Struct, frozen=True, gc=False):
    field: Field
    #: In bits, from the start of the record.
    offset: int
    width: int
    #: The anonymous members that enclose it, the outermost first.
    within: tuple[Field, ...]
    in_union: bool

    @property
    def name(self) -> str:
        return self.field.name

    @property
    def end(self) -> int:
        return self.offset + self.width


class Spans:
    """An index of members by position, which finds one that overlaps a given member."""

    def __init__(self, members: list[Member]) -> None:
        members = sorted(members, key=attrgetter("offset"))
        self._starts = [member.offset for member in members]
        self._furthest = list(accumulate(members, partial(max, key=attrgetter("end"))))

    def overlapping(self, other: Member) -> Member | None:
        count = bisect_left(self._starts, other.end)
        found = self._furthest[count - 1] if count else None
        return found if found and found.end > other.offset else None


def members_of_record(record: Record, side: Side, target: Target) -> list[Member]:
    """List a record's members in the order of declaration, without padding bit-fields."""
    members = []
    pending = _direct_members(record, side, target, None)
    while pending:
        member = pending.pop()
        if not member.field.anonymous:
            members.append(member)
        elif isinstance(
            inner := side.index.item_behind(member.field.type, target), Record
        ):
            pending += _direct_members(inner, side, target, member)
    return members


def _direct_members(
    record: Record, side: Side, target: Target, outer: Member | None
) -> list[Member]:
    """The record's direct members, in reverse order so that they can be popped."""
    offsets = side.model.layout_of(record, target).bit_offsets
    start = outer.offset if outer else 0
    within = (*outer.within, outer.field) if outer else ()
    in_union = record.union or bool(outer and outer.in_union)
    return [
        Member(
            field,
            start + offset,
            field.bits or 8 * side.model.layouts.extent(field.type, target).size,
            within,
            in_union,
        )
        for field, offset in zip(record.fields[::-1], offsets[::-1], strict=True)
    ]


def frame_of(record: Record, side: Side, target: Target) -> list[Record | Field]:
    """List a record and its fields, with each anonymous field followed by its own
    record and fields.
    """
    frame: list[Record | Field] = []
    pending: list[Record | Field] = [record]
    while pending:
        frame.append(part := pending.pop())
        if isinstance(part, Record):
            pending += part.fields[::-1]
        elif part.anonymous and part.bits is None:
            inner = side.index.item_behind(part.type, target)
            pending += [inner] if isinstance(inner, Record) else []
    return frame


def scalars_of(members: list[Member], side: Side, target: Target) -> set[Scalar] | None:
    """Break members down into scalars. Return None if they are too large for that."""
    if sum(member.width for member in members) > _MOST_BITS:
        return None
    whole = [(m.offset, m.field.type) for m in members if not m.field.bits]
    bits = {(m.offset, str(m.field.type), m.width) for m in members if m.field.bits}
    return _scalars(whole, side, target) | bits


def _scalars(
    roots: Iterable[tuple[int, Type]], side: Side, target: Target
) -> set[Scalar]:
    scalars = set()
    pending = list(roots)
    seen = set(pending)
    while pending:
        start, type_ = pending.pop()
        type_ = side.index.underlying(type_, target)
        parts: set[tuple[int, Type]] = set()
        if isinstance(type_, Array):
            step = 8 * side.model.layouts.extent(type_.element, target).size
            count = (type_.length or 0) if step else 0
            parts = {(start + i * step, type_.element) for i in range(count)}
        elif isinstance(record := side.index.item_behind(type_, target), Record):
            for member in members_of_record(record, side, target):
                if member.field.bits:
                    name = str(member.field.type)
                    scalars.add((start + member.offset, name, member.width))
                else:
                    parts.add((start + member.offset, member.field.type))
        else:
            scalars.add((start, str(type_), 0))
        pending += parts - seen
        seen |= parts
    return scalars
