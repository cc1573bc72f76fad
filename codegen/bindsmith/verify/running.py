"""Making the calls, and judging what the driver and the callee saw."""

import json
import os
import signal
import subprocess
import sys
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

from msgspec import Struct

from bindsmith.backends.render import TEMPLATES
from bindsmith.model.items import Constant
from bindsmith.model.types import Pointer
from bindsmith.verify.calls import RESULT, SUBJECT, Call
from bindsmith.verify.samples import Sample, masked
from bindsmith.verify.subject import KINDS, Subject
from bindsmith.verify.tools import BuildError

_RUNNER = TEMPLATES / "verify" / "runner.py"
_DRIVER, _CALLEE = 0, 1
_PATIENCE = 600
_SPARE_SLOTS = 8

Event = list[Any]


class Drivers(Struct, frozen=True):
    """A language's side of the calls."""

    library: Path
    #: Why some calls did not compile.
    refused: dict[int, str] = {}
    #: A Python file whose `make_driver` stands in for drivers in the library.
    script: Path | None = None
    #: What that file is told.
    details: object = None
    #: A function that starts the language's runtime, given two nulls. Such a library has
    #: one driver, which takes the number of the call.
    starts: str = ""


def run_calls(
    subject: Subject,
    calls: Mapping[int, Call],
    slots: Mapping[int, int],
    shared: Mapping[int, int],
    drivers: Drivers,
    folder: Path,
) -> dict[int, list[Event]]:
    """`slots` has the C compiler's slot for each method."""
    planned = [
        _planned(subject, call)
        | {"number": n, "callee": shared.get(n, n), "slot": slots.get(n)}
        for n, call in calls.items()
    ]
    events = run_plan(_RUNNER, drivers, slots, planned, folder / "calls")
    return dict(zip(calls, events, strict=True))


def run_plan(
    runner: Path,
    drivers: Drivers,
    slots: Mapping[int, int],
    planned: Sequence[Mapping[str, object]],
    stem: Path,
    preload: Path | None = None,
) -> list[list[Event]]:
    """The events of each call. After a crash, the runner starts again at the next.

    `preload` is a library in the folder of `stem` that the runner loads before any other.
    """
    environment = dict(os.environ)
    if preload:
        # The variable cannot hold a path with a space, so this one is relative.
        environment["LD_PRELOAD"] = f"./{preload.name} {os.getenv('LD_PRELOAD', '')}"
    plan = {
        "library": str(drivers.library),
        "script": drivers.script and str(drivers.script),
        "details": drivers.details,
        "starts": drivers.starts,
        "slots": max(slots.values(), default=0) + _SPARE_SLOTS,
        "calls": planned,
    }
    plan_file, log = stem.with_suffix(".json"), stem.with_suffix(".log")
    plan_file.write_text(json.dumps(plan))
    events: list[list[Event]] = []
    while (first := len(events)) < len(planned):
        log.write_text("")
        ending = _run(runner, plan_file, log, first, environment)
        for event in map(json.loads, log.read_text().splitlines()):
            if event[0] == "call":
                events.append([])
            events[-1].append(event)
        if len(events) == first:
            raise BuildError(ending)
        if events[-1][-1][0] not in ("done", "slot"):
            events[-1].append(["error", ending])
    return events


def _planned(subject: Subject, call: Call) -> dict[str, object]:
    samples = dict(enumerate(call.arguments))
    if call.result:
        samples[RESULT] = call.result
    behind = call.result and subject.index.underlying(call.result.type)
    return {
        "images": {at: sample.image.hex() for at, sample in samples.items()},
        "points": isinstance(behind, Pointer) and call.routine is not None,
        "reads": call.routine is None,
    }


def _run(
    runner: Path, plan: Path, log: Path, first: int, environment: Mapping[str, str]
) -> str:
    """How the process ended."""
    try:
        done = subprocess.run(
            [sys.executable, "-IBS", str(runner), str(plan), str(log), str(first)],
            cwd=plan.parent,
            env=environment,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
            errors="replace",
            timeout=_PATIENCE,
            check=False,
        )
    except subprocess.TimeoutExpired:
        return "it did not return"
    if done.returncode < 0:
        return f"it crashed: {signal.strsignal(-done.returncode)}"
    return (done.stderr.strip() or "it ended the process").splitlines()[-1]


def faults_of(callee: int, call: Call, events: list[Event]) -> list[str]:
    by_name = {event[0]: event for event in events}
    if "slot" in by_name:
        return [f"it goes to slot {by_name['slot'][1]} of the vtable"]
    if "error" in by_name:
        return [by_name["error"][1]]
    if [event[1] for event in events if event[0] == "reached"] != [callee]:
        return ["it does not reach the symbol that C calls"]
    ends = {
        (event[1], event[2]): (event[3], event[4], bytes.fromhex(event[5]))
        for event in events
        if event[0] in ("made", "got")
    }
    samples = dict(enumerate(call.arguments))
    if call.result:
        samples[RESULT] = call.result
    faults = [
        f"{sample.name} {fault}"
        for at, sample in samples.items()
        for fault in _compare(
            call, sample, ends.get((_DRIVER, at)), ends.get((_CALLEE, at))
        )
    ]
    if call.method and ends[_DRIVER, SUBJECT][2] != ends[_CALLEE, SUBJECT][2]:
        faults.append("the callee gets another object")
    if any(side == _CALLEE and at not in (*samples, SUBJECT) for side, at in ends):
        faults.append("in C it has more parameters, or a result")
    return faults


def _compare(
    call: Call,
    sample: Sample,
    ours: tuple[int, str, bytes] | None,
    true: tuple[int, str, bytes] | None,
) -> Iterator[str]:
    if ours is None or true is None:
        yield "is missing" if true else "does not exist in C"
    elif ours[0] != true[0]:
        yield f"has {ours[0]} bytes, and in C {true[0]}"
    elif sample.kind and ours[1] != true[1] and ours[1] in KINDS:
        yield f"is {KINDS[ours[1]]}, and in C {KINDS[true[1]]}"
    elif (one := masked(ours[2], sample.mask)) != (
        other := masked(true[2], sample.mask)
    ):
        if isinstance(call.item, Constant):
            yield f"is {one.hex()}, and in C {other.hex()}"
        else:
            yield f"changes on its way: {one[:32].hex()} here, {other[:32].hex()} in C"
