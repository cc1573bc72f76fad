"""Comparing two error types, and how two calls use them."""

from collections.abc import Iterator

from bindsmith.diff.context import DiffContext, annotations
from bindsmith.diff.pairing import Pairing
from bindsmith.diff.rules import abi, source
from bindsmith.diff.side import Key, key_of
from bindsmith.diff.types import note_type, relate
from bindsmith.diff.words import code
from bindsmith.model.errors import StatusError
from bindsmith.model.items import Function, Interface, Item, Routine
from bindsmith.passes.calls.failures import Status


def compare_errors(context: DiffContext, old: StatusError, new: StatusError) -> None:
    note_type(
        context, relate(context, old.type, new.type), (old.type, new.type), new, ""
    )
    if (before := _test(old)) != (after := _test(new)):
        text = f"changes what is a failure from {before} to {after}"
        context.note(abi.FAILURE_CHANGED, new, "", text)
    rules = annotations("message", "status", "os_error")
    rules["code"] = source.WRAPPER_CHANGED
    if old.os_error is not None and new.os_error is None:
        rules["os_error"] = source.GUARANTEE_REMOVED
    context.remaining(old, new, "", "type", "success", "fails", rules=rules)


def _test(error: StatusError) -> str:
    if error.fails and error.fails != "nonzero":
        return code(error.fails)
    return _all_but(tuple(map(int, error.success)) or (0,))


def _planned_test(status: Status) -> str:
    if status.predicate:
        return code(status.predicate.name)
    return _all_but(status.success) if status.success else code(status.test)


def _all_but(success: tuple[int, ...]) -> str:
    return "all but " + code(", ".join(map(str, sorted(success))))


def compare_statuses(
    context: DiffContext, routines: tuple[Routine, Routine], member: str
) -> list[str]:
    """Compare two calls that both have an error type.

    Return the attributes that were compared.
    """
    if not (context.old.index.errors and context.new.index.errors):
        return []
    old = context.old.model.plan_of(routines[0]).failure
    new = context.new.model.plan_of(routines[1]).failure
    if type(old) is not Status or type(new) is not Status:
        return []
    judged = []
    if context.pairing.pairs.get(key_of(old.error)) != key_of(new.error):
        text = f"fails with {code(new.error.name)} in place of {code(old.error.name)}"
        context.note(source.WRAPPER_CHANGED, routines[1], member, text)
        judged.append("error")
    before, after = _planned_test(old), _planned_test(new)
    is_own = judged or len({(r.success, r.fails) for r in routines}) > 1
    if is_own and before != after:
        text = f"changes what is a failure from {before} to {after}"
        context.note(abi.FAILURE_CHANGED, routines[1], member, text)
        judged += ["success", "fails"]
    return judged


def routines_with_errors(pairing: Pairing) -> Iterator[tuple[Key, Item]]:
    """Yield each old routine that may have an error type in either version, with its
    item's key.
    """
    old, new = pairing.old, pairing.new
    if not (old.index.errors or new.index.errors):
        return
    covered = {str(error.type) for error in new.index.every_error}
    for item in old.api.items:
        routines = item.methods if type(item) is Interface else (item,)
        for routine in routines if type(item) in (Function, Interface) else ():
            assert isinstance(routine, Routine)
            returned = old.index.item_behind(routine.returns)
            if old.index.error_of(routine) or (returned and returned.name in covered):
                yield key_of(item), routine
