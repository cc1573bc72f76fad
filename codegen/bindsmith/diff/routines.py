"""Comparing two functions, methods or callbacks."""

import re

from msgspec.structs import replace

from bindsmith.diff.arrays import array_rules, compare_extensions
from bindsmith.diff.bodies import compare_bodies
from bindsmith.diff.closures import callback_rules, closure_rules, with_new_names
from bindsmith.diff.context import DiffContext, annotations
from bindsmith.diff.contracts import (
    LENGTHS,
    OWNERSHIP,
    compare_failures,
    compare_lengths,
    compare_owners,
    compare_returned_lengths,
    handle_behind,
)
from bindsmith.diff.errors import compare_statuses
from bindsmith.diff.facts import differences, same
from bindsmith.diff.fields import DECLARATOR_FACTS
from bindsmith.diff.rules import abi, compatible, source
from bindsmith.diff.side import Side
from bindsmith.diff.twins import compare_second_wrappers
from bindsmith.diff.types import Flow, Relation, note_type, relate
from bindsmith.diff.words import code
from bindsmith.diff.wrappers import Owners, compare_safety, compare_wrappers
from bindsmith.model.arrays import following_renames
from bindsmith.model.items import Callback, Function, Method, Routine
from bindsmith.model.types import Pointer
from bindsmith.passes.calls.failures import LastError
from bindsmith.passes.calls.pointees import encoding_of
from bindsmith.passes.conventions import effective_convention

# The names that readers make up for unnamed parameters. Nobody passes them by keyword.
_UNNAMED = re.compile(r"(arg|param)_?\d+")
# These are only annotations, unless wrappers.py finds that they change the wrapper.
_PARAM_FACTS = (
    DECLARATOR_FACTS
    | annotations(
        "direction", "iid_from", "reserved", "retained", "or_id", "scope", "doubted"
    )
    | annotations("ask_twice", "incomplete", "as_result", "nonnull")
    | annotations("computed_length", "stride", "unsized", "mapped", "retained_by")
    | annotations("mapped_from", "unmaps", "inner_length")
)
_ROUTINE_FACTS = annotations(
    *("multiple_success", "error", "success", "fails", "string", "c_name", "keep_gil"),
    *("last_error", "fails_with", "status", "noreturn", "inline", "launches", "hat"),
    *("macro", "c_names", "unloads"),
)


def compare_routines(
    context: DiffContext,
    old: Routine,
    new: Routine,
    member: str = "",
    owners: Owners = (None, None),
) -> None:
    start = len(context.findings)
    is_paired = not _compare_shapes(context, old, new, member)
    if is_paired:
        _compare_parts(context, old, new, member)
    compare_owners(context, old, new, member, _new_names(old, new))
    if isinstance(old, Function | Callback) and isinstance(new, Function | Callback):
        _compare_conventions(context, old, new)
    judged = ["params", "returns", "variadic", "convention", "symbol", "library"]
    if type(old) is Function and type(new) is Function:
        compare_extensions(context, old, new)
        judged += ["extensions", "ordinal", "exported"]
        _compare_ordinals(context, old, new)
        _compare_loaders(context, old, new)
        judged.append("loader")
        compare_returned_lengths(context, old, new, _new_names(old, new))
        judged += LENGTHS
        judged += compare_bodies(context, old, new)
    rules = _ROUTINE_FACTS
    if getattr(old, "noreturn", False):
        rules = rules | {"noreturn": source.GUARANTEE_REMOVED}
    if type(old) is Callback and type(new) is Callback:
        rules = rules | callback_rules(context, old, new)
    judged += [*OWNERSHIP, "safe"]
    is_touched = (
        context.findings[start:]
        or id(old) in context.to_recheck
        or any(differences(old, new, "params", "returns"))
    )
    variants = None
    if is_touched and isinstance(old, Function | Method):
        variants = context.variant(old, context.old), context.variant(new, context.new)
        if _compare_failures(context, old, new):
            judged += ["fails_with", "status"]
        judged += compare_statuses(context, variants, member)
    context.remaining(old, new, member, *judged, rules=rules)
    if variants and is_paired:
        compare_wrappers(context, variants, member, start)
    if not (variants and compare_safety(context, variants, owners, member, start)):
        context.note_attribute(old, new, member, "safe")
    if variants and all(f.rule.level == "compatible" for f in context.findings[start:]):
        compare_second_wrappers(context, *variants)
    if isinstance(old, Function) and (old.inline or old.body is not None):
        context.findings[start:] = [
            replace(f, rule=source.INLINE_CHANGED) if f.rule.level == "abi" else f
            for f in context.findings[start:]
        ]


