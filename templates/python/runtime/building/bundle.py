"""Copies libraries into a wheel, with those that they depend on."""

from __future__ import annotations

import hashlib
import os
import re
import shutil
import sys
from fnmatch import fnmatch

from ..elf import Elf
from .errors import BuildError, output_of
from .systems import System

#: The linker defines these.
_IN_EVERY_FILE = {"_init", "_fini", "_end", "_edata", "__bss_start"}
#: Prints each symbol of its input that none of its arguments has.
_LIST_MISSING = """
import ctypes, sys
libraries = [ctypes.CDLL(path) for path in sys.argv[1:]]
for symbol in sys.stdin.read().split():
    for library in libraries:
        try:
            library[symbol]
            break
        except AttributeError:
            pass
    else:
        print("missing:", symbol)
"""


class Bundle:
    """The libraries in `folder`. It has one copy of each, however many others need it.

    `excluded` has patterns of the names that are left to the user's system.
    """

    def __init__(
        self, system: System, folder: str, package: str, excluded: list[str]
    ) -> None:
        self._system, self._folder = system, folder
        self._package, self._excluded = package, excluded
        #: The path of each original and the name of its copy, by the name that libraries link
        #: to.
        self._originals: dict[str, str] = {}
        self._copies: dict[str, str] = {}

    def excludes(self, path: str) -> bool:
        name = os.path.basename(path)
        is_excluded = any(fnmatch(name, pattern) for pattern in self._excluded)
        return is_excluded or self._system.is_its_own(path)

    def add(self, paths: dict[str, str]) -> dict[str, str]:
        """Copy the package's own libraries, and give the copies' names under the same keys."""
        names = {key: self._system.identity(path) for key, path in paths.items()}
        # Register them all first, so that one that needs another gets ours, not the system's.
        for key, path in paths.items():
            first = self._originals.setdefault(names[key], path)
            if not os.path.samefile(first, path):
                raise BuildError(f"{first} and {path} are both called {names[key]}")
        return {key: self._copy(name) for key, name in names.items()}

    def adopt(self, path: str, original: str) -> None:
        """Bundle what a file in the folder depends on, and point the file at the copies."""
        renamed = {}
        for needed, found in self._system.dependencies(original).items():
            name = os.path.basename(needed)
            if name in self._copies.values() and name not in self._originals:
                # The shim is linked to the copies themselves.
                continue
            if name not in self._originals:
                if self.excludes(found or needed) or self._system.is_everywhere(name):
                    continue
                self._originals[name] = self._locate(needed, found, original)
            renamed[needed] = self._copy(name)
        self._system.relink(path, renamed)

    def check(self) -> None:
        """Load each copy, which also shows that it is for this interpreter's platform."""
        program = "import ctypes, sys; ctypes.CDLL(sys.argv[1])"
        for name, copy in self._copies.items():
            try:
                path = os.path.join(self._folder, copy)
                output_of(sys.executable, "-I", "-c", program, path)
            except BuildError as error:
                raise BuildError(
                    f"the copy of {self._originals[name]} cannot be loaded:"
                    f" {str(error).splitlines()[-1]}"
                ) from None

    def lacks(self, copies: list[str], symbols: list[str]) -> list[str]:
        """The symbols that the loader cannot find in any of these copies."""
        paths = [os.path.join(self._folder, copy) for copy in copies]
        command = [sys.executable, "-I", "-c", _LIST_MISSING, *paths]
        listing = output_of(*command, given=" ".join(symbols))
        # A library may print something as it loads.
        return re.findall(r"missing: (\S+)", listing)

    def lookups(self) -> dict[str, object]:
        """The tables of `linking.py` that say what the folder's ELF files ask the loader for."""
        exported: set[str] = set()
        looked_up: set[str] = set()
        for name in os.listdir(self._folder):
            elf = Elf(os.path.join(self._folder, name))
            exported |= elf.exports()
            looked_up |= elf.looked_up()
        return {
            "BUNDLED_CALLS": sorted((exported & looked_up) - _IN_EVERY_FILE),
            "BUNDLED_READS_ENVIRON": not looked_up.isdisjoint(("environ", "__environ")),
        }

    def _locate(self, needed: str, found: str, user: str) -> str:
        folder = os.path.dirname(os.path.realpath(user))
        beside = os.path.join(folder, os.path.basename(needed))
        for path in (found, needed if os.path.isabs(needed) else "", beside):
            if os.path.isfile(path):
                return path
        raise BuildError(
            f"{user} needs {needed}, which cannot be found. Put it where the loader looks."
        )

    def _copy(self, name: str) -> str:
        if name not in self._copies:
            original = self._originals[name]
            with open(original, "rb") as file:
                mark = hashlib.sha256(self._package.encode() + file.read()).hexdigest()
            self._copies[name] = self._system.bundled_name(name, mark[:8])
            path = os.path.join(self._folder, self._copies[name])
            print(f"bundling {original} as {self._copies[name]}")
            shutil.copyfile(original, path)
            os.chmod(path, 0o755)
            self.adopt(path, original)
        return self._copies[name]
