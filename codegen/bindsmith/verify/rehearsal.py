"""Testing, without any bindings, whether this machine can link and run a target's programs.

So a missing linker or a broken emulator is never blamed on the bindings.
"""

from collections.abc import Callable
from pathlib import Path

from msgspec import Struct

from bindsmith.verify import tools
from bindsmith.verify.running import build_program, run_program
from bindsmith.verify.subject import Subject
from bindsmith.verify.truth.callee import Callee

_NO_CALLEES = "void bindsmith_attach(const void *runner) {}\n"


class Reach(Struct, frozen=True):
    links: bool = True
    runs: bool = True
    #: What cannot be done, and why.
    shortfall: str = ""


def rehearse(subject: Subject, callee: Callable[[], Callee], work: Path) -> Reach:
    """Link and run a program that calls nothing, first alone and then with the callees."""
    toolchain = subject.toolchain
    if toolchain.loads_libraries and toolchain.is_native:
        return Reach()
    (source := work / "no_callees.c").write_text(_NO_CALLEES)
    compiler, runner = toolchain.variable("CC"), toolchain.variable("RUNNER")
    try:
        program = build_program(subject, [source], [], work / "empty")
    except tools.BuildError as error:
        advice = f"set {compiler} to a compiler that links programs for this target"
        return Reach(False, False, f"no call is made: {advice}. {_summary(error)}")
    if toolchain.loads_libraries:
        return Reach()
    unrun = ""
    if toolchain.runner is None:
        unrun = f"set {runner} to a command that runs this target's programs"
    else:
        try:
            run_program(subject, program, 0)
        except tools.BuildError as error:
            unrun = f"an empty program fails, so check {runner}. {_summary(error)}"
    try:
        program = build_program(subject, [callee().object_file], [], work / "idle")
        if not unrun:
            run_program(subject, program, 0)
    except tools.BuildError as error:
        reason = "the callees stand in for functions that every program needs"
        return Reach(False, False, f"no call is made: {reason}. {_summary(error)}")
    if unrun:
        return Reach(
            True, False, f"calls are compiled and linked, but not run: {unrun}"
        )
    return Reach()


def _summary(error: tools.BuildError) -> str:
    return f"It says: {str(error).splitlines()[0]}"
