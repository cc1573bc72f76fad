"""The view of an enum."""

from msgspec import Struct

from bindsmith.backends.python.context import Context
from bindsmith.backends.python.docs import doc_of
from bindsmith.backends.python.parts import Definition
from bindsmith.backends.python.reserved import enumerator_names
from bindsmith.model.items import Enum


class EnumeratorView(Struct, frozen=True, gc=False):
    name: str
    doc: str
    value: int
    #: The enumerator's name at the top of its module, unless it is only on its type.
    in_module: str | None


class EnumView(Struct, frozen=True, kw_only=True):
    name: str
    doc: str
    is_flags: bool
    storage: str
    members: list[EnumeratorView]
    #: The enumerators that are also at the top of the module.
    exported: list[EnumeratorView]


def enum_definition(enum: Enum, context: Context) -> Definition:
    spellings = enum.members, enumerator_names(enum), context.names.roots(enum)
    members = [
        EnumeratorView(name, doc_of(member), member.value, root)
        for member, name, root in zip(*spellings, strict=True)
    ]
    view = EnumView(
        name=context.names.of(enum),
        doc=doc_of(enum),
        is_flags=enum.flags,
        storage=context.types.integer(enum.type),
        members=members,
        exported=[member for member in members if member.in_module],
    )
    roots = list(filter(None, context.names.roots(enum)))
    return Definition("enums", view, context.targets(enum), 6 + 2 * len(members), roots)
