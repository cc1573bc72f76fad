"""Tagged records, in which an enum field says what a `void*` field points at."""

from collections import Counter
from operator import attrgetter

from msgspec import Struct

from bindsmith.model.index import Index
from bindsmith.model.items import Enum, Enumerator, Field, Record
from bindsmith.model.types import Named, Type

_TAG = attrgetter("tag")


class Variant(Struct, frozen=True):
    tag: Enumerator
    #: What the pointer points at with this tag; None if it is null.
    payload: Named | None
    #: No other tag has this payload, so the payload alone picks the tag.
    implied: bool


class Tagged(Struct, frozen=True):
    tag: Field
    pointer: Field
    enum: Enum
    variants: tuple[Variant, ...]


def is_tagged(record: Record) -> bool:
    return any(map(_TAG, record.fields))


def tagged(record: Record, index: Index) -> Tagged | None:
    if not is_tagged(record):
        return None
    pointer = next(field for field in record.fields if field.tag)
    tag = next(field for field in record.fields if field.name == pointer.tag)
    enum = index.item_behind(tag.type)
    assert isinstance(enum, Enum)
    members = {member.name: member for member in enum.members}
    uses: Counter[Type] = Counter(index.unalias(case.type) for case in pointer.cases)
    variants = tuple(
        Variant(
            members[case.name],
            case.type if isinstance(case.type, Named) else None,
            isinstance(case.type, Named) and uses[index.unalias(case.type)] == 1,
        )
        for case in pointer.cases
    )
    return Tagged(tag, pointer, enum, variants)
