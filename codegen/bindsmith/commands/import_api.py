"""The `import` command."""

from pathlib import Path

from bindsmith.commands.job import Job, Paths, StrPath, Words, job_options
from bindsmith.commands.load import collector_paused, load
from bindsmith.commands.output import Changes, apply_changes, read_if_present
from bindsmith.commands.result import Result
from bindsmith.model.diagnostics import Log, failure
from bindsmith.readers.documents.dump import dump_json, dump_yaml
from bindsmith.readers.native.writer import document_of

_DUMPERS = {".yaml": dump_yaml, ".yml": dump_yaml, ".json": dump_json}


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
    clang_args: Words = (),
) -> Result:
    """Writes the selected part of any input as one YAML or JSON description."""
    path = Path(out)
    dump = _DUMPERS.get(path.suffix.lower())
    if dump is None:
        raise failure(
            "this is neither YAML nor JSON", "end it in .yaml or .json", str(path)
        )
    job = Job(
        **job_options(
            input=inputs,
            name=name,
            only=only,
            exclude=exclude,
            overlay=overlay,
            use=use,
            target=target,
            library=library,
            clang_args=clang_args,
        )
    )
    if not job.input:
        raise failure("there is no input", "name a file to import")
    if path.resolve() in map(Path.resolve, (*job.input, *job.overlay, *job.use)):
        raise failure(
            "this would replace its own input", "choose another --out", str(path)
        )
    log = Log()
    with collector_paused():
        api = load(job, log)
        content = dump(document_of(api)).encode()
    for item in api.skipped if strict else ():
        log.error(None, f"skipped {item}", "exclude it, or leave --strict out")
    log.stop_on_errors()
    changed = read_if_present(path) != content
    if changed and not check:
        apply_changes(Changes(write={path: content}))
    return Result(
        written=(path,) if changed else (),
        unchanged=() if changed else (path,),
        items=dict(sorted(api.own_kinds().items())),
        skipped=api.skipped,
        warnings=tuple(log.warnings),
    )
