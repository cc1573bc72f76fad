"""Changing files so that a full disk, a kill or another run leaves each one whole."""

import errno
import os
import shutil
import stat
import sys
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from bindsmith.commands.folder_lock import folder_lock
from bindsmith.model.diagnostics import BindsmithError, failure

_STAGED = ".bindsmith-{}-{}.tmp"
#: Matches the staged files that a killed run leaves in a locked folder.
LEFTOVERS = _STAGED.format("*", "*")


class Step(NamedTuple):
    """Writes a file, or removes it if `content` is None."""

    #: The locked folder that holds `path`. The content is staged here.
    folder: Path
    path: Path
    content: bytes | None


@contextmanager
def locked(folders: Sequence[Path]) -> Iterator[None]:
    """Makes other runs wait, and removes the staged files of any that was killed."""
    made = {p for f in folders for p in (f, *f.parents) if not os.path.exists(p)}
    with ExitStack() as stack:
        for folder in sorted(folders, key=Path.resolve):
            try:
                folder.mkdir(parents=True, exist_ok=True)
                stack.enter_context(folder_lock(folder))
                for leftover in folder.glob(LEFTOVERS):
                    with suppress(PermissionError):
                        leftover.unlink()
            except OSError as error:
                _remove_if_empty(made)
                raise _unwritable(folder, error) from None
        stack.callback(_remove_if_empty, made)
        yield


def carry_out(steps: Sequence[Step]) -> None:
    """Write all new content to temporary files, and then apply the steps in order."""
    staged = [
        step.folder / _STAGED.format(os.getpid(), n) for n, step in enumerate(steps)
    ]
    path = Path()
    try:
        for (_, path, content), temporary in zip(steps, staged, strict=True):
            _require_writable(path.parent)
            if content is not None:
                _stage(temporary, content, path)
        for (folder, path, content), temporary in zip(steps, staged, strict=True):
            _allow_removal(path)
            if content is None:
                path.unlink(missing_ok=True)
                _remove_if_empty(set(path.parents) - {folder, *folder.parents})
            else:
                path.parent.mkdir(parents=True, exist_ok=True)
                temporary.replace(path)
    except OSError as error:
        raise _unwritable(path, error) from None
    finally:
        for temporary in staged:
            with suppress(OSError):
                _allow_removal(temporary)
                temporary.unlink()


def read_if_present(path: Path) -> bytes | None:
    try:
        return path.read_bytes()
    except FileNotFoundError:
        return None
    except OSError as error:
        raise _unwritable(path, error) from None


def _stage(temporary: Path, content: bytes, replaced: Path) -> None:
    """Write a temporary file with the mode of the file that it replaces.

    The mode is set first, so that a private file's content is never exposed.
    """
    with temporary.open("wb") as file:
        # Some file systems have no modes.
        with suppress(OSError):
            shutil.copymode(replaced, temporary)
        file.write(content)


def _allow_removal(path: Path) -> None:
    """Make a file writable on Windows, which cannot remove or replace a read-only file."""
    if sys.platform == "win32" and path.is_file() and not path.is_symlink():
        path.chmod(stat.S_IWRITE)


def _require_writable(folder: Path) -> None:
    nearest = next(each for each in (folder, *folder.parents) if each.exists())
    if not os.access(nearest, os.W_OK):
        raise PermissionError(errno.EACCES, os.strerror(errno.EACCES))


def _remove_if_empty(folders: set[Path]) -> None:
    for folder in sorted(folders, reverse=True):
        with suppress(OSError):
            folder.rmdir()


def _unwritable(path: Path, error: OSError) -> BindsmithError:
    return failure(f"cannot be written: {error.strerror}", file=str(path))
