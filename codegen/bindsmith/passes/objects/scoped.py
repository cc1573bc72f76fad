"""Destructors that take more than the handle: its parent, or pointers that may be null.

Such a handle gets no owner until the user puts it in a scope. A library that needs the parent
to free a child seldom tracks what still uses the child.
"""

from collections.abc import Iterable
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from bindsmith.model.index import Index
from bindsmith.model.items import Function, Handle, Item
from bindsmith.model.types import Pointer
from bindsmith.passes.objects.relations import ancestors, object_behind

Passed = Literal["handle", "parent", "null"]


class Scoped(Struct, frozen=True):
    destructor: Function
    #: The ancestor that it takes, if any.
    parent: Handle | None
    #: What to pass for each of the destructor's parameters.
    passed: tuple[Passed, ...]


def scoped_of(handle: Handle, index: Index) -> Scoped | None:
    """How to call an object's destructor, if it takes several parameters that we can all supply."""
    if not handle.free or handle.name not in index.object_names:
        return None
    found = index.functions_meant(handle.free, handle, handle)
    if len(found) != 1 or len(found[0].params) < 2 or found[0].variadic:
        return None
    elders = {each.name for each in ancestors(handle, index)}
    parent, passed = None, list[Passed]()
    for param in found[0].params:
        taken = object_behind(param.type, index)
        if taken and taken.name == handle.name and "handle" not in passed:
            passed.append("handle")
        elif taken and taken.name in elders - {handle.name} and not parent:
            parent = taken
            passed.append("parent")
        elif param.optional and type(index.unalias(param.type)) is Pointer:
            passed.append("null")
        else:
            return None
    return Scoped(found[0], parent, tuple(passed)) if "handle" in passed else None


def with_consuming_destructors(items: Iterable[Item], index: Index) -> tuple[Item, ...]:
    """Mark the handle of each such destructor as `consumed`, so that no owner frees it again."""

    def consuming(function: Function) -> Function:
        params = tuple(
            (
                replace(param, consumed=param.consumed or True)
                if (handle := object_behind(param.type, index))
                and handle.free == function.name
                and scoped_of(handle, index)
                else param
            )
            for param in function.params
        )
        return replace(function, params=params)

    names = index.destructor_names if index.object_names else ()
    return tuple(
        consuming(item) if item.name in names and type(item) is Function else item
        for item in items
    )
