"""Checks numbers and characters, which ctypes would silently truncate."""

from __future__ import annotations

import ctypes
from operator import index

from .ctype import c_hresult, ctype, mistyped

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_INTEGER_CODES = tuple("bBhHiIlLqQ")
FLOAT_CODES = tuple("fdg")


def is_integer(type_: Any) -> bool:
    return getattr(ctype(type_), "_type_", None) in _INTEGER_CODES


def limits(type_: Any) -> tuple[int, int]:
    """The least and the greatest value of an integer type."""
    stored = ctype(type_)
    bits = 8 * ctypes.sizeof(stored)
    if type_ is c_hresult:
        return either_sign(bits)
    return bit_limits(bits, stored._type_.islower())


def bit_limits(bits: int, is_signed: bool) -> tuple[int, int]:
    return (
        (-(1 << bits - 1), (1 << bits - 1) - 1) if is_signed else (0, (1 << bits) - 1)
    )


def either_sign(bits: int) -> tuple[int, int]:
    """The limits of a pattern of bits that people write with or without a sign."""
    return -(1 << bits - 1), (1 << bits) - 1


def within(value: Any, least: int, greatest: int, name: str) -> int:
    """An integer, or a ctypes object that holds one, as an `int` between these limits."""
    if isinstance(value, ctypes._SimpleCData) and is_integer(type(value)):
        value = value.value
    try:
        number = index(value)
    except TypeError:
        raise mistyped(name, "an integer", value) from None
    if not least <= number <= greatest:
        raise OverflowError(f"{name} must be from {least} to {greatest}, not {number}")
    return number


def integer(value: Any, type_: Any, name: str) -> Any:
    """An `int` that fits an integer type or an enum."""
    return within(value, *limits(type_), name)


def truth(value: Any, name: str) -> bool:
    if isinstance(value, ctypes.c_bool):
        return value.value
    if hasattr(value, "__index__") or getattr(value, "dtype", None) == "bool":
        return bool(value)
    raise mistyped(name, "a bool", value)


def scalar(value: Any, type_: Any, name: str) -> Any:
    """The checked Python value for a number, a truth value or a character."""
    if is_integer(type_):
        return integer(value, type_, name)
    stored = ctype(type_)
    if isinstance(value, stored):
        return value.value
    if stored is ctypes.c_bool:
        return truth(value, name)
    if stored._type_ in FLOAT_CODES:
        if isinstance(value, (str, bytes)) or not hasattr(value, "__float__"):
            raise mistyped(name, "a number", value)
        return float(value)
    return _character(value, stored, name)


def _character(value: Any, type_: Any, name: str) -> Any:
    is_narrow = type_ is ctypes.c_char
    if isinstance(value, (bytes, bytearray) if is_narrow else str) and len(value) == 1:
        return value
    if not hasattr(value, "__index__"):
        raise mistyped(name, "one byte" if is_narrow else "one character", value)
    if is_narrow:
        return bytes([within(value, *either_sign(8), name) & 0xFF])
    greatest = 0xFFFF if ctypes.sizeof(type_) == 2 else 0x10FFFF
    return chr(within(value, 0, greatest, name))
