"""The facts that need no call: layouts, bit positions, constants and vtable slots."""

from collections.abc import Iterator
from typing import Literal

from msgspec import Struct

from bindsmith.model.items import (
    Alias,
    Constant,
    Enum,
    Enumerator,
    Field,
    Handle,
    Interface,
    Item,
    Record,
)
from bindsmith.model.types import (
    COMPLEX,
    FLOATS,
    GUID,
    VOID,
    Array,
    Named,
    Pointer,
    Type,
)
from bindsmith.verify.subject import Subject

#: The kinds of fact. An `integer` is a number or an address. An `image` is the bytes of
#: a GUID, a record or an array. `name` only asks whether the bindings have the item.
Form = Literal[
    "type", "member", "bits", "integer", "real", "text", "image", "slot", "name"
]

_TOPICS = {
    "type": "sizes",
    "member": "offsets",
    "bits": "bits",
    "slot": "slots",
    "name": "names",
}


class Fact(Struct, frozen=True):
    form: Form
    name: str
    item: Item
    #: The type of the item, the member or the constant.
    type: Type
    #: The anonymous members that lead to a field, and then the field.
    path: tuple[Field, ...] = ()
    #: The index of an enumerator, or a method's vtable slot according to the description.
    position: int = 0

    @property
    def enumerator(self) -> Enumerator | None:
        if isinstance(self.item, Enum) and self.form == "integer":
            return self.item.members[self.position]
        return None

    @property
    def topic(self) -> str:
        return _TOPICS.get(self.form, "constants")


def facts_of(subject: Subject) -> list[Fact]:
    """List the facts to check. A fact's index is its number in every probe."""
    records = [item for item in subject.items if isinstance(item, Record)]
    held = {
        id(subject.record_behind(field.type))
        for record in records
        for field in record.fields
        if is_holder(field)
    }
    facts: list[Fact] = []
    for item in subject.items:
        own = Named(item.name, item.module)
        if isinstance(item, Record):
            # C has no name for an anonymous record, so its members are checked through
            # the outer record.
            if not (item.nested and id(item) in held):
                facts += [Fact("type", item.name, item, own), *_members(subject, item)]
        elif isinstance(item, Enum):
            facts.append(Fact("type", item.name, item, item.type))
            facts += [
                Fact("integer", f"{item.name}.{m.name}", item, own, position=at)
                for at, m in enumerate(item.members)
            ]
        elif isinstance(item, Alias | Handle):
            if subject.is_sized(own) and not subject.is_callback(own):
                facts.append(Fact("type", item.name, item, own))
        elif isinstance(item, Constant) and not is_function_address(subject, item):
            facts.append(Fact(_form(subject, item), item.name, item, item.type))
        elif isinstance(item, Interface):
            if item.iid:
                facts.append(Fact("image", f"{item.name}.IID", item, GUID))
            facts += [
                Fact("slot", f"{item.name}.{method.name}", item, own, position=slot)
                for slot, (_, method) in enumerate(subject.index.vtable(item))
            ]
    return facts


def presence_of(item: Item) -> Fact:
    return Fact("name", item.name, item, VOID)


def is_holder(field: Field) -> bool:
    """Whether a field is an anonymous struct or union."""
    return field.anonymous and field.bits is None


def is_function_address(subject: Subject, constant: Constant) -> bool:
    """Whether a constant is a function pointer.

    Rust knows such a value only at run time, so it is checked with the calls.
    """
    return subject.is_callback(constant.type)


def _members(subject: Subject, record: Record) -> Iterator[Fact]:
    pending: list[tuple[Field, ...]] = [(field,) for field in reversed(record.fields)]
    while pending:
        path = pending.pop()
        field = path[-1]
        if is_holder(field) and (inner := subject.record_behind(field.type)):
            pending += [(*path, own) for own in reversed(inner.fields)]
        elif not field.anonymous and (field.c_spelling or not record.c_spelling):
            form: Form = "member" if field.bits is None else "bits"
            yield Fact(form, f"{record.name}.{field.name}", record, field.type, path)


def _form(subject: Subject, constant: Constant) -> Form:
    behind = subject.index.underlying(constant.type)
    if isinstance(constant.value, str | bytes) and isinstance(behind, Pointer):
        return "text"
    if str(behind) in COMPLEX or isinstance(behind, Array):
        return "image"
    if str(behind) in FLOATS:
        return "real"
    return "integer" if isinstance(constant.value, int) else "image"
