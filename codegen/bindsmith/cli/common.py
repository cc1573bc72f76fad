"""What the commands share: options, arguments for clang, and how errors end a run."""

from collections.abc import Callable, Iterable
from copy import copy
from typing import TYPE_CHECKING, Any, TypeVar

import click

import bindsmith
from bindsmith.cli import completion

if TYPE_CHECKING:
    from bindsmith.model.diagnostics import Diagnostic

F = TypeVar("F", bound=Callable[..., Any])
Decorator = Callable[[Any], Any]


class Command(click.Command):
    """Turns a `BindsmithError` into its messages and exit status 2."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        given = list(args)
        rest = super().parse_args(ctx, args)
        if not ctx.resilient_parsing:
            self._refuse_second_values(ctx, given)
        return rest

    def _refuse_second_values(self, ctx: click.Context, args: list[str]) -> None:
        """Stops if an option that takes one value has two. click would keep the last."""
        single = {
            option.name: copy(option)
            for option in self.params
            if isinstance(option, click.Option)
            and not (option.multiple or option.is_flag)
        }
        for option in single.values():
            option.multiple = True
        params = [single.get(param.name, param) for param in self.params]
        found = click.Command(None, params=params).make_parser(ctx).parse_args(args)[0]
        for name, option in single.items():
            values = found.get(name or "")
            if isinstance(values, list) and len(set(values)) > 1:
                from bindsmith.commands.job import several_values

                click.echo(str(several_values(option.opts[0], values)), err=True)
                ctx.exit(2)

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except KeyboardInterrupt:
            ctx.exit(130)
        except bindsmith.BindsmithError as error:
            click.echo(str(error), err=True)
            if len(error.diagnostics) > 1:
                click.echo(f"{len(error.diagnostics)} errors", err=True)
            ctx.exit(2)


class ReadingCommand(Command):
    """Passes whatever follows `--` as `clang_args`."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        split = args.index("--") if "--" in args else len(args)
        try:
            rest = super().parse_args(ctx, args[:split])
        except click.NoSuchOption as error:
            if hint := _hint_for_compiler_option(error.option_name, ctx):
                raise click.UsageError(f"{error.message} {hint}", ctx) from None
            raise
        ctx.params["clang_args"] = args[split + 1 :]
        return rest

    def collect_usage_pieces(self, ctx: click.Context) -> list[str]:
        return [*super().collect_usage_pieces(ctx), "[-- CLANG_ARGS]"]


def _hint_for_compiler_option(option: str, ctx: click.Context) -> str:
    """What to write in place of an option that a C compiler would take, or ""."""
    if option in ("-I", "-D", "-U", "-i", "-s", "-f", "-m", "-x", "--sysroot"):
        return "Options for clang go at the end, after `--`."
    own = {"-l": "--library", "-o": "--out"}.get(option)
    is_offered = any(own in param.opts for param in ctx.command.params)
    return f"Use {own}." if is_offered else ""


def echo_warnings(warnings: Iterable["Diagnostic"]) -> None:
    for warning in warnings:
        click.echo(warning.as_warning(), err=True)


def together(*options: Decorator) -> Callable[[F], F]:
    def decorate(function: F) -> F:
        for option in reversed(options):
            function = option(function)
        return function

    return decorate


def _repeatable(name: str, metavar: str, text: str, **settings: Any) -> Decorator:
    return click.option(
        name, multiple=True, metavar=metavar, help=f"{text} Repeatable.", **settings
    )


targeting = _repeatable(
    "--target",
    "TRIPLE",
    "Generate only for this target. `all` reads a header for every target.",
    shell_complete=completion.targets,
)
reading = together(
    _repeatable(
        "--overlay",
        "FILE",
        "A file that corrects the input or adds to it.",
        shell_complete=completion.files,
    ),
    targeting,
)
choosing = together(
    _repeatable(
        "--only", "PATTERN", "Take matching items and modules, and what they need."
    ),
    _repeatable("--exclude", "PATTERN", "Leave matching items and modules out."),
)
selecting = together(
    click.option("--name", metavar="NAME", help="The name of the packages."),
    choosing,
    reading,
    _repeatable(
        "--use",
        "FILE",
        "Use the types of the package that FILE describes.",
        shell_complete=completion.files,
    ),
    click.option(
        "--library", metavar="NAME", help="The library that exports every function."
    ),
    click.option("--strict", is_flag=True, help="Fail if anything has to be skipped."),
)
generating = together(
    click.option(
        "--lang",
        multiple=True,
        metavar="LIST",
        shell_complete=completion.languages,
        help="Languages, with commas.  [default: rust,c,python]",
    ),
    click.option(
        "--out",
        metavar="DIR",
        shell_complete=completion.folders,
        help="The output folder.  [default: generated/NAME]",
    ),
    selecting,
    click.option(
        "--haskell-prefix",
        metavar="MODULE",
        help="What the names of the Haskell modules start with.",
    ),
    click.option(
        "--raw", is_flag=True, help="Generate only the raw layer, with no wrappers."
    ),
    click.option(
        "--python-extension",
        is_flag=True,
        help="Write a C extension, which makes Python's calls faster.",
    ),
    click.option("--run-formatters", is_flag=True, help="Run black and rustfmt."),
    click.option(
        "--templates",
        metavar="DIR",
        shell_complete=completion.folders,
        help="Override templates by name, or add files.",
    ),
    click.option(
        "--config",
        metavar="FILE",
        shell_complete=completion.files,
        help="The jobs to run.  [default: bindsmith.yaml]",
    ),
)
checking = click.option(
    "--check", is_flag=True, help="Write nothing; exit 1 if the output is stale."
)
forcing = click.option(
    "--force",
    is_flag=True,
    help="Replace files that were edited, or that Bindsmith did not write.",
)
