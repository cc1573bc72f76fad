"""Remembering what a run read and wrote, so that a rerun can stop at once."""

import os
import sys
import time
import zlib
from pathlib import Path

import msgspec

from bindsmith.commands.cache import cache_folder, store
from bindsmith.commands.result import Result
from bindsmith.readers.watch import Stamp, Watch, stamp, stamps_under

_SLOTS = 256
_SECOND = 10**9
#: The coarsest resolution of file times, in nanoseconds, on a file system with fractions of a
#: second.
_TICK = 16 * 10**6
#: Prefixes of the environment variables that affect a run. The home folder does, through `~` in
#: paths.
_VARIABLES = ("BINDSMITH", "HOME", "USERPROFILE")
_OWN_SOURCE = Path(__file__).parents[1]
_IMPORTED_AT = time.time_ns()


class _Entry(msgspec.Struct):
    key: bytes
    stamps: dict[str, Stamp]
    result: Result


class Memo:
    def __init__(self, request: object) -> None:
        """`request` holds all the options of the run.

        Its `repr` is the cache key, so must be complete.
        """
        variables = sorted(v for v in os.environ.items() if v[0].startswith(_VARIABLES))
        context = os.getcwd(), _OWN_SOURCE, sys.version, sys.path, variables
        self._key = ascii((request, context)).encode()
        # A fixed number of slots keeps the cache from growing.
        self._path = cache_folder() / "runs" / str(zlib.crc32(self._key) % _SLOTS)

    def recall(self) -> Result | None:
        """The result of the last run with these options, if no file has changed since."""
        try:
            entry = msgspec.msgpack.decode(
                self._path.read_bytes(), type=_Entry, dec_hook=lambda _, p: Path(p)
            )
        except (OSError, TypeError, ValueError, msgspec.DecodeError):
            return None
        same = entry.key == self._key and all(
            stamp(path) == then for path, then in entry.stamps.items()
        )
        return entry.result if same else None

    def remember(self, watch: Watch, result: Result) -> None:
        """Store the result for a rerun, unless a later change to its files could go unnoticed."""
        if not watch.is_complete:
            return
        own = stamps_under(_OWN_SOURCE)
        # Code that changed after it was imported is not the code that ran.
        newer = (path for path, each in own.items() if each and each[-1] > _IMPORTED_AT)
        if any(map(os.path.isfile, newer)):
            return
        # Installing or removing any package changes its folder.
        installed = {path: stamp(path) for path in sys.path if path}
        stamps = own | installed | watch.stamps
        newest = max(each[-1] for each in stamps.values() if each)
        age = time.time_ns() - newest
        # An edit within the same clock tick would not change a file's times. Wait out a short
        # tick, and give up on a long one.
        if age < 0 or (newest % _SECOND == 0 and age < 2 * _SECOND):
            return
        time.sleep(max(0, _TICK - age) / _SECOND)
        entry = _Entry(self._key, stamps, result)
        try:
            store(self._path, msgspec.msgpack.encode(entry, enc_hook=str))
        except UnicodeEncodeError:
            # A path is not valid Unicode, so this run is not cached.
            return
