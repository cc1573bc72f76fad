"""Functions that have a body in place of a symbol, and C's arithmetic for them."""

from __future__ import annotations

import ctypes
from functools import cache

from .ctype import c_char_int, c_wchar_int, is_record
from .functions import Function, _runtime, native
from .signatures import ByReference, carrier

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence
    from typing import Any

_CHARACTERS = {ctypes.c_char: c_char_int, ctypes.c_wchar: c_wchar_int}
_NO_LIBRARY: Any = None


class Macro(Function):
    """A macro. Its `body` takes and returns numbers, addresses as numbers, and records."""

    def __init__(
        self,
        name: str,
        body: Callable[..., Any],
        declare: Callable[[], Sequence[Any]],
        **options: Any,
    ) -> None:
        super().__init__(name, _NO_LIBRARY, declare, **options)
        self._body = body

    def consume_at(
        self, position: int, value: Any, symbol: str, by_address: bool
    ) -> Any:
        """Convert an argument that the body frees, and close its owner if it has one."""
        options = self.params[position], symbol, by_address
        return _runtime("owners").surrender(value, *options, can_wait=False)

    def bind(self, params: Sequence[Any], last_error: bool) -> Any:
        body, readers = self._body, [_reader(param) for param in params]
        write = _writer(self.returns.type)

        def call(*arguments: Any) -> Any:
            # The wide copy of a `str` must last until the body is done.
            held = [ctypes.c_wchar_p(a) if type(a) is str else a for a in arguments]
            pairs = zip(readers, held, strict=True)
            return write(body(*[read(argument) for read, argument in pairs]))

        return call


@cache
def callee(module: Any, name: str, last_error: bool = False) -> Callable[..., Any]:
    """One of a module's functions, in the form that a body calls: numbers in, and a number out."""
    function = native(module, name)
    types = [param.type for param in function.params]
    call = function.bind([_CHARACTERS.get(carrier(t), t) for t in types], last_error)
    read = _reader(function.returns.type)
    return lambda *numbers: read(call(*numbers))


def _reader(type_: Any) -> Callable[[Any], Any]:
    """A function that turns a ctypes argument or result of this type into a number."""
    stored = carrier(type_)
    if stored is ctypes.c_void_p:
        return _record_address if isinstance(type_, ByReference) else _address
    if stored is None or is_record(type_):
        return _same
    number = _CHARACTERS.get(stored, stored)

    def read(value: Any) -> Any:
        if type(value) is not int:
            value = getattr(value, "_as_parameter_", value)
            if isinstance(value, ctypes.c_wchar_p):
                value = value.value or "\0"
            if isinstance(value, ctypes._SimpleCData):
                return number.from_buffer_copy(value).value
            if isinstance(value, (bytes, bytearray, str)):
                value = ord(value)
        return number(value).value

    return read


def _writer(type_: Any) -> Callable[[Any], Any]:
    """A function that turns a number into what ctypes would return for this type."""
    stored = carrier(type_)
    if stored is None:
        return lambda _: None
    if is_record(type_):
        return _same
    number = _CHARACTERS.get(stored, stored)
    if number is stored:
        return lambda value: stored(value).value
    return lambda value: stored.from_buffer_copy(number(value)).value


def _same(value: Any) -> Any:
    return value


def _address(value: Any) -> int:
    if value is None or type(value) is int:
        return ctypes.c_size_t(value or 0).value
    # `memmove` returns its first argument. `cast` would leave the value in a reference cycle.
    return ctypes.memmove(value, value, 0) or 0


def _record_address(value: Any) -> int:
    return ctypes.addressof(value) if is_record(type(value)) else _address(value)


@cache
def literal(text: bytes) -> int:
    """The address of a string literal, which the cache keeps alive."""
    return _address(text)


def signed(bits: int, value: int) -> int:
    half = 1 << bits - 1
    return (value + half & 2 * half - 1) - half


def unsigned(bits: int, value: int) -> int:
    return value & (1 << bits) - 1


def quotient(dividend: int, divisor: int) -> int:
    """Divide as C does, rounding toward zero. Python's `//` rounds down."""
    size = abs(dividend) // abs(divisor)
    return size if (dividend < 0) == (divisor < 0) else -size


def remainder(dividend: int, divisor: int) -> int:
    return dividend - divisor * quotient(dividend, divisor)


def load(type_: Any, address: int, offset: int = 0) -> Any:
    return _cell(type_, address, offset).value


def store(value: Any, type_: Any, address: int, offset: int = 0) -> Any:
    _cell(type_, address, offset).value = value
    return value


def _cell(type_: Any, address: int, offset: int) -> Any:
    if not address:
        raise ValueError("a macro would dereference a null pointer")
    return type_.from_address(address + offset)
