"""Reporting idle keys: keys that were written on an item, but change nothing in its bindings."""

from collections.abc import Callable, Iterator

from bindsmith.model.authors import EditPlace, author_at, place_of
from bindsmith.model.diagnostics import Place
from bindsmith.model.items import (
    Callback,
    Function,
    Handle,
    Interface,
    Item,
    Node,
    Record,
)
from bindsmith.model.walk import members_of, of_kinds
from bindsmith.passes.idle_keys.rules import Idle, Rules
from bindsmith.passes.resolve import Resolved

#: Takes a place, a message and a hint.
Report = Callable[[Place, str, str], None]

_KINDS = (Function, Callback, Interface, Record, Handle)


def report_idle_keys(
    model: Resolved, report: Report, *, is_whole: bool, is_edited: bool
) -> None:
    """Report each idle key once, at the place where a person wrote it.

    A key from an edit with wildcards is reported only if it has no effect anywhere. That is
    known only if `is_whole` says that the API is not a selection. `is_edited` says that there
    are overlays.
    """
    rules = Rules(model, is_whole)
    found: dict[tuple[Place, str], Idle] = {}
    useful: set[tuple[Place, str]] = set()
    for item in of_kinds(model.api.items, _KINDS):
        if not _may_be_reported(item, is_edited):
            continue
        idle = {(id(each.node), each.key): each for each in rules.of_item(item)}
        for each in idle.values():
            place = place_of(each.node, each.key)
            if place and _is_reported(place, each.key):
                found.setdefault((_plain(place), each.key), each)
        for node in _nodes(item):
            place = node.place
            while type(place) is EditPlace:
                for key in place.keys if place.is_wide else ():
                    if not is_whole or (id(node), key) not in idle:
                        useful.add((_plain(place), key))
                place = place.before
    for (place, key), each in found.items():
        if (place, key) not in useful:
            message = f"`{key}` has no effect on `{each.node.name}`: {each.reason}"
            report(place.at(key).key(), message, each.hint or f"remove `{key}`")


def _nodes(node: Node) -> Iterator[Node]:
    yield node
    for member in members_of(node):
        yield from _nodes(member)


def _may_be_reported(item: Item, is_edited: bool) -> bool:
    """Whether a person may have written any of the item's keys. This rules out most of Win32."""
    if item.package:
        return False
    if author_at(item.place) != "reader":
        return True
    return is_edited and any(type(node.place) is EditPlace for node in _nodes(item))


def _is_reported(place: Place, key: str) -> bool:
    """Whether an idle key is worth reporting.

    An importer writes down all that it knows, so of its keys only `free` is reported.
    """
    author = author_at(place)
    if author == "reader" or (author == "importer" and key != "free"):
        return False
    # A key may also be implied, as `length` is by an array's type.
    locate = place.source.locate
    return locate((*place.steps, key), False) != locate(place.steps, False)


def _plain(place: Place) -> Place:
    return Place(place.source, place.steps)
