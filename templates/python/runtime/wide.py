"""Scalars that ctypes lacks. They keep their size and alignment in records."""

from __future__ import annotations

import ctypes

from .records import Structure, aligned
from .target import ARCH, WINDOWS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_made: dict[tuple[Any, ...], Any] = {}


def _holder(name: str, align: int, **members: Any) -> Any:
    key = name, *members.values()
    if key not in _made:
        namespace: dict[str, Any] = {"_fields_": list(members.items())}
        base = aligned(Structure, align, namespace)
        made = type(base)(name, (base,), namespace)
        made._members_, made._alignment_ = tuple(members), align
        made._shown_ = {member: getattr(made, member) for member in members}
        _made[key] = made
    return _made[key]


def vector(element: Any, length: int) -> Any:
    size = ctypes.sizeof(element) * length
    align = min(size, 16) if ARCH == "aarch64" else size
    return _holder("Vector", align, lanes=element * length)


def _complex(part: Any) -> Any:
    return _holder("Complex", 0, real=part, imag=part)


def _integer(name: str, high: Any) -> Any:
    """It takes an `int`, and has one as its `value`."""
    made = _holder(name, 16, low=ctypes.c_uint64, high=high)
    made.value = property(lambda self: self.high << 64 | self.low)
    made._from_ = staticmethod(
        lambda value, _=False: (
            made(value, value >> 64) if isinstance(value, int) else None
        )
    )
    return made


c_int128 = _integer("c_int128", ctypes.c_int64)
c_uint128 = _integer("c_uint128", ctypes.c_uint64)
c_complex32 = _complex(ctypes.c_float)
c_complex64 = _complex(ctypes.c_double)
_VA_LIST_WORDS = 1 if WINDOWS else {"x86_64": 3, "aarch64": 4}.get(ARCH, 1)
va_list = _holder("va_list", 0, words=ctypes.c_size_t * _VA_LIST_WORDS)
