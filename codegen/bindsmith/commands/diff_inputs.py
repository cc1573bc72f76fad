"""Loading the two versions that `diff` compares, each with its overlays."""

import os
from contextlib import ExitStack
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from bindsmith.commands.job import Job, StrPath
from bindsmith.commands.load import load_unselected
from bindsmith.commands.revision import Input, no_such_path, opened
from bindsmith.diff.selection import missing_names
from bindsmith.model.api import Api
from bindsmith.model.diagnostics import BindsmithError, Diagnostic, Log, Place, failure
from bindsmith.readers import kind_of


class Version(Struct, frozen=True):
    source: Input
    api: Api
    #: The names that its overlays hide.
    hidden: set[str]


class _VersionLog(Log):
    """A log that keeps apart the overlay edits that match nothing.

    They may match in the other version.
    """

    def __init__(self) -> None:
        super().__init__()
        self.unmatched = Log()

    def no_match(self, place: Place | None, message: str, hint: str = "") -> None:
        self.unmatched.error(place, message, hint)


def load_versions(
    old: StrPath, new: StrPath, job: Job, stack: ExitStack, log: Log
) -> tuple[Version, Version]:
    """Load the old and the new version.

    Raises `BindsmithError` with the errors of both, and those already in `log`.
    """
    old_source, new_source = (_open(given, stack, log) for given in (old, new))
    is_added = False
    if old_source and new_source and _predates_file(old_source, new_source):
        if reason := old_source.why_untracked():
            # Otherwise the file would count as added in every pull request, and no break would
            # show.
            raise failure("no revision has this file", reason, os.fspath(old))
        renamed = old_source.renamed_in(new_source)
        what = "counts as added"
        if renamed:
            what = f"is compared with `{renamed.shown(str(renamed.path))}`"
        log.warn(None, f"there is no `{os.fspath(old)}`, so `{os.fspath(new)}` {what}")
        old_source, is_added = renamed or old_source, not renamed
    logs = _VersionLog(), _VersionLog()
    before = None if is_added else _load(old, old_source, job, logs[0], log)
    after = _load(new, new_source, job, logs[1], log)
    log.errors += _unmatched(before, after, logs)
    log.stop_on_errors()
    assert after and old_source
    if before is None:
        nothing = replace(after.api, version="", items=(), skipped=(), macros=())
        return Version(old_source, nothing, set()), after
    is_partial = job.only and kind_of(after.source.path) in ("win32json", "winmd")
    if is_partial and (names := missing_names([before.api, after.api], job.only)):
        # These readers skip unselected modules. An item may have moved to one, so read again
        # with its name.
        wider = replace(job, only=(*job.only, *names))
        after = _load(new, new_source, wider, _VersionLog(), Log()) or after
    return before, after


def _open(given: StrPath, stack: ExitStack, log: Log) -> Input | None:
    try:
        return stack.enter_context(opened(given))
    except BindsmithError as error:
        log.errors += error.diagnostics
        return None


def _predates_file(old: Input, new: Input) -> bool:
    """Whether `old` is `new`'s own path, in a revision from before the file existed.

    Any other missing `old` is the user's mistake.
    """
    if not old.revision or old.path.exists() or not new.path.exists():
        return False
    path = new.root / new.path.relative_to(new.copy) if new.revision else new.path
    return old.counterpart(path) == old.path


def _load(
    given: StrPath, source: Input | None, job: Job, own: Log, log: Log
) -> Version | None:
    """Load one version, or log its errors and return None, so that one run reports both sides."""
    if source is None:
        return None
    try:
        if source.revision and not source.path.exists():
            raise no_such_path(source.revision, os.fspath(given))
        job = replace(
            job,
            input=(source.path,),
            overlay=_overlays(source, job.overlay, own),
            clang_args=source.clang_args(job.clang_args),
        )
        api, hidden = load_unselected(job, own, named=False)
    except BindsmithError as error:
        log.errors += (_shown(source, fault) for fault in error.diagnostics)
        return None
    log.warnings += (_shown(source, warning) for warning in own.warnings)
    return Version(source, api, hidden)


def _overlays(source: Input, given: tuple[Path, ...], log: Log) -> tuple[Path, ...]:
    """The overlays to read `source` with.

    A revision uses its own copy of those in the repository.
    """
    overlays = []
    for path in given:
        own = source.counterpart(path)
        if own and not own.exists() and path.exists():
            log.warn(
                None, f"`{source.revision}` has no `{path}`, so it is read without it"
            )
        else:
            overlays.append(own or path)
    return tuple(overlays)


def _unmatched(
    before: Version | None, after: Version | None, logs: tuple[_VersionLog, _VersionLog]
) -> list[Diagnostic]:
    """Errors for the edits that match in neither version.

    If an overlay file applies only to the new version, its edits must match there.
    """
    if not after:
        return []
    old, new = (
        {(e.file, e.line, e.column): e for e in log.unmatched.errors} for log in logs
    )
    return [
        _shown(after.source, error)
        for where, error in new.items()
        if where in old or not (before and _is_shared(where[0], before, after))
    ]


def _is_shared(overlay: str, *versions: Version) -> bool:
    """Whether both versions use this same overlay file, and not their revisions' copies."""
    path = Path(overlay)
    return not any(
        source.counterpart(path)
        or (source.revision and path.is_relative_to(source.copy))
        for source in (version.source for version in versions)
    )


def _shown(source: Input, fault: Diagnostic) -> Diagnostic:
    texts = {
        key: source.shown(getattr(fault, key)) for key in ("file", "message", "hint")
    }
    return replace(fault, **texts)
