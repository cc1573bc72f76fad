"""Questions about ctypes types. An enum stands for the integer type that stores it."""

from __future__ import annotations

import ctypes
from _ctypes import CFuncPtr
from ctypes import c_void_p

from .parts import complete, is_complete
from .target import ROW

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

POINTERS = (ctypes._Pointer, CFuncPtr, c_void_p, ctypes.c_char_p, ctypes.c_wchar_p)
RECORDS = (ctypes.Structure, ctypes.Union)
#: What each of ctypes' text pointers points at.
TEXT_POINTERS: dict[Any, Any] = {
    ctypes.c_char_p: ctypes.c_char,
    ctypes.c_wchar_p: ctypes.c_wchar,
}

#: Where `wchar_t` has the same size, ctypes converts such text to and from `str`.
_WCHAR_SIZE = ctypes.sizeof(ctypes.c_wchar)
c_char16: Any = ctypes.c_wchar if _WCHAR_SIZE == 2 else ctypes.c_uint16
c_char32: Any = ctypes.c_wchar if _WCHAR_SIZE == 4 else ctypes.c_uint32

#: The integer types behind the character types, for enums and bit-fields.
c_char_int: Any = ctypes.c_int8 if ROW.char_is_signed else ctypes.c_uint8
c_wchar_int: Any = ctypes.c_int32 if ROW.wchar_is_signed else ctypes.c_uint32
if _WCHAR_SIZE == 2:
    c_wchar_int = ctypes.c_uint16


class c_hresult(ctypes.c_int32):
    """A result code, which may be written signed or unsigned."""


# A type may come from another package's copy of this runtime. So these predicates
# look for a mark, and not for a base class.


def is_enum(type_: Any) -> bool:
    return isinstance(type_, type) and issubclass(type_, int)


def is_record(type_: Any) -> bool:
    return isinstance(type_, type) and issubclass(type_, RECORDS)


def is_handle(type_: Any) -> bool:
    return hasattr(type_, "_is_handle_")


def is_owned(value: Any) -> bool:
    return hasattr(type(value), "_is_owned_")


def is_pointer(type_: Any) -> bool:
    """Whether a type is a typed ctypes pointer, and not `c_void_p` or a text pointer."""
    return isinstance(type_, type) and issubclass(type_, ctypes._Pointer)


def ctype(type_: Any) -> Any:
    """The ctypes type that stores a value of this type."""
    if type_ is c_hresult:
        return ctypes.c_int32
    return type_._type_ if is_enum(type_) else type_


def sized(type_: Any) -> Any:
    """The ctypes type, completed if need be so that its size is known."""
    if not is_complete(type_):
        complete(type_)
    return ctype(type_)


def pointer(target: Any) -> Any:
    return ctypes.POINTER(ctype(target))


def target_of(type_: Any) -> Any:
    """What a data pointer or a handle points at, or None for `void`."""
    if is_handle(type_):
        return ctype(type_._target_())
    if is_pointer(type_):
        return type_._type_
    return next((u for p, u in TEXT_POINTERS.items() if issubclass(type_, p)), None)


def alignment(type_: Any) -> int:
    """The alignment in C, which may be more than ctypes knows of."""
    while issubclass(type_, ctypes.Array):
        type_ = type_._type_
    return getattr(type_, "_alignment_", 0) or ctypes.alignment(type_) or 1


def is_same(one: Any, other: Any) -> bool:
    """Whether two ctypes types are one C type."""
    while one is not other and isinstance(one, type) and isinstance(other, type):
        are_arrays = issubclass(one, ctypes.Array) and issubclass(other, ctypes.Array)
        if are_arrays and one._length_ != other._length_:  # type: ignore[attr-defined]
            return False
        if are_arrays:
            one, other = one._type_, other._type_  # type: ignore[attr-defined]
        elif all(
            issubclass(each, (ctypes._Pointer, *TEXT_POINTERS)) for each in (one, other)
        ):
            one, other = target_of(one), target_of(other)
        else:
            return False
    return one is other


def number_in(value: Any) -> int:
    """The address in a pointer, or the number in a handle."""
    if value is None or isinstance(value, int):
        return value or 0
    if isinstance(value, POINTERS):
        return c_void_p.from_buffer_copy(value).value or 0
    if isinstance(value, (ctypes.Array, *RECORDS)):
        return ctypes.addressof(value)
    if isinstance(value, ctypes._SimpleCData):
        return ctypes._SimpleCData.value.__get__(value)  # type: ignore[misc, no-any-return]
    return ctypes.cast(value, c_void_p).value or 0


def pointer_at(type_: Any, address: int | None) -> Any:
    return type_.from_buffer_copy(c_void_p(address))


def without_cells(type_: Any) -> Any:
    """The type with no volatile or atomic cell, in itself or behind its pointers."""
    if hasattr(type_, "_held_"):
        return without_cells(ctype(type_._held_))
    if not isinstance(getattr(type_, "_type_", None), type) or is_enum(type_):
        return type_
    inner = without_cells(type_._type_)
    if inner is type_._type_:
        return type_
    return ctypes.POINTER(inner) if is_pointer(type_) else inner * type_._length_


def unmangled(name: str, owner: str) -> str:
    """Undo Python's renaming of a `__name` in the body of the class `owner`."""
    prefix = f"_{owner.lstrip('_')}__"
    return name[len(prefix) - 2 :] if name.startswith(prefix) else name


def mistyped(name: str, wanted: str, value: object) -> TypeError:
    found = "None" if value is None else type(value).__name__
    return TypeError(f"{name}: expected {wanted}, not {found}")
