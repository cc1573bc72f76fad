"""Covering every row, over covering the six of the base, for DirectML and all of Win32."""

import math
import shutil
import tempfile
from pathlib import Path

from benchmarks.measure import BINDSMITH, ROOT, cost, report
from tests.toolchains import win32json


def main() -> None:
    from bindsmith.model.targets import BASE_TARGETS

    six = [f"--target={target.triple}" for target in BASE_TARGETS]
    inputs = {
        "DirectML": (ROOT / "metadata/directml.yaml", 7),
        "all of win32json": (win32json(), 2),
    }
    with tempfile.TemporaryDirectory() as folder:
        out = Path(folder, "out")
        for name, (source, rounds) in inputs.items():
            least = [math.inf, math.inf]
            # The sides take turns, so that a change in the machine's speed hits both.
            for _ in range(rounds):
                for side, options in enumerate((six, [])):
                    cpu = cost(
                        [*BINDSMITH, "generate", source, *options, "--out", out],
                        runs=1,
                        before=lambda: shutil.rmtree(out, ignore_errors=True),
                    ).cpu
                    least[side] = min(least[side], cpu)
            base, every = least
            detail = f"{every:.2f} s, and {base:.2f} s for six"
            what = f"{name} to 3 languages, all rows over six"
            report(what, every / base, at_most=1.2, detail=detail)
