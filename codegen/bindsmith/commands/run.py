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
        if "python" in rendered and api.name in sys.stdlib_module_names:
            message = f"Python's standard library also has a module `{api.name}`"
            log.warn(api.name_place, message, "choose another with --name")
        self.items.update([item.kind for item in api.items if not item.package])
        self.skipped += skipped
        for item in skipped if job.strict else ():
            log.error(None, f"skipped {item}", "exclude it, or leave --strict out")
        for language, files in rendered.items():
            folder = (job.out or job.home / "generated" / api.name) / language
            if folder.resolve() in map(Path.resolve, self.folders):
                hint = "give each its own `out`"
                raise failure("two jobs write to this folder", hint, str(folder))
            self.folders[folder] = files
