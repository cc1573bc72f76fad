"""Turns the pointers that a header spells, such as `sqlite3*`, into their handles."""

import re
from collections import Counter
from collections.abc import Sequence

from msgspec.structs import replace

from bindsmith.model.index import Index
from bindsmith.model.items import (
    Callback,
    Function,
    Handle,
    Item,
    Opaque,
    Param,
    Record,
    Routine,
)
from bindsmith.model.types import Named, Pointer, Type
from bindsmith.model.walk import of_kinds
from bindsmith.passes.objects.relations import ancestors, object_behind

_COPIES = re.compile("dup|copy|clone", re.IGNORECASE)


def with_handles(items: tuple[Item, ...], index: Index) -> tuple[Item, ...]:
    """Replace each pointer to an object, in functions and callbacks, with the object's handle type."""
    if not index.object_names:
        return items
    retyper = _Retyper(of_kinds(items, (Handle,)), index)
    return tuple(
        retyper.routine(item) if isinstance(item, Function | Callback) else item
        for item in items
    )


class _Retyper:
    def __init__(self, handles: Sequence[Handle], index: Index) -> None:
        self._index = index
        pointees = {
            handle.name: (pointee.name, handle)
            for handle in handles
            if handle.name in index.object_names
            and (pointee := self._pointee(handle.type))
        }
        claims = Counter(pointee for pointee, _ in pointees.values())
        #: The handles, by the name of the type that they point at. A type that several point at
        #: is left out.
        self._handles = {
            pointee: Named(handle.name, handle.module)
            for pointee, handle in pointees.values()
            if claims[pointee] == 1
        }
        self._counters = {handle.add_ref for handle in handles}

    def routine(self, routine: Routine) -> Routine:
        if routine.package:
            return routine
        retyped = replace(routine, params=tuple(map(self._param, routine.params)))
        if not (handle := self._handle(routine.returns)):
            return retyped
        retyped = replace(retyped, returns=handle)
        if type(routine) is Function and not _names_owner(routine):
            is_borrowed = self._is_const(routine.returns) or self._is_getter(retyped)
            return replace(retyped, borrowed=is_borrowed)
        return retyped

    def _param(self, param: Param) -> Param:
        pointer = self._index.unalias(param.type)
        if type(pointer) is not Pointer:
            return param
        if handle := self._handle(pointer):
            has_length = not (param.length is param.byte_length is None)
            if has_length or (param.array and not param.doubted):
                return param
            record = self._pointee(pointer)
            if param.direction == "out" and type(record) is Record:
                return param  # The caller gives room for the record itself.
            return replace(param, type=handle, array=False, doubted=False)
        if not (handle := self._handle(pointer.target)):
            return param
        param = replace(param, type=replace(pointer, target=handle))
        if param.direction == "out" and not _names_owner(param):
            return replace(param, borrowed=self._is_const(pointer.target))
        return param

    def _is_getter(self, function: Routine) -> bool:
        """Whether the returned handle may already have an owner.

        A header does not say. We assume so if the function takes a handle of the same type, a
        child of that type, or a handle with no destructor.
        """
        index = self._index
        given = object_behind(function.returns, index)
        if (
            not given
            or function.name in self._counters
            or _COPIES.search(function.name)
        ):
            return False
        return any(
            not lent.free
            or given.name in [each.name for each in (lent, *ancestors(lent, index))]
            for param in function.params
            if not param.consumed and (lent := object_behind(param.type, index))
        )

    def _handle(self, type_: Type) -> Named | None:
        pointee = self._pointee(type_)
        return self._handles.get(pointee.name) if pointee else None

    def _pointee(self, type_: Type) -> Record | Opaque | None:
        pointer = self._index.unalias(type_)
        if type(pointer) is not Pointer or pointer.qualifiers:
            return None
        item = self._index.item_behind(pointer.target)
        return item if isinstance(item, Record | Opaque) else None

    def _is_const(self, type_: Type) -> bool:
        pointer = self._index.unalias(type_)
        return type(pointer) is Pointer and pointer.const


def _names_owner(giver: Param | Routine) -> bool:
    return bool(giver.free or giver.borrowed or giver.borrowed_if_equal)
