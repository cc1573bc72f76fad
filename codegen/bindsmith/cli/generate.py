"""The commands that write files."""

from typing import TYPE_CHECKING, Any

import click

import bindsmith
from bindsmith.cli import common

if TYPE_CHECKING:
    from bindsmith.commands.result import Result


@click.command(cls=common.ReadingCommand)
@click.argument("inputs", nargs=-1, metavar="[INPUT]...")
@common.generating
@common.checking
def generate(**options: Any) -> None:
    """Generate bindings. With no INPUT, run the jobs in bindsmith.yaml."""
    _report(bindsmith.generate(**options), options["check"])


@click.command("import", cls=common.ReadingCommand)
@click.argument("inputs", nargs=-1, required=True, metavar="INPUT...")
@click.option("--out", required=True, metavar="FILE", help="A .yaml or .json file.")
@common.selecting
@common.checking
def import_(**options: Any) -> None:
    """Write any input, or a part of it, in Bindsmith's own format."""
    _report(bindsmith.import_api(**options), options["check"])


def _report(result: "Result", check: bool) -> None:
    common.echo_warnings(result.warnings)
    for skipped in result.skipped:
        click.echo(f"skipped {skipped}", err=True)
    counts = {"unchanged": result.unchanged, "skipped": result.skipped}
    if check:
        for path in result.written:
            click.echo(f"{path}: {'out of date' if path.exists() else 'missing'}")
        for path in result.removed:
            click.echo(f"{path}: no longer generated")
        counts = {"stale": result.written + result.removed, **counts}
    else:
        counts = {"written": result.written, "removed": result.removed, **counts}
    click.echo(
        ", ".join(f"{len(some)} {what}" for what, some in counts.items() if some)
    )
    if check and result.changed:
        raise SystemExit(1)
