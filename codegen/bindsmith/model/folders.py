"""How a written file names folders of this machine."""

import os
from collections.abc import Iterable
from pathlib import Path


def seen_from(start: Path, folders: Iterable[str]) -> tuple[str, ...]:
    """Each folder as a path from `start` if the two are in one project, or else whole.

    A project's files are then the same wherever it is checked out.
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
    """The root and a home hold everything, as does `/usr` or `/opt` unless one works there."""
    if len(folder.parts) == 1 or folder == Path(os.path.expanduser("~")):
        return False
    return len(folder.parts) > 2 or folder == Path.cwd()