def _compare_loaders(context: DiffContext, old: Function, new: Function) -> None:
    """Compare `loader`.

    Rust and C reach a function through its loader's table, so a change breaks them.
    """
    rule = source.GUARANTEE_REMOVED if old.loader else compatible.ANNOTATION_CHANGED
    context.note_attribute(old, new, "", "loader", rule)


def _compare_failures(context: DiffContext, old: Routine, new: Routine) -> bool:
    """Compare the values that mean failure, and return whether there is a break.

    A handle's own `invalid` values are compared with the handle.
    """
    if not (type(old) is Function and type(new) is Function):
        return False
    before = handle_behind(old.returns, context.old, context)
    after = handle_behind(new.returns, context.new, context)
    is_by_handle = before and before.invalid and not (old.fails_with or new.fails_with)
    if is_by_handle and before and after and context.pairing.continues(before, after):
        return False
    values = _fails_with(old, context.old, context), _fails_with(
        new, context.new, context
    )
    return compare_failures(context, (old.returns, new.returns), values, new)


def _fails_with(
    function: Function, side: Side, context: DiffContext
) -> tuple[int, ...]:
    if not function.last_error:
        return ()
    failure = side.model.plan_of(context.variant(function, side)).failure
    return failure.values if type(failure) is LastError else ()


def _compare_shapes(
    context: DiffContext, old: Routine, new: Routine, member: str
) -> bool:
    """Report parameter lists that differ too much to be paired. Return whether they do."""
    names = [[param.name for param in routine.params] for routine in (old, new)]
    if len(names[0]) != len(names[1]) or _is_variadic(old) != _is_variadic(new):
        text = f"changes from {_signature(old)} to {_signature(new)}"
    elif _are_reordered(*names):
        before, after = (code(", ".join(some)) for some in names)
        text = f"reorders its parameters from {before} to {after}"
    else:
        return False
    context.note(abi.SIGNATURE_CHANGED, new, member, text)
    return True


def _are_reordered(olds: list[str], news: list[str]) -> bool:
    """Whether two parameters swapped their order.

    A single name that moves may be a rename.
    """
    kept = set(olds) & set(news)
    return [name for name in olds if name in kept] != [n for n in news if n in kept]


def _is_variadic(routine: Routine) -> bool:
    return isinstance(routine, Function | Callback) and routine.variadic


def _signature(routine: Routine) -> str:
    params = [str(param.type) for param in routine.params]
    params += ["..."] * _is_variadic(routine)
    return code(f"({', '.join(params)}) -> {routine.returns}")


def _new_names(old: Routine, new: Routine) -> dict[str, str]:
    """Map each parameter's old name to its new one.

    The map is empty if they cannot be paired.
    """
    if len(old.params) != len(new.params):
        return {}
    return {o.name: n.name for o, n in zip(old.params, new.params, strict=True)}


