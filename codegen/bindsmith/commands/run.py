"""Running jobs: all of them are rendered before any of them writes."""

import sys
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from bindsmith.commands.job import Job
from bindsmith.commands.load import collector_paused, load
from bindsmith.commands.output import Changes, apply_changes, locked, plan_changes
from bindsmith.commands.overrides import idle_overrides
from bindsmith.commands.progress import announce
from bindsmith.commands.rendering import Files, languages_of, render_languages
from bindsmith.commands.result import Result
from bindsmith.model.api import Skipped
from bindsmith.model.diagnostics import BindsmithError, Log, failure
from bindsmith.readers.watch import depends_on

_C_HEADERS = """assert complex ctype errno fenv float inttypes iso646 limits locale math
    setjmp signal stdalign stdarg stdatomic stdbool stddef stdint stdio stdlib
    stdnoreturn string tgmath threads time uchar wchar wctype"""
#: A package of such a name hides, or is hidden by, a part of its language.
_STANDARD_NAMES = {
    "c": (frozenset(_C_HEADERS.split()), "C's standard library also has a `{}.h`"),
    "python": (
        sys.stdlib_module_names,
        "Python's standard library also has a module `{}`",
    ),
}


def run_jobs(jobs: Sequence[Job], check: bool) -> Result:
    log, changes, run = Log(), Changes(), _Run()
    with collector_paused():
        for job in jobs:
            own = Log()
            try:
                run.render(job, own)
            except BindsmithError as error:
                own.errors += error.diagnostics
            log.errors += own.errors
            log.warnings += own.warnings
    log.stop_on_errors()
    announce("writing")
    with locked([] if check else list(run.folders)):
        for folder, files in run.folders.items():
            plan_changes(folder, files, changes, log)
        log.stop_on_errors()
        if not check:
            apply_changes(changes)
        for path in (*changes.write, *changes.unchanged):
            depends_on(path)
    return Result(
        written=tuple(changes.write),
        removed=tuple(changes.remove),
        unchanged=tuple(changes.unchanged),
        items=dict(sorted(run.items.items())),
        skipped=tuple(run.skipped),
        warnings=tuple(log.warnings),
    )


class _Run:
    def __init__(self) -> None:
        self.folders: dict[Path, Files] = {}
        self.items: Counter[str] = Counter()
        self.skipped: list[Skipped] = []

    def render(self, job: Job, log: Log) -> None:
        languages_of(job)
        api = load(job, log)
        rendered, skipped = render_languages(api, job)
        log.warnings += idle_overrides(job.templates) if job.templates else ()
        for language, (names, message) in _STANDARD_NAMES.items():
            if language in rendered and api.name in names:
                hint = "choose another with --name"
                log.warn(api.name_place, message.format(api.name), hint)
        if job.exclude and not api.items:
            log.warn(None, "--exclude leaves nothing to generate")
        self.items += api.own_kinds()
        self.skipped += skipped
        for item in skipped if job.strict else ():
            log.error(None, f"skipped {item}", "exclude it, or leave --strict out")
        for language, files in rendered.items():
            folder = (job.out or job.home / "generated" / api.name) / language
            if folder.resolve() in map(Path.resolve, self.folders):
                hint = "give each its own `out`"
                raise failure("two jobs write to this folder", hint, str(folder))
            self.folders[folder] = files
