"""Views of the functions that make a tagged descriptor from its payload."""

from collections.abc import Iterator

from msgspec import Struct

from bindsmith.backends.c.context import Context
from bindsmith.backends.c.names import keyword_of
from bindsmith.backends.c.types import Spelling
from bindsmith.backends.naming import claim_all
from bindsmith.model.items import Record
from bindsmith.model.types import Pointer
from bindsmith.passes.tags import tagged


class MakerView(Struct, frozen=True, kw_only=True, gc=False):
    condition: str
    name: str
    #: `struct NAME` or `union NAME`.
    type: str
    tag_field: str
    tag: int
    payload_field: str
    #: The type of the pointer that it takes, if it takes one.
    payload: Spelling | None


def maker_views(context: Context, record: Record) -> Iterator[MakerView]:
    found = tagged(record, context.index)
    if found is None:
        return
    names, owner = context.names, context.names.of_type(record)
    wanted = [field.name for field in record.fields]
    member = dict(
        zip(wanted, claim_all(wanted, names.reserved_for_members), strict=True)
    )
    pointer = context.index.unalias(found.pointer.type)
    assert isinstance(pointer, Pointer)
    for variant in found.variants:
        name, payload = f"{owner}_with_{variant.tag.name}", None
        if variant.payload:
            payload = context.types.around(Pointer(variant.payload, pointer.const))
            if variant.implied:
                name = f"{owner}_from_{variant.payload.name}"
        yield MakerView(
            condition=context.condition_of(record),
            name=names.invent(record, name),
            type=f"{keyword_of(record)} {owner}",
            tag_field=member[found.tag.name],
            tag=variant.tag.value,
            payload_field=member[found.pointer.name],
            payload=payload,
        )
