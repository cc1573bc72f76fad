"""Corrections to imported metadata."""

from collections.abc import Iterator, Mapping

from msgspec import Struct

from bindsmith.model.diagnostics import Place
from bindsmith.model.items import CONVERTERS, Item
from bindsmith.model.types import Named, Type, innermost


class Where(Struct, frozen=True, kw_only=True):
    """A filter that narrows an edit to nodes with one of these types.

    An empty tuple allows any.
    """

    type: tuple[Type, ...] = ()
    #: For a parameter, this tests the return type of its function.
    returns: tuple[Type, ...] = ()


class Edit(Struct, frozen=True, kw_only=True):
    """Changes to whatever matches `path`: globs for an item, a member and a parameter."""

    path: tuple[str, ...]
    place: Place
    where: Where | None = None
    #: New values by the model's attribute, each with the key that it was written under.
    changes: Mapping[str, tuple[str, object]] = {}
    rename: str = ""
    strip_prefix: str = ""
    hide: bool = False

    def new_name(self, name: str) -> str:
        """The name after this edit, or "" if it is unchanged.

        A prefix is not stripped if the rest would not be an identifier.
        """
        rest = name.removeprefix(self.strip_prefix)
        return self.rename or (rest if rest != name and rest.isidentifier() else "")

    def names_used(self) -> Iterator[str]:
        """The items that its new values refer to."""
        for attribute, (_, value) in self.changes.items():
            if isinstance(value, Type) and isinstance(inner := innermost(value), Named):
                yield inner.name
            elif attribute == "cases" and isinstance(value, tuple):
                yield from (c.type.name for c in value if isinstance(c.type, Named))
            elif attribute in ("success", "free_parts") and isinstance(value, tuple):
                yield from (each for each in value if isinstance(each, str))
            elif (
                attribute in ("free", "add_ref", "loader", "user_data", "on_error")
                and value
            ) or (attribute in CONVERTERS and value):
                yield str(value)


class Group(Struct, frozen=True, kw_only=True):
    """An enum to be made of the integer constants that match `constants`."""

    name: str
    place: Place
    constants: tuple[str, ...]
    exclude: tuple[str, ...] = ()
    type: Type | None = None
    flags: bool = False
    doc: str = ""


class Initializer(Struct, frozen=True, kw_only=True):
    """The type of a header's macro that is a list in braces."""

    name: str
    place: Place
    type: str


class Overlay(Struct, frozen=True, kw_only=True):
    #: New values for attributes of the `Api`.
    header: Mapping[str, object] = {}
    #: The overlay's root, for each top-level key that it sets.
    places: Mapping[str, Place] = {}
    groups: tuple[Group, ...] = ()
    initializers: tuple[Initializer, ...] = ()
    #: Items to add, or to put in the place of the input's.
    items: tuple[Item, ...] = ()
    edits: tuple[Edit, ...] = ()
