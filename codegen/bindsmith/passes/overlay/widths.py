"""Checking that a group's enum is as wide as each integer that it replaces.

A group takes its type from its constants, which are usually `int`. If its enum replaced a
narrower or wider integer, the bindings would get a wrong layout or a wrong call.
"""

from collections.abc import Iterator, Sequence

from bindsmith.model.diagnostics import Log, counted
from bindsmith.model.index import Index
from bindsmith.model.items import Alias, Constant, Enum, Handle, Item, Node
from bindsmith.model.targets import Target, Targets, said_of
from bindsmith.model.types import (
    BOOL,
    INTEGERS,
    Array,
    Named,
    Pointer,
    Primitive,
    Type,
    innermost,
)
from bindsmith.model.walk import members_of
from bindsmith.passes.layout.scalars import primitive_extent


def check_widths(
    before: Sequence[Item],
    after: Sequence[Item],
    groups: set[str],
    targets: Targets,
    log: Log,
) -> None:
    """Report each edit that puts one of `groups` in the place of an integer of another size.

    `before` and `after` are the same items in the same order, before and after the edits.
    """
    pairs = list(zip(before, after, strict=True))
    enums = {new.name for old, new in pairs if type(old) is Enum and old.name in groups}
    old_index, new_index = Index(before), Index(after)
    for old, new in pairs:
        if old is new or type(new) is Constant:
            continue
        own_targets = tuple(target for target in targets if target in new.targets)
        for node, key, was, now in _retyped(old, new):
            if type(enum := innermost(now)) is not Named or enum.name not in enums:
                continue
            misfits = {}
            for target in own_targets:
                replaced = _replaced(was, now, old_index, target)
                old_size = replaced and _size(replaced, old_index, target)
                new_size = _size(enum, new_index, target)
                if old_size and new_size and old_size != new_size:
                    misfits[target] = replaced, old_size, new_size
            if misfits:
                replaced, old_size, new_size = next(iter(misfits.values()))
                message = (
                    f"`{enum}` has {counted(new_size, 'byte')}, but the `{replaced}` "
                    f"that it replaces in `{node.name}` has {old_size}"
                )
                hint = f"give the group `type: {replaced}`, or leave this type as it is"
                if len(misfits) < len(own_targets):
                    message = said_of(message, misfits, own_targets)
                log.error(node.at(key), message, hint)


def _retyped(old: Node, new: Node) -> Iterator[tuple[Node, str, Type, Type]]:
    """Yield each node whose type changed, with the key, the old type and the new type."""
    if type(new) is Enum:
        return
    for key in ("type", "returns"):
        was, now = getattr(old, key, None), getattr(new, key, None)
        if was and now and was != now:
            yield new, key, was, now
    for old_member, new_member in zip(members_of(old), members_of(new), strict=True):
        yield from _retyped(old_member, new_member)


def _replaced(was: Type, now: Type, index: Index, target: Target) -> Type | None:
    """The part of `was` that the enum in `now` replaces. None if the two types differ in shape."""
    while isinstance(now, Pointer | Array):
        was = _underlying(was, index, target)
        if not isinstance(was, Pointer | Array):
            return None
        was, now = _inside(was), _inside(now)
    return was


def _inside(type_: Pointer | Array) -> Type:
    return type_.target if isinstance(type_, Pointer) else type_.element


def _size(type_: Type, index: Index, target: Target) -> int | None:
    """The size of an integer type in bytes, or None for any other type."""
    type_ = _underlying(type_, index, target)
    if isinstance(type_, Primitive) and (type_.name in INTEGERS or type_ == BOOL):
        return primitive_extent(type_.name, target).size
    return None


def _underlying(type_: Type, index: Index, target: Target) -> Type:
    """Like `Index.underlying`, for an unchecked API: names may be undefined or cyclic."""
    seen = set()
    while isinstance(type_, Named) and type_ not in seen and index.definitions(type_):
        seen.add(type_)
        if isinstance(item := index.get(type_, target), Alias | Enum | Handle):
            type_ = item.type
    return type_
