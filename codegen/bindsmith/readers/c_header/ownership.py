"""Telling the library's own headers from the system's."""

import os
import re
from collections.abc import Sequence
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from bindsmith.readers.c_header.clang_enums import Decl
from bindsmith.readers.c_header.cursors import name_of
from bindsmith.readers.c_header.libclang import Cursor, clang
from bindsmith.readers.c_header.unit import HeaderFile, Unit

#: Windows headers. Replacements for them are often found through -I, but are not the library's.
_WINDOWS = """basetsd guiddef minwindef oaidl objbase objidl ocidl ole2 rpc rpcndr sal
    specstrings unknwn unknwnbase winadapter winapifamily windef windows winerror winnt
    wtypes"""
#: Some libraries include these with quotes, which finds them beside their own header.
_LIBC = """assert ctype errno fcntl float inttypes limits locale math pthread setjmp
    signal stdarg stdbool stddef stdint stdio stdlib string time unistd wchar"""
_COMMENT = re.compile(r"/\*.*?\*/|//[^\n]*|\\\r?\n", re.DOTALL)
_QUOTED = re.compile(rb'#\s*include\s*"')
_LONGEST_WRAPPER = 1 << 15


class _Include(NamedTuple):
    file: HeaderFile
    written: PurePosixPath
    #: Whether it is outside the system's folders, or is quoted and installed beside its includer.
    is_near: bool


def mark_own_files(
    unit: Unit, cursors: Sequence[Cursor], paths: Sequence[Path]
) -> None:
    includes: dict[HeaderFile, list[_Include]] = {}
    for cursor in cursors:
        if cursor.kind == Decl.INCLUDE and (handle := clang.getIncludedFile(cursor)):
            written = PurePosixPath(name_of(cursor))
            file, (user, offset) = unit.file(handle), unit.where(cursor)
            is_near = not unit.is_system(handle) or (
                bool(_QUOTED.match(user.data, offset))
                and user.path.is_relative_to(
                    file.path.as_posix().removesuffix(str(written))
                )
            )
            includes.setdefault(user, []).append(_Include(file, written, is_near))
    named = [unit.files[os.path.realpath(path)] for path in paths]
    for file in filter(_only_includes, tuple(named)):
        wrapped = [include.file for include in includes.get(file, ())]
        named += [f for f in wrapped if not _is_the_platforms(f.path)] or wrapped
    pending = list(named)
    while pending:
        user = pending.pop()
        user.own = True
        pending += [
            file
            for file, written, is_near in includes.pop(user, ())
            if not _is_the_platforms(file.path)
            and (is_near or any(_is_same_library(written, n.path) for n in named))
        ]


def _only_includes(file: HeaderFile) -> bool:
    """Whether the file only includes others. It may define macros before an `#include`."""
    if len(file.data) > _LONGEST_WRAPPER:
        return False
    code = _COMMENT.sub(" ", file.text(0, len(file.data)))
    lines = ["".join(line.split()) for line in code.splitlines() if line.strip()]
    acts = [line for line in lines if line.startswith(("#include", "#define"))]
    return (
        all(line.startswith(("#", 'extern"C"{')) or line == "}" for line in lines)
        and bool(acts)
        and acts[-1].startswith("#include")
    )


def _is_the_platforms(path: Path) -> bool:
    if path.stem.lower() in _WINDOWS.split():
        return True
    return path.stem in _LIBC.split() and path.with_name("stdio.h").exists()


def _is_same_library(written: PurePosixPath, named: Path) -> bool:
    """Whether an include belongs to the same library as a header that the user named.

    For example, `<curl/easy.h>` goes with curl/curl.h, and `<expat_external.h>` with expat.h.
    """
    first, *rest = written.parts
    if rest:
        return first == named.stem or first in named.parts[-3:-1]
    return len(named.stem) > 2 and first.startswith(named.stem)
