"""The rules for where `volatile` and `atomic` may be used."""

from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from bindsmith.model.diagnostics import Log
from bindsmith.model.index import Index
from bindsmith.model.items import (
    Callback,
    Constant,
    Field,
    Function,
    Handle,
    Interface,
    Item,
    Node,
    Opaque,
    Record,
    Routine,
    Variable,
)
from bindsmith.model.types import (
    INTEGERS,
    Named,
    Pointer,
    Primitive,
    Qualifiers,
    Type,
    element_of,
    pointee_qualifiers,
)
from bindsmith.model.walk import of_kinds, type_uses

_ATOMIC_PRIMITIVES = {*INTEGERS, "bool", "hresult", "f32", "f64"} - {"i128", "u128"}


def check_qualifiers(
    items: tuple[Item, ...], index: Index, log: Log
) -> tuple[Item, ...]:
    """Check the qualifiers.

    As in C, the result drops them from values that are copied, such as parameters.
    """
    atomic = index.holders("atomic")
    for item in items:
        for node, key, type_ in type_uses(item):
            own = getattr(node, "qualifiers", ()) if key == "type" else ()
            for message, hint in _faults(item, node, type_, own, atomic, index):
                log.error(node.at(key), message, hint)
    return tuple(_with_plain_values(item, index) for item in items)


def has_qualifiers(items: tuple[Item, ...], used: Iterable[Type], index: Index) -> bool:
    """Whether the API has any qualifier. `used` are all the types that it mentions.

    Most APIs have none, and this is much faster than `check_qualifiers`.
    """
    routines: list[Routine] = [*of_kinds(items, (Function, Callback))]
    routines += (m for each in of_kinds(items, (Interface,)) for m in each.methods)
    return (
        bool(index.qualified)
        or any(variable.qualifiers for variable in of_kinds(items, (Variable,)))
        or any(param.qualifiers for routine in routines for param in routine.params)
        or any(map(pointee_qualifiers, used))
    )


def _faults(
    item: Item, node: Node, type_: Type, own: Qualifiers, atomic: set[str], index: Index
) -> Iterator[tuple[str, str]]:
    for held in _atomic_types(type_, own):
        if not _may_be_atomic(held, index):
            hint = "an atomic is a bool, a pointer or a number of up to 64 bits"
            yield f"`{held}` cannot be atomic", hint
    plain = index.unqualified(type_)
    if isinstance(item, Routine | Interface):
        if isinstance(plain, Named) and plain.name in atomic:
            message = f"`{type_}` has an atomic member, so it cannot be passed by value"
            yield message, "gcc and clang pass it differently; pass a pointer"
    elif isinstance(item, Constant) and index.holds_qualified(plain):
        yield f"a constant cannot hold the volatile or atomic part of `{type_}`", "describe it under `variables`"
    elif isinstance(node, Field) and (qualifiers := index.qualifiers(type_, own)):
        if node.bits is not None and "atomic" in qualifiers:
            yield "a bit-field cannot be atomic", "make it a whole integer"
        elif node.default is not None:
            yield f"a field with a `default` cannot be {qualifiers[0]}", "set it yourself"
        elif node.anonymous and node.bits is None:
            yield f"an anonymous member cannot be {qualifiers[0]}", "qualify its members"
        elif isinstance(item, Record) and any(
            f.tag and node.name in (f.name, f.tag) for f in item.fields
        ):
            yield f"a tag or its pointer cannot be {qualifiers[0]}", "remove `tag`"


def _atomic_types(type_: Type, own: Qualifiers) -> Iterator[Type]:
    while True:
        type_ = element_of(type_)
        if "atomic" in own:
            yield type_
        if not isinstance(type_, Pointer):
            return
        own, type_ = type_.qualifiers, type_.target


def _may_be_atomic(type_: Type, index: Index) -> bool:
    behind = index.underlying(type_)
    if isinstance(behind, Primitive):
        return behind.name in _ATOMIC_PRIMITIVES
    if isinstance(behind, Named):
        return not isinstance(index.get(behind), Record | Opaque | Interface)
    return isinstance(behind, Pointer)


def _with_plain_values(item: Item, index: Index) -> Item:
    if isinstance(item, Interface):
        methods = [_with_plain_values(method, index) for method in item.methods]
        return replace(item, methods=tuple(methods))
    if isinstance(item, Routine):
        params = [
            replace(param, type=index.unqualified(param.type), qualifiers=())
            for param in item.params
        ]
        return replace(
            item, params=tuple(params), returns=index.unqualified(item.returns)
        )
    if isinstance(item, Constant | Handle):
        return replace(item, type=index.unqualified(item.type))
    return item
