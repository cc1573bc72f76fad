"""Views of the types that another crate defines."""

from msgspec import Struct

from bindsmith.backends.rust.crate import Unit
from bindsmith.backends.rust.docs import Attributes, attributes
from bindsmith.model.items import Opaque, Record
from bindsmith.model.targets import Targets


class MappedView(Struct, frozen=True, gc=False):
    attributes: Attributes
    name: str
    path: str


def mapped_views(unit: Unit) -> list[MappedView]:
    types: list[tuple[Opaque | Record, Targets]] = [*unit.each(Opaque)]
    types += unit.each(Record)
    return [
        MappedView(attributes(i, unit.cfg(targets)), unit.spell.item(i), i.rust_type)
        for i, targets in types
        if i.rust_type
    ]
