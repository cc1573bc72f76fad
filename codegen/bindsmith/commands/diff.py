"""`bindsmith diff`: what a new version of an API breaks, and for whom."""

import os
from collections.abc import Sequence
from contextlib import ExitStack
from pathlib import Path

from msgspec.structs import replace

from bindsmith.commands.job import Job, Paths, StrPath, Words, options_among
from bindsmith.commands.load import collector_paused, load_unselected
from bindsmith.commands.revision import Input, opened
from bindsmith.diff.compare import compare
from bindsmith.diff.report import Report
from bindsmith.diff.selection import missing_names, select_sides
from bindsmith.diff.versions import bump_due, version_warning
from bindsmith.diff.waivers import Waiver, apply_waivers, read_waivers
from bindsmith.diff.whole import caveats
from bindsmith.diff.words import code
from bindsmith.model.api import Api
from bindsmith.model.diagnostics import BindsmithError, Diagnostic, Log, failure
from bindsmith.readers import kind_of


def diff(
    old: StrPath,
    new: StrPath,
    *,
    only: Words = (),
    exclude: Words = (),
    target: Words = (),
    clang_args: Words = (),
    waivers: Paths = (),
    locate: bool = False,
) -> Report:
    """Compares two inputs, either of which may be `REVISION:PATH`.

    With `locate`, a change has its file and line in `new`, which takes longer.
    """
    job = Job(**options_among(locals(), "old", "new", "waivers", "locate"))
    files = [waivers] if isinstance(waivers, str | os.PathLike) else waivers
    # Both models are gone before the collector resumes, so it never walks them.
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
    loaded = [_load(given, job, stack, log) for given in (old, new)]
    log.stop_on_errors()
    (old_input, old_api), (new_input, new_api) = filter(None, loaded)
    is_partial = job.only and kind_of(new_input.path) in ("win32json", "winmd")
    if is_partial and (names := missing_names([old_api, new_api], job.only)):
        # These readers leave out the modules that the names may have moved to.
        wider = replace(job, input=(new_input.path,), only=(*job.only, *names))
        new_api, _ = load_unselected(wider, Log(), named=False)
    apis = _on_shared_targets([old_input, new_input], [old_api, new_api])
    sides = select_sides(apis, job.only, job.exclude)
    changes = compare(*sides, locate)
    if locate:
        changes = [replace(c, file=new_input.in_repository(c.file)) for c in changes]
    standing, waived, unused = apply_waivers(changes, accepted)
    bump = bump_due(standing, waived)
    warnings = [
        *(_one_line(warning) for warning in dict.fromkeys(log.warnings)),
        *caveats(*sides),
        *unused,
        version_warning(old_api.version, new_api.version, bump),
    ]
    return Report(
        bump=bump,
        changes=tuple(standing),
        waived=tuple(waived),
        warnings=tuple(filter(None, warnings)),
        old_version=old_api.version,
        new_version=new_api.version,
        targets=tuple(t.name for t in apis[0].targets if t in apis[1].targets),
    )


def _read_waivers(paths: Sequence[Path], log: Log) -> list[Waiver]:
    waivers: list[Waiver] = []
    for path in paths:
        try:
            waivers += read_waivers(path, Log())
        except BindsmithError as error:
            log.errors += error.diagnostics
    return waivers


def _load(
    given: StrPath, job: Job, stack: ExitStack, log: Log
) -> tuple[Input, Api] | None:
    """Logs the faults, so that one run reports those of both sides."""
    own = Log()
    source = Input(Path(given))
    try:
        source = stack.enter_context(opened(given))
        job = replace(
            job, input=(source.path,), clang_args=source.clang_args(job.clang_args)
        )
        api, _ = load_unselected(job, own, named=False)
    except BindsmithError as error:
        log.errors += (_shown(source, fault) for fault in error.diagnostics)
        return None
    log.warnings += (_shown(source, warning) for warning in own.warnings)
    return source, api


def _shown(source: Input, fault: Diagnostic) -> Diagnostic:
    texts = {
        key: source.shown(getattr(fault, key)) for key in ("file", "message", "hint")
    }
    return replace(fault, **texts)


def _one_line(warning: Diagnostic) -> str:
    where = f"{warning.file}:{warning.line}: " if warning.line else ""
    return code(where + warning.message)


def _on_shared_targets(inputs: Sequence[Input], apis: list[Api]) -> list[Api]:
    shared = tuple(t for t in apis[0].targets if t in apis[1].targets)
    if not shared:
        old, new = (", ".join(target.name for target in api.targets) for api in apis)
        hint = f"the old one is for {old}, and the new one for {new}; see --target"
        raise failure("the inputs have no target in common", hint)
    # A header is read for some targets, which says nothing against the others.
    if any(
        i.path.suffix.lower() != ".json" and kind_of(i.path) == "c_header"
        for i in inputs
    ):
        return [replace(api, targets=shared) for api in apis]
    return apis
