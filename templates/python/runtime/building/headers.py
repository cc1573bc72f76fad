"""Puts the shim's headers into a source package, so that it builds on another machine."""

from __future__ import annotations

import os
import re
import shutil
import sys
from collections.abc import Iterator
from pathlib import Path

from ..shim_compiler import SOURCE, CompileError, headers_in_use, listed_folders

_INCLUDE = re.compile(
    rb'^[ \t]*#[ \t]*include[ \t]*(["<])([^">\r\n]+)[">]', re.MULTILINE
)


def copy_headers(destination: str) -> bool:
    """Copy the shim's headers from the folders that the package was generated with.

    `destination` is the shim's folder in the source package. The system's headers are left
    out. Returns False if the compiler cannot tell which headers the shim needs.
    """
    folders = [Path(os.path.abspath(folder)) for folder in listed_folders()]
    try:
        used = [Path(os.path.abspath(p)) for p in headers_in_use()] if folders else []
    except CompileError as error:
        print(
            f"warning: {error}\nThis source package has no headers, so it is marked as"
            " not to be uploaded.",
            file=sys.stderr,
        )
        return False
    # The project may itself be in one of the folders.
    used = [header for header in used if not header.samefile(SOURCE)]
    folders = [f for f in folders if any(header.is_relative_to(f) for header in used)]
    pending = [header for header in used if any(map(header.is_relative_to, folders))]
    # The compiler lists only this platform's headers, so follow the other includes too.
    headers = set(pending)
    while pending:
        pending += (new := set(_included(pending.pop(), folders)) - headers)
        headers |= new
    if not headers:
        return True
    root = os.path.commonpath([*folders, *headers])
    for header in headers:
        copy = Path(destination, "include", header.relative_to(root))
        copy.parent.mkdir(parents=True, exist_ok=True)
        # It may be a hard link to a file of the project.
        copy.unlink(missing_ok=True)
        shutil.copyfile(header, copy)
    lines = (Path("include", f.relative_to(root)).as_posix() + "\n" for f in folders)
    (listing := Path(destination, "include-dirs.txt")).unlink(missing_ok=True)
    listing.write_text("".join(lines), encoding="utf-8")
    return True


def _included(header: Path, folders: list[Path]) -> Iterator[Path]:
    """Each header that this one names under any condition, if the folders have it."""
    for quote, name in _INCLUDE.findall(header.read_bytes()):
        places = [header.parent, *folders] if quote == b'"' else folders
        paths = (Path(os.path.abspath(place / os.fsdecode(name))) for place in places)
        if path := next(filter(Path.is_file, paths), None):
            yield path
