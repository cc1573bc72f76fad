"""Comparing two functions, methods or callbacks."""

import re

from msgspec.structs import replace

from bindsmith.diff.arrays import array_rules, checked_wrapper, compare_extensions
from bindsmith.diff.fields import SLOT_FACTS
from bindsmith.diff.rules import abi, compatible, source
from bindsmith.diff.scene import Scene, annotations
from bindsmith.diff.side import Side
from bindsmith.diff.types import Flow, Relation, note_type, relate
from bindsmith.diff.words import code, joined
from bindsmith.model.arrays import following_renames
from bindsmith.model.items import Callback, Function, Routine
from bindsmith.passes.conventions import effective_convention

# What a reader calls a parameter that has no name, and so nobody passes by keyword.
_UNNAMED = re.compile(r"(arg|param)_?\d+")
# Where one of these changes the wrapper, that is found by planning the call.
_PARAM_FACTS = SLOT_FACTS | annotations(
    "direction",
    "iid_from",
    "free",
    "borrowed",
    "reserved",
    *("borrowed_if_equal", "undefined_if_returns", "retained", "or_id"),
)
_ROUTINE_FACTS = annotations(
    *("multiple_success", "string", "free", "borrowed", "safe", "c_name"),
    *("last_error", "fails_with", "status", "noreturn", "inline", "launches", "hat"),
    "borrowed_if_equal",
)


def compare_routines(
    scene: Scene, old: Routine, new: Routine, member: str = ""
) -> None:
    start = len(scene.findings)
    if not _compare_shapes(scene, old, new, member):
        _compare_parts(scene, old, new, member)
    if isinstance(old, Function | Callback) and isinstance(new, Function | Callback):
        _compare_conventions(scene, old, new)
    judged = ["params", "returns", "variadic", "convention", "symbol", "library"]
    if type(old) is Function and type(new) is Function:
        compare_extensions(scene, old, new)
        judged += ["extensions", "ordinal"]
        _compare_ordinals(scene, old, new)
    rules = _ROUTINE_FACTS
    if getattr(old, "noreturn", False):
        rules = rules | {"noreturn": source.GUARANTEE_REMOVED}
    if old.safe != new.safe and _is_safe(old, scene.old) > _is_safe(new, scene.new):
        rules = rules | {"safe": source.GUARANTEE_REMOVED}
    scene.remaining(old, new, member, *judged, rules=rules)
    own = scene.findings[start:]
    if isinstance(old, Function) and old.inline:
        scene.findings[start:] = [
            replace(f, rule=source.INLINE_CHANGED) if f.rule.level == "abi" else f
            for f in own
        ]
    elif own and not isinstance(old, Callback):
        is_broken = any(finding.rule.level == "abi" for finding in own)
        if not is_broken and _wrapper(old, scene.old) != _wrapper(new, scene.new):
            _blame_annotations(scene, start, new, member)


def _is_safe(routine: Routine, side: Side) -> bool:
    return side.safety.of_call(routine, side.calls.plan(routine))


def _compare_shapes(scene: Scene, old: Routine, new: Routine, member: str) -> bool:
    """Gives whether the parameters differ so much that they cannot be paired."""
    names = [[param.name for param in routine.params] for routine in (old, new)]
    if len(names[0]) != len(names[1]) or _is_variadic(old) != _is_variadic(new):
        text = f"changes from {_signature(old)} to {_signature(new)}"
    elif _are_reordered(*names):
        before, after = (code(", ".join(some)) for some in names)
        text = f"reorders its parameters from {before} to {after}"
    else:
        return False
    scene.note(abi.SIGNATURE_CHANGED, new, member, text)
    return True


def _are_reordered(olds: list[str], news: list[str]) -> bool:
    """One name that moves may be a rename. Two that pass each other are not."""
    kept = set(olds) & set(news)
    return [name for name in olds if name in kept] != [n for n in news if n in kept]


def _is_variadic(routine: Routine) -> bool:
    return isinstance(routine, Function | Callback) and routine.variadic


def _signature(routine: Routine) -> str:
    params = [str(param.type) for param in routine.params]
    params += ["..."] * _is_variadic(routine)
    return code(f"({', '.join(params)}) -> {routine.returns}")


