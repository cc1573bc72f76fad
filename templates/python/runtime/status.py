"""The exceptions that an API declares for its status codes."""

from __future__ import annotations

import ctypes
import os
import sys
from functools import cache

from .ctype import number_in
from .signatures import carrier
from .strings import read_text
from .values import received

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Mapping, Sequence
    from typing import Any, ClassVar, Self

    from .functions import Function


_NO_HANDLE: Any = object()


class StatusError(Exception):
    """A call failed. Each of the API's error types is a subclass.

    `message` is the library's own message, and may be empty. `results` has whatever the call
    gave despite failing. Those results stay open until this exception is collected.
    """

    code: Any
    results: tuple[Any, ...]
    _code_type_: ClassVar[Callable[[], Any]] = staticmethod(lambda: ctypes.c_int64)
    _names_: ClassVar[Mapping[int, str]] = {}

    def __init__(
        self,
        code: Any,
        message: str = "",
        call: str = "a call",
        results: Sequence[object] = (),
    ) -> None:
        kind, number = type(self)._code_type_(), self._number_(code)
        self.code = number if _storage_of(kind) is kind else kind(number)
        self.message, self.call, self.results = message, call, tuple(results)
        Exception.__init__(self, number, message, call)

    @classmethod
    def _number_(cls, code: Any) -> int:
        """A code, cut to the size and sign of its type."""
        return int(_storage_of(cls._code_type_())(int(code)).value)

    @property
    def name(self) -> str | None:
        """The name of the code, if an enumerator or a constant of its type has one."""
        return self._names_.get(int(self.code))

    def __str__(self) -> str:
        number = int(self.code)
        # Such a code has bit-fields, as an NTSTATUS does.
        has_fields = -(1 << 31) <= number <= -(1 << 24) or 1 << 24 <= number < 1 << 32
        text = f"0x{number & 0xFFFFFFFF:08X}" if has_fields else str(number)
        text = f"{self.call} failed with " + (
            f"{self.name} ({text})" if self.name else text
        )
        return f"{text}: {self.message}" if self.message else text

    def __reduce__(self) -> Any:
        # Handles cannot be pickled, so the results stay behind.
        declared = vars(type(self)).get("_declared_", type(self))
        return declared, (int(self.code), self.message, self.call)


def _storage_of(kind: Any) -> Any:
    """The ctypes integer behind a handle, an enum or an integer."""
    return getattr(kind, "_storage_", None) or (
        kind._type_ if issubclass(kind, int) else kind
    )


class OSStatusError(StatusError, OSError):
    """A failure whose code stands for an error number of the operating system.

    An instance is also of the subclass of `OSError` that Python has for that number.
    """

    _to_os_error_: ClassVar[Callable[[], Function | None]] = staticmethod(lambda: None)
    _is_negated_: ClassVar[bool] = False

    def __new__(cls, code: Any, *values: Any, **named: Any) -> Self:
        declared: Any = vars(cls).get("_declared_", cls)
        system: Any = type(cls._system_error_(code))
        kind: type[Self] = _also(declared, system)
        return super().__new__(kind)

    def __init__(
        self,
        code: Any,
        message: str = "",
        call: str = "a call",
        results: Sequence[object] = (),
    ) -> None:
        super().__init__(code, message, call, results)
        system = self._system_error_(code)
        if sys.platform == "win32":
            self.winerror = system.winerror
        self.errno = system.errno
        self.message = self.strerror = message or system.strerror or ""

    @classmethod
    def _system_error_(cls, code: Any) -> OSError:
        """The exception that Python itself would raise for this code."""
        number = cls._number_(code)
        number = -number if cls._is_negated_ else number
        if function := cls._to_os_error_():
            number = ask(function, number)
        number = ctypes.c_int32(number).value
        if sys.platform == "win32":
            return ctypes.WinError(number)
        return OSError(number, os.strerror(number))


@cache
def _also(error: Any, system: Any) -> Any:
    """The subclass of an error that is also a `FileNotFoundError` or the like."""
    if issubclass(error, system):
        return error
    members = {"__module__": error.__module__, "__doc__": error.__doc__}
    return type(error.__name__, (error, system), members | {"_declared_": error})


@cache
def _bound(function: Function) -> Any:
    return function.bind([param.type for param in function.params], last_error=False)


def ask(function: Function, *numbers: int) -> Any:
    """Call a function with plain numbers. It leaves the thread's last error alone."""
    return _bound(function)(*numbers)


def explain(
    functions: Sequence[Function],
    unit: Any,
    code: int | None = None,
    handle: Any = _NO_HANDLE,
    field: str = "",
    destructor: Function | None = None,
) -> str:
    """Get the library's message for a failure, by calling the last of `functions`.

    That function takes the `code`, the `handle`, or nothing. The functions before it lead
    from the handle to its parent. With `field`, the text is in that field of the returned
    record. `destructor` frees the result.
    """
    arguments = [] if code is None else [code]
    *getters, function = functions
    if handle is not _NO_HANDLE:
        number = number_in(handle)
        for getter in getters:
            number = number and number_in(ask(getter, number))
        if not number and _is_address(function.params[0].type):
            return ""
        arguments = [number]
    text = found = ask(function, *arguments)
    if field:
        text = found and getattr(received(found, function.returns.type).contents, field)
    if isinstance(text, bytes):
        text = text.decode("utf-8", "surrogateescape")
    elif not isinstance(text, str):
        text = read_text(text, unit)
    if destructor and found:
        destructor.destructor(by_address=False).free(found)
    return (text or "").strip()


def _is_address(type_: Any) -> bool:
    return carrier(type_) is ctypes.c_void_p
