"""The commands that only print."""

from typing import Any

import click

import bindsmith
from bindsmith.cli import common, completion


@click.command(cls=common.ReadingCommand)
@click.argument("inputs", metavar="INPUT", shell_complete=completion.files)
@click.argument("name")
@common.reading
def show(**options: Any) -> None:
    """Print an item, its layout and its users."""
    click.echo(bindsmith.show(**options), nl=False)


@click.command(cls=common.Command)
@click.argument(
    "kind",
    type=click.Choice(["metadata", "overlay", "jobs", "waivers"]),
    default="metadata",
)
def schema(kind: str) -> None:
    """Print the JSON Schema of a kind of file, for editors."""
    click.echo(bindsmith.schema(kind), nl=False)
