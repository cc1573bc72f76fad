"""The `import` command."""

from pathlib import Path

from msgspec.structs import replace

from bindsmith.commands.cautions import refuse_skipped
from bindsmith.commands.import_output import syntax_of, update_file
from bindsmith.commands.job import Job, Paths, StrPath, Words, job_options
from bindsmith.commands.load import collector_paused, load
from bindsmith.commands.result import Result
from bindsmith.model.diagnostics import Log, failure
from bindsmith.passes.written_order import in_written_order
from bindsmith.readers.watch import watching


def import_api(
    inputs: Paths,
    *,
    out: StrPath,
    name: str | None = None,
    only: Words = (),
    exclude: Words = (),
    overlay: Paths = (),
    use: Paths = (),
    target: Words = (),
    library: str | None = None,
    strict: bool = False,
    check: bool = False,
    force: bool = False,
    clang_args: Words = (),
) -> Result:
    """Writes the selected part of any input as one YAML or JSON description.

    Without `force`, it replaces only a file that it wrote and that was not edited.
    """
    options = job_options(
        input=inputs,
        name=name,
        only=only,
        exclude=exclude,
        overlay=overlay,
        use=use,
        target=target,
        library=library,
        strict=strict,
        clang_args=clang_args,
    )
    job = Job(**options)
    path = Path(out)
    syntax_of(path)
    if not job.input:
        raise failure("there is no input", "name a file to import")
    log = Log()
    with collector_paused(), watching() as watch:
        api = load(job, log).declared
    if path.exists() and path.resolve() in (Path(f).resolve() for f in watch.stamps):
        raise failure(
            "this would replace its own input", "choose another --out", str(path)
        )
    if job.strict:
        refuse_skipped(api.skipped, log)
    log.stop_on_errors()
    with collector_paused():
        in_order = replace(api, items=tuple(in_written_order(api)))
        changed = update_file(path, in_order, log, check=check, force=force)
    return Result(
        written=(path,) if changed else (),
        unchanged=() if changed else (path,),
        items=dict(sorted(api.own_kinds().items())),
        skipped=api.skipped,
        warnings=tuple(log.warnings),
    )
