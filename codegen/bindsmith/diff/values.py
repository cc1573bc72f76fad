"""Comparing enums and constants. A name can move from one to the other."""

from itertools import groupby

from bindsmith.diff.context import DiffContext, annotations
from bindsmith.diff.counts import end_marks, follows_new_constants
from bindsmith.diff.facts import same
from bindsmith.diff.rules import abi, compatible, source
from bindsmith.diff.rules.rule import LANGUAGES
from bindsmith.diff.side import Side, on_target
from bindsmith.diff.types import Relation, note_type, relate
from bindsmith.diff.words import code, listed, literal
from bindsmith.model.items import Constant, Enum, Enumerator, Item, Value
from bindsmith.model.types import Type

Pair = tuple[Enumerator, Enumerator]


def compare_constants(context: DiffContext, old: Constant, new: Constant) -> None:
    if not _same_value(context, (old.type, old.value), (new.type, new.value)):
        if new.revision:
            text = f"goes from {literal(old.value)} to {literal(new.value)}"
            context.note(compatible.REVISION_CHANGED, new, "", text)
        elif follows_new_constants(old, new, (context.old, context.new)):
            text = (
                f"follows the constants before it, from {old.value!r} to {new.value!r}"
            )
            context.note(compatible.COUNT_MOVED, new, "", text)
        else:
            text = f"changes from {literal(old.value)} to {literal(new.value)}"
            context.note(abi.CONSTANT_VALUE_CHANGED, new, "", text)
    relation = min(relate(context, old.type, new.type), Relation.REPLACED)
    note_type(context, relation, (old.type, new.type), new, "")
    rules = annotations("initializer", "revision")
    context.remaining(old, new, "", "type", "value", rules=rules)


def _same_value(
    context: DiffContext, old: tuple[Type, Value], new: tuple[Type, Value]
) -> bool:
    """Whether two values are equal.

    Integers of the same width are compared by their bits.
    """
    before, after = old[1], new[1]
    if same(before, after):
        return True
    if not (isinstance(before, int) and isinstance(after, int)):
        return type(before) is not type(after) and before == after
    if (before - after) % 256:
        return False
    size = context.old.model.layouts.extent(old[0], context.target).size
    same_width = size == context.new.model.layouts.extent(new[0], context.target).size
    return before == after or (same_width and abs(before - after) == 1 << 8 * size)


def compare_enums(context: DiffContext, old: Enum, new: Enum) -> None:
    relation = relate(context, old.type, new.type)
    note_type(context, relation, (old.type, new.type), new, "")
    flags = source.GUARANTEE_REMOVED if old.flags else compatible.ANNOTATION_CHANGED
    context.remaining(old, new, "", "type", "members", rules={"flags": flags})
    added = {member.name: member for member in new.members}
    missing = [member for member in old.members if member.name not in added]
    pairs = [(m, added.pop(m.name)) for m in old.members if m.name in added]
    changed = []
    for before, after in pairs:
        if not _same_value(context, (old.type, before.value), (new.type, after.value)):
            changed.append((before, after))
        if before.scoped != after.scoped:
            # C puts the enum's name before that of a scoped enumerator.
            text = f"is {'now' if after.scoped else 'no longer'} scoped"
            languages = LANGUAGES if after.scoped else ("c",)
            context.note(
                source.ENUMERATOR_MOVED, after, before.name, text, "", languages
            )
        context.remaining(before, after, before.name, "value", "scoped")
    if changed:
        _note_values(context, old, new, changed)
    # An enumerator that moved here is reported at its old place.
    fresh = [m for m in added.values() if not _elsewhere(context, context.old, new, m)]
    by_value = {member.value: member for member in reversed(fresh)}
    renamed = set()
    for member in missing:
        aliases = context.new.constants.get(member.name, ())
        if any(c.value == member.value for c in aliases) and member.value in by_value:
            renamed.add((alias_of := by_value.pop(member.value)).name)
            text = f"is renamed to {code(alias_of.name)}, and stays as a constant"
            rule = source.ENUMERATOR_RENAMED
            context.note(rule, alias_of, member.name, text, "", source.BEYOND_C)
        elif follow_enumerator(context, old, member):
            continue
        elif heir := by_value.pop(member.value, None):
            renamed.add(heir.name)
            text = f"is renamed to {code(heir.name)}"
            context.note(source.ENUMERATOR_RENAMED, heir, member.name, text)
        else:
            context.note(source.ENUMERATOR_REMOVED, new, member.name, "is removed")
    for member in fresh:
        if member.name not in renamed:
            context.note(compatible.MEMBER_ADDED, member, member.name, "is added")


