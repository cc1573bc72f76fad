"""Ordering items so that each follows what it is built from."""

from collections.abc import Callable, Iterable
from typing import TypeVar

from bindsmith.model.index import Index
from bindsmith.model.items import Handle, Interface, Item, Opaque, Record
from bindsmith.model.targets import Targets
from bindsmith.model.types import Array, Named, Pointer, Primitive, Type
from bindsmith.model.walk import types_of

T = TypeVar("T")

_FORWARD_DECLARED = frozenset((Record, Opaque, Interface))


def dependencies_first(
    nodes: Iterable[T],
    needs: Callable[[T], Iterable[T]],
    on_cycle: Callable[[list[T]], None] | None = None,
) -> list[T]:
    """Sort `nodes` and all that they need, so that each follows its needs.

    Otherwise the order is kept.
    """
    ordered: list[T] = []
    finished: dict[int, bool] = {}
    for root in nodes:
        if id(root) in finished:
            continue
        finished[id(root)] = False
        path = [(root, iter(needs(root)))]
        while path:
            node, remaining = path[-1]
            for needed in remaining:
                if id(needed) not in finished:
                    finished[id(needed)] = False
                    path.append((needed, iter(needs(needed))))
                    break
                if on_cycle and not finished[id(needed)]:
                    start = next(i for i, step in enumerate(path) if step[0] is needed)
                    on_cycle([step[0] for step in path[start:]])
            else:
                path.pop()
                finished[id(node)] = True
                ordered.append(node)
    return ordered


def declaration_order(
    items: Iterable[Item],
    index: Index,
    on_cycle: Callable[[list[Item]], None] | None = None,
) -> list[Item]:
    """Items in an order that C accepts, once records and interfaces are forward-declared.

    IUnknown is among them if an interface descends from it.
    """
    return dependencies_first(
        items, lambda item: prerequisites(item, index, types_of(item)), on_cycle
    )


def prerequisites(item: Item, index: Index, types: Iterable[Type]) -> list[Item]:
    """The items that C must declare before `item`, because of the given types in it."""
    found: list[Item] = []
    if type(item) is Handle:
        types = (item.type,)
    elif type(item) is Interface and item.base:
        _add_needs(item.base, True, item.targets, index, found)
    held = type(item) is Record
    for type_ in types:
        if type(type_) is Primitive:
            continue
        # The usual cases are spelled out, as this runs for every member.
        inner = type_.target if type(type_) is Pointer else type_
        if type(inner) is Primitive:
            continue
        only = index.unique.get(inner.name) if type(inner) is Named else None
        if (
            only
            and only.targets is item.targets
            and not (held and type(getattr(only, "type", None)) is Named)
        ):
            if (held and inner is type_) or type(only) not in _FORWARD_DECLARED:
                found.append(only)
        else:
            _add_needs(type_, held, item.targets, index, found)
    return found


def _add_needs(
    type_: Type, held: bool, targets: Targets, index: Index, found: list[Item]
) -> None:
    """Add the items that must come before a use of a type.

    `held` says that the use needs its size.
    """
    while type(type_) is Pointer or type(type_) is Array:
        held = type(type_) is Array
        type_ = type_.element if type(type_) is Array else type_.target
    if type(type_) is not Named:
        return
    pending, seen = [type_], {type_}
    while pending:
        for item in index.definitions(pending.pop()):
            if item.targets is not targets and set(item.targets).isdisjoint(targets):
                continue
            if held or type(item) not in _FORWARD_DECLARED:
                found.append(item)
            # An alias may come before its record, but an item that holds the alias by value may
            # not.
            behind = getattr(item, "type", None) if held else None
            if type(behind) is Named and behind not in seen:
                seen.add(behind)
                pending.append(behind)
