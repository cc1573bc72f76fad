"""Adds the files that make a wheel one for a platform, and tells the runtime of them."""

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
    """`package` is the name of the package, and `variable` asks for its libraries to be bundled."""

    def __init__(
        self,
        package: str,
        variable: str,
        build_shims: Callable[..., dict[str, object]] | None = None,
    ) -> None:
        self._build_shims = build_shims
        self._package, self._variable = package, variable
        wanted = os.environ.get(variable, "")
        if wanted not in ("", "0", "1"):
            raise BuildError(f"{variable} must be 0 or 1, not {wanted!r}")
        self._is_bundling = wanted == "1"

    def build_requirements(self) -> list[str]:
        needs_patchelf = self._is_bundling and sys.platform == "linux"
        return ["patchelf"] if needs_patchelf and not shutil.which("patchelf") else []

    def add_to(self, built: str, has_extension: bool) -> bool:
        """Add to the package in the folder `built`. Say whether it got any native file."""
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
        if self._build_shims:
            tables |= self._build_shims(self._package, folder, bundle, bundled)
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

    def _files_to_bundle(self, bundle: Bundle) -> dict[str, str]:
        """Each library as the package would find it on this machine."""
        files = {}
        every = library_files(linking.LIBRARIES)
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
