"""`--help`, and a rerun with nothing changed, beside Python doing nothing. On the clock."""

import sys
import tempfile
from pathlib import Path

from benchmarks.measure import BINDSMITH, ROOT, cost, report
from tests.toolchains import win32json


def main() -> None:
    python = cost([sys.executable, "-c", ""], runs=10).wall

    def row(what: str, seconds: float, most: float) -> None:
        detail = f"{seconds / python:.1f}x an empty Python program"
        report(what, seconds, "s", at_most=most, detail=detail)

    row("--help", cost([*BINDSMITH, "--help"], runs=10).wall, 0.1)
    inputs: dict[str, list[str | Path]] = {
        "DirectML": [ROOT / "metadata/directml.yaml"],
        "all of win32json": [win32json()],
    }
    for name, arguments in inputs.items():
        with tempfile.TemporaryDirectory() as out:
            command = [*BINDSMITH, "generate", *arguments, "--out", out]
            first = cost(command, runs=1)
            row(f"A rerun of {name}", cost(command, runs=10, rerun=True).wall, 0.25)
    report("Cores in use for all of win32json to 3 languages", first.cpu / first.wall)
    with tempfile.TemporaryDirectory() as out:
        command = [*BINDSMITH, "generate", win32json(), "--lang=rust", "--out", out]
        first = cost(command, runs=1)
    report("Cores in use for all of win32json to Rust", first.cpu / first.wall)
