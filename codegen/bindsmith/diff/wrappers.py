"""Comparing what the idiomatic layer makes of two calls."""

from collections.abc import Iterable, Iterator

from bindsmith.backends.rust.owners import trusts_callee
from bindsmith.diff.arrays import checked_call, checked_wrapper
from bindsmith.diff.rules import compatible, source
from bindsmith.diff.scene import Finding, Scene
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
from bindsmith.passes.calls import Argument, Call
from bindsmith.passes.calls.convert import converted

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
    scene: Scene,
    routines: tuple[Routine, Routine],
    calls: tuple[Call, Call],
    member: str,
    start: int,
) -> None:
    """The findings from `start` on are the routine's. Annotations among them get the blame."""
    own = scene.findings[start:]
    reshaped = _reshaped_parts(scene, routines, calls)
    causes = [f for f in own if f.rule is compatible.ANNOTATION_CHANGED]
    if broken := {_part(f, member) for f in own if f.rule.level == "abi"}:
        # A break explains the rest, but a waiver of it must not hide other edits.
        causes = [f for f in causes if _part(f, member) in reshaped - broken]
    if not reshaped or (
        not causes and (broken or any(f.rule in _RETYPED for f in own))
    ):
        return
    scene.findings[start:] = [f for f in own if f not in causes]
    reasons = [f"{_subject(_part(f, member))} {f.text}" for f in causes]
    text = (
        f"gets another wrapper, as {joined(reasons) or 'a type that it uses changes'}"
    )
    scene.note(source.WRAPPER_CHANGED, routines[1], member, text)


def _part(finding: Finding, member: str) -> str:
    """The parameter that a finding is about, or nothing for the call itself."""
    return finding.member.removeprefix(member).lstrip(".")


def _subject(part: str) -> str:
    return code(part) if part else "it"


def _reshaped_parts(
    scene: Scene, routines: tuple[Routine, Routine], calls: tuple[Call, Call]
) -> set[str]:
    """The parameters that users pass or get in another way, and "" for the result."""
    old, new = calls
    before = checked_wrapper(routines[0], old, scene.old)
    after = checked_wrapper(routines[1], new, scene.new)
    if before is not None or after is not None:
        everything = {"", *(param.name for param in routines[0].params)}
        return set() if before == after else everything
    # Programs implement methods too, so there nothing may become laxer either.
    is_method = isinstance(routines[0], Method)
    parts = {
        one.param.name
        for one, other in zip(old.arguments, new.arguments, strict=True)
        if _shape(one) != _shape(other)
        or (
            one.mutable != other.mutable
            and (other.mutable or one.param.optional or is_method)
        )
        or one.param.optional > other.param.optional
        or _is_now_written(one.param, other.param, scene)
        or (is_method and one.param.or_id != other.param.or_id)
    }
    if getattr(routines[1], "noreturn", False) > getattr(
        routines[0], "noreturn", False
    ):
        # Rust gives a function that never returns no wrapper.
        parts |= set() if old.is_plain else {""}
    return parts if _result_shape(old) == _result_shape(new) else parts | {""}


def _is_now_written(old: Param, new: Param, scene: Scene) -> bool:
    """Python takes a copy of text or bytes for a pointer, unless the callee says it writes."""
    if old.direction in ("out", new.direction) or new.direction not in ("out", "inout"):
        return False
    pointer = scene.new.index.unalias(new.type, scene.on)
    is_untyped = (
        type(pointer) is Pointer and scene.new.index.unalias(pointer.target) == VOID
    )
    return not is_untyped


def _shape(argument: Argument) -> object:
    return (
        (argument.role, argument.is_result, argument.may_be_absent, argument.count),
        (argument.role != "value" and argument.param.optional, argument.consumed),
        (bool(argument.encoding), bool(argument.free), argument.is_plain),
    )


def _result_shape(call: Call) -> object:
    facts = call.fallible, call.fails_with, call.return_encoding, call.return_free
    return call.keeps_return, list(map(bool, facts))


def compare_safety(
    scene: Scene,
    routines: tuple[Routine, Routine],
    calls: tuple[Call, Call],
    owners: Owners,
    member: str,
    start: int,
) -> bool:
    """Gives whether it noted that Rust could call it without `unsafe`, and no longer can."""
    old, new = routines
    is_broken = any(
        f.rule.level == "abi" or "rust" in (f.languages or f.rule.languages)
        for f in scene.findings[start:]
    )
    if old.safe == new.safe and is_broken:
        return False
    sides = zip((scene.old, scene.new), routines, calls, owners, strict=True)
    was_safe, is_safe = (_is_safe(*each) for each in sides)
    if was_safe and not is_safe:
        scene.note(source.GUARANTEE_REMOVED, new, member, "is now `unsafe`")
    return was_safe and not is_safe


def _is_safe(side: Side, routine: Routine, call: Call, owner: Interface | None) -> bool:
    if type(routine) is Function and (checked := checked_call(routine, call, side)):
        return side.safety.of_array_call(routine, checked.unchecked)
    return side.safety.of_call(routine, converted(call, routine, side.index), owner)


def compare_traits(scene: Scene, old: Interface, new: Interface) -> None:
    """Rust wants `unsafe impl` for an unsafe trait, and refuses it for any other."""
    was_unsafe, is_unsafe = _is_trusted(old, scene.old), _is_trusted(new, scene.new)
    if was_unsafe != is_unsafe:
        text = f"is {'now' if is_unsafe else 'no longer'} `unsafe` to implement"
        scene.note(source.IMPLEMENTATION_CHANGED, new, "", text)


def _is_trusted(interface: Interface, side: Side) -> bool:
    calls = ((method, side.calls.plan(method)) for method in interface.methods)
    return interface.shared_iid or any(
        trusts_callee(call)
        or (
            side.has_safe_calls
            and side.safety.gives_addresses(method, converted(call, method, side.index))
        )
        for method, call in calls
    )
