"""Visiting and rewriting the references that an item holds."""

from collections.abc import Callable, Iterable, Iterator
from functools import cache
from itertools import chain
from typing import TypeVar, cast, get_args

from msgspec.structs import replace

from bindsmith.model.errors import StatusError
from bindsmith.model.expressions import types_in, with_references
from bindsmith.model.items import (
    Alias,
    Callback,
    Constant,
    Declarator,
    Enum,
    Field,
    Function,
    Handle,
    Interface,
    Item,
    Node,
    Record,
    Routine,
    TypeItem,
    Variable,
)
from bindsmith.model.types import Named, Pointer, Type, innermost, with_innermost

N = TypeVar("N", bound=Node)

TYPE_ITEMS: tuple[type[TypeItem], ...] = get_args(TypeItem)

_TYPED = (Declarator, Constant, Variable, Enum, Alias, Handle, StatusError)
_MEMBERS = (
    (Record, "fields"),
    (Routine, "params"),
    (Interface, "methods"),
    (Enum, "members"),
)


def of_kinds(nodes: Iterable[Node], kinds: Iterable[type[N]]) -> list[N]:
    """The nodes whose class is exactly one of `kinds`.

    `isinstance` is slow when it fails on a class with a metaclass, as these have. So
    code that runs for each node of a large API compares `type(node)` instead.
    """
    wanted = frozenset(kinds)
    return cast(list[N], [node for node in nodes if type(node) in wanted])


@cache
def _attribute_of(class_: type) -> str | None:
    return next((name for kind, name in _MEMBERS if issubclass(class_, kind)), None)


def members_attribute(node: Node) -> str | None:
    class_: type = type(node)
    return _attribute_of(class_)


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
        for head in item.extends:
            yield item, "extends", Pointer(head)
    elif isinstance(item, Routine):
        for param in item.params:
            yield param, "type", param.type
        yield item, "returns", item.returns
        if type(item) is Function and item.body is not None:
            yield from ((item, "body", type_) for type_ in types_in(item.body))
    elif isinstance(item, Interface):
        if item.base:
            yield item, "base", item.base
        for method in item.methods:
            yield from type_uses(method)
    elif isinstance(item, _TYPED):
        yield item, "type", item.type
        if isinstance(item, Handle) and item.usable_as:
            yield item, "usable_as", item.usable_as
        if isinstance(item, Handle) and item.parent:
            yield item, "parent", item.parent


def types_of(item: Item) -> list[Type]:
    """The types that an item mentions. It is several times faster than `type_uses`."""
    if type(item) is Constant:
        return [item.type]
    types: list[Type] = []
    if type(item) is Function or type(item) is Callback:
        for param in item.params:
            types.append(param.type)
        types.append(item.returns)
        if type(item) is Function and item.body is not None:
            types += types_in(item.body)
        return types
    if type(item) is Record:
        for field in item.fields:
            types.append(field.type)
            if field.cases or item.extends:
                return [use[2] for use in type_uses(item)]
        return types
    if type(item) is Interface:
        if item.base:
            types.append(item.base)
        for method in item.methods:
            for param in method.params:
                types.append(param.type)
            types.append(method.returns)
        return types
    if type(item) is Enum or type(item) is Alias:
        return [item.type]
    return [use[2] for use in type_uses(item)]


def distinct_types(items: Iterable[Item]) -> dict[Type, None]:
    """The types that the items mention, each once and in order."""
    return dict.fromkeys(chain.from_iterable(map(types_of, items)))


def references(item: Item) -> Iterator[Named]:
    for type_ in types_of(item):
        inner = innermost(type_)
        if type(inner) is Named:
            yield inner


def free_functions(item: Item) -> list[tuple[Node, str]]:
    """The destructors that an item names, each with the node that names it."""
    found: list[tuple[Node, str]] = []
    routines: Iterable[Routine] = ()
    if type(item) is Interface:
        routines = item.methods
    elif type(item) is Handle:
        return [(item, item.free)] if item.free else []
    elif type(item) is not Record and isinstance(item, Routine):
        routines = (item,)
    for routine in routines:
        if routine.free:
            found.append((routine, routine.free))
        for param in routine.params:
            if param.free:
                found.append((param, param.free))
    return found


def map_references(node: N, change: Callable[[Named], Named]) -> N:
    """A copy of `node` in which each reference has gone through `change`."""
    changes: dict[str, object] = {}
    for attribute in ("type", "returns", "base", "usable_as", "parent"):
        type_ = getattr(node, attribute, None)
        if type_ is not None and type(inner := innermost(type_)) is Named:
            changes[attribute] = with_innermost(type_, change(inner))
    if (members := members_attribute(node)) and type(node) is not Enum:
        changes[members] = tuple(map_references(m, change) for m in members_of(node))
    if (body := getattr(node, "body", None)) is not None:
        changes["body"] = with_references(body, change)
    if isinstance(node, Field) and node.cases:
        changes["cases"] = tuple(map_references(case, change) for case in node.cases)
    if isinstance(node, Record) and node.extends:
        changes["extends"] = tuple(map(change, node.extends))
    return replace(node, **changes) if changes else node
