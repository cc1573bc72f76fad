"""Noting what a run reads, so that the next one can tell that nothing has changed."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

#: A file's size, inode, and times of modification and of change. Empty if it is absent.
Stamp = tuple[int, ...]

_STAMPS: ContextVar[dict[str, Stamp] | None] = ContextVar("stamps", default=None)


def stamp(path: str | os.PathLike[str]) -> Stamp:
    try:
        status = os.stat(path)
    except OSError:
        return ()
    return status.st_size, status.st_ino, status.st_mtime_ns, status.st_ctime_ns


def depends_on(path: str | os.PathLike[str]) -> None:
    """The result depends on this file, on this folder's listing, or on its absence."""
    if (stamps := _STAMPS.get()) is not None:
        stamps.setdefault(os.fspath(path), stamp(path))


@contextmanager
def watching() -> Iterator[dict[str, Stamp]]:
    stamps: dict[str, Stamp] = {}
    token = _STAMPS.set(stamps)
    try:
        yield stamps
    finally:
        _STAMPS.reset(token)


def stamps_under(folder: str | os.PathLike[str]) -> dict[str, Stamp]:
    stamps: dict[str, Stamp] = {}
    for parent, folders, files in os.walk(folder):
        folders[:] = [name for name in folders if name != "__pycache__"]
        paths = parent, *(os.path.join(parent, name) for name in files)
        stamps |= {path: stamp(path) for path in paths}
    return stamps


def depends_on_tree(folder: str | os.PathLike[str]) -> None:
    if (stamps := _STAMPS.get()) is not None:
        stamps |= stamps_under(folder) | stamps
