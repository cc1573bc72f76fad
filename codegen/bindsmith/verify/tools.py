"""Finding programs, and running compilers."""

import os
import re
import shlex
import shutil
import subprocess
from collections.abc import Callable, Mapping, Sequence
from functools import cache
from pathlib import Path

from bindsmith.backends.package import File
from bindsmith.backends.render import Renderer
from bindsmith.model.diagnostics import failure

Command = Sequence[str | Path]

#: The options for code that goes into a library of callees and drivers.
SHARED = (
    *("-fno-builtin", "-fno-lto", "-fno-stack-protector"),
    *("-fvisibility=hidden", "-ffunction-sections", "-fdata-sections"),
)

#: With these, Wine opens no dialog and prints nothing of its own.
QUIET_EMULATORS = {
    "WINEDEBUG": "-all",
    "WINEDLLOVERRIDES": "mscoree,mshtml,winedbg.exe=",
}

_TAG = re.compile(r"(?://|--) #(\d+)$")


class BuildError(Exception):
    """Something did not compile, link or load. The message is the tool's."""


def given(variable: str) -> list[str]:
    """The command in an environment variable. It is empty if that is not set."""
    command = shlex.split(os.environ.get(variable, ""))
    if command and not shutil.which(command[0]):
        raise failure(f"`{command[0]}`, which {variable} names, was not found")
    return command


def find(variable: str, names: Sequence[str], purpose: str) -> list[str]:
    """The command in the environment variable, or else the first of `names`."""
    if command := given(variable):
        return command
    if found := next(filter(shutil.which, names), None):
        return [found]
    raise failure(
        f"`{names[0]}` was not found", f"install it, or set {variable}{purpose}"
    )


def run(command: Command, cwd: Path | None = None, text: str = "") -> str:
    done = subprocess.run(
        command,
        cwd=cwd,
        input=text,
        capture_output=True,
        text=True,
        errors="replace",
        env={**QUIET_EMULATORS, **os.environ, "LC_ALL": "C"},
        check=False,
    )
    if done.returncode:
        raise BuildError(done.stderr.strip() or f"{command[0]} failed")
    return done.stdout


def render(template: str, **context: object) -> str:
    return _renderer().render(File("", f"verify/{template}", context))


@cache
def _renderer() -> Renderer:
    return Renderer()


def compile_lines(
    source: Path,
    lines: Mapping[int, Sequence[str]],
    wrap: Callable[[list[str]], str],
    command: Command,
    comment: str = "//",
) -> dict[int, str]:
    """Compile as many of `lines` as possible, and return the errors of the others.

    Each number has several candidate spellings, which are tried in order.
    """
    remaining = {number: list(spellings) for number, spellings in lines.items()}
    error = re.compile(
        rf"^.*?{re.escape(source.name)}:(\d+):[\d:-]* (?:fatal )?error\S*\s*(.*)", re.M
    )
    refused: dict[int, str] = {}
    while True:
        text = wrap([f"{s[0]} {comment} #{n}" for n, s in remaining.items() if s])
        source.write_text(text, encoding="utf-8", errors="surrogateescape")
        try:
            run(command)
        except BuildError as failed:
            written = text.split("\n")
            blamed = {
                int(tag[1]): message
                for line, message in reversed(error.findall(str(failed)))
                if (tag := _TAG.search(written[int(line) - 1]))
            }
            if not blamed:
                raise
            for number, message in blamed.items():
                remaining[number].pop(0)
                refused[number] = message
        else:
            return {n: message for n, message in refused.items() if not remaining[n]}


def first_errors(error: BuildError, most: int = 6) -> str:
    # GHC gives an error's text on the line after its place.
    lines = re.sub(r"(error:(?: \[.*\])?)\n\s+", r"\1 ", str(error)).splitlines()
    errors = [line for line in lines if "error" in line.lower()] or lines
    return "\n    ".join(["", *errors[:most]])
