"""Views of enums and flags."""

from msgspec import Struct

from bindsmith.backends.rust.crate import Unit
from bindsmith.backends.rust.literals import integer
from bindsmith.backends.rust.names import UNUSABLE, member_names
from bindsmith.backends.rust.text import attributes
from bindsmith.model.items import Enum


class EnumView(Struct, frozen=True, gc=False):
    attributes: str
    cfg: str
    name: str
    underlying: str
    macro: str
    #: The attributes, name and value of each enumerator.
    members: list[tuple[str, str, str]]
    #: For those at the root: the attributes, the name there and the name on the type.
    at_root: list[tuple[str, str, str]]


def enumerator_names(enum: Enum) -> list[str]:
    """On their type."""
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
            head = attributes(member, "", 2)
            members.append((head, name, integer(underlying, member.value, enum.flags)))
            if member.name in roots and not member.scoped:
                head = attributes(member, condition) if head else condition
                at_root.append((head, roots[member.name], name))
        views.append(
            EnumView(
                attributes(enum, condition),
                condition,
                unit.spell.item(enum),
                unit.spell(enum.type),
                "flags" if enum.flags else "enumeration",
                members,
                at_root,
            )
        )
    return views
