"""Comparing what built programs assume beyond types: owners, lengths and failures."""

from collections.abc import Mapping

from bindsmith.diff.context import DiffContext
from bindsmith.diff.rules import abi, compatible, source
from bindsmith.diff.side import Side
from bindsmith.diff.words import code
from bindsmith.model.items import (
    Declarator,
    Field,
    Function,
    Handle,
    Item,
    Node,
    Param,
    Routine,
)
from bindsmith.model.types import VOID, Array, Pointer, Type
from bindsmith.passes.calls.pointees import length_of

#: The attributes that `compare_owners` and `compare_lengths` judge.
OWNERSHIP = ("free", "borrowed", "borrowed_if_equal", "undefined_if_returns")
LENGTHS = ("length", "byte_length")


def compare_owners(
    context: DiffContext,
    old: Routine | Param,
    new: Routine | Param,
    member: str,
    new_names: Mapping[str, str],
) -> None:
    """Compares who frees what a call returns, or what a parameter receives."""
    _compare_exceptions(context, old, new, member, new_names)
    is_unsaid = not (old.free or new.free or old.borrowed or new.borrowed)
    if is_unsaid and _type_given(old) == _type_given(new):
        return
    handles = _handle_given(old, context.old, context), _handle_given(
        new, context.new, context
    )
    if old.borrowed != new.borrowed:
        owners = ("the caller's", "borrowed")[:: 1 if new.borrowed else -1]
        text = f"gives what was {owners[0]}, and is now {owners[1]}"
        context.note(abi.OWNERSHIP_CHANGED, new, member, text)
    elif old.free or new.free:
        before, after = (
            own.free or (handle.free if handle else "")
            for own, handle in zip((old, new), handles, strict=True)
        )
        if not compare_destructors(context, before, after, new, member):
            context.note_attribute(old, new, member, "free")
    elif not old.borrowed:
        compare_handles_given(context, *handles, new, member)


def _compare_exceptions(
    context: DiffContext,
    old: Routine | Param,
    new: Routine | Param,
    member: str,
    new_names: Mapping[str, str],
) -> None:
    """Compare the conditions under which the caller does not own a result."""
    rule = abi.OWNERSHIP_CHANGED
    if _renamed(old.borrowed_if_equal, new_names) != new.borrowed_if_equal:
        context.note_attribute(old, new, member, "borrowed_if_equal", rule)
    if type(old) is Param and type(new) is Param:
        if set(old.undefined_if_returns) == set(new.undefined_if_returns):
            rule = compatible.ANNOTATION_CHANGED
        context.note_attribute(old, new, member, "undefined_if_returns", rule)


def compare_handles_given(
    context: DiffContext, old: Handle | None, new: Handle | None, at: Node, member: str
) -> None:
    """Report a handle that was replaced by a type with a different destructor."""
    if old and old.free and not (new and context.pairing.continues(old, new)):
        compare_destructors(context, old.free, new.free if new else "", at, member)


def compare_destructors(
    context: DiffContext, old: str, new: str, at: Node, member: str = ""
) -> bool:
    """Compare two destructors, and return whether that is a break.

    A rename that keeps the symbol is none.
    """
    if old == new or _symbols(old, context.old) == _symbols(new, context.new):
        return False
    if old and new:
        text = f"changes its destructor from {code(old)} to {code(new)}"
        context.note(abi.DESTRUCTOR_CHANGED, at, member, text)
    else:
        text = f"is {'now' if new else 'no longer'} freed with {code(old or new)}"
        context.note(abi.OWNERSHIP_CHANGED, at, member, text)
    return True


def _symbols(function: str, side: Side) -> set[str]:
    return {f.symbol or f.name for f in side.index.functions.get(function, ())}


def handle_behind(type_: Type, side: Side, context: DiffContext) -> Handle | None:
    target = context.on if side.index.is_uniform(type_) else context.target
    item: Item | None = side.index.item_behind(type_, target)
    return item if type(item) is Handle else None


def _type_given(own: Routine | Param) -> Type:
    return own.returns if isinstance(own, Routine) else own.type


def _handle_given(
    own: Routine | Param, side: Side, context: DiffContext
) -> Handle | None:
    """The handle type that a routine returns, or that an output parameter receives."""
    if isinstance(own, Routine):
        return handle_behind(own.returns, side, context)
    if own.direction in ("out", "inout"):
        pointer = side.index.unalias(own.type, context.on)
        if type(pointer) is Pointer:
            return handle_behind(pointer.target, side, context)
    return None


