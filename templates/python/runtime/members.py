"""Members that ctypes' own descriptors would get wrong, or make awkward."""

from __future__ import annotations

import ctypes

from .convert import converter
from .ctype import ctype, is_enum
from .text import encode

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any


class Member:
    """Stands in front of a ctypes field, and converts what is read or written."""

    def __init__(
        self,
        field: Any,
        read: Callable[[Any], Any] | None = None,
        write: Callable[[Any], Any] | None = None,
    ) -> None:
        self.offset: int = field.offset
        self.size: int = field.size
        self._field, self._read, self._write = field, read, write

    def __get__(self, record: Any, owner: Any = None) -> Any:
        if record is None:
            return self
        value = self._field.__get__(record)
        return self._read(value) if self._read else value

    def __set__(self, record: Any, value: Any) -> None:
        self._field.__set__(record, self._write(value) if self._write else value)


class Inner(Member):
    """A member of an anonymous record, as its holder shows it."""

    def __init__(self, field: Any, inner: Any) -> None:
        super().__init__(field)
        self._inner = inner
        self.offset += inner.offset
        self.size = inner.size

    def __get__(self, record: Any, owner: Any = None) -> Any:
        if record is None:
            return self
        return self._inner.__get__(self._field.__get__(record))

    def __set__(self, record: Any, value: Any) -> None:
        self._inner.__set__(self._field.__get__(record), value)


class BitField(Member):
    """Bits of a little-endian run of bytes."""

    def __init__(self, run: Any, type_: Any, shift: int, width: int) -> None:
        super().__init__(run)
        storage = ctype(type_)
        self._truth = storage is ctypes.c_bool
        self._kind = bool if self._truth else type_ if is_enum(type_) else int
        is_signed = getattr(storage, "_from_", storage)(-1).value < 0
        self._sign = 1 << width - 1 if is_signed else 0
        self._shift, self._mask = shift, (1 << width) - 1

    def __get__(self, record: Any, owner: Any = None) -> Any:
        if record is None:
            return self
        run = int.from_bytes(self._field.__get__(record), "little")
        bits = run >> self._shift & self._mask
        return self._kind((bits ^ self._sign) - self._sign)

    def __set__(self, record: Any, value: Any) -> None:
        run = self._field.__get__(record)
        bits = (bool(value) if self._truth else value) & self._mask
        kept = int.from_bytes(run, "little") & ~(self._mask << self._shift)
        run[:] = (kept | bits << self._shift).to_bytes(len(run), "little")


class Flexible(Member):
    """An array of no stated length, which reads as a pointer to its first element."""

    def __init__(self, field: Any, element: Any) -> None:
        super().__init__(field)
        self._pointer = ctypes.POINTER(element)

    def __get__(self, record: Any, owner: Any = None) -> Any:
        if record is None:
            return self
        start = (ctypes.c_char * 0).from_buffer(record, self.offset)
        return ctypes.cast(start, self._pointer)

    def __set__(self, record: Any, value: Any) -> None:
        raise AttributeError("a flexible array is written an element at a time")


def member_for(field: Any, type_: Any) -> Any:
    """The descriptor for a field of this type: ctypes' own, where that will do."""
    if is_enum(type_):
        return Member(field, read=type_)
    if issubclass(type_, ctypes.Array):
        array: Any = type_
        if not array._length_:
            return Flexible(field, array._type_)
        if array._type_ is ctypes.c_char:
            return Member(field, write=_narrow)
        if array._type_ is ctypes.c_wchar:
            return field
    convert = converter(type_)
    return Member(field, write=convert) if convert else field


def _narrow(value: Any) -> Any:
    return encode(value, ctypes.c_char) if isinstance(value, str) else value
