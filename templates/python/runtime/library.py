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
#: macOS looks in few of these by itself. Homebrew and MacPorts install into /opt.
_MACOS_FOLDERS = ("/opt/homebrew/lib", "/usr/local/lib", "/opt/local/lib")
_FRAMEWORK_FOLDERS = (
    "~/Library/Frameworks",
    "/Library/Frameworks",
    "/System/Library/Frameworks",
)
_loaded: dict[tuple[str, str], list[ctypes.CDLL]] = {}


class LoadError(OSError):
    """A library, or a symbol in it, is missing."""


class Library:
    """With no name, the process itself. `variable` in the environment overrides it."""

    def __init__(self, name: str, variable: str) -> None:
        self._name, self.variable = name, variable

    def path(self) -> str:
        path = os.environ.get(self.variable) or _file_name(self._name)
        # A framework is a folder, which holds a library of its own name.
        stem, suffix = os.path.splitext(os.path.basename(path.rstrip("/")))
        return os.path.join(path, stem) if suffix == ".framework" else path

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
    if not name or is_file or name.endswith(".framework") or os.path.dirname(name):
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
        for other in filter(None, _other_places(path)):
            try:
                return [ctypes.CDLL(other)]
            except OSError:
                # A file that is there has the more useful error.
                if os.path.isfile(other):
                    raise
        raise


def _other_places(path: str) -> list[str | None]:
    """Where a library may be if the system's loader does not find it by that name."""
    from ctypes.util import find_library

    if sys.platform == "win32":
        # This searches PATH. MinGW names a library `libz.dll`.
        return [find_library(path), f"lib{path}", find_library(f"lib{path}")]
    folder, file = os.path.split(path)
    if folder == f"{file}.framework":
        return [os.path.expanduser(f"{each}/{path}") for each in _FRAMEWORK_FOLDERS]
    if folder:
        return []
    stem, suffix = os.path.splitext(file.removeprefix("lib"))
    places: list[str | None] = []
    if sys.platform == "darwin":
        places += [f"{each}/{file}" for each in _MACOS_FOLDERS]
    if file.startswith("lib") and suffix in (".so", ".dylib"):
        # This finds `libz.so.1` where `libz.so` comes only with its headers, and
        # on macOS a framework of that name.
        places.append(find_library(stem))
    return places


def _modules_of_process() -> list[ctypes.CDLL]:
    handles, size = (ctypes.c_void_p * 1024)(), ctypes.c_uint32()
    if sys.platform == "win32":
        list_modules = ctypes.WinDLL("kernel32").K32EnumProcessModules
        process = ctypes.c_void_p(-1)
        list_modules(process, handles, ctypes.sizeof(handles), ctypes.byref(size))
    return [ctypes.CDLL("process", handle=handle) for handle in handles if handle]
