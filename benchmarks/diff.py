"""All of win32json 10.3.16 against 31.0.4, as a summary in text.

No other tool compares these files, so the target is a time and not a ratio.
"""

import os
import subprocess

from benchmarks.measure import BINDSMITH, ROOT, cost, report
from tests.toolchains import win32json


def main() -> None:
    folders = win32json("10.3.16"), win32json("31.0.4")
    command = [*BINDSMITH, "diff", *folders]
    ours = cost(command, runs=2, statuses=[1])
    what = "diff of all win32json, 10.3.16 to 31.0.4"
    report(what, ours.cpu, "s", at_most=15)
    report(f"{what}: memory", ours.memory, "MB", at_most=1200)
    environment = os.environ | {"PYTHONPATH": str(ROOT / "codegen")}
    done = subprocess.run(command, env=environment, capture_output=True, text=True)
    rows = sum(1 + (len(line) - 1) // 100 for line in done.stdout.splitlines())
    report(f"{what}: rows of 100 columns", rows, "", at_most=24)
