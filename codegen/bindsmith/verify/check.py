"""Checking one target: get the C compiler's answers once, then compare each language
with them.
"""

from collections.abc import Iterator, Mapping
from pathlib import Path

from msgspec.structs import replace

from bindsmith import backends
from bindsmith.backends.package import Package
from bindsmith.model.api import Skipped
from bindsmith.model.items import (
    Callback,
    Constant,
    Function,
    Interface,
    Item,
    Record,
    TypeItem,
)
from bindsmith.passes.resolve import Resolved
from bindsmith.verify import tools
from bindsmith.verify.facts import Fact, presence_of
from bindsmith.verify.languages import OutOfReach, Probe, Workspace, probe_for
from bindsmith.verify.macros.check import Macros
from bindsmith.verify.macros.shim import check_shim_macros
from bindsmith.verify.observations import differences
from bindsmith.verify.rehearsal import Reach, rehearse
from bindsmith.verify.report import UNRUN, ResultCollector
from bindsmith.verify.running import faults_of, run_calls
from bindsmith.verify.subject import Subject
from bindsmith.verify.symbols import check_shim, check_symbols
from bindsmith.verify.truth.answers import Truth
from bindsmith.verify.truth.headers import Headers
from bindsmith.verify.truth.pointers import check_pointers
from bindsmith.verify.wrappers.check import check_wrappers


def check_target(
    subject: Subject,
    headers: Headers,
    folders: Mapping[str, Path],
    used: Mapping[str, Path],
    work: Path,
) -> Iterator[ResultCollector]:
    """Yield the results that all languages share, and then those of each language.

    `used` has the output folders of other packages.
    """
    truth = Truth(subject, headers, work)
    has_bodies = any(type(i) is Function and i.body is not None for i in subject.items)
    reach = (
        rehearse(subject, lambda: truth.callee, work)
        if truth.calls or has_bodies
        else Reach()
    )
    yield _shared(subject, truth, headers, reach)
    macros = Macros(subject, headers.includes, truth.compiler, work)
    for language, folder in folders.items():
        collector = ResultCollector(language, subject.target.name)
        others = {name: out / language for name, out in used.items()}
        workspace = Workspace(
            subject, folder.absolute(), others, work / language, collector, reach
        )
        workspace.work.mkdir()
        collector.skipped = _skipped(subject, language)
        absent = {each.name for each in collector.skipped}
        try:
            probe = probe_for(language, workspace)
            _check_facts(workspace, truth, probe, absent)
            _check_calls(workspace, truth, probe, absent)
            macros.check(workspace, probe, absent)
            if subject.toolchain.own_compiler:
                compiler = [*truth.compiler, *headers.search_path]
                check_shim(workspace, compiler, absent)
                check_shim_macros(workspace, headers.includes, compiler, absent)
        except OutOfReach as reason:
            collector.mark_unchecked(subject.package.api.name, "build", str(reason))
        except tools.BuildError as error:
            fault = f"the bindings do not build:{tools.first_errors(error)}"
            collector.record(subject.package.api.name, "build", [fault])
        yield collector


def _shared(
    subject: Subject, truth: Truth, headers: Headers, reach: Reach
) -> ResultCollector:
    collector = ResultCollector("", subject.target.name)
    for number, fact in truth.facts.items():
        if isinstance(reason := truth.observations[number], str):
            collector.mark_unchecked(
                fact.name, fact.topic, f"the C compiler has no answer: {reason}"
            )
    if reach.shortfall:
        collector.mark_unchecked(subject.package.api.name, UNRUN, reach.shortfall)
    has_callees = truth.calls and reach.links
    for number, reason in truth.callee.missing.items() if has_callees else ():
        call = truth.calls[number]
        collector.mark_unchecked(call.name, call.topic, f"it has no callee: {reason}")
    for items in subject.package.addon_items.values():
        for item in items:
            reason = f"{item.kind}s have no C declaration to be checked against"
            collector.mark_unchecked(item.name, "build", reason)
    if headers.includes:
        check_pointers(subject, headers, collector)
    if subject.toolchain.is_native:
        check_symbols(subject, collector)
    return collector


def _skipped(subject: Subject, language: str) -> list[Skipped]:
    """The items that a language's raw layer skips on this target."""
    only = (subject.target,)
    items = tuple(replace(item, targets=only) for item in subject.known)
    api = replace(subject.package.api, targets=only, items=items)
    plan = backends.draft(language, Package(Resolved(api), raw=True)).whole()
    elsewhere = {item.name for item in subject.known}
    elsewhere -= {item.name for item in subject.items}
    return [
        Skipped(each.name, each.reason, language)
        for each in plan.skipped
        if each.name.partition(".")[0] not in elsewhere
    ]


