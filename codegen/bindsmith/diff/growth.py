"""Whether an `extensible` struct may gain fields at its end."""

from bindsmith.diff.side import Side
from bindsmith.diff.words import code
from bindsmith.model.items import Alias, Declarator, Function, Item, Record, Routine
from bindsmith.model.types import Array, Named, Pointer, Type, innermost
from bindsmith.model.walk import type_uses
from bindsmith.passes.calls.pointees import length_of


def obstacle_to_growth(record: Record, side: Side) -> str:
    """Describe a use that fixes the struct's size in built programs.

    Return "" if there is none.
    """
    pending: list[Item] = [record]
    seen = {id(record)}
    while pending:
        name = (used := pending.pop()).name
        for user, part, _ in side.users(used):
            if type(user) is Alias:
                if id(user) not in seen:
                    seen.add(id(user))
                    pending.append(user)
                continue
            for node, _, type_ in type_uses(part):
                is_use = type(inner := innermost(type_)) is Named and inner.name == name
                if is_use and (how := _dependence_on_size(node, type_, record, side)):
                    verb = "passes" if isinstance(part, Routine) else "holds"
                    return f"{code(part.name)} {verb} it {how}"
    return ""


def _dependence_on_size(node: object, type_: Type, record: Record, side: Side) -> str:
    """Describe how one use depends on the struct's size. Return "" if it does not."""
    index, outer = side.index, None
    while type(type_ := index.unalias(type_)) is Pointer or type(type_) is Array:
        is_direct, outer = outer is None, type_
        type_ = type_.target if type(type_) is Pointer else type_.element
    if type(outer) is not Pointer:
        return "in an array" if outer else "by value"
    if not isinstance(node, Declarator | Function):
        return ""
    has_several = node.length not in (None, 1) or getattr(node, "array", False)
    # The length of a `T**` counts pointers, unless the callee allocates an array of `T`.
    is_allocated = getattr(node, "direction", None) == "out" and length_of(node)
    if (is_direct or is_allocated) and has_several:
        return "in an array"
    says_size = id(record) in side.model.records_with_defaults or node.byte_length
    if is_direct and getattr(node, "direction", None) and not says_size:
        return "with nothing that tells the callee its size"
    return ""