def _compare_parts(scene: Scene, old: Routine, new: Routine, member: str) -> None:
    # Programs write callbacks as well as call them, so no change of const is free.
    is_callback = isinstance(old, Callback)
    flows: tuple[Flow, Flow] = ("both", "both") if is_callback else ("in", "out")
    pairs = list(zip(old.params, new.params, strict=True))
    new_names = {before.name: after.name for before, after in pairs}
    for before, after in pairs:
        name = f"{member}.{before.name}" if member else before.name
        if before.name != after.name:
            is_free = is_callback or _UNNAMED.fullmatch(before.name)
            rule = compatible.DOC_CHANGED if is_free else source.PARAMETER_RENAMED
            scene.note(rule, after, name, f"is renamed to {code(after.name)}")
        relation = relate(scene, before.type, after.type, flows[0])
        types = before.type, after.type
        note_type(scene, relation, types, after, name, abi.SIGNATURE_CHANGED)
        rules = {**_PARAM_FACTS, **array_rules(before, after)}
        before = following_renames(before, new_names)
        scene.remaining(before, after, name, "type", rules=rules)
    relation = relate(scene, old.returns, new.returns, flows[1])
    types = old.returns, new.returns
    note_type(scene, relation, types, new, member, abi.SIGNATURE_CHANGED, "its result")


def _compare_conventions(
    scene: Scene, old: Function | Callback, new: Function | Callback
) -> None:
    if old.convention != new.convention:
        used = {effective_convention(r.convention, scene.target) for r in (old, new)}
        rule = abi.CONVENTION_CHANGED if len(used) > 1 else compatible.TYPE_RESPELLED
        text = f"changes convention from `{old.convention}` to `{new.convention}`"
        scene.note(rule, new, "", text)


def _compare_ordinals(scene: Scene, old: Function, new: Function) -> None:
    """Built programs ask a DLL for the old number, or for the name if there was none."""
    if old.ordinal != new.ordinal:
        is_broken = old.ordinal is not None and scene.target.windows
        rule = abi.SYMBOL_RENAMED if is_broken else compatible.ANNOTATION_CHANGED
        text = f"changes its ordinal from {old.ordinal or 'none'} to {new.ordinal or 'none'}"
        scene.note(rule, new, "", text)


def _wrapper(routine: Routine, side: Side) -> object:
    call = side.calls.plan(routine)
    if (checked := checked_wrapper(routine, call, side)) is not None:
        return checked
    roles = [
        (
            (argument.role, argument.is_result, argument.may_be_absent),
            (argument.role != "value" and argument.param.optional, argument.consumed),
            (bool(argument.encoding), bool(argument.free), argument.count),
        )
        for argument in call.arguments
    ]
    result = call.fallible, call.fails_with, call.return_encoding, call.return_free
    return roles, call.keeps_return, list(map(bool, result))


def _blame_annotations(scene: Scene, start: int, new: Routine, member: str) -> None:
    """Raises the changes that reshaped a wrapper to `source`, if none is there yet."""
    own = scene.findings[start:]
    causes = [f for f in own if f.rule is compatible.ANNOTATION_CHANGED]
    text = "gets another wrapper"
    if causes:
        scene.findings[start:] = [f for f in own if f.rule is not causes[0].rule]
        params = (f.member.removeprefix(member).lstrip(".") for f in causes)
        text += ", as " + joined(
            [
                f"{code(p) if p else 'it'} {f.text}"
                for p, f in zip(params, causes, strict=True)
            ]
        )
    elif any(f.rule in (source.TYPE_REPLACED, source.CONST_CHANGED) for f in own):
        return
    scene.note(source.WRAPPER_CHANGED, new, member, text)


def has_same_signature(scene: Scene, old: Routine, new: Routine) -> bool:
    if len(old.params) != len(new.params):
        return False
    types = [(o.type, n.type) for o, n in zip(old.params, new.params, strict=True)]
    types.append((old.returns, new.returns))
    return all(relate(scene, *both) < Relation.BROKEN for both in types)
