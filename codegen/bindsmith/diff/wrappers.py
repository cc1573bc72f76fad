"""Comparing the wrappers of two calls."""

from collections.abc import Iterable, Iterator
from typing import assert_never

from bindsmith.diff.arrays import checked_call, checked_wrapper
from bindsmith.diff.context import DiffContext, Finding
from bindsmith.diff.rules import compatible, source
from bindsmith.diff.side import Key, Side, key_of
from bindsmith.diff.words import code, joined
from bindsmith.model.items import (
    Alias,
    Function,
    Interface,
    Item,
    Method,
    Param,
    Record,
    Routine,
)
from bindsmith.model.types import VOID, Pointer
from bindsmith.passes.calls import roles
from bindsmith.passes.calls.call_plan import CallPlan, is_plain
from bindsmith.passes.calls.lengths import is_computed
from bindsmith.passes.calls.safety import trusts_callee

#: The interfaces of an old and a new method.
Owners = tuple[Interface | None, Interface | None]

_RETYPED = (source.TYPE_REPLACED, source.CONST_CHANGED)


def routines_using(types: Iterable[Item], side: Side) -> Iterator[tuple[Key, Item]]:
    """Each routine whose wrapper may depend on these types, with the key of its item."""
    pending = list(types)
    seen = set(map(id, pending))
    while pending:
        for user, part, by_value in side.users(pending.pop()):
            if isinstance(part, Routine):
                yield key_of(user), part
            elif id(user) not in seen and (
                isinstance(user, Alias) or (by_value and isinstance(user, Record))
            ):
                seen.add(id(user))
                pending.append(user)


def compare_wrappers(
    context: DiffContext,
    routines: tuple[Routine, Routine],
    member: str,
    start: int,
) -> None:
    """Report a changed wrapper, with the changed annotations that caused it.

    `routines` are the variants on the context's target. Their findings begin at
    `start`.
    """
    own = context.findings[start:]
    reshaped = _reshaped_parts(context, routines)
    causes = [f for f in own if f.rule is compatible.ANNOTATION_CHANGED]
    if broken := {_part(f, member) for f in own if f.rule.level == "abi"}:
        # A parameter with an ABI break needs no second report. Other parameters keep
        # theirs, so that a waiver of the break cannot hide them.
        causes = [f for f in causes if _part(f, member) in reshaped - broken]
    if not reshaped or (
        not causes and (broken or any(f.rule in _RETYPED for f in own))
    ):
        return
    context.findings[start:] = [f for f in own if f not in causes]
    reasons = [f"{_subject(_part(f, member))} {f.text}" for f in causes]
    text = (
        f"gets another wrapper, as {joined(reasons) or 'a type that it uses changes'}"
    )
    context.note(source.WRAPPER_CHANGED, routines[1], member, text)


def _part(finding: Finding, member: str) -> str:
    """The parameter that a finding is about, or "" for the call itself."""
    return finding.member.removeprefix(member).lstrip(".")


def _subject(part: str) -> str:
    return code(part) if part else "it"


def _reshaped_parts(
    context: DiffContext, routines: tuple[Routine, Routine]
) -> set[str]:
    """The names of the parameters that the wrapper now treats differently. "" stands
    for the result.
    """
    old, new = context.old.model.plan_of(routines[0]), context.new.model.plan_of(
        routines[1]
    )
    before = checked_wrapper(routines[0], context.old)
    after = checked_wrapper(routines[1], context.new)
    if before is not None or after is not None:
        everything = {"", *(param.name for param in routines[0].params)}
        return set() if before == after else everything
    # Programs also implement methods, so even a looser signature breaks them.
    is_method = isinstance(routines[0], Method)
    parts = {
        one.param.name
        for one, other in zip(old.arguments, new.arguments, strict=True)
        if _shape(one) != _shape(other)
        or (
            _is_mutable(one) != _is_mutable(other)
            and (_is_mutable(other) or one.param.optional or is_method)
        )
        or one.param.optional > other.param.optional
        or _is_now_written(one.param, other.param, context)
        or (is_method and one.param.or_id != other.param.or_id)
    }
    if getattr(routines[1], "noreturn", False) > getattr(
        routines[0], "noreturn", False
    ):
        # In Rust, a function that never returns gets no wrapper.
        parts |= set() if old.is_plain else {""}
    return parts if _result_shape(old) == _result_shape(new) else parts | {""}


