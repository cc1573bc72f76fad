"""The `suggest` command."""

from typing import Any

import click

import bindsmith
from bindsmith.cli import common, completion


@click.command(cls=common.ReadingCommand)
@click.argument(
    "inputs",
    nargs=-1,
    required=True,
    metavar="HEADER...",
    shell_complete=completion.files,
)
@click.option(
    "--out",
    metavar="FILE",
    shell_complete=completion.files,
    help="Write the draft here, and do not print it.",
)
@common.reading
@common.forcing
def suggest(**options: Any) -> None:
    """Draft an overlay of guesses about a header, for you to review."""
    draft = bindsmith.suggest(**options)
    if options["out"] is None:
        click.echo(draft, nl=False)
