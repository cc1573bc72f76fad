"""The library of the functions that exist only in headers, compiled on first use."""

from __future__ import annotations

import ctypes
import os
import sys

from .library import Library, LoadError

_SOURCES = os.path.join(os.path.dirname(os.path.dirname(__file__)), "_shim")


class Shim(Library):
    """`variable` names one that is built. It may call into the library `beside`."""

    _lacks_symbols = False

    def __init__(self, variable: str, beside: Library) -> None:
        super().__init__("", variable)
        self._beside = beside

    def address(self, symbol: str, ordinal: int = 0) -> int:
        address = super().address(symbol, ordinal)
        if self._lacks_symbols:
            # Calling what is missing would end the process, so load this one alone.
            self._compile([], only=symbol)
        return address

    def open(self, path: str) -> list[ctypes.CDLL]:
        try:
            linked = [self._beside.libraries()[0]._name] if self._beside.path() else []
        except OSError:
            # Functions that need nothing of it still work.
            linked = []
        if sys.platform != "win32":
            for name in linked:
                ctypes.CDLL(name, ctypes.RTLD_GLOBAL)
            linked = []
        return super().open(path) if path else [self._compile(linked)]

    def _compile(self, linked: list[str], only: str = "") -> ctypes.CDLL:
        import shlex
        import subprocess
        import tempfile

        def words(variable: str, default: str = "") -> list[str]:
            text = os.environ.get(variable) or default
            return shlex.split(text, posix=sys.platform != "win32")

        source = os.path.join(_SOURCES, "shim.c")
        with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
            built = os.path.join(folder, "shim.dll" if os.name == "nt" else "shim.so")
            command = words("CC", "gcc" if os.name == "nt" else "cc")
            command += ["-shared", "-fPIC", "-O2", "-w", *words("CPPFLAGS")]
            command += [*words("CFLAGS"), source, "-o", built, *linked]
            command += words("LDFLAGS")
            if sys.platform == "darwin":
                # Apple's linker would refuse the calls into the library beside it.
                command.append("-Wl,-undefined,dynamic_lookup")
            if only:
                with open(exports := os.path.join(folder, "exports"), "w") as file:
                    file.write("{ global: " + only + "; local: *; };")
                command += ["-ffunction-sections", "-fdata-sections"]
                command += ["-Wl,--gc-sections", f"-Wl,--version-script={exports}"]
            try:
                subprocess.run(command, check=True, capture_output=True)
                return ctypes.CDLL(built) if only else self._load_leniently(built)
            except subprocess.CalledProcessError as error:
                reason = error.stderr.decode(errors="replace").strip()
            except OSError as error:
                if only:
                    raise LoadError(
                        f"{only} calls what its library lacks: {error}."
                        f" {self._beside.variable} can name another library."
                    ) from None
                reason = str(error)
        raise LoadError(
            f"inline functions need {source} compiled, and that failed:\n{reason}\n"
            "Set CC to gcc or clang, CFLAGS to -I and the headers' folder, and LDFLAGS"
            f" to what they need; or set {self.variable} to a library built from it."
        )

    def _load_leniently(self, path: str) -> ctypes.CDLL:
        """A function that is missing must fail only those that call it."""
        try:
            return ctypes.CDLL(path)
        except OSError:
            if sys.platform != "linux":
                raise
            # ctypes itself always resolves every symbol at once.
            dlopen = ctypes.CDLL(None).dlopen
            dlopen.restype = ctypes.c_void_p
            if not (handle := dlopen(os.fsencode(path), os.RTLD_LAZY)):
                raise
        Shim._lacks_symbols = True
        return ctypes.CDLL(path, handle=handle)
