"""Libraries, loaded when one of their functions is first called."""

from __future__ import annotations

import ctypes
import os
import sys

from . import linking
from .ctype import number_in
from .target import WINDOWS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable
    from typing import Any

_SUFFIXES = (".dll", ".drv", ".cpl", ".exe", ".sys", ".ocx", ".ax", ".so", ".dylib")
#: macOS looks in few of these by itself. Homebrew and MacPorts install into /opt.
_MACOS_FOLDERS = ("/opt/homebrew/lib", "/usr/local/lib", "/opt/local/lib")
_FRAMEWORK_FOLDERS = (
    "~/Library/Frameworks",
    "/Library/Frameworks",
    "/System/Library/Frameworks",
)
#: Where a wheel has its own libraries.
WHEEL_FOLDER = os.path.join(os.path.dirname(os.path.abspath(__file__)), "lib")
#: The loaded libraries and the paths given to `load_library`, by environment variable.
_loaded: dict[str, list[ctypes.CDLL]] = {}
_chosen: dict[str, str] = {}


class LoadError(OSError):
    """A library, or a symbol in it, is missing."""


def load_library(
    path: str | os.PathLike[str] | None = None, *, name: str | None = None
) -> None:
    """Load a library now, or raise `LoadError`.

    `path` is the file to load, whatever the environment says and the wheel holds. Give
    it before the first call. `name` picks one of several libraries, as the README does.
    """
    variables = {each: variable for variable, each in linking.LIBRARIES.items()}
    variable = linking.MAIN if name is None else variables.get(name)
    if not variable:
        raise ValueError(f"`name` must be one of {sorted(variables)}, not {name!r}")
    library = Library(linking.LIBRARIES[variable], variable)
    if path is None:
        library.require("this package")
    elif isinstance(path, os.PathLike):
        # `Path("./libz.so")` drops its folder, and a bare name would be searched for.
        library.choose(os.path.abspath(path))
    else:
        library.choose(path)


class Library:
    """A library, or with no name the process itself. `variable` may override its path."""

    def __init__(self, name: str, variable: str) -> None:
        self._name, self.variable = name, variable

    def path(self) -> str:
        """What the system's loader is asked for."""
        path = _chosen.get(self.variable) or os.environ.get(self.variable)
        return _inside_framework(path or self.bundled() or self._installed())

    def bundled(self) -> str:
        """The path of the wheel's own copy, if it has one."""
        file = linking.BUNDLED.get(self.variable, "")
        return file and os.path.join(WHEEL_FOLDER, file)

    def _installed(self) -> str:
        # A bare `libz.so` may be of any major version, so it is not tried if there is a
        # soname.
        soname = sys.platform == "linux" and linking.SONAMES.get(self.variable)
        names = linking.WINDOWS_NAMES if sys.platform == "win32" else {}
        return soname or _file_name(names.get(self.variable, self._name))

    def choose(self, path: str) -> None:
        """Load this file, and use it from now on."""
        if not path:
            raise ValueError("the path of a library cannot be empty")
        try:
            libraries = self.open(_inside_framework(path))
        except OSError as error:
            raise LoadError(f"{path} cannot be loaded: {error}") from None
        in_use = _loaded.setdefault(self.variable, libraries)[0]
        if in_use._handle != libraries[0]._handle:
            raise LoadError(
                f"{in_use._name or 'this process'} is already in use, so {path} cannot"
                " take its place. Call load_library before any other function."
            )
        _chosen[self.variable] = path

    def open(self, path: str) -> list[ctypes.CDLL]:
        # If it depends on a library that the environment names, it must get that one.
        for other in reversed(self._others()):
            if os.environ.get(other.variable):
                other.require(path)
        return _load(path)

    def _others(self) -> list[Library]:
        return library_files(linking.OTHERS.get(self.variable, ()))

    def libraries(self) -> list[ctypes.CDLL]:
        if self.variable not in _loaded:
            return _loaded.setdefault(self.variable, self.open(self.path()))
        is_process = type(self) is Library and not self.path()
        # The process may have loaded more by now.
        return self.open("") if is_process else _loaded[self.variable]

    def require(self, user: str) -> list[ctypes.CDLL]:
        """Load it, or raise a `LoadError` that says who needs it."""
        try:
            return self.libraries()
        except LoadError:
            raise
        except OSError as error:
            raise LoadError(
                f"{user} needs {self.path()}, which cannot be loaded: {error}."
                f" Set {self.variable} to the library's path."
            ) from None

    def address(self, symbol: str, ordinal: int = 0) -> int:
        """The address of a symbol. On Windows, an `ordinal` takes the symbol's place."""
        key: Any = ordinal if ordinal and WINDOWS else symbol
        failure = None
        for each in (self, *self._others()):
            try:
                libraries = each.require(symbol)
            except LoadError as error:
                if each is self:
                    raise
                # A later one may still have the symbol.
                failure = failure or error
                continue
            for library in libraries:
                try:
                    return number_in(_find(library, key))
                except AttributeError:
                    continue
        if failure:
            raise failure
        if not self.path():
            raise LoadError(
                f"this process has no symbol {symbol}, and the bindings name no library."
                f" Generate them with --library, or set {self.variable} to its path."
            )
        where = self.libraries()[0]._name
        raise LoadError(
            f"{where} has no symbol {symbol}. {self.variable} can name another library."
        )


