"""Bringing a folder up to date, without touching what is not ours."""

import errno
import hashlib
import json
import os
import sys
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

import msgspec

from bindsmith.backends.package import NOTICE
from bindsmith.model.diagnostics import Diagnostic, Log, failure
from bindsmith.readers.watch import depends_on

#: In each language's folder: the files that we wrote there, with their digests.
MANIFEST = ".bindsmith-files.json"
_STAGED = ".bindsmith-{}-{}.tmp"
_LEFTOVERS = _STAGED.format("*", "*")


class Changes(msgspec.Struct):
    write: dict[Path, bytes] = {}
    remove: list[Path] = []
    unchanged: list[Path] = []
    #: Where a file is staged, if not beside itself.
    homes: dict[Path, Path] = {}


def update_folders(
    folders: Mapping[Path, Mapping[str, bytes]],
    log: Log,
    *,
    check: bool = False,
    if_vacant: bool = False,
) -> Changes:
    """Makes each folder hold its files, or with `check`, only says what that takes."""
    changes = Changes()
    with _locked([] if check else list(folders)):
        for folder, files in folders.items():
            if not if_vacant or is_vacant(folder):
                _plan(folder, files, changes, log)
        log.stop_on_errors()
        if not check:
            _apply(changes)
        for path in (*changes.write, *changes.unchanged):
            depends_on(path)
    return changes


def update_file(path: Path, content: bytes, check: bool) -> bool:
    """For a file that the user named, and so is replaced. Gives whether it differed."""
    path = Path(os.path.realpath(path)) if os.path.islink(path) else path
    with _locked([] if check else [path.parent]):
        differs = _read_if_present(path) != content
        if differs and not check:
            _apply(Changes(write={path: content}))
    return differs


def is_vacant(folder: Path) -> bool:
    """What a killed run left behind does not count."""
    return all(path.match(_LEFTOVERS) for path in folder.glob("*"))


@contextmanager
def _locked(folders: Sequence[Path]) -> Iterator[None]:
    """Has other runs wait, and sweeps up after any that was killed."""
    made = {p for f in folders for p in (f, *f.parents) if not os.path.exists(p)}
    with ExitStack() as stack:
        for folder in sorted(folders, key=Path.resolve):
            try:
                folder.mkdir(parents=True, exist_ok=True)
                if sys.platform != "win32":
                    import fcntl

                    descriptor = os.open(folder, os.O_RDONLY)
                    stack.callback(os.close, descriptor)
                    fcntl.flock(descriptor, fcntl.LOCK_EX)
                    for leftover in folder.glob(_LEFTOVERS):
                        with suppress(PermissionError):
                            leftover.unlink()
            except OSError as error:
                _remove_if_empty(made)
                message = f"cannot be written: {error.strerror}"
                raise failure(message, file=str(folder)) from None
        stack.callback(_remove_if_empty, made)
        yield


def _remove_if_empty(folders: set[Path]) -> None:
    for folder in sorted(folders, reverse=True):
        with suppress(OSError):
            folder.rmdir()


def _plan(folder: Path, files: Mapping[str, bytes], changes: Changes, log: Log) -> None:
    """Adds what would make `folder` hold `files`. Nothing is written."""
    ours = _read_manifest(folder)
    digests = {name: _digest(files[name]) for name in sorted(files)}
    manifest = (json.dumps(digests, indent=1) + "\n").encode()
    for name, content in {**files, MANIFEST: manifest}.items():
        path = folder / name
        existing = _read_if_present(path)
        if existing == content:
            changes.unchanged.append(path)
        elif (
            existing is None
            or name in (*ours, MANIFEST)
            or NOTICE.encode() in existing[:300]
        ):
            changes.write[path], changes.homes[path] = content, folder
        else:
            message = "Bindsmith did not write this file, and will not replace it"
            log.errors.append(
                Diagnostic(message, "move it, or choose another --out", str(path))
            )
    for name in sorted(ours.keys() - files.keys()):
        path = folder / name
        existing = _read_if_present(path) if _is_inside(path, folder) else None
        if existing is not None and _digest(existing) == ours[name]:
            changes.remove.append(path)
        elif existing is not None:
            message = "this is no longer generated, but was edited, so it is kept"
            log.warnings.append(Diagnostic(message, file=str(path)))
            depends_on(path)


def _apply(changes: Changes) -> None:
    """Every file is complete on disk before the first one is replaced."""
    staged: dict[Path, Path] = {}
    path = Path()
    try:
        for path, content in changes.write.items():
            home = changes.homes.get(path, path.parent)
            home.mkdir(parents=True, exist_ok=True)
            staged[path] = home / _STAGED.format(os.getpid(), len(staged))
            staged[path].write_bytes(content)
        for path in (*staged, *changes.remove):
            path.parent.mkdir(parents=True, exist_ok=True)
            if not os.access(path.parent, os.W_OK):
                raise PermissionError(errno.EACCES, os.strerror(errno.EACCES))
        # First, since a new manifest forgets them, and since where case is ignored
        # a stale file may be a new one by another spelling.
        for path in changes.remove:
            path.unlink(missing_ok=True)
            _remove_empty_folders(path.parent)
        for path, temporary in staged.items():
            path.parent.mkdir(parents=True, exist_ok=True)
            temporary.replace(path)
    except OSError as error:
        raise failure(f"cannot be written: {error.strerror}", file=str(path)) from None
    finally:
        for temporary in staged.values():
            with suppress(OSError):
                temporary.unlink()


def _read_if_present(path: Path) -> bytes | None:
    try:
        return path.read_bytes()
    except FileNotFoundError:
        return None
    except OSError as error:
        raise failure(f"cannot be written: {error.strerror}", file=str(path)) from None


def _read_manifest(folder: Path) -> dict[str, str]:
    try:
        content = _read_if_present(folder / MANIFEST) or b"{}"
        return msgspec.json.decode(content, type=dict[str, str])
    except msgspec.DecodeError:
        # Such as after a merge conflict. Knowing of no files, we remove none.
        return {}


def _digest(content: bytes) -> str:
    # A checkout may have changed the line ends.
    if b"\r" in content:
        content = content.replace(b"\r\n", b"\n")
    return hashlib.sha256(content).hexdigest()[:16]


def _is_inside(path: Path, folder: Path) -> bool:
    return path.is_file() and path.resolve().is_relative_to(folder.resolve())


def _remove_empty_folders(folder: Path) -> None:
    """Stops at the latest in the language's folder, which holds the manifest."""
    with suppress(OSError):
        os.removedirs(folder)
