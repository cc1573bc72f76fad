"""Running the trials of one language's wrappers, and recording their faults."""

from collections.abc import Mapping

from bindsmith.backends.render import TEMPLATES
from bindsmith.model.items import Callback, Function, Method
from bindsmith.verify.calls import Call
from bindsmith.verify.languages import Workspace, WrapperDriver
from bindsmith.verify.running import Event, run_plan
from bindsmith.verify.truth.answers import Truth
from bindsmith.verify.wrappers.array_trials import ArrayTrials
from bindsmith.verify.wrappers.contracts import Contracts, Undrivable
from bindsmith.verify.wrappers.trials import Trials
from bindsmith.verify.wrappers.values import Data

_RUNNER = TEMPLATES / "verify" / "wrappers" / "runner.py"
_HEAP = _RUNNER.with_name("heap.c")


def check_wrappers(
    workspace: Workspace, truth: Truth, driver: WrapperDriver, calls: Mapping[int, Call]
) -> None:
    """Records one result for each function and method among `calls`."""
    callee, collector = truth.callee, workspace.collector
    callees = {
        id(call.item): callee.shared.get(number, number)
        for number, call in truth.calls.items()
        if isinstance(call.item, Function | Callback) and number not in callee.missing
    }
    exports = {
        call.symbol: callees[id(call.item)]
        for call in truth.calls.values()
        if call.symbol and id(call.item) in callees
    }
    contracts = Contracts(workspace.subject, driver.can_free, driver.has_shapes)
    array_maker = ArrayTrials(workspace.subject, callees, exports, driver.has_shapes)
    maker = Trials(workspace.subject, callees, driver.has_lists)
    steps: dict[int, object] = {}
    trials: dict[int, list[Data]] = {}
    for number, call in calls.items():
        if isinstance(routine := call.routine, Function | Method):
            try:
                contract = contracts.of(call, driver.has_wrapper(routine))
                own = array_maker if contract.failure == "array" else maker
                trials[number] = own.of(contract)
                steps[number] = driver.step(contract)
            except Undrivable as reason:
                collector.mark_unchecked(
                    call.name, "wrappers", f"its wrapper is not called: {reason}"
                )
    if not steps:
        return
    drivers = driver.build(steps, callee)
    planned: list[Data] = [
        trial
        | {
            "call": number,
            "callee": callee.shared.get(number, number),
            "slot": truth.slots.get(number),
        }
        for number in steps
        if number not in drivers.refused
        for trial in trials[number]
    ]
    faults: dict[int, list[str]] = {number: [] for number in steps}
    for number, error in drivers.refused.items():
        faults[number].append(f"its wrapper cannot be called as documented: {error}")
    preload = None
    if any("has_arrays" in trial for trial in planned):
        preload = workspace.subject.toolchain.link_library(
            [_HEAP, "-fPIC", "-ldl"], workspace.work / "heap"
        )
    stem = workspace.work / "wrappers"
    events = run_plan(
        workspace.subject, _RUNNER, drivers, truth.slots, planned, stem, preload
    )
    unchecked: dict[int, str] = {}
    for trial, seen in zip(planned, events, strict=True):
        unchecked.update((trial["call"], e[1]) for e in seen if e[0] == "unchecked")
        # Only the first failing trial is reported, since later ones would mostly repeat it.
        faults[trial["call"]] = faults[trial["call"]] or _faults(trial, seen)
    for number, own_faults in faults.items():
        if number in unchecked:
            why = f"its wrapper is not called: {unchecked[number]}"
            collector.mark_unchecked(calls[number].name, "wrappers", why)
        else:
            collector.record(calls[number].name, "wrappers", own_faults)


def _faults(trial: Data, events: list[Event]) -> list[str]:
    # Rust refuses wrong arguments with a panic, which ends the process.
    kinds = ("fault",) if trial["is_refused"] else ("fault", "error")
    faults = list(dict.fromkeys(event[1] for event in events if event[0] in kinds))
    if faults and trial["title"]:
        faults[0] = f"{trial['title']}, {faults[0]}"
    return faults
