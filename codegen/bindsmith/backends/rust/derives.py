"""Decides which optional traits each type derives."""

from functools import cached_property

from bindsmith.backends.package import Package
from bindsmith.backends.rust.shapes import parts_of
from bindsmith.model.authors import EditPlace, author_at, place_of
from bindsmith.model.items import Alias, Declarator, Enum, Handle, Item, Record
from bindsmith.model.types import (
    COMPLEX,
    FLOATS,
    Pointer,
    Primitive,
    Type,
    Vector,
)
from bindsmith.model.walk import type_uses
from bindsmith.passes.check.rust_options import COMPARISONS, Derivable
from bindsmith.passes.order import dependencies_first

_ALL = frozenset(COMPARISONS)
#: Every enum and handle has these.
_OF_NEWTYPES = frozenset({"Eq", "Hash"})
_IMPLIED = {"Ord": ("Eq", "PartialOrd")}


class Derives:
    """Grants the comparison traits that `rust_derives` asks for.

    A type gets a trait if it was asked of the type or of a record that holds the type, and if all
    of the type's members have that trait too.
    """

    def __init__(self, package: Package) -> None:
        self._package, self._index = package, package.index
        own: list[Derivable] = [*package.of_kind(Record), *package.of_kind(Enum)]
        own += package.of_kind(Handle)
        asking = [item for item in own if item.rust_derives]
        ordered = dependencies_first(asking, self._held)
        self._possible: dict[int, frozenset[str]] = {}
        for item in ordered:
            self._possible[id(item)] = self._possible_for(item)
        self._granted: dict[int, set[str]] = {id(item): set() for item in ordered}
        for item in reversed(ordered):
            granted = self._granted[id(item)]
            granted |= _asked(item) & self._possible[id(item)]
            for held in self._held(item):
                self._granted[id(held)] |= granted

    def comparisons(self, item: Derivable) -> list[str]:
        """The comparison traits that the item gets, beyond those that its kind always has."""
        granted = self._granted.get(id(item), ())
        usual = () if type(item) is Record else _OF_NEWTYPES
        return [name for name in COMPARISONS if name in granted and name not in usual]

    def of_other_crates(self, item: Derivable) -> list[str]:
        return [f"::{d}" for d in dict.fromkeys(item.rust_derives) if "::" in d]

    def of_newtype(self, item: Enum | Handle) -> list[str]:
        return self.comparisons(item) + self.of_other_crates(item)

    def refused(self, item: Derivable) -> list[str]:
        """The comparison traits that a user asked of this very type, and that it cannot have."""
        if not item.rust_derives or not _is_asked_by_name(item):
            return []
        lacking = _ALL - self._possible[id(item)]
        return [name for name in item.rust_derives if name in lacking]

    def is_known_by_size(self, record: Record) -> bool:
        """Whether the crate needs the record's size, because it does more than pass pointers on."""
        return record.name in self._held_by_value

    @cached_property
    def _held_by_value(self) -> set[str]:
        names = set()
        for item in self._package.api.items:
            for user, _, type_ in () if type(item) is Alias else type_uses(item):
                type_ = self._index.unalias(type_)
                if type(type_) is Pointer and _is_followed(user):
                    type_ = type_.target
                names |= {held.name for held in self._items_in(type_)}
        return names

    def _held(self, item: Derivable) -> list[Derivable]:
        return [part for part in self._members(item) if isinstance(part, Derivable)]

    def _members(self, item: Derivable) -> list[Item | Type]:
        """The types of the item's members. The fields of another crate's type are not known."""
        if isinstance(item, Record):
            types = [] if item.rust_type else [field.type for field in item.fields]
        else:
            types = [item.type]
        return [part for type_ in types for part in parts_of(type_, self._index)]

    def _items_in(self, type_: Type) -> list[Item]:
        return [part for part in parts_of(type_, self._index) if isinstance(part, Item)]

    def _possible_for(self, item: Derivable) -> frozenset[str]:
        if item.package:
            return frozenset() if type(item) is Record else _OF_NEWTYPES
        if isinstance(item, Record) and (
            item.union or item.rust_type or item.name in self._index.qualified
        ):
            return frozenset()
        return _ALL.intersection(*map(self._of_part, self._members(item)))

    def _of_part(self, part: Item | Type) -> frozenset[str]:
        name = part.name if type(part) is Primitive else ""
        if type(part) is Vector or name in (*COMPLEX, "longdouble", "va_list"):
            return frozenset()
        if name in FLOATS:
            return frozenset({"PartialOrd"})
        return self._possible.get(id(part), _ALL)


def _asked(item: Derivable) -> set[str]:
    implied = (each for name in item.rust_derives for each in _IMPLIED.get(name, ()))
    return {*item.rust_derives, *implied}


def _is_asked_by_name(item: Item) -> bool:
    place = place_of(item, "rust_derives")
    is_wide = type(place) is EditPlace and place.is_wide
    return author_at(place) == "person" and not is_wide


def _is_followed(user: object) -> bool:
    """Whether a wrapper turns this pointer into a reference, a slice or a result."""
    if not isinstance(user, Declarator):
        return False
    sizes = user.length, user.byte_length, getattr(user, "direction", None)
    return user.optional or any(size is not None for size in sizes)
