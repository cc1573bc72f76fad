"""Finding compilers and running them."""

import os
import platform
import re
import shlex
import shutil
import subprocess
import sys
from collections.abc import Callable, Mapping, Sequence
from functools import cache
from pathlib import Path

from bindsmith.backends.package import File
from bindsmith.backends.render import Renderer
from bindsmith.model.diagnostics import failure
from bindsmith.model.targets import Target, parse_triple

Command = Sequence[str | Path]

#: For what goes into a library of callees and drivers.
SHARED = (
    *("-fPIC", "-fno-builtin", "-fno-lto", "-fno-stack-protector"),
    *("-fvisibility=hidden", "-ffunction-sections", "-fdata-sections"),
)

_TAG = re.compile(r"(?://|--) #(\d+)$")
_CLANGS = ("clang", *(f"clang-{version}" for version in range(30, 16, -1)))


class BuildError(Exception):
    """Something did not compile, link or load. The message is the tool's."""


@cache
def host() -> Target | None:
    arch = platform.machine()
    if sys.maxsize < 1 << 32 and arch.lower() in ("x86_64", "amd64"):
        arch = "i686"
    return parse_triple(f"{arch}-{platform.system()}")


def can_run(target: Target) -> bool:
    return target == host() and not target.windows


def find(variable: str, names: Sequence[str], purpose: str) -> list[str]:
    """The command in the environment variable, or else the first of `names`."""
    if given := shlex.split(os.environ.get(variable, "")):
        if not shutil.which(given[0]):
            raise failure(f"`{given[0]}`, which {variable} names, was not found")
        return given
    if found := next(filter(shutil.which, names), None):
        return [found]
    raise failure(
        f"`{names[0]}` was not found", f"install it, or set {variable}{purpose}"
    )


def c_compiler(target: Target) -> list[str]:
    if can_run(target):
        return _with_plain_errors(find("CC", ("cc", "gcc", *_CLANGS), ""))
    return clang(target)


def clang(target: Target) -> list[str]:
    command = find("CLANG", _CLANGS, f": it compiles for {target.name}")
    return _with_plain_errors([*command, f"--target={target.triple}"])


def _with_plain_errors(command: list[str]) -> list[str]:
    """Every error, on the line that caused it."""
    if "clang" in run([*command, "--version"]):
        return [*command, "-w", "-ferror-limit=0", "-fno-caret-diagnostics"]
    plain = ["-ftrack-macro-expansion=0", "-fno-diagnostics-show-caret"]
    return [*command, "-w", "-Wno-psabi", "-Wno-packed-bitfield-compat", *plain]


def run(command: Command, cwd: Path | None = None, given: str = "") -> str:
    done = subprocess.run(
        command,
        cwd=cwd,
        input=given,
        capture_output=True,
        text=True,
        errors="replace",
        env=os.environ | {"LC_ALL": "C"},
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
    """Compiles as many of `lines` as will, and gives the errors of the others.

    Each number has several spellings, which are tried in turn.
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


def link(inputs: Sequence[Path | str], library: Path) -> Path:
    """Into a library whose own symbols come before any of the same name elsewhere."""
    target = host()
    assert target
    options = ["-shared", "-Wl,-Bsymbolic,--gc-sections"]
    run([*c_compiler(target), *options, *inputs, "-o", library])
    return library
