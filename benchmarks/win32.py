"""All of Win32 to one language, from win32json and from a .winmd file.

The peer for win32json is one `json.load` of each file, with the results kept, as any
program that works on the whole API must. It ends without freeing them, which would add
a third to its time. The peer for the .winmd file is a release build of windows-bindgen,
which writes the `windows` crate's Win32 modules from the same file. Neither side runs a
formatter: the peer has no rustfmt on its path. Our runs start with no output, and with an
empty cache unless they say otherwise.
"""

import math
import shutil
import sys
import tempfile
from pathlib import Path

from benchmarks.measure import BINDSMITH, Cost, cost, report
from tests.toolchains import cached, cargo, run, win32json, winmd
from tests.toolchains.crates import WINDOWS_BINDGEN, write_user

_LANGUAGES = ("c", "rust", "python")
_HANDFUL = ("CreateFileW", "ReadFile", "WriteFile", "CloseHandle", "GetLastError")
_LOAD = (
    "import json, os, pathlib, sys;"
    "files = [json.load(open(f, 'rb')) for f in pathlib.Path(sys.argv[1]).iterdir()];"
    "os._exit(0)"
)
_PEER = "fn main() { let _ = windows_bindgen::bindgen(std::env::args().skip(1)); }"


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        _from_json(Path(folder))
        _from_winmd(Path(folder))


def _generate(folder: Path, *arguments: str | Path, runs: int = 2) -> Cost:
    return cost(
        [*BINDSMITH, "generate", *arguments, "--out", folder / "out"],
        runs=runs,
        before=lambda: shutil.rmtree(folder / "out", ignore_errors=True),
        env={"BINDSMITH_CACHE": str(folder / "cache")},
    )


def _from_json(folder: Path) -> None:
    peer = math.inf
    ours: dict[str, list[Cost]] = {language: [] for language in _LANGUAGES}
    # The sides take turns, so that a change in the machine's speed hits them all.
    for _ in range(3):
        peer = min(peer, cost([sys.executable, "-c", _LOAD, win32json()], runs=1).cpu)
        for language, costs in ours.items():
            costs.append(_generate(folder, win32json(), "--lang", language, runs=1))
    for language, costs in ours.items():
        cpu, wall, memory = map(min, zip(*costs, strict=True))
        what = f"all of win32json to {language}"
        detail = f"{cpu:.1f} s ({wall:.1f} s on the clock), json.load {peer:.1f} s"
        report(f"{what}, over json.load", cpu / peer, at_most=2, detail=detail)
        report(f"{what}, memory", memory, "MB", at_most=600)


def _from_winmd(folder: Path) -> None:
    only = [f"--only={name}" for name in _HANDFUL]
    first = _generate(folder, winmd(), *only, runs=1)
    report("a .winmd file's first parse", first.cpu, "s")
    for languages in ("rust", ",".join(_LANGUAGES)):
        cpu = _generate(folder, winmd(), *only, "--lang", languages, runs=5).cpu
        report(f"5 functions of a cached .winmd to {languages}", cpu, "s", at_most=0.5)

    arguments = ["--in", winmd(), "--in", winmd("Windows"), "--filter", "Windows.Win32"]
    peer = cost(
        [_windows_bindgen(), *arguments, "--package", "--no-toml", "--out", "peer"],
        runs=2,
        cwd=folder,
        env={"PATH": str(folder)},
    ).cpu
    shutil.rmtree(folder / "cache")
    for state, runs, at_most in (("a first run", 1, 1), ("cached", 2, None)):
        ours = _generate(folder, winmd(), "--lang", "rust", runs=runs).cpu
        what = f"all of a .winmd to Rust, {state}, over windows-bindgen"
        report(what, ours / peer, at_most=at_most, detail=f"{ours:.1f} s, {peer:.1f} s")


def _windows_bindgen() -> Path:
    def build(folder: Path) -> None:
        write_user(folder, *WINDOWS_BINDGEN, _PEER)
        run([cargo(), "build", "--quiet", "--release"], cwd=folder, timeout=1800)

    return (
        cached("windows-bindgen", build, WINDOWS_BINDGEN, _PEER) / "target/release/user"
    )
