"""Who wrote a key of an item: a person, or a program."""

from typing import Literal, cast

from bindsmith.model.api import Api
from bindsmith.model.diagnostics import Place
from bindsmith.model.items import Node

#: Who wrote a file. A `person` writes overlays and descriptions. An `importer` wrote a
#: description that has an `origin`, though a person added any `free` in it. A `reader`
#: may have written any key, including `free`.
Author = Literal["person", "importer", "reader"]


class Markdown(str):
    """A `doc` that is marked as Markdown, which means that a person wrote it."""


class EditPlace(Place, frozen=True, kw_only=True):
    """The place of a node that an overlay's edit has changed."""

    #: The keys that the edit set. The node's other keys were written at `before`.
    keys: tuple[str, ...]
    before: Place | None
    #: The edit's path has wildcards.
    is_wide: bool


def place_of(node: Node, key: str) -> Place | None:
    """The place of the mapping that gave a node this key: an edit, or its definition."""
    place = node.place
    while type(place) is EditPlace and key not in place.keys:
        place = place.before
    return place


def author_at(place: Place | None) -> Author:
    """Who wrote the file at a place.

    Any input but a description or an overlay counts as a `reader`.
    """
    if type(place) is EditPlace:
        return "person"
    return cast(Author, getattr(place and place.source, "author", "reader"))


def is_hand_written(subject: Node | Api) -> bool:
    """Whether a person wrote its `doc`, in a description or an overlay."""
    if isinstance(subject.doc, Markdown):
        return True
    if isinstance(subject, Api):
        return author_at(subject.places.get("doc")) == "person"
    return author_at(place_of(subject, "doc")) == "person"
