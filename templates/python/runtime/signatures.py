"""Calling an address, in any convention, with any types."""

from __future__ import annotations

import ctypes
import sys
from importlib import import_module

from .ctype import ctype, is_enum
from .target import TARGET

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any


def carrier(type_: Any) -> Any:
    """The type that libffi is told of."""
    return getattr(type_, "_stand_in_", None) or ctype(type_)


def receiver(type_: Any) -> Callable[[Any], Any] | None:
    """What turns a value of the carrier into one of the type, if they differ."""
    if is_enum(type_):
        return type_  # type: ignore[no-any-return]
    return type_.from_buffer_copy if hasattr(type_, "_stand_in_") else None


class _ByValue:
    def __init__(self, record: Any) -> None:
        self._record = record

    def from_param(self, value: Any) -> Any:
        if not isinstance(value, self._record):
            raise TypeError(f"expected {self._record.__name__}, not {type(value)}")
        return self._record._stand_in_.from_buffer_copy(value)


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

    def thunks(self) -> Any:
        if self._thunks is None:
            module = import_module(".ms_abi", __package__)
            params = [carrier(param) for param in self.params]
            self._thunks = module.Thunks(carrier(self.returns), params)
        return self._thunks

    def bind(self, address: int) -> Any:
        if self.foreign:
            address = self.thunks().to_microsoft(address)
        params = [
            _ByValue(param) if hasattr(param, "_stand_in_") else ctype(param)
            for param in self.params
        ]
        function = self.prototype(carrier(self.returns), [])(address)
        function.argtypes = params
        if receive := receiver(self.returns):
            function.errcheck = lambda result, *_: receive(result)
        return function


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


def named(call: Any, name: str, owner: str, doc: str | None, warning: Any) -> Any:
    """Give a wrapper its name, and make it warn if it is deprecated."""
    call.__name__, call.__qualname__, call.__doc__ = name, owner + name, doc
    if warning is None:
        return call
    from functools import wraps
    from warnings import warn

    message = f"{owner}{name} is deprecated. {warning}".strip()

    @wraps(call)
    def deprecated(*values: Any, **keywords: Any) -> Any:
        warn(message, DeprecationWarning, stacklevel=2)
        return call(*values, **keywords)

    return deprecated
