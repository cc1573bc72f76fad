"""The `verify` command."""

from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

from msgspec.structs import replace

from bindsmith.backends.package import Package
from bindsmith.commands.cautions import warn_of_slips
from bindsmith.commands.job import Job, Paths, StrPath, Words, job_options
from bindsmith.commands.jobs import jobs_for
from bindsmith.commands.load import collector_paused, load
from bindsmith.commands.output import is_vacant, update_folders
from bindsmith.commands.rendering import languages_of, render_languages
from bindsmith.model.api import Api
from bindsmith.model.diagnostics import Log
from bindsmith.passes.check.rust_options import without_other_crates
from bindsmith.passes.disputed import without_disputed_layouts
from bindsmith.passes.resolve import Resolved
from bindsmith.readers import truth_of
from bindsmith.readers.host import host
from bindsmith.verify.check import check_target
from bindsmith.verify.report import Verification, joined, strictly
from bindsmith.verify.subject import Subject
from bindsmith.verify.truth.headers import Headers


def verify(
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
    python_extension: bool = False,
    strict: bool = False,
    run_formatters: bool = False,
    templates: StrPath | None = None,
    check: bool = False,
    clang_args: Words = (),
    config: StrPath | None = None,
) -> Verification:
    """Build bindings and check them against the C compiler. It takes `generate`'s options.

    Bindings that already exist under `out` are checked as they are, and never changed.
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
        python_extension=python_extension,
        strict=strict,
        run_formatters=run_formatters,
        templates=templates,
        clang_args=clang_args,
    )
    log = Log()
    found = Verification()
    for job in jobs_for(options, config):
        languages_of(job)
        with TemporaryDirectory(prefix="bindsmith-") as work, collector_paused():
            model = without_disputed_layouts(load(job, log))
            api = model.declared
            warn_of_slips(job, api, languages_of(job), log)
            if "input" not in options:
                job = replace(job, out=job.out_for(api.name))
            folders = _bindings(job, model, None if check else job.out, Path(work), log)
            if "rust" in folders and api.rust_dependencies:
                folders |= _crate_alone(job, api, Path(work), log)
            own = _verify(job, model, folders, Path(work), log)
        found = joined(found, strictly(own) if job.strict else own)
    return replace(found, warnings=tuple(log.warnings))


def _verify(
    job: Job, model: Resolved, folders: dict[str, Path], work: Path, log: Log
) -> Verification:
    api = model.declared
    used = dict(_used_packages(job, api, work, log))
    truth = truth_of(job.input, api, job.clang_args, work, log)
    model = model if truth.api is api else Resolved(truth.api)
    package = Package(model, raw=job.raw)
    on_host = [target for target in api.targets if target == host()]
    lasting = {
        k: folder for k, folder in folders.items() if not folder.is_relative_to(work)
    }
    found = Verification(skipped=api.skipped)
    for target in api.targets if job.target else on_host or api.targets[:1]:
        (own := work / target.name).mkdir()
        subject = Subject(package, target)
        headers = Headers(truth.headers, target, truth.clang_args)
        for collector in check_target(subject, headers, folders, used, own):
            found = joined(
                found, collector.close(api.name, lasting.get(collector.language))
            )
    return found


def _bindings(
    job: Job, model: Resolved, fresh: Path | None, work: Path, log: Log
) -> dict[str, Path]:
    """Find each language's folder.

    A language that `out` lacks is generated under `fresh`, or else `work`.
    """
    folders = {}
    for language in languages_of(job):
        folder = job.out and job.out / language
        if not folder or is_vacant(folder):
            folder = (fresh or work / model.api.name) / language
            # Relative paths in the generated files depend on where the files are written.
            own = replace(job, lang=(language,), out=folder.parent)
            files = render_languages(model, own)[0][language]
            # Another run may have filled it in the meantime.
            update_folders({folder: files}, log, if_vacant=True)
        folders[language] = folder
    return folders


def _crate_alone(job: Job, api: Api, work: Path, log: Log) -> dict[str, Path]:
    """Generate a crate without its dependencies on other crates, so that rustc alone can build it."""
    message = "a fresh crate is verified, without `rust_type` and `rust_derives`"
    hint = "building your crate checks the sizes of other crates' types"
    log.warn(api.at("rust_dependencies"), message, hint)
    model = Resolved(without_other_crates(api))
    return _bindings(
        replace(job, out=None, lang=("rust",)), model, work / ".alone", work, log
    )


def _used_packages(
    job: Job, api: Api, work: Path, log: Log
) -> Iterator[tuple[str, Path]]:
    """The output folder of each package whose types the bindings use."""
    for path in job.use:
        other = Job(input=(path,), target=job.target, clang_args=job.clang_args)
        other = replace(other, lang=job.lang, raw=job.raw)
        _bindings(other, without_disputed_layouts(load(other, log)), None, work, log)
    for use in api.uses:
        beside = job.out and job.out / (use.path or f"../{use.name}")
        found = beside if beside and beside.is_dir() else work / use.name
        yield use.name, found.resolve()
