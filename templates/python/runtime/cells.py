"""Cells for the values that C declares `volatile` or `_Atomic`."""

from __future__ import annotations

import ctypes

from .ctype import RECORDS, alignment, ctype, sized
from .memory import copy_into, loan_at, owner_of
from .parts import complete_soon
from .sequences import span
from .values import load, new, store

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, ClassVar, NoReturn

_cells: dict[tuple[type, Any], type] = {}


class Cell(ctypes.Structure):
    """Holds a value that may change at any time. Using the cell as the value is an error."""

    __slots__ = ()
    #: The type of the value.
    _held_: ClassVar[Any]
    _is_complete_: ClassVar[bool]
    _alignment_: ClassVar[int]

    def __init__(self, *value: Any) -> None:
        if value:
            self._store(*value)

    @classmethod
    def _complete_(cls) -> None:
        """Give the cell its field. This runs late, so that a record can point at its own cell."""
        stored = sized(cls._held_)
        cls._fields_ = [("_value", stored)]
        cls._alignment_, cls._is_complete_ = alignment(stored), True

    def _load(self) -> Any:
        value = load(self._held_, owner_of(self), ctypes.addressof(self))
        if not isinstance(value, (ctypes.Array, *RECORDS)):
            return value
        # A view would go on changing.
        copy = new(type(value))
        copy_into(copy, ctypes.addressof(copy), value)
        return copy

    def _store(self, value: Any) -> None:
        name = type(self).__name__
        store(self._held_, owner_of(self), ctypes.addressof(self), value, name)

    def as_pointer(self) -> Any:
        """A plain pointer to the value. Use it to reach a single member of a record."""
        address = ctypes.addressof(self)
        return span(ctype(self._held_), address, loan_at(address, self))

    def __bool__(self) -> NoReturn:
        raise TypeError(f"{type(self).__name__} is a cell: read the value in it first")

    def __eq__(self, other: object) -> bool:
        return bool(self)

    def __repr__(self) -> str:
        return f"<{type(self).__name__} at {ctypes.addressof(self):#x}>"


class Volatile(Cell):
    """Each `read` and each `write` goes to memory."""

    __slots__ = ()
    read, write = Cell._load, Cell._store

    @classmethod
    def _convert_(cls, value: Any, name: str) -> Any:
        """Accept a plain value in a record's constructor or in an assignment."""
        if isinstance(value, cls):
            return value
        cell = cls()
        store(cls._held_, cell, ctypes.addressof(cell), value, name)
        return cell


class Atomic(Cell):
    """An atomic value. ctypes has no atomic operations, so use it while no other thread can."""

    __slots__ = ()
    read_unsynchronized, write_unsynchronized = Cell._load, Cell._store


def volatile(held: Any) -> Any:
    return _cell(Volatile, held)


def atomic(held: Any) -> Any:
    return _cell(Atomic, held)


def _cell(kind: Any, held: Any) -> Any:
    if (kind, held) not in _cells:
        namespace = {"_held_": held, "_is_complete_": False, "__slots__": ()}
        made = type(kind)(f"{kind.__name__}[{held.__name__}]", (kind,), namespace)
        complete_soon(made)
        _cells.setdefault((kind, held), made)
    return _cells[kind, held]
