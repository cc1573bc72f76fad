"""Scalars that ctypes lacks. They keep their size and alignment in records."""

from __future__ import annotations

import ctypes
import sys

from .layouts import Layout
from .members import field
from .records import Structure
from .scalars import bit_limits, within
from .sequences import array
from .target import ROW

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_made: dict[tuple[Any, ...], Any] = {}


def _holder(name: str, align: int, **members: Any) -> Any:
    """A struct of members of one size, with at least this alignment."""
    key = name, *members.values()
    if key not in _made:
        part: Any = key[1]
        size, align = ctypes.sizeof(part), max(align, ctypes.alignment(part))
        offsets = range(0, size * len(members), size)
        namespace = {member: field(type_) for member, type_ in members.items()}
        layout = Layout("", offsets.stop, align, offsets)
        namespace.update(_align_=align, _layouts_=[layout])
        made: Any = type(Structure)(name, (Structure,), namespace)  # type: ignore[misc]
        made._complete_()
        _made.setdefault(key, made)
    return _made[key]


def vector(element: Any, length: int) -> Any:
    size = ctypes.sizeof(element) * length
    align = min(size, ROW.max_vector_align or size)
    return _holder("Vector", align, lanes=array(element, length))


def _integer(name: str, is_signed: bool) -> Any:
    """A 128-bit integer type, which converts from an `int` and has the property `value`."""
    high = ctypes.c_int64 if is_signed else ctypes.c_uint64
    halves = [("low", ctypes.c_uint64), ("high", high)]
    order = 1 if sys.byteorder == "little" else -1
    made = _holder(name, ROW.int128_align, **dict(halves[::order]))

    def from_int(value: Any, name: str, none_too: bool = False) -> Any:
        if not isinstance(value, int):
            return None
        number = within(value, *bit_limits(128, is_signed), name)
        return made(low=number % 2**64, high=number >> 64)

    made.value = property(lambda self: self.high << 64 | self.low)
    made._from_, made._is_signed_ = staticmethod(from_int), is_signed
    return made


c_int128: Any = _integer("c_int128", True)
c_uint128: Any = _integer("c_uint128", False)
c_complex32: Any = _holder("Complex", 0, real=ctypes.c_float, imag=ctypes.c_float)
c_complex64: Any = _holder("Complex", 0, real=ctypes.c_double, imag=ctypes.c_double)
va_list: Any = _holder("va_list", 0, words=ctypes.c_size_t * ROW.va_list_words)
