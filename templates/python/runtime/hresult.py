"""Result codes, whose failures are exceptions."""

from __future__ import annotations

import sys
from ctypes import c_int32

from .errors import ComError
from .wrappers import Role

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from .wrappers import Source

E_NOTIMPL, E_NOINTERFACE, E_POINTER, E_FAIL, E_OUTOFMEMORY = (
    c_int32(code).value
    for code in (0x80004001, 0x80004002, 0x80004003, 0x80004005, 0x8007000E)
)


def code_for(error: BaseException) -> int:
    """What a native caller gets for an exception. One with no meaning to it is shown."""
    # Each package has its own ComError.
    if getattr(error, "_is_com_error_", False):
        code: int = vars(error)["code"]
        return code
    if isinstance(error, NotImplementedError):
        return E_NOTIMPL
    if isinstance(error, MemoryError):
        return E_OUTOFMEMORY
    sys.excepthook(type(error), error, error.__traceback__)
    return E_FAIL


class Code(Role):
    """The return value. If it is `kept`, a success code is the first result."""

    ctype = c_int32
    is_taken = False
    failed = staticmethod(code_for)

    def __init__(self, kept: bool = False) -> None:
        self.is_given = kept

    def write(self, source: Source, position: int) -> None:
        source.fail_if("_r < 0", ComError)
        if self.is_given:
            source.results.insert(0, ("_r", True))

    def deliver(self, result: Any, room: Any, call: Any) -> Any:
        code = c_int32(result or 0)
        if code.value < 0:
            raise ComError(code.value)
        return code
