"""Comparing two APIs on every target that they share."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from operator import ne

from bindsmith.diff.context import DiffContext, Finding
from bindsmith.diff.displaced import displaced_names
from bindsmith.diff.errors import routines_with_errors
from bindsmith.diff.items import compare_items, compare_names, note_added, note_removed
from bindsmith.diff.merging import Found, Merger
from bindsmith.diff.pairing import Pairing
from bindsmith.diff.reach import reach_of
from bindsmith.diff.report import Change
from bindsmith.diff.rules import source
from bindsmith.diff.rules.rule import LEVELS
from bindsmith.diff.side import Key, Side, key_of, on_target
from bindsmith.diff.whole import compare_wholes
from bindsmith.diff.words import kind_of
from bindsmith.diff.wrappers import routines_using
from bindsmith.model.items import Enum, Function, Interface, Item, Record, TypeItem
from bindsmith.model.targets import TARGETS
from bindsmith.model.types import Named

Comparison = Callable[[DiffContext, Item, Item], None]
#: An item's old definitions, its new definitions, and the function that compares them.
Work = tuple[list[Item], list[Item], Comparison]


def compare(old: Side, new: Side, locate: bool = False) -> list[Change]:
    """List the changes between two versions, which must share a target.

    With `locate`, each change gets a file and a line.
    """
    targets = tuple(t for t in old.api.targets if t in new.api.targets)
    pairing = Pairing(old, new)
    contexts = [DiffContext(pairing, target) for target in targets]
    merger = Merger(targets, locate)
    displaced = list(displaced_names(pairing))
    suspects = _suspects(pairing)
    # Types come first, because a compatible change to a type may alter the wrappers
    # that use it.
    found = _findings(contexts, merger, _counterparts(pairing, suspects, calls=False))
    quiet = (item for item, some in found if _may_reshape_wrappers(item, some))
    users = [*routines_using(quiet, old), *routines_with_errors(pairing)]
    to_recheck = {id(routine) for _, routine in users}
    for context in contexts:
        context.to_recheck = to_recheck
    suspects |= {key for key, _ in users}
    if old.has_safe_calls != new.has_safe_calls:
        suspects |= {key_of(item) for item in old.api.items if type(item) is Interface}
    found += _findings(contexts, merger, _counterparts(pairing, suspects, calls=True))
    found += _findings(contexts, merger, _unpaired(pairing, found))
    causes = {key_of(i) for i, some in found if any(f.rule.spreads for f, _ in some)}
    changes = list(compare_wholes(contexts, merger))
    for item, some in found:
        has_reach = isinstance(item, TypeItem) and key_of(item) in causes
        for finding, details in some:
            reach = {}
            # All of an item's changes have the same reach, so only the first reports it.
            if has_reach and finding.rule.spreads:
                has_reach, target = False, next(iter(details))
                cause = on_target(old.items[key_of(item)], target) or item
                reach = reach_of(cause, pairing, target, causes)
            changes.append(merger.change(item, finding, details, reach))
    for owner, finding in displaced:
        changes.append(merger.change(owner, finding, dict.fromkeys(targets, ""), {}))
    changes.sort(key=lambda c: (LEVELS.index(c.level), c.module, c.item))
    return changes


def _findings(
    contexts: Sequence[DiffContext], merger: Merger, work: Iterable[Work]
) -> list[tuple[Item, list[Found]]]:
    return [
        ((olds or news)[0], merger.merge(findings))
        for olds, news, comparison in work
        if (findings := _compare_definitions(contexts, olds, news, comparison))
    ]


def _may_reshape_wrappers(item: Item, found: list[Found]) -> bool:
    """Whether to recheck the wrappers that use this item.

    A type with a break is reported once, and not again for each of its users.
    """
    levels = {finding.rule.level for finding, _ in found}
    return (
        isinstance(item, TypeItem)
        and type(item) is not Enum
        and levels == {"compatible"}
    )


def _counterparts(pairing: Pairing, suspects: set[Key], calls: bool) -> Iterator[Work]:
    """Yield the pairs that may differ: functions and interfaces if `calls`, or else the
    other items.
    """
    old, new = pairing.old, pairing.new
    differing = pairing.changed | suspects
    wanted = differing | pairing.moved
    if new.strays:
        wanted.update(k for k, heir in pairing.pairs.items() if heir[2] in new.strays)
    for old_key in filter(wanted.__contains__, pairing.pairs):
        olds, new_key = old.items[old_key], pairing.pairs[old_key]
        if (type(olds[0]) in (Function, Interface)) is not calls:
            continue
        if old_key in old.inner or new_key in new.inner:
            continue
        comparison = compare_items if old_key in differing else compare_names
        yield olds, new.items[new_key], comparison


def _unpaired(
    pairing: Pairing, found: list[tuple[Item, list[Found]]]
) -> Iterator[Work]:
    old, new = pairing.old, pairing.new
    for olds in pairing.gone.values():
        if old.is_chosen(olds[0]):
            yield olds, [], compare_items
    for news in pairing.fresh.values():
        if new.is_chosen(news[0]):
            yield [], news, compare_items
    # The bindings name inner records too. Report a lost one, unless its holder has a
    # break already.
    broken = pairing.gone.keys() | {
        key_of(item)
        for item, some in found
        if any(finding.rule.level != "compatible" for finding, _ in some)
    }
    for key in sorted(old.inner):
        holders = old.holders_of(key)
        if not broken.isdisjoint(holders):
            continue
        if (heir := pairing.pairs.get(key)) is None or heir[2] != key[2]:
            yield old.items[key], [], compare_items
        elif new.holders_of(heir).isdisjoint(map(pairing.pairs.get, holders)):
            yield old.items[key], new.items[heir], _note_name_taken


def _note_name_taken(context: DiffContext, old: Item, new: Item) -> None:
    text = (
        f"is written inside another record, and loses its name to a new {kind_of(new)}"
    )
    context.note(source.NAME_TAKEN, new, "", text)


def _suspects(pairing: Pairing) -> set[Key]:
    """The items that are written the same, but may have changed through a type that they use."""
    old, new = pairing.old, pairing.new
    pending = [*pairing.shuffled, *(pairing.changed & (old.inner | new.inner))]
    suspects = set(_with_retyped_bits(pairing))
    pending += suspects & old.inner
    while pending:
        for user, _, _ in old.users(old.items[pending.pop()][0]):
            if (key := key_of(user)) not in suspects:
                suspects.add(key)
                pending += [key] if key in old.inner else []
    return suspects


def _with_retyped_bits(pairing: Pairing) -> Iterator[Key]:
    """Yield the records that have a bit-field whose named type now stands for another integer.

    The sign of that integer decides how the bits are read.
    """
    old, new = pairing.old, pairing.new
    for record in (item for item in old.api.items if type(item) is Record):
        for type_ in (field.type for field in record.fields if field.bits):
            if isinstance(type_, Named) and type_.name in new.index.types:
                ends = (
                    [side.index.underlying(type_, t) for t in record.targets]
                    for side in (old, new)
                )
                if ne(*ends):
                    yield key_of(record)


def _compare_definitions(
    contexts: Sequence[DiffContext],
    olds: list[Item],
    news: list[Item],
    comparison: Comparison,
) -> list[tuple[DiffContext, list[Finding]]]:
    """Compare one item on each target.

    Findings that do not depend on the target are reused.
    """
    results = []
    known: dict[tuple[int, int], list[Finding]] = {}
    for context in contexts:
        old, new = on_target(olds, context.on), on_target(news, context.on)
        findings = known.get((id(old), id(new)))
        if findings is None:
            context.findings, context.varies = [], False
            if old and new:
                comparison(context, old, new)
            elif old:
                note_removed(context, old)
            elif new:
                note_added(context, new)
            findings = context.findings
            if not context.varies:
                known[id(old), id(new)] = findings
                if all(item.targets == TARGETS for item in olds + news):
                    return [(each, findings) for each in contexts] if findings else []
        if findings:
            results.append((context, findings))
    return results
