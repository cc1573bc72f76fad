"""Calling an address, and being called at one, in any convention, with any types."""

from __future__ import annotations

import ctypes
import sys
from importlib import import_module

from .convert import boxed
from .ctype import POINTERS, address_of, ctype, is_enum, is_record, sized
from .target import ARCH, TARGET, WINDOWS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

_INTEGERS = {
    1: ctypes.c_uint8,
    2: ctypes.c_uint16,
    4: ctypes.c_uint32,
    8: ctypes.c_uint64,
}


_imported: list[Any] = []


def carrier(type_: Any) -> Any:
    """The type that libffi is told of."""
    return getattr(type_, "_stand_in_", None) or ctype(type_)


def result_carrier(type_: Any) -> Any:
    """What a bound function returns. ctypes itself gets a struct of scalars right."""
    if not is_record(type_) or issubclass(type_, ctypes.Union):
        return carrier(type_)
    scalars = (ctypes._SimpleCData, *POINTERS)
    is_flat = all(issubclass(field[1], scalars) for field in sized(type_)._fields_)
    is_moved = any(hasattr(type_, key) for key in ("_pack_", "_align_", "_aligner_"))
    return type_ if is_flat and not is_moved else carrier(type_)


def receiver(type_: Any) -> Callable[[Any], Any] | None:
    """What turns a value of the carrier into one of the type, if they differ."""
    if is_enum(type_):
        return type_  # type: ignore[no-any-return]
    return type_.from_buffer_copy if hasattr(type_, "_stand_in_") else None


class _ByValue:
    def __init__(self, record: Any) -> None:
        self._record = record

    def from_param(self, value: Any) -> Any:
        record = self._record
        if not isinstance(value, record):
            made = record._from_(value) if hasattr(record, "_from_") else None
            if made is None:
                raise TypeError(f"expected {record.__name__}, not {type(value)}")
            return record._stand_in_.from_buffer(made)
        return record._stand_in_.from_buffer_copy(value)


class Signature:
    def __init__(
        self,
        returns: Any,
        params: list[Any],
        convention: str = "c",
        last_error: bool = False,
    ) -> None:
        self.returns, self.params = returns, params
        self.convention, self.last_error = convention, last_error
        #: ctypes cannot name the convention, so calls go through a thunk.
        self.foreign = convention == "microsoft" and TARGET == "x86_64-linux"
        self._thunks: Any = None

    def prototype(self, returns: Any, params: list[Any]) -> Any:
        if sys.platform == "win32":
            factory = ctypes.CFUNCTYPE if self.convention == "c" else ctypes.WINFUNCTYPE
            return factory(returns, *params, use_last_error=self.last_error)
        return ctypes.CFUNCTYPE(returns, *params, use_errno=self.last_error)

    def _libffi(self) -> Any:
        if self._thunks is None:
            # An object may be released so late that nothing can be imported.
            _imported[:] = _imported or [import_module(".libffi", __package__)]
            module = _imported[0]
            params = [carrier(param) for param in self.params]
            self._thunks = module.Thunks(carrier(self.returns), params, self.foreign)
        return self._thunks

    def received(self, result: Any) -> Any:
        """A bound function's result, as its own type."""
        receive = receiver(self.returns)
        return receive(result) if receive else result

    def bind(self, address: int) -> Any:
        """A ctypes function. It returns a `result_carrier`."""
        if self.foreign:
            address = self._libffi().to_microsoft(address)
        params = [
            _ByValue(param) if hasattr(param, "_stand_in_") else ctype(param)
            for param in self.params
        ]
        function = self.prototype(result_carrier(self.returns), [])(address)
        function.argtypes = params
        return function

    def implement(
        self, function: Callable[..., Any], failed: Callable[[BaseException], Any]
    ) -> Any:
        """A function pointer, valid while it lives. No exception leaves it.

        `failed` gives the result of a call that raised. None is zero of any type.
        """
        params = [carrier(param) for param in self.params]
        receivers = [(i, r) for i, p in enumerate(self.params) if (r := receiver(p))]
        give = _giver(self.returns)

        def guarded(*values: Any) -> Any:
            try:
                received = list(values)
                for position, receive in receivers:
                    received[position] = receive(values[position])
                return give(function(*received))
            except BaseException as error:
                return give(failed(error))

        returns = carrier(self.returns)
        if self.foreign or (is_record(returns) and not WINDOWS):
            return self._libffi().closure(guarded)
        if is_record(returns):
            return self._returning_record(guarded, params)
        points = returns is not None and issubclass(returns, POINTERS)
        return self.prototype(ctypes.c_void_p if points else returns, params)(guarded)

    def _returning_record(self, function: Any, params: list[Any]) -> Any:
        """ctypes cannot, but on Windows such a result is an integer or a parameter."""
        if ARCH == "aarch64":
            raise TypeError(f"ctypes cannot return {self.returns.__name__} on {TARGET}")
        size = ctypes.sizeof(self.returns)
        if size in _INTEGERS:
            return self.prototype(_INTEGERS[size], params)(
                lambda *values: int.from_bytes(function(*values), "little")
            )
        return self.prototype(ctypes.c_void_p, [ctypes.c_void_p, *params])(
            lambda room, *values: ctypes.memmove(room, bytes(function(*values)), size)
        )


def _giver(type_: Any) -> Callable[[Any], Any]:
    """What checks a result while an error can still be handled."""
    if type_ is None:
        return lambda result: None
    stored = ctype(type_)
    if is_record(stored):
        return lambda result: stored() if result is None else boxed(stored, result)
    if not issubclass(stored, POINTERS):
        zero = stored().value
        return lambda result: zero if result is None else stored(result).value
    latest = [None]

    def give(result: Any) -> Any:
        # What Python made for it lasts until the next call.
        latest[0] = box = boxed(
            ctypes.c_void_p if type(result) is int else stored, result
        )
        return address_of(box)

    return give


def report(error: BaseException) -> None:
    """Show an exception that cannot be passed on to a native caller."""
    sys.excepthook(type(error), error, error.__traceback__)


def promoted(values: tuple[Any, ...]) -> list[Any]:
    """Variadic arguments, after C's default promotions."""
    return [_promoted(value) for value in values]


def _promoted(value: Any) -> Any:
    narrow = (ctypes.c_int8, ctypes.c_uint8, ctypes.c_int16, ctypes.c_uint16)
    if isinstance(value, (*narrow, ctypes.c_bool, ctypes.c_float)):
        value = value.value
    if isinstance(value, float):
        return ctypes.c_double(value)
    if isinstance(value, int):
        # A whole stack slot serves for an int and for a long alike.
        fits = -(2**31) <= value < 2**32
        return ctypes.c_ssize_t(value) if fits else ctypes.c_int64(value)
    return value
