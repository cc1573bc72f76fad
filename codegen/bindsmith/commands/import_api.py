"""The `import` command."""

from pathlib import Path

from bindsmith.commands.cautions import refuse_skipped
from bindsmith.commands.job import Job, Paths, StrPath, Words, options_among
from bindsmith.commands.load import collector_paused, load
from bindsmith.commands.output import update_file
from bindsmith.commands.result import Result
from bindsmith.model.diagnostics import Log, failure
from bindsmith.readers.documents.dump import dump_json, dump_yaml
from bindsmith.readers.native.writer import document_of
from bindsmith.readers.watch import watching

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
    job = Job(**options_among(locals(), "out", "check"))
    path = Path(out)
    dump = _DUMPERS.get(path.suffix.lower())
    if dump is None:
        raise failure(
            "this is neither YAML nor JSON", "end it in .yaml or .json", str(path)
        )
    if not job.input:
        raise failure("there is no input", "name a file to import")
    log = Log()
    with collector_paused(), watching() as read:
        api = load(job, log)
        content = dump(document_of(api)).encode()
    if path.exists() and path.resolve() in (Path(file).resolve() for file in read):
        raise failure(
            "this would replace its own input", "choose another --out", str(path)
        )
    if job.strict:
        refuse_skipped(api.skipped, log)
    log.stop_on_errors()
    changed = update_file(path, content, check)
    return Result(
        written=(path,) if changed else (),
        unchanged=() if changed else (path,),
        items=dict(sorted(api.own_kinds().items())),
        skipped=api.skipped,
        warnings=tuple(log.warnings),
    )
