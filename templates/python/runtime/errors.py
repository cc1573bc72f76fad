"""The exception for a failing result code."""

from __future__ import annotations

import ctypes
import sys
from importlib import import_module

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

#: The modules that name an API's own failures.
CODE_TABLES = [f"{__package__}.codes"]
_COMMON = {
    0x80004001: ("E_NOTIMPL", "Not implemented"),
    0x80004002: ("E_NOINTERFACE", "No such interface"),
    0x80004003: ("E_POINTER", "Invalid pointer"),
    0x80004004: ("E_ABORT", "Operation aborted"),
    0x80004005: ("E_FAIL", "Unspecified failure"),
    0x8000000A: ("E_PENDING", "The data is not yet available"),
    0x8000000B: ("E_BOUNDS", "Out of bounds"),
    0x8000FFFF: ("E_UNEXPECTED", "Unexpected failure"),
    0x80070005: ("E_ACCESSDENIED", "Access denied"),
    0x80070006: ("E_HANDLE", "Invalid handle"),
    0x8007000E: ("E_OUTOFMEMORY", "Out of memory"),
    0x80070057: ("E_INVALIDARG", "Invalid argument"),
}


class ComError(Exception):
    """A call failed. `code` is signed, as the API's own constants are.

    `results` has whatever the call gave despite failing. Those results stay open while this
    exception is alive.
    """

    _is_com_error_ = True

    def __init__(
        self, code: int, call: str = "a call", results: Sequence[object] = ()
    ) -> None:
        self.code, self.results = ctypes.c_int32(code).value, tuple(results)
        super().__init__(self.code, call)

    @property
    def name(self) -> str | None:
        """The code's name, such as `E_INVALIDARG`, or None if it is not known."""
        code = self.code & 0xFFFFFFFF
        if code in _COMMON:
            return _COMMON[code][0]
        tables = (import_module(table).NAMES for table in CODE_TABLES)
        return next((names[code] for names in tables if code in names), None)

    @property
    def message(self) -> str:
        message = _COMMON.get(self.code & 0xFFFFFFFF, ("", ""))[1]
        if sys.platform == "win32" and not message:
            message = ctypes.FormatError(self.code).replace("<no description>", "")
        return message

    def __str__(self) -> str:
        text = f"{self.args[1]} failed with 0x{self.code & 0xFFFFFFFF:08X}"
        text += f" ({self.name})" if self.name else ""
        return f"{text}: {self.message}" if self.message else text


E_NOTIMPL, E_NOINTERFACE, E_POINTER, E_FAIL, E_OUTOFMEMORY = (
    ctypes.c_int32(code).value
    for code in (0x80004001, 0x80004002, 0x80004003, 0x80004005, 0x8007000E)
)


def is_com_error(error: BaseException) -> bool:
    """Whether an exception is a ComError of any package. Each package has its own class."""
    return hasattr(error, "_is_com_error_")


def code_for(error: BaseException) -> int:
    """The result code that a native caller gets for an exception."""
    if is_com_error(error):
        code: int = vars(error)["code"]
        return code
    if isinstance(error, NotImplementedError):
        return E_NOTIMPL
    return E_OUTOFMEMORY if isinstance(error, MemoryError) else E_FAIL
