"""Text in units of one, two or four bytes: UTF-8, UTF-16 or UTF-32."""

from __future__ import annotations

import ctypes
import os
import sys

from .ctype import number_in

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_ORDER = "le" if sys.byteorder == "little" else "be"
#: Text that is not valid Unicode survives the round trip.
_CODECS = {
    1: ("utf-8", "surrogateescape"),
    2: (f"utf-16-{_ORDER}", "surrogatepass"),
    4: (f"utf-32-{_ORDER}", "surrogatepass"),
}
_UNITS: dict[int, Any] = {1: ctypes.c_uint8, 2: ctypes.c_uint16, 4: ctypes.c_uint32}
_UNIT_CODES = tuple("cbBuHIL")


def is_unit(type_: Any) -> bool:
    is_listed = getattr(type_, "_type_", None) in _UNIT_CODES
    return is_listed and ctypes.sizeof(type_) in _CODECS


def encode(text: str, unit: Any) -> bytes:
    return text.encode(*_CODECS[ctypes.sizeof(unit)])


def refuse_nul(text: Any, name: str) -> None:
    """Refuse text with a NUL inside, where C would stop reading. Bytes may end in NULs."""
    if isinstance(text, (str, os.PathLike)):
        has_nul = "\0" in os.fsdecode(text)
    else:
        has_nul = isinstance(text, (bytes, bytearray)) and 0 in text.rstrip(b"\0")
    if has_nul:
        raise ValueError(f"{name} has a NUL in it")


def read_text(start: Any, unit: Any) -> Any:
    """The `str` before the NUL, or None for a null pointer."""
    if not (address := number_in(start)):
        return None
    size = ctypes.sizeof(unit)
    if size == 1:
        return ctypes.string_at(address).decode(*_CODECS[1])
    units, count = ctypes.cast(address, ctypes.POINTER(_UNITS[size])), 0
    while units[count]:
        count += 1
    return ctypes.string_at(address, count * size).decode(*_CODECS[size])


def decode(data: bytes, width: int) -> str:
    """The text in units of this many bytes."""
    return data.decode(*_CODECS[width])


def decode_field(data: bytes, width: int) -> str:
    """The text before the first NUL, or all of it if there is none."""
    units = (_UNITS[width] * (len(data) // width)).from_buffer_copy(data)[:]
    return decode(data[: units.index(0) * width] if 0 in units else data, width)
