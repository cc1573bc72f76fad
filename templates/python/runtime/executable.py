"""Puts machine code where the processor may run it."""

from __future__ import annotations

import ctypes
import sys
from ctypes import c_int, c_size_t, c_void_p


def load_code(code: bytes) -> int:
    """Copy the code to executable memory, and return its address, or 0 if the system refuses."""
    return _load_on_windows(code) if sys.platform == "win32" else _load_on_unix(code)


def _load_on_windows(code: bytes) -> int:
    commit_and_reserve, read_write, execute_read = 0x3000, 0x04, 0x20
    kernel = ctypes.WinDLL("kernel32")  # type: ignore[attr-defined, unused-ignore]
    kernel.VirtualAlloc.restype = c_void_p
    size = c_size_t(len(code))
    page = c_void_p(kernel.VirtualAlloc(None, size, commit_and_reserve, read_write))
    if not page.value:
        return 0
    ctypes.memmove(page, code, len(code))
    if not kernel.VirtualProtect(page, size, execute_read, ctypes.byref(c_int())):
        return 0
    kernel.FlushInstructionCache(c_void_p(-1), page, size)
    return page.value


def _load_on_unix(code: bytes) -> int:
    # A finalizer may make the first callback, and by then `mmap` cannot be imported.
    read_write, execute_read = 3, 5
    private_and_anonymous = 0x22 if sys.platform == "linux" else 0x1002
    libc, size = ctypes.CDLL(None), c_size_t(len(code))
    libc.mmap.restype = c_void_p
    page = c_void_p(
        libc.mmap(None, size, read_write, private_and_anonymous, -1, ctypes.c_long(0))
    )
    if page.value == c_void_p(-1).value:
        return 0
    ctypes.memmove(page, code, len(code))
    if libc.mprotect(page, size, execute_read):
        return 0
    if sys.platform == "darwin":
        libc.sys_icache_invalidate(page, size)
    return page.value or 0
