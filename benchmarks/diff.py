"""All of win32json 10.3.16 against 31.0.4, as a summary in text.

The peer is Python's `json` parsing the same files, with the collector off.
"""

import os
import subprocess
import sys

from benchmarks.measure import BINDSMITH, ROOT, cost, report
from tests.toolchains import win32json

_PARSE = """
import gc, json, pathlib, sys
gc.disable()
for folder in sys.argv[1:]:
    for path in pathlib.Path(folder).glob("*.json"):
        json.loads(path.read_bytes())
"""


def main() -> None:
    folders = win32json("10.3.16"), win32json("31.0.4")
    command = [*BINDSMITH, "diff", *folders]
    parse = cost([sys.executable, "-c", _PARSE, *folders], runs=2).cpu
    ours = cost(command, runs=2, statuses=[1])
    what = "diff of all win32json, 10.3.16 to 31.0.4"
    detail = f"{ours.cpu / parse:.1f}x a bare json.loads of both"
    report(what, ours.cpu, "s", at_most=15, detail=detail)
    report(f"{what}: memory", ours.memory, "MB", at_most=1200)
    environment = os.environ | {"PYTHONPATH": str(ROOT / "codegen")}
    done = subprocess.run(command, env=environment, capture_output=True, text=True)
    rows = sum(1 + (len(line) - 1) // 100 for line in done.stdout.splitlines())
    report(f"{what}: rows of 100 columns", rows, "", at_most=24)
