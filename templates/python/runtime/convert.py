"""Python values as ctypes objects, each of which keeps alive what it points at."""

from __future__ import annotations

import ctypes
from _ctypes import CFuncPtr
from ctypes import POINTER, c_char, c_char_p, c_void_p, c_wchar, c_wchar_p, sizeof

from .ctype import (
    POINTERS,
    address_of,
    ctype,
    is_pointer,
    is_record,
    pointer_at,
    without_cells,
)
from .text import encode, is_unit

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

BY_REFERENCE = type(ctypes.byref(c_char()))
_TEXT_POINTERS: dict[Any, Any] = {c_char_p: c_char, c_wchar_p: c_wchar}
_FLOATS = ("e", "f", "d", "g")


class _Room(bytearray):
    kept: object


def keeping(value: Any, kept: object) -> Any:
    """A copy of `value`. Wherever ctypes stores that, `kept` lives as long."""
    room = _Room(memoryview(value))
    room.kept = kept
    return type(value).from_buffer(room)


def converter(type_: Any) -> Callable[[Any], Any] | None:
    """What prepares a value to be stored as this type, unless ctypes needs no help."""
    if type_ is c_void_p:
        return untyped
    if type_ in _TEXT_POINTERS:
        return lambda value: _text_pointer(type_, value)
    if is_pointer(type_):
        return lambda value: pointing(type_._type_, value)
    if issubclass(type_, CFuncPtr):
        return lambda value: _callback(type_, value)
    if is_record(type_):
        return lambda value: _record(type_, value)
    if issubclass(type_, ctypes.Array):
        return lambda value: _array(type_, value)
    return None


def boxed(type_: Any, value: Any) -> Any:
    """An instance of the ctypes type."""
    box = (ctype(type_) * 1)()
    convert = converter(ctype(type_))
    box[0] = convert(value) if convert else value
    return ctype(type_).from_buffer(box)


def untyped(value: Any) -> Any:
    """For a `void*`: an address, a pointer, an object, or memory of any kind."""
    if value is None or isinstance(value, (int, c_void_p)):
        return value
    if isinstance(value, (*POINTERS, BY_REFERENCE)):
        kept = value
    elif hasattr(value, "_as_parameter_"):
        kept = value._hold_() if hasattr(value, "_hold_") else value
    else:
        value = kept = several(None, value)[0]
    return keeping(c_void_p(address_of(value)), kept)


def pointing(target: Any, value: Any, const: bool = False) -> Any:
    """For a pointer to `target`: a pointer, or whatever `several` takes."""
    if value is None or isinstance(value, POINTER(target)):
        return value
    if (held := without_cells(target)) is not target and not _has_cells(value):
        # As in C, plain memory may be passed for volatile memory.
        plain = pointing(held, value, const)
        return keeping(pointer_at(POINTER(target), address_of(plain)), plain)
    if not isinstance(value, target):
        if isinstance(value, BY_REFERENCE):
            POINTER(target).from_param(value)
            return keeping(pointer_at(POINTER(target), address_of(value)), value)
        is_bytes = isinstance(value, c_char_p) and sizeof(target) == 1
        is_text = is_bytes or _TEXT_POINTERS.get(type(value)) is target
        is_handle = hasattr(value, "_is_owned_")
        if is_handle and value._address_type_ is POINTER(target):
            raise TypeError(
                "this takes a pointer's address: to free an Owned, close it"
            )
        if is_text or is_handle or isinstance(value, c_void_p):
            return keeping(pointer_at(POINTER(target), address_of(value)), value)
    return several(target, value, const)[0]


def _has_cells(value: Any) -> bool:
    value = getattr(value, "_obj", value)  # What `byref` was given.
    if isinstance(value, (list, tuple)):
        return any(map(_has_cells, value))
    return without_cells(type(value)) is not type(value)


