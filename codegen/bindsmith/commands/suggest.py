"""The `suggest` command."""

from pathlib import Path
from tempfile import TemporaryDirectory

from msgspec.structs import replace

from bindsmith.commands.job import Job, Paths, StrPath, Words, job_options
from bindsmith.commands.load import collector_paused, load
from bindsmith.commands.staging import Step, carry_out, locked, read_if_present
from bindsmith.model.diagnostics import BindsmithError, Log, failure
from bindsmith.suggest.draft import Line, leave_out, render
from bindsmith.suggest.rules import suggest_lines


def suggest(
    inputs: Paths,
    *,
    out: StrPath | None = None,
    overlay: Paths = (),
    target: Words = (),
    force: bool = False,
    clang_args: Words = (),
) -> str:
    """Drafts an overlay of guesses, each with its reason, for a person to review.

    It also writes the draft to `out`, but replaces a file there only with `force`.
    """
    options = job_options(
        input=inputs, overlay=overlay, target=target, clang_args=clang_args
    )
    job = Job(**options, name="drafted")
    if not job.input:
        raise failure("there is no input", "name a header")
    with collector_paused():
        text = _accepted(suggest_lines(load(job, Log()).declared), job)
    if out is not None:
        _write(Path(out), text.encode(), force)
    return text


def _accepted(lines: list[Line], job: Job) -> str:
    """Render the draft, commenting out each line that causes an error or a warning when it is loaded."""
    with TemporaryDirectory(prefix="bindsmith-") as folder:
        path = Path(folder, "draft.yaml")
        while True:
            text, numbered = render(lines)
            path.write_text(text, encoding="utf-8")
            log, error = Log(), None
            try:
                load(replace(job, overlay=(*job.overlay, path)), log)
            except BindsmithError as raised:
                error = raised
            faults = [*(error.diagnostics if error else ()), *log.warnings]
            faults = [f for f in faults if Path(f.file) == path and f.line in numbered]
            if error and not faults:
                raise error
            if not faults:
                return text
            for fault in faults:
                leave_out(numbered[fault.line], fault.message, lines)


def _write(path: Path, content: bytes, force: bool) -> None:
    with locked([path.parent]):
        if read_if_present(path) not in (None, b"", content) and not force:
            hint = "choose another --out, or pass --force to replace it"
            raise failure("this file exists, and may hold your work", hint, str(path))
        carry_out([Step(path.parent, path, content)])
