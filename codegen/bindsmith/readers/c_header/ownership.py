"""Telling the library's own headers from the system's."""

import os
from collections.abc import Sequence
from pathlib import Path, PurePosixPath

from bindsmith.readers.c_header.libclang import Cursor, clang, name_of
from bindsmith.readers.c_header.unit import HeaderFile, Unit

#: Stand-ins for these are often found through -I, and are still the platform's.
_WINDOWS = """basetsd guiddef minwindef oaidl objbase objidl ocidl ole2 rpc rpcndr sal
    specstrings unknwn unknwnbase winadapter winapifamily windef windows winerror winnt
    wtypes"""
#: Some libraries include these with quotes, which finds them beside their own header.
_LIBC = """assert ctype errno fcntl float inttypes limits locale math pthread setjmp
    signal stdarg stdbool stddef stdint stdio stdlib string time unistd wchar"""


def mark_own_files(
    unit: Unit, includes: Sequence[Cursor], paths: Sequence[Path]
) -> None:
    """`includes` are the unit's `#include` lines."""
    named = [Path(os.path.realpath(path)) for path in paths]
    edges: dict[HeaderFile, list[HeaderFile]] = {}
    for include in includes:
        handle = clang.getIncludedFile(include)
        if not handle:
            continue
        user, file = unit.where(include)[0], unit.file(handle)
        written = PurePosixPath(name_of(include))
        if _is_the_platforms(file.path):
            continue
        if not unit.is_system(handle) or any(_is_kin(written, path) for path in named):
            edges.setdefault(user, []).append(file)
    pending = [unit.files[str(path)] for path in named]
    while pending:
        file = pending.pop()
        file.own = True
        pending += edges.pop(file, ())


def _is_the_platforms(path: Path) -> bool:
    if path.stem.lower() in _WINDOWS.split():
        return True
    return path.stem in _LIBC.split() and path.with_name("stdio.h").exists()


def _is_kin(written: PurePosixPath, named: Path) -> bool:
    """As `<curl/easy.h>` is to curl/curl.h, and `<expat_external.h>` to expat.h."""
    first, *rest = written.parts
    if rest:
        return first == named.stem or first in named.parts[-3:-1]
    return len(named.stem) > 2 and first.startswith(named.stem)
