"""The command that compares two versions."""

from typing import Any

import click

import bindsmith
from bindsmith.cli import common, completion


@click.command(cls=common.ReadingCommand)
@click.argument("old", required=False, metavar="OLD", shell_complete=completion.files)
@click.argument("new", required=False, metavar="NEW", shell_complete=completion.files)
@common.choosing
@common.reading
@click.option(
    "--format",
    "format_",
    type=click.Choice(["text", "json", "markdown", "github"]),
    default="text",
    show_default=True,
    help="For people, programs, release notes or GitHub's annotations.",
)
@click.option(
    "--fail-on",
    type=click.Choice(["abi", "source", "any"]),
    default="source",
    show_default=True,
    help="The mildest change that gives exit status 1.",
)
@click.option(
    "--waivers",
    multiple=True,
    metavar="FILE",
    shell_complete=completion.files,
    help="A file that lists accepted changes. Repeatable.",
)
@click.option(
    "--all", "in_full", is_flag=True, help="List every change, and never a summary."
)
@click.option(
    "--explain",
    metavar="RULE",
    shell_complete=completion.rules,
    help="Explain a rule, or `all`, and stop.",
)
def diff(
    old: str | None,
    new: str | None,
    format_: str,
    fail_on: Any,
    in_full: bool,
    explain: str | None,
    **options: Any,
) -> None:
    """Report what NEW breaks for users of OLD. Either may be REVISION:PATH."""
    from bindsmith.diff.formats import reference, render

    if explain is not None:
        if old is not None:
            raise click.UsageError("--explain takes no inputs.")
        click.echo(reference.explain(explain), nl=False)
        return
    if old is None or new is None:
        raise click.UsageError("Give two inputs, OLD and NEW.")
    report = bindsmith.diff(old, new, locate=format_ == "github", **options)
    click.echo(render(report, format_, fail_on, in_full), nl=False)
    if report.fails(fail_on):
        raise SystemExit(1)
