"""Constants that are more than a number or a text."""

from __future__ import annotations

import ctypes

from .ctype import TEXT_POINTERS, is_enum, is_handle, is_record, pointer_at, sized
from .lending import lend
from .sequences import span

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def constant(type_: Any, value: Any) -> Any:
    """Make a constant. A record or an array is given as a list, and a GUID as its text."""
    if is_enum(type_) or is_handle(type_):
        return type_(value)
    type_ = sized(type_)
    if is_record(type_) and isinstance(value, list):
        types = dict(type_._fields_)
        pairs = zip(type_._members_, value, strict=False)
        return type_(*(_member(types.get(name), part) for name, part in pairs))
    if hasattr(type_, "_held_"):
        return type_(constant(type_._held_, value))
    if hasattr(type_, "_from_"):
        return type_._from_(value, "a constant")
    if issubclass(type_, ctypes.Array):
        if isinstance(value, list):
            return type_(*(constant(type_._type_, part) for part in value))
        loan = lend(value, type_._type_, "a constant")
        data = ctypes.string_at(loan, loan.count * loan.width)
        return type_.from_buffer_copy(data.ljust(ctypes.sizeof(type_), b"\0"))
    if issubclass(type_, ctypes._Pointer) and isinstance(value, (str, bytes)):
        loan = lend(value, type_._type_, "a constant", "copy")
        return span(type_._type_, ctypes.addressof(loan), loan)
    if issubclass(type_, ctypes._Pointer):
        return pointer_at(type_, value)
    return _simple(type_, value)


def _simple(type_: Any, value: Any) -> Any:
    if type_ is ctypes.c_void_p:
        return type_(value).value
    if type_ is ctypes.c_wchar and isinstance(value, int):
        return chr(value)
    if type_ is ctypes.c_char:
        return value & 0xFF
    if type_ is ctypes.c_char_p and isinstance(value, str):
        return value.encode()
    if type_ in TEXT_POINTERS and isinstance(value, int):
        return type_(value)
    return value if issubclass(type_, ctypes._SimpleCData) else type_(value)


def _member(type_: Any, value: Any) -> Any:
    return value if type_ is None else constant(type_, value)
