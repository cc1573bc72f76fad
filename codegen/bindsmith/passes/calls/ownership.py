"""Who owns a handle after a call: the caller, its earlier owner, or nobody."""

from collections.abc import Sequence

from msgspec.structs import replace

from bindsmith.model.index import Index
from bindsmith.model.items import Function, Handle, Routine
from bindsmith.model.types import Pointer, Type
from bindsmith.passes.calls.destructors import takes_address
from bindsmith.passes.calls.plan import Argument, Call


def as_consumed(argument: Argument, function: Function, index: Index) -> Argument:
    """The one argument of a handle's destructor, which takes the handle from its owner."""
    type_ = argument.param.type
    if type(index.item_behind(type_)) is Handle:
        return replace(argument, consumed=True)
    pointer = index.unalias(type_)
    if type(pointer) is not Pointer:
        return argument
    handle = index.item_behind(pointer.target)
    is_own = type(handle) is Handle and handle.free == function.name
    if not is_own or not takes_address(pointer.target, function, index):
        return argument
    param = argument.param
    return Argument(param, "value", pointer.target, by_pointer=True, consumed=True)


def with_conditions(call: Call, routine: Routine, index: Index) -> Call:
    """Adds the cases in which a result that has a destructor is not the caller's.

    A result that cannot be compared with the argument that it may equal is never owned.
    """
    arguments = list(call.arguments)
    for position, argument in enumerate(arguments):
        if not argument.free:
            continue
        param = argument.param
        # A failure gives no results anyway.
        undefined = (v for v in param.undefined_if_returns if v not in call.fails_with)
        argument = replace(argument, undefined_if=tuple(undefined))
        if name := param.borrowed_if_equal:
            source = _comparable(name, argument.type, arguments, index)
            argument = replace(argument, same_as=source)
            if source is None:
                argument = replace(argument, free=None, encoding=None, undefined_if=())
        arguments[position] = argument
    call = replace(call, arguments=tuple(arguments))
    if not (call.return_free and routine.borrowed_if_equal):
        return call
    source = _comparable(routine.borrowed_if_equal, routine.returns, arguments, index)
    if source is None:
        return replace(call, return_free=None, return_encoding=None)
    return replace(call, return_same_as=source)


def _comparable(
    name: str, type_: Type, arguments: Sequence[Argument], index: Index
) -> int | None:
    """The position of a parameter that is passed as it is, and has this type."""
    for position, argument in enumerate(arguments):
        if argument.param.name == name and argument.is_plain:
            one, other = index.unalias(argument.type), index.unalias(type_)
            if type(one) is Pointer and type(other) is Pointer:
                one, other = index.unalias(one.target), index.unalias(other.target)
            return position if one == other else None
    return None
