"""The `generate` command."""

from pathlib import Path

from bindsmith import backends
from bindsmith.backends.package import Package
from bindsmith.backends.render import Renderer
from bindsmith.commands.formatters import run_formatter
from bindsmith.commands.job import Job, Paths, StrPath, Words, job_options, jobs_for
from bindsmith.commands.load import collector_paused, load
from bindsmith.commands.output import Changes, apply_changes, plan_changes
from bindsmith.commands.result import Result
from bindsmith.model.api import Api, Skipped
from bindsmith.model.diagnostics import BindsmithError, Log, did_you_mean, failure


def generate(
    inputs: Paths = (),
    *,
    lang: Words = (),
    out: StrPath | None = None,
    name: str | None = None,
    only: Words = (),
    exclude: Words = (),
    overlay: Paths = (),
    use: Paths = (),
    target: Words = (),
    library: str | None = None,
    haskell_prefix: str | None = None,
    raw: bool = False,
    strict: bool = False,
    run_formatters: bool = False,
    templates: StrPath | None = None,
    check: bool = False,
    clang_args: Words = (),
    config: StrPath | None = None,
) -> Result:
    """Generates bindings. With no inputs, runs the jobs in `config` or bindsmith.yaml.

    Bad input raises `BindsmithError` before anything is written.
    """
    options = job_options(
        input=inputs,
        lang=lang,
        out=out,
        name=name,
        only=only,
        exclude=exclude,
        overlay=overlay,
        use=use,
        target=target,
        library=library,
        haskell_prefix=haskell_prefix,
        raw=raw,
        strict=strict,
        run_formatters=run_formatters,
        templates=templates,
        clang_args=clang_args,
    )
    log, changes = Log(), Changes()
    skipped: list[Skipped] = []
    folders: set[Path] = set()
    with collector_paused():
        for job in jobs_for(options, config):
            own = Log()
            try:
                skipped += _plan_job(job, changes, folders, own)
            except BindsmithError as error:
                own.errors += error.diagnostics
            log.errors += own.errors
            log.warnings += own.warnings
    log.stop_on_errors()
    if not check:
        apply_changes(changes)
    return Result(
        written=tuple(changes.write),
        removed=tuple(changes.remove),
        unchanged=tuple(changes.unchanged),
        skipped=tuple(skipped),
        warnings=tuple(log.warnings),
    )


def render_languages(
    api: Api, job: Job
) -> tuple[dict[str, dict[str, bytes]], list[Skipped]]:
    """Each language's files by path, and all that was left out."""
    if job.templates and not job.templates.is_dir():
        raise failure("there is no such folder of templates", file=str(job.templates))
    package, renderer = Package(api, raw=job.raw), Renderer(job.templates)
    rendered, skipped = {}, list(api.skipped)
    for language in languages_of(job):
        plan = backends.plan(language, package)
        files = {file.path: renderer.render(file).encode() for file in plan.files}
        if job.run_formatters:
            files = {path: run_formatter(path, text) for path, text in files.items()}
        rendered[language] = files
        skipped += [Skipped(s.name, s.reason, language) for s in plan.skipped]
    return rendered, skipped


def languages_of(job: Job) -> list[str]:
    for language in job.lang:
        if language not in backends.LANGUAGES:
            known = f"use {', '.join(backends.LANGUAGES)}"
            hint = did_you_mean(language, backends.LANGUAGES, known)
            raise failure(f"unknown language `{language}`", hint)
    return list(dict.fromkeys(job.lang or backends.DEFAULT_LANGUAGES))


def _plan_job(
    job: Job, changes: Changes, folders: set[Path], log: Log
) -> list[Skipped]:
    languages_of(job)
    api = load(job, log)
    rendered, skipped = render_languages(api, job)
    for item in skipped if job.strict else ():
        log.error(None, f"skipped {item}", "exclude it, or leave --strict out")
    for language, files in rendered.items():
        folder = (job.out or job.home / "generated" / api.name) / language
        if folder.resolve() in folders:
            raise failure(
                "two jobs write to this folder", "give each its own `out`", str(folder)
            )
        folders.add(folder.resolve())
        plan_changes(folder, files, changes, log)
    return skipped
