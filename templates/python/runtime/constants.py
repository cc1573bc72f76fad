"""Constants that are more than a number or a text."""

from __future__ import annotations

import ctypes

from .ctype import is_enum, is_record, sized

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

INFINITY = float("inf")
NAN = float("nan")


def constant(type_: Any, value: Any) -> Any:
    """A list holds a record's members or an array's elements; a GUID is its text."""
    if is_enum(type_):
        return type_(value)
    type_ = sized(type_)
    if is_record(type_) and isinstance(value, list):
        types = dict(type_._fields_)
        pairs = zip(type_._members_, value, strict=False)
        return type_(*(_member(types.get(name), part) for name, part in pairs))
    if issubclass(type_, ctypes.Array):
        return type_(*(constant(type_._type_, part) for part in _units(type_, value)))
    if type_ is ctypes.c_void_p:
        return type_(value).value
    if type_ is ctypes.c_wchar and isinstance(value, int):
        return chr(value)
    if type_ is ctypes.c_char:
        return value & 0xFF
    if type_ is ctypes.c_char_p and isinstance(value, str):
        return value.encode()
    if issubclass(type_, ctypes._Pointer) and isinstance(value, (str, bytes)):
        units = _units(type_, value)
        return ctypes.cast(constant(type_._type_ * (len(units) + 1), units), type_)
    if issubclass(type_, ctypes._Pointer):
        return ctypes.cast(value, type_)
    if type_ in (ctypes.c_char_p, ctypes.c_wchar_p) and isinstance(value, int):
        return type_(value)
    return value if issubclass(type_, ctypes._SimpleCData) else type_(value)


def _member(type_: Any, value: Any) -> Any:
    if type_ is None:
        return value
    made = constant(type_, value)
    is_text = getattr(type_, "_type_", None) in (ctypes.c_char, ctypes.c_wchar)
    return made[:] if is_text and isinstance(made, ctypes.Array) else made


def _units(type_: Any, value: Any) -> list[Any]:
    if not isinstance(value, str):
        return list(value)
    size = ctypes.sizeof(type_._type_)
    data = value.encode({1: "utf-8", 2: "utf-16-le", 4: "utf-32-le"}[size])
    starts = range(0, len(data), size)
    return [int.from_bytes(data[start : start + size], "little") for start in starts]