def _find(library: ctypes.CDLL, symbol: Any) -> Any:
    """Look up a symbol in a library and in the libraries that it depends on."""
    found = library[symbol]
    # A preloaded allocator replaces glibc's for the library too, but this lookup skips it.
    if symbol == "free" and (glibcs := getattr(library, "__libc_free", None)):
        return (
            ctypes.CDLL(None).free if number_in(found) == number_in(glibcs) else found
        )
    return found


def library_files(variables: Iterable[str]) -> list[Library]:
    """The libraries with these variables, less any that is the process itself."""
    every = [Library(linking.LIBRARIES[variable], variable) for variable in variables]
    return [library for library in every if library.path()]


def file_of(library: ctypes.CDLL) -> str:
    """The path at which the system's loader found a library."""
    handle = ctypes.c_void_p(library._handle)
    if sys.platform == "win32":
        path = ctypes.create_unicode_buffer(32768)
        ctypes.WinDLL("kernel32").GetModuleFileNameW(handle, path, len(path))
        return path.value
    loader = ctypes.CDLL(None)
    if sys.platform == "darwin":
        loader._dyld_get_image_name.restype = ctypes.c_char_p
        images = map(loader._dyld_get_image_name, range(loader._dyld_image_count()))
        paths = [os.fsdecode(image) for image in images][:0:-1]
        return next(p for p in paths if ctypes.CDLL(p)._handle == library._handle)
    # The second word of a `link_map` is the path.
    link_map, rtld_di_linkmap = ctypes.POINTER(ctypes.c_char_p)(), 2
    loader.dlinfo(handle, rtld_di_linkmap, ctypes.byref(link_map))
    return os.path.abspath(os.fsdecode(link_map[1]))


def _inside_framework(path: str) -> str:
    """The library inside a macOS framework, which is a folder. Other paths are unchanged."""
    stem, suffix = os.path.splitext(os.path.basename(path.rstrip("/")))
    return os.path.join(path, stem) if suffix == ".framework" else path


def _file_name(name: str) -> str:
    is_file = name.lower().endswith(_SUFFIXES) or ".so." in name
    if not name or is_file or name.endswith(".framework") or os.path.dirname(name):
        return name
    if sys.platform == "win32":
        return f"{name}.dll"
    return f"lib{name}.dylib" if sys.platform == "darwin" else f"lib{name}.so"


def wheel_mode(is_lazy: bool = False) -> int:
    """The loader's flags for a file in `WHEEL_FOLDER`."""
    if not linking.BUNDLED_CALLS:
        return ctypes.DEFAULT_MODE
    from .bundled import loader_mode

    return loader_mode(is_lazy)


def _load(path: str) -> list[ctypes.CDLL]:
    if sys.platform == "win32":
        if not path:
            return _modules_of_process()
        if os.path.dirname(path):
            return [ctypes.CDLL(os.path.abspath(path))]
    if os.path.dirname(path) == WHEEL_FOLDER:
        return [ctypes.CDLL(path, wheel_mode())]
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
