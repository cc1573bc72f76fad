"""Keeps the calls among a wheel's own libraries from going to another copy, on Linux.

The loader looks for each symbol in the program and its global libraries first, whatever the
calling library is linked to. `RTLD_DEEPBIND` turns that order round. It is used only if
there is another copy, since it also hides what the program has replaced in the C library.
"""

from __future__ import annotations

import ctypes
import os
from warnings import warn

from . import linking

#: An allocator replaces these too. Unlike `malloc`, they have no stub in the interpreter.
_ALLOCATOR = ("posix_memalign", "malloc_usable_size")


def loader_mode(is_lazy: bool = False) -> int:
    """The flags with which to load one of the wheel's files.

    With `is_lazy`, its symbols are looked up later, when there may be a copy that there is not now.
    """
    process = ctypes.CDLL(None)
    taken = next((s for s in linking.BUNDLED_CALLS if _address(process, s)), "")
    if not (taken or is_lazy):
        return 0
    if not (obstacle := _obstacle(process)):
        return os.RTLD_DEEPBIND
    if taken:
        warn(
            f"this process already has another `{taken}`, which the wheel's libraries"
            f" will call in place of their own, because {obstacle}",
            RuntimeWarning,
            stacklevel=2,
        )
    return 0


def _obstacle(process: ctypes.CDLL) -> str:
    """Why `RTLD_DEEPBIND` cannot be used, or "" if it can."""
    if not (hasattr(os, "RTLD_DEEPBIND") and _address(process, "gnu_get_libc_version")):
        return "only glibc can prevent that"
    libc = ctypes.CDLL("libc.so.6")
    if any(_address(process, each) != _address(libc, each) for each in _ALLOCATOR):
        return "they must share its replacement for `malloc`"
    is_moved = _address(process, "environ") != _address(libc, "environ")
    if is_moved and linking.BUNDLED_READS_ENVIRON:
        return "they must share its `environ`"
    return ""


def _address(library: ctypes.CDLL, symbol: str) -> int | None:
    try:
        return ctypes.cast(library[symbol], ctypes.c_void_p).value
    except AttributeError:
        return None
