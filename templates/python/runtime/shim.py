"""The library of the functions that exist only in headers."""

from __future__ import annotations

import ctypes
import os
import sys

from . import linking
from .library import (
    WHEEL_FOLDER,
    Library,
    LoadError,
    file_of,
    library_files,
    wheel_mode,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Mapping


class Shim(Library):
    """The shim. It comes from the wheel or from `variable`, or else is compiled on first use.

    It may call the package's libraries. `beside` is the main library.
    """

    #: What each function imports. It is filled in only if some symbol is missing.
    _imports: Mapping[str, list[str]] = {}

    def __init__(self, variable: str, beside: Library) -> None:
        super().__init__("", variable)
        self._beside = beside

    def address(self, symbol: str, ordinal: int = 0) -> int:
        address = super().address(symbol, ordinal)
        # Calling what is missing would end the process.
        for imported in self._imports.get(symbol, ()):
            if not self._can_find(imported):
                self._beside.require(symbol)
                raise LoadError(
                    f"{symbol} calls {imported}, which its library lacks."
                    f" {self._beside.variable} can name another library."
                )
        return address

    def _can_find(self, symbol: str) -> bool:
        if not _are_bundled(libraries := loaded_libraries()):
            # The program may have named a library since the shim was loaded.
            _share(libraries)
        return any(
            _has(each, symbol) for each in (*self.libraries(), ctypes.CDLL(None))
        )

    def open(self, path: str) -> list[ctypes.CDLL]:
        libraries = loaded_libraries()
        if not path and _are_bundled(libraries):
            # The shim is linked to the bundled libraries, so their symbols need not be
            # global.
            _share(
                {v: each for v, each in libraries.items() if v not in linking.BUNDLED}
            )
            return [_load_built(linking.SHIMS["bundled"])]
        _share(libraries)
        if path:
            return super().open(path)
        if "any" in linking.SHIMS and _are_imported_by_name(libraries):
            return [_load_built(linking.SHIMS["any"])]
        return [self._compile(libraries)]

    def _compile(self, libraries: dict[str, ctypes.CDLL]) -> ctypes.CDLL:
        import tempfile

        from .shim_compiler import ADVICE, SOURCE, compile_shim, imports_by_function

        is_windows = sys.platform == "win32"
        linked = [file_of(each) for each in libraries.values()] if is_windows else []
        with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
            built = os.path.join(folder, "shim.dll" if is_windows else "shim.so")
            try:
                compile_shim(built, linked)
                shim, is_whole = _load_leniently(built)
                Shim._imports = {} if is_whole else imports_by_function(built)
            except OSError as error:
                raise LoadError(
                    f"inline functions need {SOURCE} compiled, and that failed:\n{error}\n"
                    f"{ADVICE}; or set {self.variable} to a library built from it."
                ) from None
        return shim


def loaded_libraries() -> dict[str, ctypes.CDLL]:
    """Load the libraries that the shim may call, by environment variable. Failures are left out."""
    loaded = {}
    for library in library_files(linking.SHIM_CALLS):
        try:
            loaded[library.variable] = library.libraries()[0]
        except OSError:
            # Functions that need nothing of it still work.
            continue
    return loaded


def _are_bundled(libraries: dict[str, ctypes.CDLL]) -> bool:
    """Whether the wheel has a shim that is linked to these very files."""
    return "bundled" in linking.SHIMS and all(
        variable in libraries
        and libraries[variable]._name == os.path.join(WHEEL_FOLDER, file)
        for variable, file in linking.BUNDLED.items()
        if variable in linking.SHIM_CALLS
    )


def _are_imported_by_name(libraries: dict[str, ctypes.CDLL]) -> bool:
    """Whether the prebuilt shim would call these very libraries. Windows matches DLLs by name."""
    if sys.platform != "win32":
        return True
    module_named = ctypes.WinDLL("kernel32").GetModuleHandleW
    module_named.restype = ctypes.c_void_p
    return all(
        variable in libraries and module_named(dll) == libraries[variable]._handle
        for variable, dll in linking.SHIM_DLLS.items()
        if variable in libraries or variable in linking.BUNDLED
    )


def _share(libraries: dict[str, ctypes.CDLL]) -> None:
    """Let a shim that is not linked to these find their symbols."""
    if sys.platform != "win32":
        for library in libraries.values():
            ctypes.CDLL(library._name, ctypes.RTLD_GLOBAL)


def _has(library: ctypes.CDLL, symbol: str) -> bool:
    try:
        return bool(library[symbol])
    except AttributeError:
        return False


def _load_built(file: str) -> ctypes.CDLL:
    path = os.path.join(WHEEL_FOLDER, file)
    try:
        shim, is_whole = _load_leniently(path, file == linking.SHIMS.get("bundled"))
    except OSError as error:
        raise LoadError(
            f"inline functions need {path}, which cannot be loaded: {error}"
        ) from None
    Shim._imports = {} if is_whole else linking.SHIM_IMPORTS
    return shim


def _load_leniently(path: str, is_bundled: bool = False) -> tuple[ctypes.CDLL, bool]:
    """Load a shim even if it calls a missing function. Also say whether all were found."""
    try:
        mode = wheel_mode() if is_bundled else ctypes.DEFAULT_MODE
        return ctypes.CDLL(path, mode), True
    except OSError:
        if sys.platform != "linux":
            raise
        # ctypes itself always resolves every symbol at once.
        dlopen = ctypes.CDLL(None).dlopen
        dlopen.restype = ctypes.c_void_p
        mode = os.RTLD_LAZY | (wheel_mode(is_lazy=True) if is_bundled else 0)
        if not (handle := dlopen(os.fsencode(path), mode)):
            raise
    return ctypes.CDLL(path, handle=handle), False