def _compare_parts(
    context: DiffContext, old: Routine, new: Routine, member: str
) -> None:
    is_callback = isinstance(old, Callback)
    # Programs both call and implement callbacks and methods, so any change of `const`
    # affects them.
    is_written = isinstance(old, Callback | Method)
    flows: tuple[Flow, Flow] = ("both", "both") if is_written else ("in", "out")
    pairs = list(zip(old.params, new.params, strict=True))
    new_names = _new_names(old, new)
    is_steady = not context.pairing.shuffled and all(
        k == v for k, v in new_names.items()
    )
    for before, after in pairs:
        if is_steady and same(before, after, context.pairing.ambiguous):
            continue
        name = f"{member}.{before.name}" if member else before.name
        if before.name != after.name:
            is_free = is_callback or _UNNAMED.fullmatch(before.name)
            rule = compatible.DOC_CHANGED if is_free else source.PARAMETER_RENAMED
            context.note(rule, after, name, f"is renamed to {code(after.name)}")
        relation = relate(context, before.type, after.type, flows[0])
        types = before.type, after.type
        note_type(context, relation, types, after, name, abi.SIGNATURE_CHANGED)
        rules = {**_PARAM_FACTS, **array_rules(before, after)}
        compare_lengths(context, before, after, name, new_names)
        compare_owners(context, before, after, name, new_names)
        rules |= closure_rules(before, after)
        before = with_new_names(before, new_names)
        rules["consumed"] = abi.OWNERSHIP_CHANGED
        if after.retained:
            rules["retained"] = abi.OWNERSHIP_CHANGED
        if after.retained_by:
            rules["retained_by"] = abi.OWNERSHIP_CHANGED
        if before.mapped is not None:
            is_lost = after.mapped is None
            rules["mapped"] = source.WRAPPER_CHANGED if is_lost else abi.LENGTH_CHANGED
        if after.or_id if is_callback else before.or_id:
            # The side that receives the text does not expect a number.
            rules["or_id"] = abi.SIGNATURE_CHANGED
        before = following_renames(before, new_names)
        if before.computed_length is not None and after.computed_length is not None:
            rules["computed_length"] = abi.LENGTH_CHANGED
        if before.inner_length is not None and after.inner_length is not None:
            rules["inner_length"] = abi.LENGTH_CHANGED
        if before.stride and after.stride:
            rules["stride"] = abi.LENGTH_CHANGED
        if before.ask_twice:
            count = new_names.get(before.ask_twice, before.ask_twice)
            before = replace(before, ask_twice=count)
        context.remaining(
            before, after, name, "type", *LENGTHS, *OWNERSHIP, rules=rules
        )
    # Python returns the bytes of a `const char*`, and a `char*` as a pointer.
    returned = context.old.index.unalias(old.returns, context.on)
    is_text = type(returned) is Pointer and encoding_of(returned, context.old.index)
    relation = relate(
        context, old.returns, new.returns, "both" if is_text else flows[1]
    )
    types = old.returns, new.returns
    note_type(
        context, relation, types, new, member, abi.SIGNATURE_CHANGED, "its result"
    )


def _compare_conventions(
    context: DiffContext, old: Function | Callback, new: Function | Callback
) -> None:
    if old.convention != new.convention:
        used = {effective_convention(r.convention, context.target) for r in (old, new)}
        rule = abi.CONVENTION_CHANGED if len(used) > 1 else compatible.TYPE_RESPELLED
        text = f"changes convention from `{old.convention}` to `{new.convention}`"
        context.note(rule, new, "", text)


def _compare_ordinals(context: DiffContext, old: Function, new: Function) -> None:
    """Compare ordinals.

    Built programs import by the old ordinal, or by name if there was none.
    """
    if old.ordinal != new.ordinal:
        is_broken = old.ordinal is not None and context.target.windows
        rule = abi.SYMBOL_RENAMED if is_broken else compatible.ANNOTATION_CHANGED
        text = f"changes its ordinal from {old.ordinal or 'none'} to {new.ordinal or 'none'}"
        context.note(rule, new, "", text)


def has_same_signature(context: DiffContext, old: Routine, new: Routine) -> bool:
    if len(old.params) != len(new.params):
        return False
    types = [(o.type, n.type) for o, n in zip(old.params, new.params, strict=True)]
    types.append((old.returns, new.returns))
    return all(relate(context, *both) < Relation.BROKEN for both in types)
