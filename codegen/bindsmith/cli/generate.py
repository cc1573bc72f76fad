"""The commands that write files."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

import click

import bindsmith
from bindsmith.cli import common, completion

if TYPE_CHECKING:
    from bindsmith.commands.result import Result

_WORTH_COUNTING = 100


@click.command(cls=common.ReadingCommand)
@click.argument(
    "inputs", nargs=-1, metavar="[INPUT]...", shell_complete=completion.files
)
@common.generating
@common.checking
@common.forcing
def generate(**options: Any) -> None:
    """Generate bindings. With no INPUT, run the jobs in bindsmith.yaml."""
    _run(bindsmith.generate, options)


@click.command("import", cls=common.ReadingCommand)
@click.argument(
    "inputs",
    nargs=-1,
    required=True,
    metavar="INPUT...",
    shell_complete=completion.files,
)
@click.option(
    "--out",
    required=True,
    metavar="FILE",
    shell_complete=completion.files,
    help="A .yaml or .json file.",
)
@common.selecting
@common.checking
@common.forcing
def import_(**options: Any) -> None:
    """Write any input, or a part of it, in Bindsmith's own format."""
    _run(bindsmith.import_api, options)


def _run(command: Callable[..., "Result"], options: dict[str, Any]) -> None:
    from bindsmith.cli.progress import progress_line

    with progress_line():
        result = command(**options)
    _report(result, options["check"])


def _report(result: "Result", check: bool) -> None:
    from bindsmith.model.diagnostics import counted

    common.echo_warnings(result.warnings)
    causes: dict[tuple[str, str], list[str]] = {}
    for skipped in result.skipped:
        causes.setdefault((skipped.language, skipped.reason), []).append(skipped.name)
    for (language, reason), names in causes.items():
        where = f" in {language}" if language else ""
        click.echo(f"skipped {', '.join(names)}{where}: {reason}", err=True)
    if sum(result.items.values()) >= _WORTH_COUNTING:
        click.echo(", ".join(counted(n, kind) for kind, n in result.items.items()))
    counts = {"unchanged": result.unchanged, "skipped": result.skipped}
    if check:
        for path in result.written:
            click.echo(f"{path}: {'out of date' if path.exists() else 'missing'}")
        for path in result.removed:
            click.echo(f"{path}: no longer generated")
        counts = {"stale": result.written + result.removed, **counts}
    else:
        for folder in result.default_outs:
            click.echo(f"the bindings are in {folder}", err=True)
        counts = {"written": result.written, "removed": result.removed, **counts}
    click.echo(
        ", ".join(f"{len(some)} {what}" for what, some in counts.items() if some)
    )
    if check and result.changed:
        raise SystemExit(1)
