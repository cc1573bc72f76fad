"""Failures that a function reports through `errno` or `GetLastError`."""

from __future__ import annotations

import ctypes
import os
import sys

from .signatures import carrier

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any

if sys.platform == "win32":
    get_last_error, set_last_error = ctypes.get_last_error, ctypes.set_last_error
else:
    get_last_error, set_last_error = ctypes.get_errno, ctypes.set_errno


def is_among(result: Any, type_: Any, values: Sequence[int]) -> bool:
    """Whether a return value is one of these, each cut to the size of its type."""
    stored = carrier(type_)
    return any(stored(value).value == result for value in values)


def os_error(call: str, results: Sequence[Any] = ()) -> OSError:
    """The exception for the thread's last error. `results` has what the failed call gave."""
    code = get_last_error()
    if sys.platform == "win32":
        error = ctypes.WinError(code, f"{call}: {ctypes.FormatError(code)}")
    else:
        error = OSError(code, f"{call}: {os.strerror(code)}")
    vars(error)["results"] = tuple(results)
    return error
