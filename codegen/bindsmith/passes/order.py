"""Ordering items so that each follows what it is built from."""

from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

from bindsmith.model.index import Index
from bindsmith.model.items import Interface, Item, Opaque, Record
from bindsmith.model.types import Array, Named, Pointer, Type
from bindsmith.model.walk import type_uses

T = TypeVar("T")


def dependencies_first(
    nodes: Iterable[T],
    needs: Callable[[T], Iterable[T]],
    on_cycle: Callable[[list[T]], None] | None = None,
) -> list[T]:
    """`nodes` and all that they need, each after its needs and otherwise in order."""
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
    return dependencies_first(items, lambda item: prerequisites(item, index), on_cycle)


def prerequisites(item: Item, index: Index) -> Iterator[Item]:
    """The items that C must have seen before this one."""
    for _, key, type_ in type_uses(item):
        if key != "usable_as":
            held = isinstance(item, Record) or key == "base"
            yield from _needed_by(type_, held, item, index)


def _needed_by(type_: Type, held: bool, user: Item, index: Index) -> Iterator[Item]:
    """What must come before a use of a type. `held`: the use needs its size."""
    pending = [(type_, held)]
    seen = set()
    while pending:
        type_, held = pending.pop()
        while isinstance(type_, Pointer | Array):
            held = isinstance(type_, Array)
            type_ = type_.element if isinstance(type_, Array) else type_.target
        if not isinstance(type_, Named) or (type_, held) in seen:
            continue
        seen.add((type_, held))
        for found in index.definitions(type_):
            if found.targets != user.targets and not {*found.targets} & {*user.targets}:
                continue
            if held or not isinstance(found, Record | Opaque | Interface):
                yield found
            # An alias may precede its record; whatever holds the alias may not.
            if held and isinstance(behind := getattr(found, "type", None), Named):
                pending.append((behind, True))
