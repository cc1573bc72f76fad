"""Checking one target: the truth once, and then each language against it."""

from collections.abc import Iterator, Mapping
from pathlib import Path

from msgspec.structs import replace

from bindsmith import backends
from bindsmith.backends.package import Package
from bindsmith.model.api import Skipped
from bindsmith.model.items import Item, Record, TypeItem, Variable
from bindsmith.verify import tools
from bindsmith.verify.facts import presence_of
from bindsmith.verify.languages import Bench, OutOfReach, Probe, probe_for
from bindsmith.verify.observations import differences
from bindsmith.verify.report import Ledger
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
) -> Iterator[Ledger]:
    """What all languages share comes first. `used` has other packages' output folders."""
    truth = Truth(subject, headers, work)
    yield _shared(subject, truth, headers)
    for language, folder in folders.items():
        ledger = Ledger(language, subject.target.name)
        others = {name: out / language for name, out in used.items()}
        bench = Bench(subject, folder.absolute(), others, work / language, ledger)
        bench.work.mkdir()
        ledger.skipped = _skipped(subject, language)
        absent = {each.name for each in ledger.skipped}
        try:
            probe = probe_for(language, bench)
            _check_facts(bench, truth, probe, absent)
            _check_calls(bench, truth, probe, absent)
            if tools.can_run(subject.target):
                check_shim(bench, [*truth.compiler, *headers.search_path], absent)
        except OutOfReach as reason:
            ledger.leave(subject.package.api.name, "build", str(reason))
        except tools.BuildError as error:
            fault = f"the bindings do not build:{tools.first_errors(error)}"
            ledger.record(subject.package.api.name, "build", [fault])
        yield ledger


def _shared(subject: Subject, truth: Truth, headers: Headers) -> Ledger:
    ledger = Ledger("", subject.target.name)
    for number, fact in truth.facts.items():
        if isinstance(reason := truth.observations[number], str):
            ledger.leave(
                fact.name, fact.topic, f"the C compiler has no answer: {reason}"
            )
    for number, reason in truth.callee.missing.items() if truth.calls else ():
        call = truth.calls[number]
        ledger.leave(call.name, call.topic, f"it has no callee: {reason}")
    for items in subject.package.addon_items.values():
        for item in items:
            ledger.leave(item.name, "build", f"this {item.kind} is no C declaration")
    if headers.includes:
        check_pointers(subject, headers, ledger)
    if subject.target == tools.host():
        check_symbols(subject, ledger)
    return ledger


def _skipped(subject: Subject, language: str) -> list[Skipped]:
    """What the raw layer leaves out on this target alone."""
    only = (subject.target,)
    items = tuple(replace(item, targets=only) for item in subject.known)
    api = replace(subject.package.api, targets=only, items=items)
    plan = backends.draft(language, Package(api, raw=True)).whole()
    elsewhere = {item.name for item in subject.known}
    elsewhere -= {item.name for item in subject.items}
    return [
        Skipped(each.name, each.reason, language)
        for each in plan.skipped
        if each.name.partition(".")[0] not in elsewhere
    ]


def _check_facts(bench: Bench, truth: Truth, probe: Probe, absent: set[str]) -> None:
    subject = bench.subject
    # A function that is left out says nothing of a record of the same name.
    values = {item.name for item in subject.items if not isinstance(item, TypeItem)}

    def is_absent(item: Item) -> bool:
        return item.name in absent and not (
            isinstance(item, TypeItem) and item.name in values
        )

    answered = {n: t for n, t in truth.observations.items() if not isinstance(t, str)}
    facts = {
        n: f for n, f in truth.facts.items() if n in answered and not is_absent(f.item)
    }
    # Whatever no other fact or call names must still be there.
    named = {id(fact.item) for fact in facts.values()}
    named |= {
        id(c.item)
        for n, c in truth.calls.items()
        if n not in truth.callee.missing and not isinstance(c.item, Variable)
    }
    unnamed = [i for i in subject.items if id(i) not in named and not is_absent(i)]
    # C has no name for an anonymous member's record.
    unnamed = [i for i in unnamed if not (isinstance(i, Record) and i.nested)]
    facts |= enumerate(map(presence_of, unnamed), len(truth.facts))
    # No language can align a typedef, and the reader has said so of these.
    unaligned = {each.name for each in subject.package.api.skipped}
    observations = probe.observe(facts)
    for number, fact in facts.items():
        seen = observations[number]
        if isinstance(seen, str):
            if fact.name not in absent:
                bench.ledger.record(fact.name, fact.topic, [seen])
            continue
        if fact.form == "name":
            continue
        if fact.name in unaligned:
            seen.pop("alignment", None)
        faults = differences(subject, truth.sampler, fact, seen, answered[number])
        bench.ledger.record(fact.name, fact.topic, faults)


def _check_calls(bench: Bench, truth: Truth, probe: Probe, absent: set[str]) -> None:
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
        bench.subject, made, truth.slots, truth.callee.shared, drivers, bench.work
    )
    sound = {}
    for number, call in calls.items():
        if number in made:
            faults = faults_of(
                truth.callee.shared.get(number, number), call, events[number]
            )
        else:
            faults = [drivers.refused[number]]
        bench.ledger.record(call.name, call.topic, faults)
        if not faults:
            sound[number] = call
    # A wrapper around a raw call that is wrong would only report the same again.
    if driver := probe.wrappers():
        check_wrappers(bench, truth, driver, sound)
