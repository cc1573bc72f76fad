"""`bindsmith diff`: what a new version of an API breaks, and for whom."""

import os
from collections.abc import Sequence
from contextlib import ExitStack
from itertools import chain
from pathlib import Path

from msgspec.structs import replace

from bindsmith.commands.diff_history import earlier_waiver_files
from bindsmith.commands.diff_inputs import load_versions
from bindsmith.commands.job import Job, Paths, StrPath, Words, job_options
from bindsmith.commands.load import collector_paused
from bindsmith.commands.revision import Input
from bindsmith.diff.compare import compare
from bindsmith.diff.report import Report
from bindsmith.diff.selection import select_sides
from bindsmith.diff.unnamed_rows import may_break_only_there, unnamed_rows, warnings_of
from bindsmith.diff.versions import bump_due, version_warning
from bindsmith.diff.waivers import Waiver, apply_waivers, read_waivers, spent_waivers
from bindsmith.diff.whole import caveats
from bindsmith.diff.words import code
from bindsmith.model.api import Api
from bindsmith.model.diagnostics import BindsmithError, Diagnostic, Log, failure
from bindsmith.passes.features import choose_features
from bindsmith.readers import kind_of


def diff(
    old: StrPath,
    new: StrPath,
    *,
    overlay: Paths = (),
    only: Words = (),
    exclude: Words = (),
    target: Words = (),
    clang_args: Words = (),
    waivers: Paths = (),
    locate: bool = False,
) -> Report:
    """Compares two inputs, either of which may be `REVISION:PATH`.

    Each `overlay` applies to both, and a revision has its own version of it.
    With `locate`, a change has its file and line in `new`, which takes longer.
    """
    options = job_options(
        overlay=overlay,
        only=only,
        exclude=exclude,
        target=target,
        clang_args=clang_args,
    )
    job = Job(**options)
    files = [waivers] if isinstance(waivers, str | os.PathLike) else waivers
    # Both models are freed before the garbage collector resumes, so it never walks them.
    with collector_paused(), ExitStack() as stack:
        return _report(old, new, job, [*map(Path, files)], locate, stack)


def _report(
    old: StrPath,
    new: StrPath,
    job: Job,
    waivers: list[Path],
    locate: bool,
    stack: ExitStack,
) -> Report:
    log = Log()
    accepted = _read_waivers(waivers, log)
    before, after = load_versions(old, new, job, stack, log)
    apis = _on_shared_targets([before.source, after.source], [before.api, after.api])
    hidden = before.hidden, after.hidden
    apis, only, exclude = _by_features(apis, job)
    sides = select_sides(apis, hidden, only, exclude)
    changes, uncounted = compare(*sides, locate), []
    unnamed = set() if job.target else unnamed_rows(apis)
    if may_break_only_there(changes, unnamed):
        named = [
            replace(api, targets=tuple(t for t in api.targets if t not in unnamed))
            for api in apis
        ]
        everywhere = changes
        changes = compare(*select_sides(named, hidden, only, exclude), locate)
        uncounted = warnings_of(everywhere, changes)
    if locate:
        changes = [replace(c, file=after.source.in_repository(c.file)) for c in changes]
    spent: list[Waiver] = []
    if changes and any(waiver.can_be_spent for waiver in accepted):
        earlier = earlier_waiver_files(before.source, after.source, waivers, stack)
        spent = spent_waivers(accepted, _read_waivers([*earlier], Log()))
    standing, waived, idle = apply_waivers(changes, accepted, spent)
    bump = bump_due(standing, waived)
    warnings = [
        *dict.fromkeys(map(_one_line, log.warnings)),
        *caveats(*sides),
        *uncounted,
        *idle,
        version_warning(before.api.version, after.api.version, bump),
    ]
    return Report(
        bump=bump,
        changes=tuple(standing),
        waived=tuple(waived),
        warnings=tuple(filter(None, warnings)),
        old_version=before.api.version,
        new_version=after.api.version,
        targets=tuple(t.name for t in apis[0].targets if t in apis[1].targets),
    )


def _by_features(apis: list[Api], job: Job) -> tuple[list[Api], list[str], list[str]]:
    """Expand the features in `--only` and `--exclude` into patterns that suit both versions."""
    old, new = (choose_features(api, job.only, job.exclude, Log()) for api in apis)

    def joined(given: Sequence[str], *found: Sequence[str]) -> list[str]:
        # Drop a feature's name if either version expanded it. It is not a pattern for the other
        # version's items.
        replaced = {p for p in given if any(p not in each for each in found)}
        return [p for p in dict.fromkeys(chain(*found)) if p not in replaced]

    only, exclude = joined(job.only, old[1], new[1]), joined(
        job.exclude, old[2], new[2]
    )
    if job.only or job.exclude:
        # A selection may mean other features in each version, so only items are compared.
        apis = [replace(api, features=()) for api in apis]
    return apis, only, exclude


def _read_waivers(paths: Sequence[Path], log: Log) -> list[Waiver]:
    waivers: list[Waiver] = []
    for path in paths:
        try:
            waivers += read_waivers(path, Log())
        except BindsmithError as error:
            log.errors += error.diagnostics
    return waivers


def _one_line(warning: Diagnostic) -> str:
    where = f"{warning.file}:{warning.line}: " if warning.line else ""
    first, *rest = map(str.strip, warning.message.split("\n"))
    return code(f"{where}{first} {'; '.join(rest)}".rstrip())


def _on_shared_targets(inputs: Sequence[Input], apis: list[Api]) -> list[Api]:
    shared = tuple(t for t in apis[0].targets if t in apis[1].targets)
    if not shared:
        old, new = (", ".join(target.name for target in api.targets) for api in apis)
        hint = f"the old one is for {old}, and the new one for {new}; see --target"
        raise failure("the inputs have no target in common", hint)
    # A header is read only for the requested targets, so a missing target is not a removed one.
    if any(
        i.path.suffix.lower() != ".json" and kind_of(i.path) == "c_header"
        for i in inputs
        if i.path.exists()
    ):
        return [replace(api, targets=shared) for api in apis]
    return apis
