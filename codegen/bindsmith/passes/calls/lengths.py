"""Plans the pointers whose length is computed from other arguments, or that have a stride."""

from collections.abc import Sequence

from msgspec.structs import replace

from bindsmith.model.arrays import wants_checks
from bindsmith.model.index import Index
from bindsmith.model.items import Field, Function, Param, Record
from bindsmith.model.sizes import Size, names_in
from bindsmith.model.types import VOID
from bindsmith.passes.calls import roles
from bindsmith.passes.calls.pointees import (
    encoding_of,
    has_fixed_size,
    interface_of,
    plain_pointer,
)
from bindsmith.passes.calls.slices import slices_and_lengths


def pair_lengths(
    arguments: list[roles.Argument], function: Function, index: Index
) -> None:
    params = function.params
    for position, param in enumerate(params):
        if param.stride:
            _pair_stride(position, arguments, params, index)
    for position, param in enumerate(params):
        is_wanted = param.computed_length is not None or param.unsized
        if is_wanted and not why_not_computed(param, function, arguments, index):
            arguments[position] = _computed(param, index)
        elif (
            param.mapped is not None
            and type(own := arguments[position]) is roles.Result
            and not why_not_known(param.mapped, arguments)
        ):
            output = replace(own.output, mapped=param.mapped)
            arguments[position] = replace(own, output=output)
        elif (
            param.inner_length is not None
            and type(own := arguments[position]) is roles.Slice
            and not why_not_nested(own, arguments)
        ):
            arguments[position] = replace(own, inner_length=param.inner_length)


def why_not_computed(
    param: Param, function: Function, arguments: Sequence[roles.Argument], index: Index
) -> str:
    """Why a pointer with a `computed_length` stays a plain pointer. Empty if it becomes a slice."""
    pointer = plain_pointer(param.type, index)
    if wants_checks(function):
        return "the call has checked arrays"
    if pointer is None or param.retained or param.reserved:
        return "it is not lent for the call alone"
    element = index.unalias(pointer.target)
    is_sized = element == VOID or has_fixed_size(element, index)
    if not is_sized or interface_of(element, index):
        return f"`{pointer.target}` is an object, or has no fixed size"
    return why_not_known(param.computed_length or 0, arguments)


def why_not_known(size: Size, arguments: Sequence[roles.Argument]) -> str:
    """Why a wrapper cannot compute a size from its arguments. Empty if it can."""
    by_name = {argument.param.name: argument for argument in arguments}
    for path in names_in(size):
        name, _, member = path.partition(".")
        source = by_name[name]
        if not member:
            if type(source) not in (roles.Value, roles.Length):
                return f"`{name}` is not a number that is known before the call"
        elif type(source) is not roles.Reference or source.mutable:
            return f"`{name}` is not one struct that the callee only reads (`dir: in`)"
        elif source.param.optional:
            return f"`{name}` may be null"
    return ""


def why_not_nested(
    argument: roles.Argument, arguments: Sequence[roles.Argument]
) -> str:
    """Why a wrapper cannot check an argument's `inner_length`, if it cannot."""
    by_name = {each.param.name: each for each in arguments}
    if type(argument) is not roles.Slice or argument.interface:
        return "the pointer is passed as it is"
    if argument.mutable or argument.param.optional:
        return "the list may be null, or be written to"
    for path in names_in(argument.param.inner_length or 0):
        name, _, member = path.partition(".")
        source = by_name[name]
        if not member:
            if why := why_not_known(name, arguments):
                return why
        elif type(source) is not roles.Slice or source.length != argument.length:
            return f"`{name}` is not a list with the same `length`"
        elif source.param.optional:
            return f"`{name}` may be null"
    return ""


def source_of(
    path: str, arguments: Sequence[roles.Argument], index: Index
) -> tuple[int, tuple[Record, Field] | None]:
    """The position of the argument that a name in a length stands for, and its field."""
    name, _, member = path.partition(".")
    position = next(n for n, each in enumerate(arguments) if each.param.name == name)
    source = arguments[position]
    if not member:
        return position, None
    assert isinstance(source, roles.Reference | roles.Slice)
    type_ = source.type if isinstance(source, roles.Reference) else source.element
    record = index.item_behind(type_)
    assert type(record) is Record
    return position, (record, next(f for f in record.fields if f.name == member))


def is_computed(argument: roles.Argument) -> bool:
    """Whether the wrapper computes its length, or it is a stride."""
    if type(argument) is roles.Length:
        return argument.is_stride
    if type(argument) is roles.Slice and argument.inner_length is not None:
        return True
    return isinstance(argument, roles.Slice | roles.Filled) and (
        argument.computed is not None
    )


def _computed(param: Param, index: Index) -> roles.Slice | roles.Filled:
    pointer, size = plain_pointer(param.type, index), param.computed_length
    assert pointer
    size = 1 if param.unsized else size
    encoding = encoding_of(pointer, index) if param.string else None
    if param.as_result:
        return roles.Filled(param, pointer.target, encoding, computed=size)
    mutable = not pointer.const and param.direction != "in"
    return roles.Slice(param, pointer.target, mutable=mutable, computed=size)


def _pair_stride(
    position: int,
    arguments: list[roles.Argument],
    params: Sequence[Param],
    index: Index,
) -> None:
    """Make a strided pointer a slice.

    A slice has no gaps, so the stride is the size of an element.
    """
    dense = [replace(p, stride="") if p.stride else p for p in params]
    paired = slices_and_lengths(dense, index)
    own = paired.get(position)
    if type(own) is not roles.Slice or own.length is None:
        return
    length = paired[own.length]
    assert type(length) is roles.Length
    for at in (own.length, *length.slices):
        arguments[at] = replace(paired[at], param=params[at])
    at = next(n for n, p in enumerate(params) if p.name == params[position].stride)
    step = params[at]
    arguments[at] = roles.Length(step, step.type, (position,), is_stride=True)
