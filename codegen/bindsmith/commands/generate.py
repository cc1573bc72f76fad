"""The `generate` command."""

import os

from msgspec.structs import replace

from bindsmith.commands.job import Paths, StrPath, Words, job_options
from bindsmith.commands.memo import Memo
from bindsmith.commands.result import Result
from bindsmith.readers.watch import watching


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
    python_extension: bool = False,
    strict: bool = False,
    run_formatters: bool = False,
    templates: StrPath | None = None,
    check: bool = False,
    force: bool = False,
    clang_args: Words = (),
    config: StrPath | None = None,
) -> Result:
    """Generates bindings. With no inputs, runs the jobs in `config` or bindsmith.yaml.

    Bad input raises `BindsmithError` before anything is written. So does a file in the
    way that was edited or that Bindsmith did not write, unless `force` is set.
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
    memo = Memo((options, config and os.fspath(config)))
    if not check and (result := memo.recall()):
        return result
    # Imported late, so that a rerun with nothing to do stays fast.
    from bindsmith.commands.jobs import jobs_for
    from bindsmith.commands.run import run_jobs

    with watching() as watch:
        result = run_jobs(jobs_for(options, config), check, force)
    if not check:
        files = result.written + result.unchanged
        memo.remember(watch, replace(result, written=(), removed=(), unchanged=files))
    return result
