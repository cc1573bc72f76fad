"""The program's arguments and output, made the same on every system."""

import io
import os
import sys

_PATTERN_OPTIONS = ("--only", "--exclude")


def arguments() -> list[str]:
    """The program's arguments. On Windows, whose shells do not, this expands `*.h` and `~`.

    click would do that too, but would also turn `--only "tally*"` into names of files.
    """
    given = sys.argv[1:]
    if sys.platform != "win32":
        return given
    from glob import glob

    expanded = []
    for before, word in zip(("", *given), given, strict=False):
        if before in _PATTERN_OPTIONS:
            expanded.append(word)
        else:
            path = os.path.expanduser(word)
            has_wildcard = "*" in path or "?" in path
            expanded += (has_wildcard and sorted(glob(path, recursive=True))) or [path]
    return expanded


def write_utf8() -> None:
    """Makes output to a pipe or a file UTF-8. On Windows it would be in a code page."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper) and not stream.isatty():
            stream.reconfigure(encoding="utf-8", errors=stream.errors)
