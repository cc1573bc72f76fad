"""Visiting and rewriting the references that an item holds."""

from collections.abc import Callable, Iterator
from typing import TypeVar

from msgspec.structs import replace

from bindsmith.model.items import (
    Alias,
    Constant,
    Enum,
    Field,
    Handle,
    Interface,
    Item,
    Node,
    Record,
    Routine,
    Slot,
    Variable,
)
from bindsmith.model.types import Named, Pointer, Type, innermost, with_innermost

N = TypeVar("N", bound=Node)

_TYPED = (Slot, Constant, Variable, Enum, Alias, Handle)
_MEMBERS = (
    (Record, "fields"),
    (Routine, "params"),
    (Interface, "methods"),
    (Enum, "members"),
)


def members_attribute(node: Node) -> str | None:
    return next((name for kind, name in _MEMBERS if isinstance(node, kind)), None)


def members_of(node: Node) -> tuple[Node, ...]:
    attribute = members_attribute(node)
    return getattr(node, attribute) if attribute else ()


def type_uses(item: Item) -> Iterator[tuple[Node, str, Type]]:
    """Each type that an item mentions, with the node and the key that hold it."""
    if isinstance(item, Record):
        for field in item.fields:
            yield field, "type", field.type
            for case in field.cases:
                if "*" not in case.name:
                    yield case, "type", Pointer(case.type)
    elif isinstance(item, Routine):
        for param in item.params:
            yield param, "type", param.type
        yield item, "returns", item.returns
    elif isinstance(item, Interface):
        if item.base:
            yield item, "base", item.base
        for method in item.methods:
            yield from type_uses(method)
    elif isinstance(item, _TYPED):
        yield item, "type", item.type
        if isinstance(item, Handle) and item.usable_as:
            yield item, "usable_as", item.usable_as


def references(item: Item) -> Iterator[Named]:
    for _, _, type_ in type_uses(item):
        inner = innermost(type_)
        if isinstance(inner, Named):
            yield inner


def free_functions(item: Item) -> Iterator[tuple[Node, str]]:
    """The functions that an item names for freeing things, and the nodes that do."""
    if isinstance(item, Handle) and item.free:
        yield item, item.free
    elif isinstance(item, Routine):
        if item.free:
            yield item, item.free
        yield from ((param, param.free) for param in item.params if param.free)
    elif isinstance(item, Interface):
        for method in item.methods:
            yield from free_functions(method)


def map_references(node: N, change: Callable[[Named], Named]) -> N:
    """A copy of `node` in which each reference has gone through `change`."""
    changes: dict[str, object] = {}
    for attribute in ("type", "returns", "base", "usable_as"):
        type_ = getattr(node, attribute, None)
        if type_ is not None and isinstance(inner := innermost(type_), Named):
            changes[attribute] = with_innermost(type_, change(inner))
    if (members := members_attribute(node)) and not isinstance(node, Enum):
        changes[members] = tuple(map_references(m, change) for m in members_of(node))
    if isinstance(node, Field) and node.cases:
        changes["cases"] = tuple(map_references(case, change) for case in node.cases)
    return replace(node, **changes) if changes else node
