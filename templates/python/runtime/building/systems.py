"""How to find and change a library's dependencies on each system."""

from __future__ import annotations

import os
import re
import sys
from typing import Protocol

from ..elf import Elf
from .errors import BuildError, output_of

#: The parts of the C and C++ runtimes, and Python. A process cannot have two of these.
_LINUX_RUNTIME = re.compile(
    r"(ld-.*|ld64|libc\.musl-.*|libpython.*|lib(anl|atomic|c|dl|gcc_s|m|mvec|nsl"
    r"|pthread|resolv|rt|stdc\+\+|util))\.so(\..*)?"
)
#: What else a manylinux wheel may count on.
_LINUX_DESKTOP = re.compile(
    r"lib(GL|ICE|SM|X11|Xext|Xrender|(glib|gobject|gthread)-2\.0)\.so\..*"
)
#: Loads a DLL in a fresh process, and prints the path of each DLL that came with it.
_LIST_DLLS = """
import ctypes, sys
kernel32 = ctypes.WinDLL("kernel32")
def loaded():
    handles, size = (ctypes.c_void_p * 1024)(), ctypes.c_uint32()
    kernel32.K32EnumProcessModules(ctypes.c_void_p(-1), handles, 8192, ctypes.byref(size))
    return set(filter(None, handles))
before = loaded()
kernel32.SetDllDirectoryW(sys.argv[1])
ctypes.CDLL(sys.argv[2], winmode=0)
for handle in loaded() - before:
    path = ctypes.create_unicode_buffer(32768)
    kernel32.GetModuleFileNameW(ctypes.c_void_p(handle), path, len(path))
    print(path.value.encode().hex())
"""


class System(Protocol):
    def is_its_own(self, path: str) -> bool:
        """Whether a library belongs to the system, and so is never bundled."""

    def is_everywhere(self, name: str) -> bool:
        """Whether a dependency need not be bundled."""

    def identity(self, path: str) -> str:
        """The file name by which other libraries ask for this one."""

    def dependencies(self, path: str) -> dict[str, str]:
        """Each library that this one asks for, with its path if the loader knows it."""

    def bundled_name(self, name: str, mark: str) -> str:
        """The name of a copy. `mark` keeps it apart from any other in the process."""

    def relink(self, path: str, renamed: dict[str, str]) -> None:
        """Set a copy's own name to its file name, and link it to the copies beside it."""


class Linux:
    def __init__(self) -> None:
        #: A library's own search path holds for its dependencies too, so the first answer stands.
        self._found: dict[str, str] = {}

    def is_its_own(self, path: str) -> bool:
        return bool(_LINUX_RUNTIME.fullmatch(os.path.basename(path)))

    def is_everywhere(self, name: str) -> bool:
        return bool(_LINUX_DESKTOP.fullmatch(name))

    def identity(self, path: str) -> str:
        return os.path.basename(Elf(path).soname() or path)

    def dependencies(self, path: str) -> dict[str, str]:
        listing = output_of("ldd", path, check=False)
        found = re.findall(r"^\s*(.+) => (.+) \(0x\w+\)$", listing, re.MULTILINE)
        self._found = dict(found) | self._found
        return {name: self._found.get(name, "") for name in Elf(path).needed()}

    def bundled_name(self, name: str, mark: str) -> str:
        stem, dot, rest = name.partition(".so")
        return f"{stem}-{mark}{dot}{rest}"

    def relink(self, path: str, renamed: dict[str, str]) -> None:
        # Some versions of patchelf go wrong when they make several changes at once.
        output_of("patchelf", "--set-soname", os.path.basename(path), path)
        for old, new in renamed.items():
            output_of("patchelf", "--replace-needed", old, new, path)
        output_of("patchelf", "--remove-rpath", path)
        # Unlike a RUNPATH, an RPATH comes before LD_LIBRARY_PATH.
        output_of("patchelf", "--force-rpath", "--set-rpath", "$ORIGIN", path)


class MacOS:
    def is_its_own(self, path: str) -> bool:
        is_python = re.fullmatch(r"Python|libpython.*", os.path.basename(path))
        return path.startswith(("/usr/lib/", "/System/")) or bool(is_python)

    def is_everywhere(self, name: str) -> bool:
        return False

    def identity(self, path: str) -> str:
        return os.path.basename(self._install_name(path) or path)

    def dependencies(self, path: str) -> dict[str, str]:
        names = re.findall(r"^\t(.+) \(compat", output_of("otool", "-L", path), re.M)
        own = self._install_name(path)
        return dict.fromkeys((name for name in names if name != own), "")

    def bundled_name(self, name: str, mark: str) -> str:
        # The loader tells libraries apart by their paths.
        return name

    def relink(self, path: str, renamed: dict[str, str]) -> None:
        options = ["-id", f"@loader_path/{os.path.basename(path)}"]
        for old, new in renamed.items():
            options += ["-change", old, f"@loader_path/{new}"]
        output_of("install_name_tool", *options, path)
        output_of("codesign", "--force", "--sign", "-", path)

    def _install_name(self, path: str) -> str:
        return "".join(output_of("otool", "-D", path).splitlines()[1:2])


class Windows:
    """Windows finds DLLs in the same folder, so copies need no new names and no changes."""

    def is_its_own(self, path: str) -> bool:
        root = os.path.join(os.environ["SYSTEMROOT"], "")
        is_python = re.fullmatch(r"python\d*\.dll", os.path.basename(path).lower())
        return path.lower().startswith(root.lower()) or bool(is_python)

    def is_everywhere(self, name: str) -> bool:
        return name.lower().startswith(("api-ms-win-", "vcruntime140", "ucrtbase"))

    def identity(self, path: str) -> str:
        return os.path.basename(path).lower()

    def dependencies(self, path: str) -> dict[str, str]:
        folder = os.path.dirname(path)
        try:
            listing = output_of(sys.executable, "-I", "-c", _LIST_DLLS, folder, path)
        except BuildError as error:
            raise BuildError(
                f"{path} cannot be loaded: {str(error).splitlines()[-1]}\n"
                "Put the DLLs that it needs beside it, or on PATH."
            ) from None
        paths = [bytes.fromhex(line).decode() for line in listing.split()]
        return {self.identity(p): p for p in paths if not os.path.samefile(p, path)}

    def bundled_name(self, name: str, mark: str) -> str:
        return name

    def relink(self, path: str, renamed: dict[str, str]) -> None:
        pass


def this_system() -> System:
    if sys.platform == "win32":
        return Windows()
    return MacOS() if sys.platform == "darwin" else Linux()
