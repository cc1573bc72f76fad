"""Running the trials in one language, and recording their faults."""

import json
from collections.abc import Container, Mapping, Sequence
from functools import cached_property
from pathlib import Path
from typing import Any, Protocol, runtime_checkable

from msgspec import Struct

from bindsmith.backends.render import TEMPLATES
from bindsmith.verify import tools
from bindsmith.verify.languages import Workspace
from bindsmith.verify.macros.cases import ROOM, ROOMS, Case, Cases, has_text
from bindsmith.verify.macros.truth import MacroTruth
from bindsmith.verify.report import UNRUN
from bindsmith.verify.subject import Subject

_RUNNER = TEMPLATES / "verify" / "macros" / "runner.py"
_TOPIC = "macros"


class MacroDrivers(Struct, frozen=True):
    """A language's side of the trials: functions named `bindsmith_ours_N`, or Python."""

    objects: Sequence[Path] = ()
    #: The compiler's error for each trial that did not compile.
    refused: Mapping[int, str] = {}
    #: What the runner needs to import a Python package, and to find each macro in it.
    details: object = None


@runtime_checkable
class HasMacros(Protocol):
    def macro_drivers(self, cases: Mapping[int, Case]) -> MacroDrivers: ...


class Macros:
    """Checks one target's macros. The C side is built once, for all languages."""

    def __init__(
        self, subject: Subject, includes: str, compiler: Sequence[str], work: Path
    ) -> None:
        self._subject, self._cases = subject, Cases(subject)
        self._includes, self._compiler, self._work = includes, compiler, work

    @cached_property
    def _truth(self) -> MacroTruth:
        subject, cases = self._subject, self._cases
        return MacroTruth(subject, cases, self._includes, self._compiler, self._work)

    def check(
        self, workspace: Workspace, probe: object, absent: Container[str]
    ) -> None:
        collector, toolchain = workspace.collector, self._subject.toolchain
        for name, reason in self._cases.untried.items():
            if name not in absent:
                collector.mark_unchecked(name, _TOPIC, f"it is not run: {reason}")
        cases = dict(enumerate(self._cases.cases))
        cases = {
            n: case for n, case in cases.items() if case.function.name not in absent
        }
        if not cases or not isinstance(probe, HasMacros):
            return
        if not (
            toolchain.python and toolchain.loads_libraries and workspace.reach.links
        ):
            variable = toolchain.variable("PYTHON")
            reason = (
                f"macros are not run: that needs Linux, and its Python in {variable}"
            )
            collector.mark_unchecked(self._subject.package.api.name, UNRUN, reason)
            return
        for number in cases.keys() & self._truth.refused:
            reason = f"the C compiler has no answer: {self._truth.refused[number]}"
            collector.mark_unchecked(cases.pop(number).function.name, _TOPIC, reason)
        drivers = probe.macro_drivers(cases)
        for number, error in drivers.refused.items():
            collector.record(cases.pop(number).function.name, _TOPIC, [error])
        (script := workspace.work / "macros.ld").write_text(
            f"EXTERN(bindsmith_words {' '.join(f'bindsmith_ours_{n}' for n in cases)})\n"
        )
        inputs = script, *self._truth.objects, *drivers.objects
        plan = {
            "library": str(toolchain.link_library(inputs, workspace.work / "macros")),
            "details": drivers.details,
            "room": ROOM,
            "rooms": ROOMS,
            "spies": [spy.function.name for spy in self._cases.spies.values()],
            "cases": [self._planned(number, case) for number, case in cases.items()],
        }
        (asked := workspace.work / "macros.json").write_text(json.dumps(plan))
        verdicts = json.loads(tools.run([*toolchain.python, "-IB", _RUNNER, asked]))
        for case, faults in zip(cases.values(), verdicts, strict=True):
            if faults is None:
                reason = "C's own macro fails with every argument that was tried"
                collector.mark_unchecked(case.function.name, _TOPIC, reason)
            else:
                collector.record(case.function.name, _TOPIC, faults)

    def _planned(self, number: int, case: Case) -> dict[str, Any]:
        body = self._subject.package.model.body_of(case.function, self._subject.target)
        return {
            "number": number,
            "params": [(own.kind, own.bits, own.is_signed) for own in case.params],
            "returns": (
                "text" if has_text(body) and body.type.is_address else body.type.kind
            ),
            "is_signed": case.returns.is_signed,
            "is_wide_character": str(case.returns.behind) == "wchar",
            "is_ordered": case.is_ordered,
            "memory": self._cases.memory(case),
            "trials": self._cases.trials(case),
        }
