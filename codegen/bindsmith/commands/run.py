"""Running jobs: all of them are rendered before any of them writes."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from bindsmith.commands.cautions import (
    refuse_skipped,
    warn_of_slips,
)
from bindsmith.commands.job import NO_LANGUAGE, Job
from bindsmith.commands.load import collector_paused, leave_to_collector, load
from bindsmith.commands.manifest import EXTRA_MANIFEST
from bindsmith.commands.output import update_folders
from bindsmith.commands.progress import announce
from bindsmith.commands.rendering import Files, languages_of, render_languages
from bindsmith.commands.result import Result
from bindsmith.model.api import Skipped, SkippedBeyondBase
from bindsmith.model.diagnostics import BindsmithError, Log, failure
from bindsmith.passes.disputed import without_disputed_layouts
from bindsmith.passes.macros.yielding import is_from_header


def run_jobs(jobs: Sequence[Job], check: bool, force: bool) -> Result:
    log, run = Log(), _Run()
    with collector_paused():
        for job in jobs:
            own = Log()
            try:
                run.render(job, own, job is jobs[-1])
            except BindsmithError as error:
                own.errors += error.diagnostics
            for fault in own.errors:
                if fault.file:
                    log.errors.append(fault)
                else:
                    log.error(job.place, fault.message, fault.hint)
            log.warnings += own.warnings
    log.stop_on_errors()
    announce("writing")
    changes = update_folders(
        run.folders, log, check=check, force=force, manifests=run.manifests
    )
    return Result(
        written=tuple(changes.write),
        removed=tuple(changes.remove),
        unchanged=tuple(changes.unchanged),
        default_outs=tuple(dict.fromkeys(run.default_outs)),
        items=dict(sorted(run.items.items())),
        skipped=tuple(run.skipped),
        warnings=tuple(log.warnings),
    )


class _Run:
    def __init__(self) -> None:
        self.folders: dict[Path, Files] = {}
        #: The name of the manifest of each `out` that holds added files.
        self.manifests: dict[Path, str] = {}
        self.default_outs: list[Path] = []
        self.items: Counter[str] = Counter()
        self.skipped: list[Skipped] = []

    def render(self, job: Job, log: Log, is_last: bool) -> None:
        languages_of(job)
        described = load(job, log)
        model = without_disputed_layouts(described)
        api = described.declared
        if is_last:
            leave_to_collector(model)
        rendered, skipped = render_languages(model, job)
        warn_of_slips(job, api, rendered, log)
        self.items += api.own_kinds()
        self.skipped += skipped
        if job.strict:
            counted = (
                s for s in skipped if job.target or type(s) is not SkippedBeyondBase
            )
            # A macro with no binding is only a warning, even with --strict.
            macros = {item.name for item in api.items if is_from_header(item)}
            refuse_skipped((s for s in counted if s.name not in macros), log)
        out, extra = job.out_for(api.name), rendered.pop(NO_LANGUAGE, {})
        if job.out is None:
            self.default_outs.append(out)
        for language, files in rendered.items():
            self._add_folder(out / language, files)
        # Files that an earlier run added may have to be removed.
        if extra or (job.templates and (out / EXTRA_MANIFEST).exists()):
            self._add_extra_files(out, extra)

    def _add_folder(self, folder: Path, files: Files) -> None:
        if folder.resolve() in map(Path.resolve, self.folders):
            hint = "give each its own `out`"
            raise failure("two jobs write to this folder", hint, str(folder))
        self.folders[folder] = files

    def _add_extra_files(self, out: Path, files: Files) -> None:
        """Jobs for several languages may share `out`, if they agree on each file."""
        out = next((f for f in self.manifests if f.resolve() == out.resolve()), out)
        if out not in self.manifests:
            self._add_folder(out, {})
            self.manifests[out] = EXTRA_MANIFEST
        for path, content in files.items():
            if self.folders[out].setdefault(path, content) != content:
                hint = "give each its own `out`"
                raise failure(
                    "two jobs write this file differently", hint, str(out / path)
                )
