"""Views of the functions that make a tagged descriptor from its payload."""

from collections.abc import Iterator

from msgspec import Struct

from bindsmith.backends.c.context import Context
from bindsmith.backends.c.names import keyword_of
from bindsmith.backends.naming import claim_all
from bindsmith.model.items import Record
from bindsmith.model.types import Pointer
from bindsmith.passes.tags import tagged


class Maker(Struct, gc=False):
    type: str
    name: str
    parameter: str
    assignments: list[tuple[str, str]]


def maker_views(context: Context, record: Record) -> Iterator[tuple[str, Maker]]:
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
        name, parameter = f"{owner}_with_{variant.tag.name}", "void"
        assignments = [(member[found.tag.name], str(variant.tag.value))]
        if variant.payload:
            payload = Pointer(variant.payload, pointer.const)
            parameter = context.types.declare(payload, "bindsmith_payload")
            assignments.append((member[found.pointer.name], "bindsmith_payload"))
            if variant.implied:
                name = f"{owner}_from_{variant.payload.name}"
        type_ = f"{keyword_of(record)} {owner}"
        view = Maker(type_, names.invent(record, name), parameter, assignments)
        yield context.condition_of(record), view