def _note_values(
    context: DiffContext, old: Enum, new: Enum, changed: list[Pair]
) -> None:
    counts = end_marks(old), end_marks(new)
    real = []
    for before, after in changed:
        tops = counts[0].get(before.name), counts[1].get(after.name)
        if None not in tops and tops[0] != tops[1]:
            text = f"follows the end of its enum, from {before.value} to {after.value}"
            context.note(compatible.COUNT_MOVED, after, before.name, text)
        else:
            real.append((before, after))
    for shift, group in groupby(real, lambda pair: pair[1].value - pair[0].value):
        run = list(group)
        if len(run) > 2:
            # A single insertion or removal shifted them all, so they share one finding.
            text = f"shifts {listed([m.name for m, _ in run])} by {shift}"
            context.note(abi.ENUMERATOR_VALUE_CHANGED, run[0][1], "", text)
            continue
        for before, after in run:
            text = f"changes from {literal(before.value)} to {literal(after.value)}"
            context.note(abi.ENUMERATOR_VALUE_CHANGED, after, before.name, text)


def _elsewhere(
    context: DiffContext, side: Side, home: Item, member: Enumerator | Constant
) -> tuple[Enum | Constant, Enumerator | Constant] | None:
    """Find a member's name at the root of `side`.

    Return the enum and its enumerator, or the constant twice.
    """
    if isinstance(member, Enumerator) and member.scoped:
        return None
    found: list[tuple[Enum | Constant, Enumerator | Constant]] = [
        *side.enumerators.get(member.name, ())
    ]
    if isinstance(member, Enumerator):
        found += [(c, c) for c in side.constants.get(member.name, ())]
    if len(found) > 1:
        found = [pair for pair in found if on_target([pair[0]], context.target)]
    return min(found, key=lambda pair: pair[0].module != home.module, default=None)


def came_from_an_enum(context: DiffContext, constant: Constant) -> bool:
    return _elsewhere(context, context.old, constant, constant) is not None


def follow_enumerator(
    context: DiffContext, home: Enum | Constant, member: Enumerator | Constant
) -> bool:
    """Report a name that moved to another enum, or between an enum and the constants.

    Return whether it moved.
    """
    found = _elsewhere(context, context.new, home, member)
    if found is None:
        return False
    new_home, heir = found
    name = "" if member is home else member.name
    if not _same_value(context, (home.type, member.value), (new_home.type, heir.value)):
        rule = abi.ENUMERATOR_VALUE_CHANGED if name else abi.CONSTANT_VALUE_CHANGED
        text = f"changes from {literal(member.value)} to {literal(heir.value)}"
        context.note(rule, heir, name, text)
    elif heir is new_home:
        languages = source.BEYOND_C
        context.note(
            source.KIND_CHANGED, heir, name, "is now a constant", "", languages
        )
    elif name:
        text = f"moves to {code(new_home.name)}"
        context.note(source.ENUMERATOR_MOVED, heir, name, text)
    else:
        text = f"is now an enumerator of {code(new_home.name)}"
        context.note(source.KIND_CHANGED, heir, name, text, "", ("rust", "haskell"))
    return True
