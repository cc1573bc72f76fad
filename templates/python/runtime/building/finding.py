"""Where the libraries are on the machine that builds a wheel."""

from __future__ import annotations

import os
import shlex
import shutil
import subprocess
import sys
from functools import cache

from .. import linking
from ..elf import Elf
from ..library import Library, file_of, library_files
from .errors import BuildError


def library_file(library: Library) -> str:
    """A library's file: from the environment, or else pkg-config, or else the system's loader."""
    path = library.path()
    is_left_to_us = not os.path.dirname(path) and not os.environ.get(library.variable)
    for folder in _pkg_config_folders() if is_left_to_us else ():
        if os.path.isfile(os.path.join(folder, path)):
            return os.path.join(folder, path)
    # It may not load from where it is, if the loader cannot find what it depends on.
    if os.path.dirname(path) and os.path.isfile(path):
        return os.path.abspath(path)
    return file_of(library.require("the wheel")[0])


def require_new_enough(library: Library) -> None:
    """Refuse a library that pkg-config knows, if it is older than the metadata allows."""
    wanted = linking.PKG_CONFIG.get(library.variable)
    if wanted and not os.environ.get(library.variable):
        version = _pkg_config("--modversion", wanted.split()[0])
        if version and _pkg_config("--exists", wanted) is None:
            raise BuildError(f"the wheel needs {wanted}, and pkg-config has {version}")


def found_sonames() -> dict[str, str]:
    """The soname of each library on this machine, since the build has used its headers."""
    sonames = {}
    for library in library_files(linking.LIBRARIES) if sys.platform == "linux" else ():
        try:
            path = library_file(library)
            soname = Elf(path).soname()
        except OSError:
            continue
        # The environment may name a stand-in, or a file that is not installed by its soname.
        is_same = soname.startswith(f"lib{linking.LIBRARIES[library.variable]}")
        if is_same and os.path.isfile(os.path.join(os.path.dirname(path), soname)):
            sonames[library.variable] = soname
    return sonames


@cache
def _pkg_config_folders() -> list[str]:
    answers = (_pkg_config("--libs-only-L", p) for p in linking.PKG_CONFIG.values())
    return [flag[2:] for answer in answers for flag in shlex.split(answer or "")]


def _pkg_config(*arguments: str) -> str | None:
    """Run pkg-config, and return its output. Returns None if it fails or is not installed."""
    if not (program := shutil.which(os.environ.get("PKG_CONFIG") or "pkg-config")):
        return None
    done = subprocess.run([program, *arguments], capture_output=True, text=True)
    return None if done.returncode else done.stdout.strip()
