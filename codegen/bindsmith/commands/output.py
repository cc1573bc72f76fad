"""Bringing output folders up to date, without losing a file of the user's."""

import os
from collections.abc import Mapping
from pathlib import Path

import msgspec

from bindsmith.backends.package import NOTICE
from bindsmith.commands.manifest import (
    MANIFEST,
    Manifest,
    digest,
    dump_manifest,
    parse_manifest,
    with_unix_line_ends,
)
from bindsmith.commands.staging import (
    LEFTOVERS,
    Step,
    carry_out,
    locked,
    read_if_present,
)
from bindsmith.model.diagnostics import Diagnostic, Log
from bindsmith.readers.watch import depends_on, depends_on_unknown

#: Generated files that a user's own file may replace. Each value says what the crate then does
#: not do, or is empty if that needs no warning.
_DISPENSABLE = {
    "rust/.rustfmt.toml": "",
    "rust/build.rs": "ask pkg-config, compile its shim or link variables for `dynamic`",
}


class Changes(msgspec.Struct):
    write: list[Path] = []
    remove: list[Path] = []
    unchanged: list[Path] = []
    #: An error for each file in `write` whose replacement would lose the user's work.
    losses: list[Diagnostic] = []
    steps: list[Step] = []


def update_folders(
    folders: Mapping[Path, Mapping[str, bytes]],
    log: Log,
    *,
    check: bool = False,
    force: bool = False,
    if_vacant: bool = False,
    manifests: Mapping[Path, str] = {},
) -> Changes:
    """Write the files into each folder, and remove stale ones. With `check`, only list the changes.

    `manifests` gives the manifest's name for each folder that does not use `MANIFEST`.
    """
    changes = Changes()
    with locked([] if check else list(folders)):
        for folder, files in folders.items():
            if not if_vacant or is_vacant(folder):
                _plan(folder, files, manifests.get(folder, MANIFEST), changes, log)
            if check:
                changes.remove += sorted(folder.glob(LEFTOVERS))
        if not force:
            (log.warnings if check else log.errors).extend(changes.losses)
        log.stop_on_errors()
        if not check:
            carry_out(changes.steps)
        for path in (*folders, *changes.write, *changes.unchanged):
            depends_on(path)
    return changes


def is_vacant(folder: Path) -> bool:
    """Whether a folder is absent or empty, apart from a killed run's staged files."""
    return all(path.match(LEFTOVERS) for path in folder.glob("*"))


def is_current(existing: bytes | None, content: bytes) -> bool:
    """Whether a file has this content, with its own line ends or with CRLF."""
    return existing is not None and (
        existing == content or with_unix_line_ends(existing) == content
    )


def loss(path: Path, *, edited: bool) -> Diagnostic:
    """The error for a file whose replacement would lose the user's work."""
    if edited:
        message = "this file was edited after Bindsmith wrote it"
        hint = "move your edits to another file, then replace it with --force"
    else:
        message = "Bindsmith did not write this file"
        hint = "move it, choose another --out, or replace it with --force"
    return Diagnostic(message, hint, str(path))


def _plan(
    folder: Path, files: Mapping[str, bytes], manifest: str, changes: Changes, log: Log
) -> None:
    """Add to `changes` the steps that make `folder` hold `files`. Nothing is written yet."""
    recorded = read_if_present(folder / manifest)
    old = parse_manifest(recorded or b"")
    files = {
        name: content
        for name, content in files.items()
        if name in old or not _yields_to_user(folder / name, content, log)
    }
    new = {name: {digest(content)} for name, content in files.items()}
    stale = _removable(folder, {n: old[n] for n in old if n not in new}, log)
    respelled = {str(path).casefold(): path for path in stale if path.exists()}
    changes.remove += filter(Path.exists, stale)
    # Removals come first: where case is ignored, a stale file may be in a new one's way.
    steps = [Step(folder, path, None) for path in stale]
    for name, content in files.items():
        path = folder / name
        existing = read_if_present(path)
        twin = respelled.get(str(path).casefold())
        if twin and existing is not None and twin.samefile(path):
            existing = None
        if is_current(existing, content):
            changes.unchanged.append(path)
            continue
        changes.write.append(path)
        steps.append(Step(folder, path, content))
        if path.is_symlink():
            changes.losses.append(loss(path, edited=False))
        elif existing is not None and digest(existing) not in old.get(name, ()):
            changes.losses.append(loss(path, edited=name in old))

    path, final = folder / manifest, dump_manifest(new)
    # If the run is killed, the next one has to recognise both old and new files.
    interim = dump_manifest(old, new) if steps else final
    if not is_current(recorded, interim):
        steps.insert(0, Step(folder, path, interim))
    if interim != final:
        steps.append(Step(folder, path, final))
    (changes.unchanged if is_current(recorded, final) else changes.write).append(path)
    changes.steps += steps


def _yields_to_user(path: Path, content: bytes, log: Log) -> bool:
    """Whether the user has a file of their own at `path`, which is used in place of ours."""
    lacked = _DISPENSABLE.get("/".join(path.parts[-2:]))
    if lacked is None or (existing := read_if_present(path)) is None:
        return False
    # A generated file is not the user's, even where its manifest is lost.
    if NOTICE.encode() in existing or is_current(existing, content):
        return False
    depends_on(path)
    if lacked:
        message = f"this file is yours, so it is kept, and Bindsmith does not {lacked}"
        hint = "to get the generated one, move yours away"
        log.warnings.append(Diagnostic(message, hint, str(path)))
    return True


def _removable(folder: Path, stale: Manifest, log: Log) -> list[Path]:
    """The stale files that are safe to remove, because nobody edited them.

    Files that are already gone are included, so that their empty folders are removed too.
    """
    removable = []
    inside = os.path.realpath(folder)
    for name in sorted(stale):
        path = folder / name
        if "\0" in name or not Path(os.path.realpath(path)).is_relative_to(inside):
            continue
        if not os.path.lexists(path):
            removable += [path] if _has_only_folders_above(path) else []
        elif (
            path.is_file()
            and not path.is_symlink()
            and digest(read_if_present(path) or b"") in stale[name]
        ):
            removable.append(path)
        else:
            message = "this is no longer generated, but was edited, so it is kept"
            log.warnings.append(Diagnostic(message, file=str(path)))
            # The file is the user's from now on, so a rerun must not repeat the warning.
            depends_on_unknown()
    return removable


def _has_only_folders_above(path: Path) -> bool:
    return not any(map(os.path.isfile, path.parents))
