"""Checks that a number can be a function's address, before C jumps to it."""

from __future__ import annotations

from ctypes import c_int32, c_void_p

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .signatures import Signature

#: No system puts code this close to null.
_LOWEST = 0x10000
#: Numbers that C accepts in place of a signal handler or a destructor, such as `SIG_IGN`.
#: They are keyed by the only parameter of a function that returns nothing.
_MARKERS = {c_int32: (-1, 0, 1, 2), c_void_p: (-1, 0)}
_known_code: list[range] = []


def is_marker(number: int, signature: Signature) -> bool:
    if signature.returns is not None or len(signature.params) != 1:
        return False
    is_minus_one = number == c_void_p(-1).value
    return (-1 if is_minus_one else number) in _MARKERS.get(signature.params[0], ())


def may_be_code(address: int) -> bool:
    """False if no function can be at the address. Only Linux lists where its code is."""
    if address < _LOWEST or address != c_void_p(address).value:
        return False
    if any(address in each for each in _known_code):
        return True
    try:
        with open("/proc/self/maps", "rb") as maps:
            rows = [line.split(None, 2) for line in maps]
    except OSError:
        return True
    spans = (row[0].split(b"-") for row in rows if b"x" in row[1])
    _known_code[:] = [range(int(start, 16), int(end, 16)) for start, end in spans]
    return any(address in each for each in _known_code)
