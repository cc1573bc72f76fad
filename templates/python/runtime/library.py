"""Libraries, loaded when one of their functions is first called."""

from __future__ import annotations

import ctypes
import os
import sys

from .ctype import number_in
from .target import WINDOWS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_SUFFIXES = (".dll", ".drv", ".cpl", ".exe", ".sys", ".ocx", ".ax", ".so", ".dylib")
_loaded: dict[tuple[str, str], list[ctypes.CDLL]] = {}


class LoadError(OSError):
    """A library, or a symbol in it, is missing."""


class Library:
    """With no name, the process itself. `variable` in the environment overrides it."""

    def __init__(self, name: str, variable: str) -> None:
        self._name, self.variable = name, variable

    def path(self) -> str:
        return os.environ.get(self.variable) or _file_name(self._name)

    def open(self, path: str) -> list[ctypes.CDLL]:
        return _load(path)

    def libraries(self) -> list[ctypes.CDLL]:
        key, path = (self._name, self.variable), self.path()
        libraries = _loaded.get(key) or self.open(path)
        # The process may yet load more.
        if path or type(self) is not Library:
            _loaded[key] = libraries
        return libraries

    def address(self, symbol: str, ordinal: int = 0) -> int:
        """On Windows, an `ordinal` takes the place of the symbol."""
        try:
            libraries = self.libraries()
        except LoadError:
            raise
        except OSError as error:
            raise LoadError(
                f"{symbol} needs {self.path()}, which cannot be loaded: {error}."
                f" Set {self.variable} to the library's path."
            ) from None
        key: Any = ordinal if ordinal and WINDOWS else symbol
        for library in libraries:
            try:
                return number_in(library[key])
            except AttributeError:
                continue
        where = libraries[0]._name if self.path() else "this process"
        raise LoadError(
            f"{where} has no symbol {symbol}. {self.variable} can name another library."
        )


def _file_name(name: str) -> str:
    is_file = name.lower().endswith(_SUFFIXES) or ".so." in name
    if not name or is_file or os.path.dirname(name):
        return name
    if sys.platform == "win32":
        return f"{name}.dll"
    return f"lib{name}.dylib" if sys.platform == "darwin" else f"lib{name}.so"


def _load(path: str) -> list[ctypes.CDLL]:
    if sys.platform == "win32":
        if not path:
            return _modules_of_process()
        if os.path.dirname(path):
            return [ctypes.CDLL(os.path.abspath(path))]
    try:
        return [ctypes.CDLL(path or None)]
    except OSError:
        if found := _installed(path):
            return [ctypes.CDLL(found)]
        raise


def _installed(path: str) -> str | None:
    """A library on PATH, or `libz.so.1` where `libz.so` comes only with its headers."""
    from ctypes.util import find_library

    if sys.platform == "win32":
        return find_library(path)
    is_bare = path.startswith("lib") and path.endswith(".so") and "/" not in path
    return find_library(path[3:-3]) if is_bare else None


def _modules_of_process() -> list[ctypes.CDLL]:
    handles, size = (ctypes.c_void_p * 1024)(), ctypes.c_uint32()
    if sys.platform == "win32":
        list_modules = ctypes.WinDLL("kernel32").K32EnumProcessModules
        process = ctypes.c_void_p(-1)
        list_modules(process, handles, ctypes.sizeof(handles), ctypes.byref(size))
    return [ctypes.CDLL("process", handle=handle) for handle in handles if handle]
