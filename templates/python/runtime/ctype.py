"""Making ctypes types out of ours: enums are integers, and records complete late."""

from __future__ import annotations

import ctypes
from _ctypes import CFuncPtr

from .target import ARCH, WINDOWS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

POINTERS = (
    ctypes._Pointer,
    CFuncPtr,
    ctypes.c_void_p,
    ctypes.c_char_p,
    ctypes.c_wchar_p,
)

#: Where `wchar_t` has the same size, ctypes converts such text to and from `str`.
_WCHAR_SIZE = ctypes.sizeof(ctypes.c_wchar)
c_char16: Any = ctypes.c_wchar if _WCHAR_SIZE == 2 else ctypes.c_uint16
c_char32: Any = ctypes.c_wchar if _WCHAR_SIZE == 4 else ctypes.c_uint32

#: Characters as the integers that they are, for enums and bit-fields.
_SIGNED = WINDOWS or ARCH != "aarch64"
c_char_int: Any = ctypes.c_int8 if _SIGNED else ctypes.c_uint8
c_wchar_int: Any = ctypes.c_int32 if _SIGNED else ctypes.c_uint32
if WINDOWS:
    c_wchar_int = ctypes.c_uint16


def is_enum(type_: Any) -> bool:
    return isinstance(type_, type) and issubclass(type_, int)


def is_record(type_: Any) -> bool:
    kinds = (ctypes.Structure, ctypes.Union)
    return isinstance(type_, type) and issubclass(type_, kinds)


def ctype(type_: Any) -> Any:
    return type_._type_ if is_enum(type_) else type_


def sized(type_: Any) -> Any:
    """The ctypes type, with its size known."""
    if hasattr(type_, "_complete_"):
        type_._complete_()
    return ctype(type_)


def pointer(target: Any) -> Any:
    return ctypes.POINTER(ctype(target))


def array(element: Any, length: int) -> Any:
    return sized(element) * length


def alignment(type_: Any) -> int:
    """The alignment in C, which may be more than ctypes can give."""
    while issubclass(type_, ctypes.Array):
        type_ = type_._type_
    return getattr(type_, "_alignment_", 0) or ctypes.alignment(type_)


def address_of(value: Any) -> int | None:
    """The address in a pointer of any kind."""
    # A cast would tie its source into a cycle, and so delay its release.
    if isinstance(value, POINTERS):
        return ctypes.c_void_p.from_buffer_copy(value).value
    if isinstance(value, ctypes.Array):
        return ctypes.addressof(value)
    return ctypes.cast(value, ctypes.c_void_p).value


def pointer_at(type_: Any, address: int | None) -> Any:
    return type_.from_buffer_copy(ctypes.c_void_p(address))


def is_pointer(type_: Any) -> bool:
    """Whether it is a pointer that knows what it points at."""
    return isinstance(type_, type) and issubclass(type_, ctypes._Pointer)


def without_cells(type_: Any) -> Any:
    """The type with no volatile or atomic cell, in itself or behind its pointers."""
    if hasattr(type_, "_held_"):
        return without_cells(ctype(type_._held_))
    if not isinstance(getattr(type_, "_type_", None), type):
        return type_
    inner = without_cells(type_._type_)
    if inner is type_._type_:
        return type_
    return ctypes.POINTER(inner) if is_pointer(type_) else inner * type_._length_


def unboxed(type_: Any, box: Any) -> Any:
    """The Python value in a ctypes object, if it has one."""
    if is_enum(type_):
        return type_(box.value)
    return box.value if isinstance(box, ctypes._SimpleCData) else box
