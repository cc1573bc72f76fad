"""Records what a run reads, so that the next run can tell that nothing has changed."""

import os
import stat
import sys
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

#: Numbers that change whenever a file does. The last is its `ctime`, which unlike its `mtime`
#: cannot be set back. The stamp of a missing file is empty.
Stamp = tuple[int, ...]

#: On Windows `ctime` is the time of creation, so a stamp there includes a checksum of the content.
_HAS_TIME_OF_CHANGE = sys.platform != "win32"


class Watch:
    def __init__(self) -> None:
        self.stamps: dict[str, Stamp] = {}
        #: Whether the result depends on nothing but these files.
        self.is_complete = True


_WATCH: ContextVar[Watch | None] = ContextVar("watch", default=None)


def stamp(path: str | os.PathLike[str]) -> Stamp:
    try:
        status = os.stat(path)
        is_folder = stat.S_ISDIR(status.st_mode)
        if not is_folder and not stat.S_ISREG(status.st_mode):
            # A pipe or a device can give other content each time.
            depends_on_unknown()
            return ()
        content = 0
        if not is_folder and not _HAS_TIME_OF_CHANGE:
            with open(path, "rb") as file:
                while block := file.read(1 << 20):
                    content = zlib.crc32(block, content)
    except OSError:
        return ()
    # A file ID on Windows may have 128 bits, and a saved stamp holds only 64.
    identity = status.st_dev, status.st_ino % 2**64
    return content, status.st_size, *identity, status.st_mtime_ns, status.st_ctime_ns


def depends_on(path: str | os.PathLike[str]) -> None:
    """Record that the result depends on a file, on a folder's listing, or on a path's absence."""
    if (watch := _WATCH.get()) and os.fspath(path) not in watch.stamps:
        watch.stamps[os.fspath(path)] = stamp(path)


def depends_on_tree(folder: str | os.PathLike[str]) -> None:
    if watch := _WATCH.get():
        watch.stamps = stamps_under(folder) | watch.stamps


def depends_on_unknown() -> None:
    """Record that the result depends on more than can be listed, so a rerun must do the work."""
    if watch := _WATCH.get():
        watch.is_complete = False


@contextmanager
def watching() -> Iterator[Watch]:
    token = _WATCH.set(watch := Watch())
    try:
        yield watch
    finally:
        _WATCH.reset(token)


def stamps_under(folder: str | os.PathLike[str]) -> dict[str, Stamp]:
    """Stamps a folder and all that is in it, following links."""
    stamps: dict[str, Stamp] = {}
    visited: set[Stamp] = set()
    for parent, folders, files in os.walk(folder, followlinks=True):
        stamps[parent] = stamp(parent)
        if stamps[parent] in visited:
            folders.clear()
            continue
        visited.add(stamps[parent])
        folders[:] = [name for name in folders if name != "__pycache__"]
        paths = (os.path.join(parent, name) for name in files)
        stamps |= {path: stamp(path) for path in paths}
    return stamps
