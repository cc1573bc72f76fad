"""Text in units of one, two or four bytes: UTF-8, UTF-16 or UTF-32."""

from __future__ import annotations

import ctypes

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

#: Text that is not valid Unicode survives the round trip.
_CODECS = {
    1: ("utf-8", "surrogateescape"),
    2: ("utf-16-le", "surrogatepass"),
    4: ("utf-32-le", "surrogatepass"),
}
_UNITS: dict[int, Any] = {1: ctypes.c_uint8, 2: ctypes.c_uint16, 4: ctypes.c_uint32}


def is_unit(type_: Any) -> bool:
    return getattr(type_, "_type_", None) in tuple("cbBuHIL") and (
        ctypes.sizeof(type_) in _CODECS
    )


def encode(text: str, unit: Any) -> bytes:
    return text.encode(*_CODECS[ctypes.sizeof(unit)])


def read_text(address: int | None, unit: Any) -> str | None:
    """What comes before the NUL."""
    if not address:
        return None
    size = ctypes.sizeof(unit)
    if size == 1:
        return ctypes.string_at(address).decode(*_CODECS[1])
    units, count = ctypes.cast(address, ctypes.POINTER(_UNITS[size])), 0
    while units[count]:
        count += 1
    return ctypes.string_at(address, count * size).decode(*_CODECS[size])
