"""Cells for the values that C declares `volatile` or `_Atomic`."""

from __future__ import annotations

import ctypes

from .convert import converter
from .ctype import alignment, ctype, is_enum, is_record, pointer, sized
from .definitions import finish_later, nested

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, ClassVar, NoReturn

_CELLS: dict[tuple[type, Any], type] = {}


class Cell(ctypes.Structure):
    """Holds one value, which may change at any time. It is never mistaken for that value."""

    #: The type of the value.
    _held_: ClassVar[Any]

    def __init__(self, *value: Any) -> None:
        if value:
            self._store(*value)

    def _load(self) -> Any:
        value = self._value
        if is_enum(self._held_):
            return self._held_(value)
        # ctypes gives a view of a pointer or a record, which would go on changing.
        is_view = getattr(value, "_b_base_", None) is not None
        return type(value).from_buffer_copy(value) if is_view else value

    def _store(self, value: Any) -> None:
        convert = converter(ctype(self._held_))
        self._value = convert(value) if convert else value

    def as_pointer(self) -> Any:
        """A plain pointer to the value, which is the way to one member of a record."""
        return ctypes.cast(ctypes.pointer(self), pointer(self._held_))

    def __bool__(self) -> NoReturn:
        raise TypeError(f"{type(self).__name__} is a cell: read the value in it first")

    def __eq__(self, other: object) -> bool:
        return bool(self)

    def __repr__(self) -> str:
        return f"<{type(self).__name__} at {ctypes.addressof(self):#x}>"


class Volatile(Cell):
    """Each `read` and each `write` goes to memory."""

    read, write = Cell._load, Cell._store
    #: A record's constructor, or an assignment, takes a plain value for it.
    _takes_plain_ = True


class Atomic(Cell):
    """ctypes has no atomic operations, so use these only while no other thread can."""

    read_unsynchronized, write_unsynchronized = Cell._load, Cell._store


def volatile(held: Any) -> Any:
    return _cell(Volatile, held)


def atomic(held: Any) -> Any:
    return _cell(Atomic, held)


def _cell(kind: Any, held: Any) -> Any:
    """As a record is, it is completed late, so that a record can point at its own cell."""
    if (kind, held) in _CELLS:
        return _CELLS[kind, held]
    made: Any = type(kind)(
        f"{kind.__name__}[{held.__name__}]", (kind,), {"_held_": held}
    )

    def is_done() -> bool:
        return "_alignment_" in vars(made)

    def complete() -> None:
        stored = sized(held)
        if not is_done():
            made._fields_ = [("_value", stored)]
            made._alignment_ = alignment(stored)

    made._complete_ = staticmethod(lambda: nested(complete, is_done))
    if is_record(held):
        finish_later(complete)
    else:
        complete()
    _CELLS[kind, held] = made
    return made
