"""The lines that give data, and not instructions."""

from __future__ import annotations

import re
from collections.abc import Callable
from typing import Any, NamedTuple

from .errors import EncodeError
from .expressions import Addresses, Number
from .operands import Float, Integer, Vector
from .parser import Parser
from .scanner import STRING, unquoted
from .storage import Fixed
from .streams import ByteOrder, Writer

_STRING = re.compile(rf"\s*({STRING})")
#: Each of these takes a list of numbers, which may be signed or unsigned.
_LISTS: dict[str, Integer | Float] = {
    **{
        name: Integer(Fixed(n), ((-(1 << n - 1), (1 << n) - 1),))
        for name, n in {".byte": 8, ".2byte": 16, ".4byte": 32, ".8byte": 64}.items()
    },
    ".float": Float(32),
    ".double": Float(64),
}
_ENDINGS = {".ascii": b"", ".asciz": b"\0"}
_SIZES = {
    name: Integer(Fixed(32), ((least, 1 << 28),))
    for name, least in {".zero": 0, ".balign": 1}.items()
}
DIRECTIVES = (*_LISTS, *_ENDINGS, *_SIZES)


class Data(NamedTuple):
    #: Gives the bytes, from the addresses of labels and its own, or raises `EncodeError`.
    encode: Callable[[Addresses, int], bytes]
    likely_size: int


def read_directive(name: str, parser: Parser, at: int) -> Data | None:
    """Reads the rest of the line. If that fails, the parser has the complaint."""
    if name in _LISTS:
        kind = _LISTS[name]
        values = parser.whole(parser.value(Vector(kind, Fixed(32), ","), at))
        return _listed(kind, values, parser.machine.order) if values else None
    if name in _SIZES:
        size = parser.whole(parser.value(_SIZES[name], at))
        return _zeros(name, size) if size else None
    if not (string := _STRING.match(parser.text, at)):
        parser.expect(r"text in double quotes, whose escapes are as \n, \0 or \x7f", at)
        return None
    data = unquoted(string[1]) + _ENDINGS[name]
    found: Data | None = parser.whole(
        iter([(Data(lambda *_: data, len(data)), string.end())])
    )
    return found


def _listed(kind: Integer | Float, values: list[Any], order: ByteOrder) -> Data:
    def encode(addresses: Addresses, _: int) -> bytes:
        writer = Writer(order, ())
        for value in values:
            is_integer = isinstance(kind, Integer)
            kind.write(_fitted(kind, value, addresses) if is_integer else value, writer)
        return bytes(writer.data)

    stored = kind if isinstance(kind, Float) else kind.storage
    assert isinstance(stored, Float | Fixed)
    return Data(encode, stored.bits // 8 * len(values))


def _zeros(name: str, number: Number) -> Data:
    def encode(addresses: Addresses, address: int) -> bytes:
        size = _fitted(_SIZES[name], number, addresses)
        return bytes(-address % size if name == ".balign" else size)

    return Data(encode, 0)


class MisfitError(EncodeError):
    """A directive's number is wrong. `at` is where it starts in its line."""

    at = 0


def _fitted(kind: Any, number: Number, addresses: Addresses) -> int:
    subject = ""
    try:
        value = number.value(addresses)
        subject = "a number "
        kind.stored(value)
    except EncodeError as cause:
        error = MisfitError(f"{subject}{cause}")
        error.at = number.at
        raise error from None
    return value
