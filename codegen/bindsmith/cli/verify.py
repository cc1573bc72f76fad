"""The `verify` command, and its table."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

import click

import bindsmith
from bindsmith.cli import common, completion

if TYPE_CHECKING:
    from bindsmith.verify.report import Tally


@click.command(cls=common.ReadingCommand)
@click.argument(
    "inputs", nargs=-1, metavar="[INPUT]...", shell_complete=completion.files
)
@common.generating
@click.option("--check", is_flag=True, help="Write nothing, even if --out is empty.")
def verify(**options: Any) -> None:
    """Build bindings and check them against the C compiler.

    Bindings that already exist under --out are checked as they are.
    """
    found = bindsmith.verify(**options)
    common.echo_warnings(found.warnings)
    for skipped in found.skipped:
        click.echo(f"skipped {skipped}")
    for finding in found.unchecked:
        click.echo(f"unchecked {finding}")
    for finding in found.mismatches:
        click.echo(f"MISMATCH {finding}")
    for line in _table(found.tallies):
        click.echo(line)
    wrong = len(found.mismatches)
    counts = {
        "checked": sum(sum(tally.checked.values()) for tally in found.tallies),
        "mismatch" if wrong == 1 else "mismatches": wrong,
        **({"unchecked": len(found.unchecked)} if found.unchecked else {}),
        **({"skipped": len(found.skipped)} if found.skipped else {}),
    }
    click.echo(", ".join(f"{count} {what}" for what, count in counts.items()))
    if not found.ok:
        if not found.mismatches:
            click.echo("FAILED: nothing in the bindings could be checked")
        raise SystemExit(1)


def _table(tallies: Sequence["Tally"]) -> list[str]:
    from bindsmith.verify.report import TOPICS

    rows = [["package", "target", "language", *TOPICS, "result", ""]]
    rows += [
        [
            tally.package,
            tally.target,
            tally.language or "(library)",
            *(_cell(tally, topic) for topic in TOPICS),
            "FAILED" if tally.failed else "ok" if tally.checked else "unchecked",
            str(tally.folder or ""),
        ]
        for tally in tallies
        if tally.language or tally.checked
    ]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    sides = "<<<" + ">" * len(TOPICS) + "<<"
    return [
        "  ".join(map("{:{}{}}".format, row, sides, widths)).rstrip() for row in rows
    ]


def _cell(tally: "Tally", topic: str) -> str:
    checked, failed = tally.checked.get(topic, 0), tally.failed.get(topic, 0)
    return f"{checked - failed}/{checked}" if failed else str(checked or "-")
