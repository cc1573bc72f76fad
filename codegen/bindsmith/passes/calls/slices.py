"""Pairing pointers with the parameters that give their lengths."""

from collections.abc import Sequence

from bindsmith.model.index import Index
from bindsmith.model.items import Param
from bindsmith.model.types import CHARACTERS, VOID, Pointer, Primitive
from bindsmith.passes.calls.pointees import (
    encoding_of,
    has_fixed_size,
    interface_of,
    length_of,
    plain_pointer,
)
from bindsmith.passes.calls.roles import Length, Slice


def slices_and_lengths(
    params: Sequence[Param], index: Index
) -> dict[int, Slice | Length]:
    """The slices and their lengths, by position.

    A length is hidden from the user only if every pointer that shares it is a slice.
    """
    found: dict[int, Slice | Length] = {}
    users: dict[str, list[int]] = {}
    for position, param in enumerate(params):
        length = length_of(param)
        if isinstance(length, str):
            users.setdefault(length, []).append(position)
        elif length and (fixed := _slice(param, index, None, length)):
            found[position] = fixed
    for position, param in enumerate(params):
        if param.name in users and (
            counter := _length(param, users[param.name], index)
        ):
            slices = {u: _slice(params[u], index, position) for u in users[param.name]}
            usable = {user: slice_ for user, slice_ in slices.items() if slice_}
            if len(usable) == len(slices):
                found |= {position: counter, **usable}
    return found


def _length(param: Param, slices: list[int], index: Index) -> Length | None:
    pointer = index.unalias(param.type)
    if not isinstance(pointer, Pointer):
        return Length(param, param.type, tuple(slices))
    # A length that is only an output does not say how large the buffer must be.
    if param.direction == "out" or param.length is not None or param.array:
        return None
    if param.retained or not plain_pointer(pointer, index):
        return None
    changes = not pointer.const and param.direction != "in"
    return Length(
        param, pointer.target, tuple(slices), by_pointer=True, mutable=changes
    )


def _slice(
    param: Param, index: Index, length: int | None, count: int | None = None
) -> Slice | None:
    pointer = plain_pointer(param.type, index)
    if pointer is None or param.reserved or param.free or param.stride:
        return None
    element = index.unalias(pointer.target)
    # A slice is lent only for the call, and owns the objects in it.
    if param.retained or (param.borrowed and interface_of(element, index)):
        return None
    if element != VOID and not has_fixed_size(element, index):
        return None
    in_bytes = param.byte_length is not None and element != VOID
    # A record with a size in bytes is a single record followed by extra data, and not a slice.
    if in_bytes and (count or not isinstance(element, Primitive)):
        return None
    is_text = isinstance(element, Primitive) and element.name in CHARACTERS
    return Slice(
        param,
        pointer.target,
        interface=interface_of(element, index),
        length=length,
        count=count,
        mutable=not pointer.const and param.direction != "in",
        in_bytes=in_bytes,
        encoding=encoding_of(pointer, index) if is_text or param.string else None,
    )
