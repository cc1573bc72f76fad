"""Pairing pointers with the parameters that give their lengths."""

from collections.abc import Sequence

from bindsmith.model.index import Index
from bindsmith.model.items import Param
from bindsmith.model.types import CHARACTERS, VOID, Pointer, Primitive
from bindsmith.passes.calls.plan import Argument
from bindsmith.passes.calls.pointees import (
    encoding_of,
    has_fixed_size,
    interface_of,
    plain_pointer,
)


def slices_and_lengths(params: Sequence[Param], index: Index) -> dict[int, Argument]:
    """By position. A length is hidden only if every pointer that shares it is a slice."""
    found: dict[int, Argument] = {}
    users: dict[str, list[int]] = {}
    for position, param in enumerate(params):
        length = param.byte_length if param.length is None else param.length
        if isinstance(length, str):
            users.setdefault(length, []).append(position)
        elif length and (fixed := _slice(param, index, None, length)):
            found[position] = fixed
    for position, param in enumerate(params if users else ()):
        if param.name in users and (counter := _length(param, index)):
            slices = {u: _slice(params[u], index, position) for u in users[param.name]}
            usable = {user: slice_ for user, slice_ in slices.items() if slice_}
            if len(usable) == len(slices):
                found |= {position: counter, **usable}
    return found


def _length(param: Param, index: Index) -> Argument | None:
    pointer = index.unalias(param.type)
    if not isinstance(pointer, Pointer):
        return Argument(param, "length", param.type)
    # A length that only comes out says nothing of how much room there has to be.
    if param.direction == "out" or param.length is not None or param.array:
        return None
    if param.retained or not plain_pointer(pointer, index):
        return None
    changes = not pointer.const and param.direction != "in"
    return Argument(param, "length", pointer.target, by_pointer=True, mutable=changes)


def _slice(
    param: Param, index: Index, partner: int | None, count: int | None = None
) -> Argument | None:
    pointer = plain_pointer(param.type, index)
    if pointer is None or param.reserved or param.free:
        return None
    element = index.unalias(pointer.target)
    # A slice is lent only for the call, and owns the objects in it.
    if param.retained or (param.borrowed and interface_of(element, index)):
        return None
    if element != VOID and not has_fixed_size(element, index):
        return None
    in_bytes = param.byte_length is not None and element != VOID
    # A record that comes with a size in bytes is one record, with more after it.
    if in_bytes and (count or not isinstance(element, Primitive)):
        return None
    is_text = isinstance(element, Primitive) and element.name in CHARACTERS
    return Argument(
        param,
        "slice",
        pointer.target,
        interface_of(element, index),
        partner=partner,
        count=count,
        mutable=not pointer.const and param.direction != "in",
        in_bytes=in_bytes,
        encoding=encoding_of(pointer, index) if is_text or param.string else None,
    )
