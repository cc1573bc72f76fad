"""Compiles the shim: once for a wheel, or else in each process that needs it."""

from __future__ import annotations

import os
import re
import shlex
import subprocess
import sys
import tempfile

from . import linking
from .elf import Elf

SOURCE = os.path.join(os.path.dirname(os.path.dirname(__file__)), "_shim", "shim.c")
ADVICE = (
    "Set CC to gcc or clang, CFLAGS to -I and the headers' folder, and LDFLAGS"
    " to what they need"
)


class CompileError(OSError):
    """The compiler failed, or cannot be run."""


def compile_shim(output: str, linked: list[str]) -> None:
    """Compile the shim to a shared library. Symbols that `linked` lacks are left to the loader."""
    options = ["-shared", *linked, *_words("LDFLAGS")]
    if sys.platform == "darwin":
        # Apple's linker would refuse the calls into the library beside it.
        options.append("-Wl,-undefined,dynamic_lookup")
    elif sys.platform == "linux":
        # A missing function must not stop the whole library from loading.
        options.append("-Wl,-z,lazy")
    _compile(output, options)


def imports_by_function(shim: str) -> dict[str, list[str]]:
    """The symbols that each function of an ELF shim takes from other libraries."""
    with tempfile.TemporaryDirectory() as folder:
        output = os.path.join(folder, "shim.o")
        _compile(output, ["-c", "-fno-lto", "-ffunction-sections", "-fdata-sections"])
        reached = Elf(output).imports_by_function()
    # The linker has already found the others, such as the compiler's own helpers.
    imports = Elf(shim).imports()
    return {
        function: sorted(symbols & imports)
        for function, symbols in sorted(reached.items())
        if symbols & imports
    }


def headers_in_use() -> list[str]:
    """The shim's headers, less those in the compiler's own folders."""
    with tempfile.TemporaryDirectory() as folder:
        _compile(output := os.path.join(folder, "rule"), ["-MM"], include="-I")
        with open(output, "rb") as file:
            rule = os.fsdecode(file.read())
    words = re.findall(r"(?:\\ |\S)+", rule)
    paths = (re.sub(r"\\([ #])|\$(\$)", r"\1\2", word) for word in words)
    return [path for path in paths if os.path.isfile(path)]


def _compile(output: str, options: list[str], include: str = "-isystem") -> None:
    command = _words("CC", "gcc" if os.name == "nt" else "cc")
    command += ["-fPIC", "-O2", "-w", *_words("CPPFLAGS"), *_words("CFLAGS")]
    command += [
        *_pkg_config_flags(),
        *(include + folder for folder in listed_folders()),
    ]
    command += [SOURCE, "-o", output, *options]
    try:
        subprocess.run(command, check=True, capture_output=True)
    except subprocess.CalledProcessError as error:
        raise CompileError(error.stderr.decode(errors="replace").strip()) from None
    except OSError as error:
        raise CompileError(f"{command[0]} cannot be run: {error}") from None


def listed_folders() -> list[str]:
    """Where the headers were when the package was generated. `CFLAGS` comes first."""
    folder = os.path.dirname(SOURCE)
    try:
        with open(os.path.join(folder, "include-dirs.txt"), encoding="utf-8") as file:
            lines = [line.rstrip("\n") for line in file if not line.startswith("#")]
    except FileNotFoundError:
        return []
    return [os.path.join(folder, line) for line in lines]


def _pkg_config_flags() -> list[str]:
    """pkg-config's compiler flags. If it fails there are none, which may be enough."""
    if not linking.PKG_CONFIG:
        return []
    command = [*_words("PKG_CONFIG", "pkg-config"), "--cflags"]
    command += linking.PKG_CONFIG.values()
    try:
        return shlex.split(subprocess.run(command, capture_output=True).stdout.decode())
    except OSError:
        return []


def _words(variable: str, default: str = "") -> list[str]:
    text = os.environ.get(variable) or default
    return shlex.split(text, posix=sys.platform != "win32")
