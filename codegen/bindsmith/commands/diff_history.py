"""Finding the waivers that predate the old version, and so were written for an earlier change."""

import os
from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from pathlib import Path

from bindsmith.commands.revision import Input, before_last_change


def earlier_waiver_files(
    old: Input, new: Input, files: Sequence[Path], stack: ExitStack
) -> Iterator[Path]:
    """The paths of the waiver files as they were in the old version. Some may not exist."""
    holder: Input | None = old
    if not old.revision:
        if not new.revision:
            yield from filter(None, (_beside(old.path, new.path, f) for f in files))
        # A waiver that is older than a committed baseline was written for an earlier one.
        holder = before_last_change(old.path, stack)
    if holder:
        yield from filter(None, map(holder.counterpart, files))


def _beside(old: Path, new: Path, file: Path) -> Path | None:
    """Find `file` in the copy of the project that holds `old`.

    The result has the same path relative to `old` as `file` has relative to `new`.
    """
    old, new, file = old.resolve(), new.resolve(), file.resolve()
    if old.name != new.name or file.anchor != new.anchor:
        return None
    found = (old.parent / os.path.relpath(file, new.parent)).resolve()
    return found if found != file and found.is_file() else None
