"""Comparing two short texts."""

from textwrap import dedent

import bindsmith
from tests.support import write_api
from tests.toolchains import run


def compared(folder, old, new, **options):
    """Two descriptions, less their `format` line."""
    files = write_api(folder, old, "old.yaml"), write_api(folder, new, "new.yaml")
    return bindsmith.diff(*files, **options)


def compared_headers(folder, old, new, **options):
    for name, text in (("old.h", old), ("new.h", new)):
        (folder / name).write_text(dedent(text) + "\n")
    return bindsmith.diff(folder / "old.h", folder / "new.h", **options)


def breaks(report):
    """The rule and the subject of each change that is not compatible."""
    return [
        (change.rule, f"{change.item}.{change.member}".rstrip("."))
        for change in report.changes
        if change.level != "compatible"
    ]


def rules(report):
    return [change.rule for change in report.changes]


def git(*args, check=True):
    identity = ["-c", "user.name=Test", "-c", "user.email=test@example.invalid"]
    return run(["git", *identity, *args], check=check).stdout
