"""Drops the declarations that C allows, but that a binding would get wrong."""

from collections.abc import Iterator
from typing import TypeVar

from msgspec.structs import replace

from bindsmith.model.index import Index
from bindsmith.model.items import (
    Alias,
    Callback,
    Constant,
    Declarator,
    Field,
    Function,
    Interface,
    Item,
    Opaque,
    Param,
    Record,
    Routine,
    Variable,
)
from bindsmith.model.types import (
    INTEGERS,
    VOID,
    Array,
    Named,
    Pointer,
    Type,
    combined,
    element_of,
)
from bindsmith.model.walk import of_kinds
from bindsmith.passes.order import dependencies_first
from bindsmith.readers.c_header.interfaces import placeholder
from bindsmith.readers.c_header.scope import Scope
from bindsmith.readers.c_header.types import ADDRESS

S = TypeVar("S", bound=Declarator)


class Soundness:
    def __init__(self, scope: Scope) -> None:
        self._scope = scope
        scope.items = _with_volatile_members(scope.items)
        self._index = Index(scope.items)
        #: Types that cannot be passed by value, with the reason.
        self._unpassable = {
            item.name: f"`{item.name}` has no known size"
            for item in of_kinds(scope.items, (Opaque, Interface))
        } | {name: f"part of `{name}` is only bytes" for name in scope.inexact}
        for name in self._index.holders("atomic"):
            if isinstance(self._index.item_behind(Named(name)), Record):
                reason = f"compilers disagree on how to pass the atomic in `{name}`"
                self._unpassable.setdefault(name, reason)
        holders = [i for i in scope.items if type(i) is Record or type(i) is Alias]
        if not scope.inexact:
            # C already ensures that no record holds a type of unknown size.
            holders = [item for item in holders if isinstance(item, Alias)]
        for item in dependencies_first(holders, self._held_items):
            if reason := self._fault(_held_types(item)):
                self._unpassable.setdefault(item.name, reason)

    def _held_items(self, item: Record | Alias) -> Iterator[Record | Alias]:
        for type_ in map(element_of, _held_types(item)):
            held = self._index.get(type_) if isinstance(type_, Named) else None
            if isinstance(held, Alias) or (
                isinstance(held, Record) and self._scope.inexact
            ):
                yield held

    def apply(self) -> None:
        checked = map(self._checked, self._scope.items)
        self._scope.items = [item for item in checked if item]

    def _fault(self, types: list[Type]) -> str:
        """The reason why one of these types cannot be passed by value, or an empty string."""
        for held in map(element_of, types):
            if type(held) is Named and held.name in self._unpassable:
                return self._unpassable[held.name]
        return ""

    def _call_fault(self, routine: Routine) -> str:
        fault = self._fault([routine.returns, *[p.type for p in routine.params]])
        return fault and f"it passes a record by value, and {fault}"

    def _checked(self, item: Item) -> Item | None:
        scope = self._scope
        if type(item) is Function or type(item) is Callback:
            if not (fault := self._call_fault(item)):
                return replace(item, params=self._declarators(item.params))
            if isinstance(item, Callback):
                scope.skip(item.name, f"it is a `void*`, as {fault}")
                return Alias(name=item.name, type=ADDRESS, place=item.place)
            scope.skip(item.name, fault)
            return None
        if type(item) is Interface:
            methods = (
                (
                    placeholder(scope, item.name, method, fault)
                    if (fault := self._call_fault(method))
                    else replace(method, params=self._declarators(method.params))
                )
                for method in item.methods
            )
            return replace(item, methods=tuple(methods))
        if type(item) is Record:
            return replace(item, fields=self._declarators(item.fields))
        if type(item) is Variable or type(item) is Constant:
            behind = self._index.item_behind(element_of(item.type))
            lacks_size = (
                isinstance(behind, Opaque | Interface)
                or self._index.unalias(item.type) == VOID
            )
            plain = self._index.unqualified(item.type)
            if isinstance(item, Constant) and self._index.holds_qualified(plain):
                scope.skip(
                    item.name, "part of it is volatile or atomic, so it may change"
                )
                return None
            if lacks_size or (isinstance(item, Constant) and self._fault([item.type])):
                scope.skip(item.name, f"the layout of `{item.type}` is not known")
                return None
        return item

    def _declarators(self, declarators: tuple[S, ...]) -> tuple[S, ...]:
        """Drops the annotations that contradict the types, as no compiler checks them."""
        return tuple(
            (
                self._consistent(declarator, declarators)
                if declarator.length is not None
                or declarator.byte_length is not None
                or getattr(declarator, "direction", None)
                else declarator
            )
            for declarator in declarators
        )

    def _consistent(self, declarator: S, siblings: tuple[S, ...]) -> S:
        if not isinstance(self._index.underlying(declarator.type), Pointer | Array):
            declarator = replace(declarator, length=None, byte_length=None, array=False)
            is_out = isinstance(declarator, Param) and declarator.direction != "in"
            return replace(declarator, direction=None) if is_out else declarator
        for sibling in siblings:
            if sibling.name in (declarator.length, declarator.byte_length):
                counter = self._index.underlying(sibling.type)
                if isinstance(counter, Pointer):
                    counter = self._index.underlying(counter.target)
                if str(counter) not in INTEGERS:
                    return replace(
                        declarator, length=None, byte_length=None, array=True
                    )
        return declarator


def _with_volatile_members(items: list[Item]) -> list[Item]:
    """Moves `volatile` from each anonymous struct or union to its members.

    An inner record is read after the record that holds it.
    """
    volatile: set[str] = set()

    def moved(field: Field, record: Record) -> Field:
        if record.name in volatile:
            field = replace(field, qualifiers=combined(field.qualifiers, ("volatile",)))
        if field.qualifiers and field.anonymous and field.bits is None:
            volatile.add(str(field.type))
            return replace(field, qualifiers=())
        return field

    return [
        (
            replace(item, fields=tuple(moved(field, item) for field in item.fields))
            if type(item) is Record
            and (item.name in volatile or any(f.qualifiers for f in item.fields))
            else item
        )
        for item in items
    ]


def _held_types(item: Record | Alias) -> list[Type]:
    return [f.type for f in item.fields] if isinstance(item, Record) else [item.type]
