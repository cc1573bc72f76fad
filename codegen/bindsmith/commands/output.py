"""Bringing a folder up to date, without touching what is not ours."""

import hashlib
import json
import os
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

import msgspec

from bindsmith.backends.package import NOTICE
from bindsmith.model.diagnostics import Diagnostic, Log, failure

#: In each language's folder: the files that we wrote there, with their digests.
MANIFEST = ".bindsmith-files.json"


class Changes(msgspec.Struct):
    write: dict[Path, bytes] = {}
    remove: list[Path] = []
    unchanged: list[Path] = []


def plan_changes(
    folder: Path, files: Mapping[str, bytes], changes: Changes, log: Log
) -> None:
    """Adds what would make `folder` hold `files`. Nothing is written."""
    ours = _read_manifest(folder)
    digests = {name: _digest(files[name]) for name in sorted(files)}
    manifest = (json.dumps(digests, indent=1) + "\n").encode()
    for name, content in {**files, MANIFEST: manifest}.items():
        path = folder / name
        existing = read_if_present(path)
        if existing == content:
            changes.unchanged.append(path)
        elif (
            existing is None
            or name in (*ours, MANIFEST)
            or NOTICE.encode() in existing[:300]
        ):
            changes.write[path] = content
        else:
            message = "Bindsmith did not write this file, and will not replace it"
            log.errors.append(
                Diagnostic(message, "move it, or choose another --out", str(path))
            )
    for name in sorted(ours.keys() - files.keys()):
        path = folder / name
        existing = read_if_present(path) if _is_inside(path, folder) else None
        if existing is not None and _digest(existing) == ours[name]:
            changes.remove.append(path)
        elif existing is not None:
            message = "this is no longer generated, but was edited, so it is kept"
            log.warnings.append(Diagnostic(message, file=str(path)))


def apply_changes(changes: Changes) -> None:
    """Every file is complete on disk before the first one is replaced."""
    staged: dict[Path, Path] = {}
    path = Path()
    try:
        for path, content in changes.write.items():
            path.parent.mkdir(parents=True, exist_ok=True)
            staged[path] = path.with_name(f".bindsmith-{os.getpid()}-{len(staged)}.tmp")
            staged[path].write_bytes(content)
        # First, since a new manifest forgets them, and since where case is ignored
        # a stale file may be a new one by another spelling.
        for path in changes.remove:
            path.unlink(missing_ok=True)
            _remove_empty_folders(path.parent)
        for path, temporary in staged.items():
            temporary.replace(path)
    except OSError as error:
        raise failure(f"cannot be written: {error.strerror}", file=str(path)) from None
    finally:
        for temporary in staged.values():
            with suppress(OSError):
                temporary.unlink()


def read_if_present(path: Path) -> bytes | None:
    try:
        return path.read_bytes()
    except FileNotFoundError:
        return None
    except OSError as error:
        raise failure(f"cannot be written: {error.strerror}", file=str(path)) from None


def _read_manifest(folder: Path) -> dict[str, str]:
    try:
        content = read_if_present(folder / MANIFEST) or b"{}"
        return msgspec.json.decode(content, type=dict[str, str])
    except msgspec.DecodeError:
        # Such as after a merge conflict. Knowing of no files, we remove none.
        return {}


def _digest(content: bytes) -> str:
    # A checkout may have changed the line ends.
    return hashlib.sha256(content.replace(b"\r\n", b"\n")).hexdigest()[:16]


def _is_inside(path: Path, folder: Path) -> bool:
    return path.is_file() and path.resolve().is_relative_to(folder.resolve())


def _remove_empty_folders(folder: Path) -> None:
    """Stops at the latest in the language's folder, which holds the manifest."""
    with suppress(OSError):
        os.removedirs(folder)
