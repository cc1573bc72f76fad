"""Renaming items, and whatever refers to them."""

from collections.abc import Iterable, Mapping
from fnmatch import fnmatchcase
from typing import TypeVar

from msgspec.structs import replace

from bindsmith.model.errors import StatusError
from bindsmith.model.index import Index
from bindsmith.model.items import (
    CONVERTERS,
    Callback,
    Constant,
    Function,
    Handle,
    Item,
    Node,
    Param,
    Record,
    Routine,
    TypeItem,
    Variable,
)
from bindsmith.model.types import Named
from bindsmith.model.walk import (
    free_functions,
    map_references,
    members_attribute,
    members_of,
)
from bindsmith.passes.patterns import matches
from bindsmith.passes.rename_errors import following_names

N = TypeVar("N", bound=Node)


def rename_items(
    items: Iterable[Item], new_names: Mapping[int, str]
) -> tuple[Item, ...]:
    """Rename items and update every reference to them.

    `new_names` is keyed by each item's identity.
    """
    items = tuple(items)
    if not new_names:
        return items
    renamed = [item for item in items if id(item) in new_names]
    types = {
        (i.module, i.name): new_names[id(i)] for i in renamed if isinstance(i, TypeItem)
    }
    kept = {i.name for i in items if isinstance(i, TypeItem) and id(i) not in new_names}
    unqualified = {name: new for (_, name), new in types.items() if name not in kept}
    functions = {i.name for i in renamed if isinstance(i, Function)}
    index = Index(items if functions else ())
    values = {
        item.name: new_names[id(item)]
        for item in renamed
        if type(item) in (Constant, Function, StatusError)
    }

    def follow(reference: Named) -> Named:
        new = types.get((reference.module, reference.name)) or unqualified.get(
            reference.name
        )
        return Named(new, reference.module) if new else reference

    def follow_function(name: str, namer: Item) -> str:
        """The function's new name.

        An ambiguous name is cleared, so that renaming cannot make it match.
        """
        meant = index.functions_meant(name, namer)
        return new_names.get(id(meant[0]), name) if meant else ""

    result = []
    for item in items:
        new_name = new_names.get(id(item))
        if types:
            item = map_references(item, follow)
        named = functions and functions & {name for _, name in free_functions(item)}
        if named:
            item = _follow_free(item, {n: follow_function(n, item) for n in named})
        if values:
            item = following_names(item, values)
        if type(item) is Callback and values and item.needs():
            getter = values.get(item.user_data or "", item.user_data)
            on_error = values.get(str(item.on_error), item.on_error)
            item = replace(item, user_data=getter, on_error=on_error)
        if type(item) is Function and item.loader in functions:
            item = replace(item, loader=follow_function(item.loader, item))
        if type(item) is Handle and functions:
            item = _follow_members(item, {n: values[n] for n in functions}, index)
        if functions and type(item) in (Handle, Record):
            keys = (key for key in CONVERTERS if getattr(item, key, "") in functions)
            item = replace(item, **{key: values[getattr(item, key)] for key in keys})
        if functions and type(item) is Record and item.free_parts:
            parts = (values[n] if n in functions else n for n in item.free_parts)
            item = replace(item, free_parts=tuple(parts))
        has_body = type(item) is Function and item.body is not None
        if new_name and isinstance(item, Function | Variable) and not has_body:
            item = replace(item, symbol=item.symbol or item.name)
        result.append(replace(item, name=new_name) if new_name else item)
    return tuple(result)


def _follow_free(node: N, functions: Mapping[str, str]) -> N:
    if isinstance(node, Handle | Param | Routine):
        node = replace(node, free=functions.get(node.free, node.free))
    if attribute := members_attribute(node):
        members = tuple(_follow_free(member, functions) for member in members_of(node))
        return replace(node, **{attribute: members})
    return node


def _follow_members(
    handle: Handle, new_names: Mapping[str, str], index: Index
) -> Handle:
    """Update a handle's `methods` and `add_ref`, so that a renamed function stays a method.

    A new name that its glob no longer matches is listed by itself.
    """
    globs = []
    for glob, names in matches(handle.method_globs, index.functions).items():
        gone = [n for n in names if not fnmatchcase(new_names.get(n, n), glob)]
        globs += [glob] * (len(gone) < len(names) or not names)
        globs += [new_names[name] for name in gone]
    add_ref = new_names.get(handle.add_ref, handle.add_ref)
    return replace(handle, method_globs=tuple(globs), add_ref=add_ref)
