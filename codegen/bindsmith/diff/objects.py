"""Comparing the keys that make a handle an object."""

from typing import get_args

from bindsmith.diff.context import DiffContext
from bindsmith.diff.contracts import compare_destructors
from bindsmith.diff.rules import abi, compatible, source
from bindsmith.diff.side import Side
from bindsmith.diff.types import Relation, relate
from bindsmith.diff.words import code
from bindsmith.model.items import Handle, Threads
from bindsmith.model.types import Pointer
from bindsmith.passes.objects.relations import threads_of

#: The attributes that `compare_objects` judges.
OBJECT_KEYS = ("method_globs", "parent", "add_ref", "threads", "dispatchable")
_FREEDOM = get_args(Threads)


def compare_objects(context: DiffContext, old: Handle, new: Handle) -> None:
    if not any(getattr(each, key) for each in (old, new) for key in OBJECT_KEYS):
        return
    _compare_members(context, old, new)
    context.note_attribute(old, new, "", "dispatchable")
    if not (
        old.parent
        and new.parent
        and relate(context, old.parent, new.parent) is Relation.SAME
    ):
        rule = abi.OWNERSHIP_CHANGED if new.parent else compatible.ANNOTATION_CHANGED
        context.note_attribute(old, new, "", "parent", rule)
    if old.add_ref and not new.add_ref:
        context.note_attribute(old, new, "", "add_ref", source.GUARANTEE_REMOVED)
    elif not (
        old.add_ref and compare_destructors(context, old.add_ref, new.add_ref, new)
    ):
        context.note_attribute(old, new, "", "add_ref")
    before, after = _freedom(old, context.old), _freedom(new, context.new)
    if after < before:
        text = f"changes its threads from `{_FREEDOM[before]}` to `{_FREEDOM[after]}`"
        context.note(source.GUARANTEE_REMOVED, new, "", text)
    else:
        context.note_attribute(old, new, "", "threads")


def _compare_members(context: DiffContext, old: Handle, new: Handle) -> None:
    """Report lost methods.

    One whose function is gone is left out, since that has its own report.
    """
    before, after = _members(old, context.old), _members(new, context.new)
    kept = {
        f.symbol or f.name for fs in context.new.index.functions.values() for f in fs
    }
    lost = [
        n for n, symbol in before.items() if symbol in kept and after.get(n) != symbol
    ]
    for name in lost:
        text = f"no longer has {code(before[name])} as its method {code(name)}"
        context.note(
            source.WRAPPER_CHANGED, new, name, text, languages=("rust", "python")
        )
    if not lost:
        context.note_attribute(old, new, "", "method_globs")


def _members(handle: Handle, side: Side) -> dict[str, str]:
    """The symbol of each method and constructor."""
    members = side.model.members.get(handle.name, ())
    return {each.name: each.function.symbol or each.function.name for each in members}


def _freedom(handle: Handle, side: Side) -> int:
    """How freely a handle may cross threads, as an index into `_FREEDOM`.

    A handle that is not an object follows its type: a pointer stays on one thread, and
    an integer may be shared.
    """
    if handle.name in side.index.object_names:
        return _FREEDOM.index(threads_of(handle, side.index))
    is_pointer = type(side.index.underlying(handle.type)) is Pointer
    return _FREEDOM.index("one" if is_pointer else "shared")
