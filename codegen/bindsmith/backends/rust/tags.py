"""Views of tagged descriptors."""

from msgspec import Struct

from bindsmith.backends.rust.crate import Unit
from bindsmith.backends.rust.enums import enumerator_names
from bindsmith.backends.rust.names import UNUSABLE, member_names
from bindsmith.model.items import Record
from bindsmith.model.types import Type
from bindsmith.passes.tags import Tagged, tagged

_RESERVED = UNUSABLE | {"clone", "default", "from", "payload"}


class Variant(Struct, frozen=True, gc=False):
    enumerator: str
    constructor: str

    def __str__(self) -> str:
        return f"{self.enumerator} => {self.constructor}"


class Payload(Struct, frozen=True, gc=False):
    type: str
    variants: list[Variant]


class TaggedView(Struct, frozen=True, gc=False):
    cfg: str
    name: str
    tag: str
    enum: str
    pointer: str
    empty: list[Variant]
    payloads: list[Payload]
    #: The constructor for each type of payload that has only one tag.
    implied: dict[str, str]


def is_tagged(unit: Unit, type_: Type) -> bool:
    record = unit.index.item_behind(type_)
    return type(record) is Record and any(field.tag for field in record.fields)


def tagged_views(unit: Unit) -> list[TaggedView]:
    views = []
    for record, targets in unit.each(Record):
        if (found := tagged(record, unit.index)) is None:
            continue
        wrapped = {
            n for shape, _ in unit.crate.shapes.of(record) for n in shape.unaligned
        }
        if found.tag.bits or wrapped & {found.tag.name, found.pointer.name}:
            reason = "it has no constructors, as its tag or pointer is a bit-field or is misaligned"
            unit.skip(f"{record.name}.{found.pointer.name}", reason, targets)
        else:
            unit.runtime.use("tags")
            views.append(_view(unit, record, found, unit.cfg(targets)))
    return views


def _view(unit: Unit, record: Record, found: Tagged, condition: str) -> TaggedView:
    fields = member_names(field.name for field in record.fields)
    members = dict(zip(found.enum.members, enumerator_names(found.enum), strict=True))
    constructors = member_names((v.tag.name for v in found.variants), _RESERVED)
    empty, implied = [], {}
    payloads: dict[Type, Payload] = {}
    for variant, constructor in zip(found.variants, constructors, strict=True):
        view = Variant(members[variant.tag], constructor)
        if variant.payload is None:
            empty.append(view)
            continue
        type_, behind = unit.spell(variant.payload), unit.index.unalias(variant.payload)
        payloads.setdefault(behind, Payload(type_, [])).variants.append(view)
        if variant.implied and unit.index.item_behind(behind) is not record:
            implied[type_] = constructor
    return TaggedView(
        condition,
        unit.spell.item(record),
        fields[record.fields.index(found.tag)],
        unit.spell.item(found.enum),
        fields[record.fields.index(found.pointer)],
        empty,
        list(payloads.values()),
        implied,
    )