def several(target: Any, value: Any, const: bool = False) -> tuple[Any, int]:
    """A pointer to the elements of `value`, and their number. No `target` means bytes.

    Memory is shared where it can be. A copy of text or bytes ends in an uncounted NUL.
    """
    unit = target or c_char
    if isinstance(value, unit):
        return ctypes.pointer(value), 1
    if hasattr(unit, "_from_") and (made := unit._from_(value)) is not None:
        return ctypes.pointer(made), 1
    if isinstance(value, str) and target and is_unit(unit):
        return _copy(unit, encode(value, unit))
    if isinstance(value, (list, tuple, range)):
        elements = _array(unit * len(value), value)
        return elements, len(elements)
    if isinstance(value, ctypes.Array) and value._type_ is unit:
        return value, len(value)
    view = _view(target, value)
    count = view.nbytes // sizeof(unit)
    if const and isinstance(value, bytes):
        return POINTER(unit).from_buffer(c_char_p(value)), count
    if view.readonly or not count:
        return _copy(unit, view.tobytes())
    return ctypes.pointer(unit.from_buffer(view)), count


def _copy(unit: Any, data: bytes) -> tuple[Any, int]:
    room = bytearray(data) + bytes(sizeof(unit))
    return ctypes.pointer(unit.from_buffer(room)), len(data) // sizeof(unit)


def _view(target: Any, value: Any) -> memoryview:
    wanted = f"elements of {target.__name__}" if target else "bytes or a buffer"
    refusal = f"expected {wanted}, not {type(value).__name__}"
    if isinstance(value, POINTERS) or (target and not sizeof(target)):
        raise TypeError(refusal)
    try:
        view = memoryview(value)
    except TypeError:
        raise TypeError(refusal) from None
    if target and not _holds(view, target):
        raise TypeError(f"{refusal} of format {view.format!r}")
    if not view.c_contiguous:
        raise ValueError("the buffer is not contiguous")
    return view


def _holds(view: memoryview, target: Any) -> bool:
    if is_record(target):
        # A record that goes on past its end needs memory of the user's own.
        return view.format[-1] in "Bbc" and view.nbytes >= sizeof(target)
    if not issubclass(target, ctypes._SimpleCData):
        return False
    same_kind = (view.format[-1] in _FLOATS) == (target._type_ in _FLOATS)
    is_plain = len(view.format.lstrip("<=@")) == 1
    return sizeof(target) == 1 or (
        view.itemsize == sizeof(target) and same_kind and is_plain
    )


def _text_pointer(type_: Any, value: Any) -> Any:
    if value is None or isinstance(value, (type_, int)):
        return value
    pointer = pointing(_TEXT_POINTERS[type_], value, const=True)
    return keeping(type_(address_of(pointer)), pointer)


def _callback(type_: Any, value: Any) -> Any:
    if isinstance(value, type_):
        return value
    return type_() if value is None else type_(value)


def _record(type_: Any, value: Any) -> Any:
    if not isinstance(value, type_):
        if hasattr(type_, "_takes_plain_"):
            return type_(value)
        return (hasattr(type_, "_from_") and type_._from_(value, True)) or value
    return _detached(value)


def _detached(value: Any) -> Any:
    """ctypes lets a copy share the original's references, which it may then replace."""
    owner = value
    while owner._b_base_ is not None:
        owner = owner._b_base_
    kept = owner._objects
    return keeping(value, dict(kept)) if kept and isinstance(kept, dict) else value


def _array(type_: Any, value: Any) -> Any:
    if isinstance(value, type_):
        return _detached(value)
    if isinstance(value, str) and is_unit(type_._type_):
        data = encode(value, type_._type_)
        if len(data) > sizeof(type_):
            raise ValueError(f"the text is longer than {type_._length_} units")
        return type_.from_buffer_copy(data.ljust(sizeof(type_), b"\0"))
    convert = converter(type_._type_)
    return type_(*(map(convert, value) if convert else value))
