"""Win32 to Rust, beside a release build of windows-bindgen; and all of win32json.

Both sides get the same .winmd files and the same selection, start with no output, and
write declarations with a wrapper for each function. Neither runs a formatter: the peer
has no rustfmt on its path. For all of Win32, the peer writes the `windows` crate's
modules, and both are given Windows.winmd too, as the peer needs it. For five functions
it writes one file, and `--no-deps` spares it Windows.winmd.

Our cache folder starts empty. Python's bytecode and the compiled templates, which do not
depend on the input, are in place except where a row says otherwise.
"""

import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path

from benchmarks.measure import BINDSMITH, Cost, cost, report
from tests.toolchains import cached, cargo, run, win32json, winmd
from tests.toolchains.crates import WINDOWS_BINDGEN, write_user

_LANGUAGES = ("c", "rust", "python")
_HANDFUL = ("CreateFileW", "ReadFile", "WriteFile", "CloseHandle", "GetLastError")
_PEER = "fn main() { let _ = windows_bindgen::bindgen(std::env::args().skip(1)); }"


def main() -> None:
    _five_functions()
    _all_of_winmd()
    for language in _LANGUAGES:
        (ours,) = _in_turn(2, partial(_ours, win32json(), "--lang", language))
        what = f"all of win32json to {language}"
        report(what, ours.cpu, "s", detail=f"{ours.wall:.1f} s of wall time")
        report(f"{what}, memory", ours.memory, "MB", at_most=600)


def _five_functions() -> None:
    arguments = winmd(), *(f"--only={name}" for name in _HANDFUL), "--lang", "rust"
    ours, first, peer = _in_turn(
        9,
        partial(_ours, *arguments),
        partial(_ours, *arguments, has_templates=False),
        partial(_peer, "--in", winmd(), "--flat", "--no-deps", "--filter", *_HANDFUL),
    )
    _compare("5 functions of a .winmd to Rust", ours, peer, at_most=3)
    _compare("... with no template compiled yet", first, peer)


def _all_of_winmd() -> None:
    files = winmd(), winmd("Windows")
    options = "--package", "--no-toml", "--filter", "Windows.Win32"
    ours, peer = _in_turn(
        2,
        partial(_ours, *files, "--lang", "rust"),
        partial(_peer, "--in", *files, *options),
    )
    _compare("all of a .winmd to Rust", ours, peer, at_most=0.9)


def _in_turn(rounds: int, *sides: Callable[[], Cost]) -> list[Cost]:
    """Each side's least cost. They take turns, so a change in the machine's speed hits all."""
    costs: list[list[Cost]] = [[] for _ in sides]
    for _ in range(rounds):
        for side, own in zip(sides, costs, strict=True):
            own.append(side())
    return [Cost(*map(min, zip(*own, strict=True))) for own in costs]


def _compare(what: str, ours: Cost, peer: Cost, at_most: float | None = None) -> None:
    detail = f"{ours.cpu:.2f} s, {peer.cpu:.2f} s"
    ratio = ours.cpu / peer.cpu
    report(f"{what}, over windows-bindgen", ratio, at_most=at_most, detail=detail)


def _ours(*arguments: str | Path, has_templates: bool = True) -> Cost:
    with tempfile.TemporaryDirectory() as folder:
        env = {"BINDSMITH_CACHE": f"{folder}/cache"}
        if not has_templates:
            env["TMPDIR"] = folder
        command = [*BINDSMITH, "generate", *arguments, "--out", f"{folder}/out"]
        return cost(command, runs=1, env=env)


def _peer(*arguments: str | Path) -> Cost:
    with tempfile.TemporaryDirectory() as folder:
        command = [_windows_bindgen(), *arguments, "--out", "out"]
        return cost(command, runs=1, cwd=Path(folder), env={"PATH": folder})


def _windows_bindgen() -> Path:
    def build(folder: Path) -> None:
        write_user(folder, *WINDOWS_BINDGEN, _PEER)
        run([cargo(), "build", "--quiet", "--release"], cwd=folder, timeout=1800)

    return (
        cached("windows-bindgen", build, WINDOWS_BINDGEN, _PEER) / "target/release/user"
    )