def _is_now_written(old: Param, new: Param, context: DiffContext) -> bool:
    """Whether the callee now writes to a typed pointer.

    Python then stops accepting text or bytes for it.
    """
    if old.direction in ("out", new.direction) or new.direction not in ("out", "inout"):
        return False
    pointer = context.new.index.unalias(new.type, context.on)
    is_untyped = (
        type(pointer) is Pointer and context.new.index.unalias(pointer.target) == VOID
    )
    return not is_untyped


def _shape(argument: roles.Argument) -> object:
    """What users see of an argument, apart from its type and whether it is mutable."""
    takes_twin = bool(getattr(argument, "descriptor", None))
    common = argument.role, argument.param.optional, takes_twin
    match argument:
        case roles.Value() | roles.FunctionPointer() | roles.Retained():
            return None if is_plain(argument) else common
        case roles.Consumed():
            return argument.role
        case (
            roles.Object()
            | roles.Reference()
            | roles.Text()
            | roles.Zero()
            | roles.Iid()
        ):
            return common
        case roles.Closure():
            received = [(_shape(a), _is_mutable(a)) for a in argument.upcall.arguments]
            return common, argument.threads, received
        case roles.UserData():
            return (
                argument.role,
                argument.lifetime in ("call", "once") and argument.lifetime,
            )
        case roles.UserDataDestructor():
            return argument.role
        case roles.Slice():
            return (
                common,
                argument.count,
                bool(argument.encoding),
                is_computed(argument),
            )
        case roles.Filled():
            return argument.role, bool(argument.encoding), argument.may_be_absent
        case roles.Count():
            return argument.role
        case roles.Length():
            return common, argument.mutable
        case roles.Result():
            return common, _output_shape(argument.output)
        case roles.ObjectResult() | roles.Request():
            return common, argument.may_be_absent
        case _:
            assert_never(argument)


def _is_mutable(argument: roles.Argument) -> bool:
    return (
        type(argument) is roles.Reference or type(argument) is roles.Slice
    ) and argument.mutable


def _output_shape(output: roles.Output) -> object:
    if items := output.items:
        return bool(output.encoding), items.may_be_absent, items.keeps_owner
    return bool(output.encoding), bool(output.ownership)


def _result_shape(call: CallPlan) -> object:
    return call.failure.kind, call.returned and _output_shape(call.returned)


def compare_safety(
    context: DiffContext,
    routines: tuple[Routine, Routine],
    owners: Owners,
    member: str,
    start: int,
) -> bool:
    """Report a call that now needs `unsafe` in Rust. Return whether it was reported."""
    old, new = routines
    is_broken = any(
        f.rule.level == "abi" or "rust" in (f.languages or f.rule.languages)
        for f in context.findings[start:]
    )
    if old.safe == new.safe and is_broken:
        return False
    before, after = zip((context.old, context.new), routines, owners, strict=True)
    is_lost = _is_safe(context, *before) and not _is_safe(context, *after)
    if is_lost:
        context.note(source.GUARANTEE_REMOVED, new, member, "is now `unsafe`")
    return is_lost


def _is_safe(
    context: DiffContext, side: Side, routine: Routine, owner: Interface | None
) -> bool:
    model = side.model
    if type(routine) is Function and (checked := checked_call(routine, side)):
        return model.safety.of_array_call(routine, checked.unchecked)
    owner = owner and context.variant(owner, side)
    return model.safety.of_call(routine, model.plan_of(routine), owner)


def compare_traits(context: DiffContext, old: Interface, new: Interface) -> None:
    """Report a trait that became or stopped being `unsafe`.

    Either change breaks a Rust `impl`.
    """
    was_unsafe, is_unsafe = _is_trusted(
        context.variant(old, context.old), context.old
    ), _is_trusted(context.variant(new, context.new), context.new)
    if was_unsafe != is_unsafe:
        text = f"is {'now' if is_unsafe else 'no longer'} `unsafe` to implement"
        context.note(source.IMPLEMENTATION_CHANGED, new, "", text)


def _is_trusted(interface: Interface, side: Side) -> bool:
    calls = ((method, side.model.plan_of(method)) for method in interface.methods)
    return interface.shared_iid or any(
        trusts_callee(call)
        or (side.has_safe_calls and side.model.safety.gives_addresses(method, call))
        for method, call in calls
    )
