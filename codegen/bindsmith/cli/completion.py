"""Shell completion. The shell asks the parser at each Tab, so a script never goes stale."""

from collections.abc import Iterable

import click
from click.shell_completion import CompletionItem, get_completion_class


@click.command("completion")
@click.argument("shell", type=click.Choice(["bash", "zsh", "fish"]))
@click.pass_context
def print_script(ctx: click.Context, shell: str) -> None:
    """Print the script that makes a shell complete commands and options."""
    writer = get_completion_class(shell)
    assert writer
    program = ctx.find_root().command
    script = writer(program, {}, "bindsmith", "_BINDSMITH_COMPLETE").source()
    # click's script for fish would cut `rust,c` and every description at a comma.
    script = script.replace('string split ","', 'string split --max 1 ","')
    # As bytes, it keeps its LF line ends on Windows.
    click.echo(script.encode(), nl=False)


def files(_: click.Context, __: click.Parameter, typed: str) -> list[CompletionItem]:
    return [CompletionItem(typed, type="file")]


def folders(_: click.Context, __: click.Parameter, typed: str) -> list[CompletionItem]:
    return [CompletionItem(typed, type="dir")]


def languages(_: click.Context, __: click.Parameter, typed: str) -> list[str]:
    """Complete the last language in a comma-separated list."""
    from bindsmith.backends import LANGUAGES
    from bindsmith.readers.plugins import BACKENDS, installed

    given = typed.split(",")[:-1]
    others = (name for name in (*LANGUAGES, *installed(BACKENDS)) if name not in given)
    return _starting_with(typed, (",".join([*given, name]) for name in others))


def targets(_: click.Context, __: click.Parameter, typed: str) -> list[str]:
    from bindsmith.commands.job import ALL_TARGETS
    from bindsmith.model.targets import TARGETS

    return _starting_with(typed, [ALL_TARGETS, *(each.triple for each in TARGETS)])


def rules(_: click.Context, __: click.Parameter, typed: str) -> list[str]:
    from bindsmith.diff.rules import RULES

    return _starting_with(typed, ["all", *sorted(RULES)])


def _starting_with(typed: str, words: Iterable[str]) -> list[str]:
    return [word for word in words if word.startswith(typed)]
