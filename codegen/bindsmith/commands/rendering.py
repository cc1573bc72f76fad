"""Rendering a loaded API into each language's files."""

import math
from functools import partial
from pathlib import PurePosixPath, PureWindowsPath

from msgspec.structs import replace

from bindsmith import backends
from bindsmith.backends.package import File, Package
from bindsmith.backends.render import TEMPLATES, Renderer
from bindsmith.commands.cores import core_count, deal, fork_map
from bindsmith.commands.job import EXTRA_FILES, Job
from bindsmith.commands.progress import announce
from bindsmith.model.api import Skipped
from bindsmith.model.diagnostics import did_you_mean, failure
from bindsmith.passes.resolve import Resolved
from bindsmith.readers.watch import depends_on_tree, depends_on_unknown

#: From this many items on, a run gains more from workers than it costs to start them.
LARGE = 10_000

Files = dict[str, bytes]


def render_languages(
    model: Resolved, job: Job
) -> tuple[dict[str, Files], list[Skipped]]:
    """Render every language. Return each language's files by path, and the skipped items.

    Extra files that belong to no language are under `NO_LANGUAGE`.
    """
    if job.templates and not job.templates.is_dir():
        raise failure("there is no such folder of templates", file=str(job.templates))
    for folder in filter(None, (TEMPLATES, job.templates)):
        depends_on_tree(folder)
    if job.run_formatters:
        # The run cannot be cached: a formatter's settings and version may change without our
        # seeing it.
        depends_on_unknown()
    api, languages = model.declared, languages_of(job)
    cores = core_count() if len(api.items) >= LARGE or job.run_formatters else 1
    share = math.ceil(cores / len(languages))
    package = Package(
        model,
        out=job.out_for(api.name),
        raw=job.raw,
        python_extension=job.python_extension,
    )
    work = partial(_render, package, job, share)
    done = fork_map(work, languages) if cores > 1 else list(map(work, languages))
    rendered = {lang: files for lang, (files, _) in zip(languages, done, strict=True)}
    if job.templates and (job.templates / EXTRA_FILES).is_dir():
        from bindsmith.commands.extra_files import add_extra_files

        add_extra_files(rendered, package, job)
    return rendered, [*api.skipped, *(each for _, some in done for each in some)]


def languages_of(job: Job) -> list[str]:
    for language in job.lang:
        if language not in backends.LANGUAGES:
            from bindsmith.readers.plugins import BACKENDS, installed, load_plugin

            if load_plugin(BACKENDS, language) is None:
                known = [*backends.LANGUAGES, *installed(BACKENDS)]
                hint = did_you_mean(language, known, f"use {', '.join(known)}")
                raise failure(f"unknown language `{language}`", hint)
    return list(dict.fromkeys(job.lang or backends.DEFAULT_LANGUAGES))


def _render(
    package: Package, job: Job, cores: int, language: str
) -> tuple[Files, list[Skipped]]:
    announce(f"translating {len(package.api.items):,} items to {language}")
    draft, renderer = backends.draft(language, package), Renderer(job.templates)

    def render(files: list[File]) -> Files:
        _require_contained([file.path for file in files], language)
        rendered = {}
        for file in files:
            text = renderer.render(file).encode()
            if job.run_formatters:
                from bindsmith.commands.formatters import run_formatter

                text = run_formatter(file.path, text)
            rendered[file.path] = text
        return rendered

    def build(share: list[int]) -> dict[int, tuple[Files, object]]:
        built = {}
        for count, number in enumerate(share):
            announce(f"{language} {100 * count // len(share)}%")
            files, summary = draft.batches[number].build()
            built[number] = render(files), summary
        return built

    shares = deal([batch.size for batch in draft.batches], cores)
    built = dict(sorted(each for s in fork_map(build, shares) for each in s.items()))
    rest = draft.finish([summary for _, summary in built.values()])
    rendered = {p: text for files, _ in built.values() for p, text in files.items()}
    # Only formatting is slow enough to be worth more processes for the remaining files.
    workers = cores if job.run_formatters else 1
    for files in fork_map(render, [rest.files[n::workers] for n in range(workers)]):
        rendered |= files
    skipped = [replace(each, language=language) for each in rest.skipped]
    return dict(sorted(rendered.items())), skipped


def _require_contained(paths: list[str], language: str) -> None:
    for path in paths:
        forms = PurePosixPath(path), PureWindowsPath(path)
        if "\0" in path or any(
            f.anchor or ".." in f.parts or not f.name for f in forms
        ):
            message = f"the {language} back end would write to {path!r}"
            raise failure(message, "a file must be inside the language's folder")
