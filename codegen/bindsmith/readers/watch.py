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
