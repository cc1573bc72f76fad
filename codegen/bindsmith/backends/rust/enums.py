"""Views of enums and flags."""

from msgspec import Struct

from bindsmith.backends.rust.crate import Unit
from bindsmith.backends.rust.docs import Attributes, attributes
from bindsmith.backends.rust.literals import integer
from bindsmith.backends.rust.names import UNUSABLE, member_names
from bindsmith.model.items import Enum


class EnumeratorView(Struct, frozen=True, gc=False):
    attributes: Attributes
    name: str
    value: str


class EnumView(Struct, frozen=True, gc=False):
    attributes: Attributes
    name: str
    underlying: str
    is_flags: bool
    members: list[EnumeratorView]
    #: The members that are also constants of the module. Each `value` is the name on the type.
    at_root: list[EnumeratorView]
    #: Extra derives, beyond those that every enum has.
    derives: list[str]


def enumerator_names(enum: Enum) -> list[str]:
    """The names of an enum's members as associated constants of its type."""
    reserved = UNUSABLE | {"contains"} if enum.flags else UNUSABLE
    return member_names([member.name for member in enum.members], reserved)


def enum_views(unit: Unit) -> list[EnumView]:
    views = []
    for enum, targets in unit.each(Enum):
        unit.runtime.use("enums")
        condition = unit.cfg(targets)
        underlying = str(unit.index.underlying(enum.type))
        roots = unit.names.enumerators[enum.name]
        members, at_root = [], []
        for member, name in zip(enum.members, enumerator_names(enum), strict=True):
            value = integer(underlying, member.value, enum.flags)
            members.append(EnumeratorView(attributes(member), name, value))
            if member.name in roots and not member.scoped:
                above = attributes(member, condition)
                at_root.append(EnumeratorView(above, roots[member.name], name))
        views.append(
            EnumView(
                attributes(enum, condition),
                unit.spell.item(enum),
                unit.spell(enum.type),
                enum.flags,
                members,
                at_root,
                unit.crate.derives.of_newtype(enum),
            )
        )
    return views