def compare_returned_lengths(
    context: DiffContext, old: Function, new: Function, new_names: Mapping[str, str]
) -> None:
    """Compare the lengths of two returned pointers.

    Built programs still read by the old length.
    """
    kept = [_renamed(length, new_names) for length in (old.length, old.byte_length)]
    if kept == [new.length, new.byte_length]:
        return
    symbols = _symbols(old.length_function, context.old)
    is_renamed = symbols and symbols == _symbols(new.length_function, context.new)
    is_same = is_renamed and (old.length is None) == (new.length is None)
    is_moved = None not in (length_of(old), length_of(new)) and not is_same
    rule = abi.LENGTH_CHANGED if is_moved else compatible.ANNOTATION_CHANGED
    for key in LENGTHS:
        context.note_attribute(old, new, "", key, rule)


def compare_lengths(
    context: DiffContext,
    old: Declarator,
    new: Declarator,
    member: str,
    new_names: Mapping[str, str],
) -> None:
    """Compare the lengths of two fields or parameters.

    `new_names` maps each sibling's old name to its new one.
    """
    kept = [_renamed(length, new_names) for length in (old.length, old.byte_length)]
    if kept == [new.length, new.byte_length]:
        return
    before, after = _length(old, context.old, context), _length(
        new, context.new, context
    )
    is_moved = before and (
        not after or (_renamed(before[0], new_names), before[1]) != after
    )
    if is_moved and (after or _is_now_terminated(old, new)):
        rule = abi.LENGTH_CHANGED
        fixed = [n for n, _ in filter(None, (before, after)) if isinstance(n, int)]
        if isinstance(old, Param) and len(fixed) == 2:
            if fixed[0] < fixed[1]:
                rule = abi.ARRAY_CHANGED
            elif old.direction not in ("out", "inout"):
                # The callee reads less than built programs pass.
                rule = compatible.ANNOTATION_CHANGED
        text = f"changes its length from {_describe_length(old)} to {_describe_length(new)}"
        context.note(rule, new, member, text)
    elif before and not after and isinstance(old, Field) and _is_linked(old):
        text = "no longer has a length, so setting it no longer sets the length field"
        context.note(source.WRAPPER_CHANGED, new, member, text, languages=("python",))
    else:
        for key in LENGTHS:
            context.note_attribute(old, new, member, key)


def _renamed(
    length: str | int | None, new_names: Mapping[str, str]
) -> str | int | None:
    return new_names.get(length, length) if isinstance(length, str) else length


def _is_now_terminated(old: Declarator, new: Declarator) -> bool:
    """Whether input text now ends at a NUL.

    An output buffer does not count, since it still needs a size.
    """
    is_filled = isinstance(new, Param) and new.direction in ("out", "inout")
    return new.string and not old.string and not is_filled


def _is_linked(field: Field) -> bool:
    return any(isinstance(getattr(field, key), str) for key in LENGTHS)


def _length(
    declarator: Declarator, side: Side, context: DiffContext
) -> tuple[str | int, bool] | None:
    """Normalise a length to a sibling's name or a number of bytes, and whether it
    counts bytes.
    """
    length = declarator.byte_length if declarator.length is None else declarator.length
    if length is None:
        return None
    unit = 1 if declarator.length is None else _element_size(declarator, side, context)
    return (length, unit == 1) if isinstance(length, str) else (length * unit, True)


def _element_size(declarator: Declarator, side: Side, context: DiffContext) -> int:
    holder = side.index.underlying(declarator.type, context.target)
    if isinstance(holder, Pointer | Array):
        element = holder.target if isinstance(holder, Pointer) else holder.element
        if side.has_size(element, context.target):
            return side.model.layouts.extent(element, context.target).size
        return 1 if side.index.underlying(element, context.target) == VOID else 2
    return 1


def _describe_length(declarator: Declarator) -> str:
    if declarator.length is not None:
        return f"{code(declarator.length)} elements"
    if declarator.byte_length is not None:
        return f"{code(declarator.byte_length)} bytes"
    return "a closing NUL"


def compare_failures(
    context: DiffContext,
    types: tuple[Type, Type],
    values: tuple[tuple[int, ...], tuple[int, ...]],
    at: Node,
) -> bool:
    """Compare the values that mean failure.

    Return whether both versions have some, and they differ.
    """
    if not all(values) or values[0] == values[1]:
        return False
    sides = zip((context.old, context.new), types, strict=True)
    size = min(
        side.model.layouts.extent(type_, context.target).size for side, type_ in sides
    )
    before, after = ({value % 256**size for value in some} for some in values)
    if before != after:
        old, new = (code(", ".join(map(str, some))) for some in values)
        text = f"changes the values that mean failure from {old} to {new}"
        context.note(abi.FAILURE_CHANGED, at, "", text)
    return before != after
