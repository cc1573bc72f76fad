"""Adds native files to a wheel, and records them in the runtime's `linking.py`."""

from __future__ import annotations

import os
import pprint
import shutil
import sys
from collections.abc import Callable
from pathlib import Path

from .. import linking
from ..library import LoadError, library_files
from .bundle import Bundle
from .errors import BuildError
from .finding import found_sonames, library_file, require_new_enough
from .systems import this_system


class NativeFiles:
    """The native files of one package's wheel.

    `variable` is the environment variable that turns bundling on. `symbols` has the symbols
    that each library should export, separated by spaces.
    """

    #: Whether the wheel has inline functions, and leaves each process to compile them.
    lacks_shim = False

    def __init__(
        self,
        package: str,
        variable: str,
        symbols: dict[str, str],
        build_shims: Callable[..., dict[str, object]] | None = None,
    ) -> None:
        self._symbols, self._build_shims = symbols, build_shims
        self._package, self._variable = package, variable
        self._is_bundling = os.environ.get(variable) == "1"

    def build_requirements(self) -> list[str]:
        needs_patchelf = self._is_bundling and sys.platform == "linux"
        return ["patchelf"] if needs_patchelf and not shutil.which("patchelf") else []

    def add_to(self, built: str, has_extension: bool) -> bool:
        """Add to the package in the folder `built`. Say whether it got any native file."""
        if (wanted := os.environ.get(self._variable, "")) not in ("", "0", "1"):
            raise BuildError(f"{self._variable} must be 0 or 1, not {wanted!r}")
        runtime = os.path.join(built, self._package, "_runtime")
        shutil.rmtree(os.path.join(runtime, "building"))
        Path(built, self._package, "_extension.c").unlink(missing_ok=True)
        os.mkdir(folder := os.path.join(runtime, "lib"))
        tables: dict[str, object] = {}
        bundle, bundled = None, {}
        if self._is_bundling:
            excluded = os.environ.get(f"{self._variable}_EXCLUDE", "").replace(",", " ")
            bundle = Bundle(this_system(), folder, self._package, excluded.split())
            tables["BUNDLED"] = bundled = bundle.add(self._files_to_bundle(bundle))
            bundle.check()
            self._check_symbols(bundle, bundled)
        if self._build_shims:
            tables |= self._build_shims(self._package, folder, bundle, bundled)
            self.lacks_shim = "SHIMS" not in tables
        if bundle and sys.platform == "linux":
            tables |= bundle.lookups()
        if not os.listdir(folder):
            os.rmdir(folder)
        if tables or has_extension:
            tables["SONAMES"] = found_sonames() | linking.SONAMES
            with open(
                os.path.join(runtime, "linking.py"), "a", encoding="utf-8"
            ) as file:
                file.write("\n")
                for name, table in tables.items():
                    file.write(f"{name} = {pprint.pformat(table)}\n")
        return bool(tables)

    def _check_symbols(self, bundle: Bundle, bundled: dict[str, str]) -> None:
        """Warn of missing symbols. A library that has none of them is an error."""
        for variable, text in self._symbols.items():
            searched = [variable, *linking.OTHERS.get(variable, ())]
            if not bundled.keys() >= set(searched):
                # The user's system may have what the bundled ones lack.
                continue
            symbols = text.split()
            missing = bundle.lacks([bundled[each] for each in searched], symbols)
            if missing == symbols:
                raise BuildError(
                    f"{bundled[variable]} has none of the package's symbols, such as"
                    f" {symbols[0]}. {variable} can name another library."
                )
            if missing:
                print(
                    f"warning: {bundled[variable]} lacks these, which will raise LoadError:"
                    f" {', '.join(missing)}\nIf another library has them, list it in"
                    " `libraries` and generate again.",
                    file=sys.stderr,
                )

    def _files_to_bundle(self, bundle: Bundle) -> dict[str, str]:
        """Each library as the package would find it on this machine."""
        files = {}
        every = library_files(linking.LIBRARIES)
        if not every:
            raise BuildError(
                f"{self._variable} is set, but the package names no library."
                " Generate it with --library, or give the description a `library`."
            )
        wanted = [library for library in every if not bundle.excludes(library.path())]
        for library in wanted:
            require_new_enough(library)
        for library in wanted:
            try:
                path = library_file(library)
            except LoadError as error:
                raise BuildError(
                    f"{error} {self._variable}_EXCLUDE leaves a library out."
                ) from None
            if not bundle.excludes(path):
                files[library.variable] = path
        if not files:
            raise BuildError(
                f"{self._variable} is set, but each library is excluded or is the system's own"
            )
        return files


def forbid_upload(metadata: str) -> None:
    """Add to a package's metadata a classifier that its registry refuses."""
    first, rest = Path(metadata).read_bytes().split(b"\n", 1)
    line = b"Classifier: Private :: Do Not Upload :: Its shim did not compile"
    # The file may be a hard link to one of the project's.
    os.unlink(metadata)
    Path(metadata).write_bytes(b"\n".join([first, line, rest]))
