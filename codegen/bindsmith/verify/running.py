"""Making the calls, and judging what the driver and the callee saw."""

import json
import os
import re
import signal
import subprocess
from collections.abc import Callable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

from msgspec import Struct

from bindsmith.backends.render import TEMPLATES
from bindsmith.model.items import Constant
from bindsmith.model.types import Pointer
from bindsmith.verify import tools
from bindsmith.verify.calls import RESULT, SUBJECT, Call
from bindsmith.verify.samples import LARGEST, Sample, masked
from bindsmith.verify.subject import KINDS, Subject
from bindsmith.verify.tools import BuildError

_RUNNER = TEMPLATES / "verify" / "runner.py"
_DRIVER, _CALLEE = 0, 1
_TIMEOUT_SECONDS = 600
_SPARE_SLOTS = 8
#: A program prints this once it has made all of its calls.
_END = '["end", 0]'

Event = list[Any]


class Drivers(Struct, frozen=True):
    """A language's compiled side of the calls."""

    #: A shared library with the callees and any compiled drivers, for the runner to load.
    library: Path | None
    #: The compiler's error for each call that did not compile.
    refused: dict[int, str] = {}
    #: A Python file whose `make_driver` replaces compiled drivers.
    script: Path | None = None
    #: The data that is passed to that file.
    details: object = None
    #: The name of a function that starts the language's runtime, given two nulls. Such
    #: a library has a single driver, which takes the number of the call.
    starts: str = ""
    #: If there is no library, the object files and archives to link a program from.
    objects: tuple[Path, ...] = ()


def run_calls(
    subject: Subject,
    calls: Mapping[int, Call],
    slots: Mapping[int, int],
    shared: Mapping[int, int],
    drivers: Drivers,
    folder: Path,
    runs: bool,
) -> dict[int, list[Event]]:
    """Make the calls, and return the events of each.

    `slots` has the C compiler's slot for each method. If the target's programs cannot
    be run, the program is only linked, and there are no events.
    """
    planned = [
        _planned(subject, call)
        | {"number": n, "callee": shared.get(n, n), "slot": slots.get(n)}
        for n, call in calls.items()
    ]
    stem = folder / "calls"
    if drivers.library:
        events = run_plan(subject, _RUNNER, drivers, slots, planned, stem)
    else:
        program = build_program(
            subject, drivers.objects, planned, stem, _vtable_size(slots)
        )
        if not runs:
            return {}
        events = run_program(subject, program, len(planned))
    return dict(zip(calls, events, strict=True))


def run_plan(
    subject: Subject,
    runner: Path,
    drivers: Drivers,
    slots: Mapping[int, int],
    planned: Sequence[Mapping[str, object]],
    stem: Path,
    preload: Path | None = None,
) -> list[list[Event]]:
    """Run the script `runner` in the target's Python, and return the events of each call.

    `preload` is a library in the folder of `stem` that the runner loads before any
    other.
    """
    environment = {}
    if preload:
        # The variable cannot hold a path with a space, so this one is relative.
        environment["LD_PRELOAD"] = f"./{preload.name} {os.getenv('LD_PRELOAD', '')}"
    plan = {
        "library": str(drivers.library),
        "script": drivers.script and str(drivers.script),
        "details": drivers.details,
        "starts": drivers.starts,
        "slots": _vtable_size(slots),
        "calls": planned,
    }
    plan_file, log = stem.with_suffix(".json"), stem.with_suffix(".log")
    plan_file.write_text(json.dumps(plan))
    assert subject.toolchain.python
    command: tools.Command = [*subject.toolchain.python, "-IBS", runner, plan_file, log]

    def start(first: int) -> tuple[str, str]:
        log.write_text("")
        ending = _run([*command, str(first)], stem.parent, environment)[1]
        return log.read_text(), ending

    return _gather(start, len(planned))


def build_program(
    subject: Subject,
    inputs: Sequence[Path],
    planned: Sequence[Mapping[str, object]],
    stem: Path,
    slots: int = 0,
) -> Path:
    """Links a program for the target that makes the planned calls."""
    source = stem.with_suffix(".c")
    text = tools.render("program.c.j2", calls=planned, slots=slots, largest=LARGEST)
    source.write_text(text)
    return subject.toolchain.link_program(["-fno-builtin", source, *inputs], stem)


def run_program(subject: Subject, program: Path, count: int) -> list[list[Event]]:
    """Run a program, and return the events of its `count` calls.

    With no calls, it must just finish.
    """
    assert subject.toolchain.runner is not None
    command: tools.Command = [*subject.toolchain.runner, program]

    def start(first: int) -> tuple[str, str]:
        output, ending = _run([*command, str(first)], program.parent, {})
        if not count and _END not in output:
            raise BuildError(ending)
        # An emulator may print lines of its own after a crash.
        events = re.findall(r'^\[".*\]$', output.replace(_END, ""), re.M)
        return "\n".join(events), ending

    if not count:
        start(0)
    return _gather(start, count)


def _vtable_size(slots: Mapping[int, int]) -> int:
    """The number of slots to give a test object's vtable."""
    return max(slots.values(), default=0) + _SPARE_SLOTS


def _gather(start: Callable[[int], tuple[str, str]], count: int) -> list[list[Event]]:
    """Collect the events of each call. After a crash, a new process starts at the next call.

    `start` runs the calls from a given index on. It returns their log, and how the
    process ended.
    """
    events: list[list[Event]] = []
    while (first := len(events)) < count:
        log, ending = start(first)
        for event in map(json.loads, log.splitlines()):
            if event[0] == "call":
                events.append([])
            events[-1].append(event)
        if len(events) == first:
            raise BuildError(ending)
        if events[-1][-1][0] in ("done", "slot"):
            continue
        if any(event[0] == "fault" for call in events[first:-1] for event in call):
            # The faulty call may have damaged memory, so this one gets a process of its own.
            events.pop()
        else:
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
    command: tools.Command, folder: Path, environment: Mapping[str, str]
) -> tuple[str, str]:
    """What the process printed, and how it ended."""
    try:
        done = subprocess.run(
            command,
            cwd=folder,
            env={**tools.QUIET_EMULATORS, **os.environ, **environment},
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
            errors="replace",
            timeout=_TIMEOUT_SECONDS,
            check=False,
        )
    except subprocess.TimeoutExpired as expired:
        printed = (expired.stdout or b"").decode(errors="replace")
        return printed.replace("\r", ""), "it did not return"
    if done.returncode < 0:
        return done.stdout, f"it crashed: {signal.strsignal(-done.returncode)}"
    return done.stdout, (done.stderr.strip() or "it ended the process").splitlines()[-1]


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