def _facts_for(workspace: Workspace, truth: Truth, absent: set[str]) -> dict[int, Fact]:
    """The facts to ask a language: those that C answered, and the presence of every
    other item.
    """
    subject = workspace.subject
    # A skipped function must not hide a record that has the same name.
    values = {item.name for item in subject.items if not isinstance(item, TypeItem)}

    def is_absent(item: Item) -> bool:
        return item.name in absent and not (
            isinstance(item, TypeItem) and item.name in values
        )

    facts = {
        number: fact
        for number, fact in truth.facts.items()
        if not (isinstance(truth.observations[number], str) or is_absent(fact.item))
    }
    # An item that no other fact or call covers must still exist. That includes
    # variables, because reading one through the raw layer does not test the name that
    # users see.
    named = {id(fact.item) for fact in facts.values()}
    for number, call in truth.calls.items() if workspace.reach.links else ():
        is_made = call.routine and number not in truth.callee.missing
        if is_made or isinstance(call.item, Constant) or _is_vectorcall(call.item):
            named.add(id(call.item))
    unnamed = [
        item
        for item in subject.items
        if id(item) not in named and not is_absent(item)
        # C has no name for an anonymous member's record.
        if not (isinstance(item, Record) and item.nested)
    ]
    return facts | dict(enumerate(map(presence_of, unnamed), len(truth.facts)))


def _is_vectorcall(item: Item) -> bool:
    """Whether an item uses `vectorcall`, which the C bindings declare only if the
    compiler has it.
    """
    return isinstance(item, Function | Callback) and item.convention == "vectorcall"


def _declared_as(subject: Subject, fact: Fact) -> str:
    """The name under which a language would report this fact's item as skipped."""
    if fact.form == "slot" and isinstance(fact.item, Interface):
        owner, method = subject.index.vtable(fact.item)[fact.position]
        return f"{owner.name}.{method.name}"
    return fact.name


def _check_facts(
    workspace: Workspace, truth: Truth, probe: Probe, absent: set[str]
) -> None:
    subject = workspace.subject
    facts = _facts_for(workspace, truth, absent)
    answered = {n: t for n, t in truth.observations.items() if not isinstance(t, str)}
    # No language can align a typedef. The reader has already reported these as skipped.
    unaligned = {each.name for each in subject.package.api.skipped}
    observations = probe.observe(facts)
    for number, fact in facts.items():
        seen = observations[number]
        if isinstance(seen, str):
            if _declared_as(subject, fact) not in absent:
                workspace.collector.record(fact.name, fact.topic, [seen])
            continue
        if fact.form == "name":
            continue
        if fact.name in unaligned:
            seen.pop("alignment", None)
        faults = differences(subject, truth.sampler, fact, seen, answered[number])
        workspace.collector.record(fact.name, fact.topic, faults)


def _check_calls(
    workspace: Workspace, truth: Truth, probe: Probe, absent: set[str]
) -> None:
    if not workspace.reach.links:
        return
    calls = {
        number: call
        for number, call in truth.calls.items()
        if number not in truth.callee.missing
        and absent.isdisjoint((call.name, call.item.name))
    }
    if not calls:
        return
    drivers = probe.drivers(calls, truth.callee)
    made = {n: call for n, call in calls.items() if n not in drivers.refused}
    events = run_calls(
        workspace.subject,
        made,
        truth.slots,
        truth.callee.shared,
        drivers,
        workspace.work,
        workspace.reach.runs,
    )
    sound = {}
    for number, call in calls.items():
        if number in made and number not in events:
            continue
        if number in made:
            faults = faults_of(
                truth.callee.shared.get(number, number), call, events[number]
            )
        else:
            faults = [drivers.refused[number]]
        workspace.collector.record(call.name, call.topic, faults)
        if not faults:
            sound[number] = call
    # Only the wrappers of correct raw calls are tested. The others would repeat the
    # same fault.
    if not (sound and (driver := probe.wrappers())):
        return
    if workspace.subject.toolchain.loads_libraries:
        check_wrappers(workspace, truth, driver, sound)
    else:
        variable = workspace.subject.toolchain.variable("PYTHON")
        reason = (
            f"wrappers are not called: that needs Linux, and its Python in {variable}"
        )
        workspace.collector.mark_unchecked(
            workspace.subject.package.api.name, UNRUN, reason
        )
