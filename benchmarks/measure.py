"""Measuring commands, and printing a figure beside its target."""

import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).resolve().parents[1]
BINDSMITH = (sys.executable, "-m", "bindsmith")

_CACHE = tempfile.TemporaryDirectory()

#: The figures of this run that missed their targets.
missed: list[str] = []


class Cost(NamedTuple):
    """Seconds of CPU, children included; seconds on the clock; peak megabytes."""

    cpu: float
    wall: float
    memory: float


def cost(
    command: Sequence[str | Path],
    *,
    runs: int = 3,
    before: Callable[[], object] | None = None,
    cwd: Path | None = None,
    env: Mapping[str, str] | None = None,
    statuses: Sequence[int] = (0,),
    rerun: bool = False,
) -> Cost:
    """The least of several runs, as other load only adds. `before` resets for each.

    Only with `rerun` may Bindsmith remember an earlier run and stop at once.
    """
    environment = {**os.environ, "PYTHONPATH": str(ROOT / "codegen"), **(env or {})}
    # An installed package has its bytecode.
    environment.pop("PYTHONDONTWRITEBYTECODE", None)
    environment.setdefault("BINDSMITH_CACHE", _CACHE.name)
    costs = []
    for _ in range(runs):
        if before:
            before()
        if not rerun:
            shutil.rmtree(Path(environment["BINDSMITH_CACHE"], "runs"), True)
        done = subprocess.run(
            [sys.executable, "-IS", ROOT / "benchmarks/launcher.py", *command],
            cwd=cwd,
            env=environment,
            stdin=subprocess.DEVNULL,
            capture_output=True,
        )
        if done.returncode or int(done.stdout.split()[0]) not in statuses:
            raise RuntimeError(f"{command} failed:\n{done.stderr.decode()[-4000:]}")
        _, cpu, wall, kilobytes = map(float, done.stdout.split())
        costs.append(Cost(cpu, wall, kilobytes / 1024))
    return Cost(*map(min, zip(*costs, strict=True)))


def report(
    what: str,
    figure: float,
    unit: str = "x",
    *,
    at_most: float | None = None,
    at_least: float | None = None,
    detail: str = "",
) -> None:
    """Prints one row of the table. `detail` gives the two sides of a ratio."""
    target = verdict = ""
    if at_most is not None or at_least is not None:
        target = f"<= {at_most:g}" if at_most is not None else f">= {at_least:g}"
        holds = figure <= at_most if at_most is not None else figure >= (at_least or 0)
        verdict = "ok" if holds else "MISSED"
        if not holds:
            missed.append(what)
    print(
        f"{what:<62} {figure:>8.2f} {unit:<2} {target:>8} {verdict:<6} {detail}",
        flush=True,
    )
