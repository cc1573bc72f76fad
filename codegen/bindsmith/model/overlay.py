"""Corrections to imported metadata."""

from collections.abc import Iterator, Mapping

from msgspec import Struct

from bindsmith.model.diagnostics import Place
from bindsmith.model.items import Item
from bindsmith.model.types import Named, Type, innermost


class Edit(Struct, frozen=True, kw_only=True):
    """Changes to whatever matches `path`: globs for an item, a member and a parameter."""

    path: tuple[str, ...]
    place: Place
    #: New values by the model's attribute, each with the key that it was written under.
    changes: Mapping[str, tuple[str, object]] = {}
    rename: str = ""
    hide: bool = False

    def names_used(self) -> Iterator[str]:
        """The items that its new values refer to."""
        for attribute, (_, value) in self.changes.items():
            if isinstance(value, Type) and isinstance(inner := innermost(value), Named):
                yield inner.name
            elif attribute == "cases" and isinstance(value, tuple):
                yield from (c.type.name for c in value if isinstance(c.type, Named))
            elif attribute == "free" and value:
                yield str(value)


class Overlay(Struct, frozen=True, kw_only=True):
    #: New values for attributes of the `Api`.
    header: Mapping[str, object] = {}
    #: Items to add.
    items: tuple[Item, ...] = ()
    edits: tuple[Edit, ...] = ()
