"""A lock on a folder. It needs no file, and ends with the process that holds it."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

if sys.platform == "win32":
    import ctypes
    import hashlib
    from ctypes.wintypes import HANDLE

    _TIMED_OUT, _FAILED = 0x102, -1

    @contextmanager
    def folder_lock(folder: Path) -> Iterator[None]:
        """Windows cannot lock a folder, so this holds a mutex that is named after it."""
        kernel32 = ctypes.WinDLL("kernel32", use_last_error=True)
        kernel32.CreateMutexW.restype = HANDLE
        path = os.fsencode(os.path.normcase(folder.resolve()))
        name = f"bindsmith-{hashlib.sha256(path).hexdigest()}"
        if not (mutex := HANDLE(kernel32.CreateMutexW(None, False, name))):
            raise ctypes.WinError(ctypes.get_last_error())
        try:
            # Short waits let Ctrl-C through.
            while (outcome := kernel32.WaitForSingleObject(mutex, 100)) == _TIMED_OUT:
                pass
            if outcome == _FAILED:
                raise ctypes.WinError(ctypes.get_last_error())
            yield
        finally:
            kernel32.ReleaseMutex(mutex)
            kernel32.CloseHandle(mutex)

else:
    import fcntl

    @contextmanager
    def folder_lock(folder: Path) -> Iterator[None]:
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            fcntl.flock(descriptor, fcntl.LOCK_EX)
            yield
        finally:
            os.close(descriptor)
