"""Writing this machine's folders into a generated file."""

import os
from collections.abc import Iterable
from pathlib import Path


def seen_from(start: Path, folders: Iterable[str]) -> tuple[str, ...]:
    """Spell each folder relative to `start` if both are in one project, and otherwise
    as given.

    A project's generated files are then the same wherever it is checked out.
    """
    start, paths = start.resolve(), []
    for folder in map(Path, folders):
        real = folder.resolve()
        shared = next(
            (p for p in (start, *start.parents) if real.is_relative_to(p)), None
        )
        if shared and _is_project(shared):
            folder = Path(os.path.relpath(real, start))
        paths.append(folder.as_posix())
    return tuple(paths)


def _is_project(folder: Path) -> bool:
    """Whether a folder could be a project's.

    The root and the home folder cannot. A top-level folder such as `/opt` can only if
    it is the current folder.
    """
    if len(folder.parts) == 1 or folder == Path(os.path.expanduser("~")):
        return False
    return len(folder.parts) > 2 or folder == Path.cwd()
