"""Planning buffers that become results: filled by the callee, allocated by it, or returned."""

from collections.abc import Sequence

from msgspec.structs import replace

from bindsmith.model.arrays import wants_checks
from bindsmith.model.index import Index
from bindsmith.model.items import Function, Handle, Param, Record
from bindsmith.model.types import VOID, Pointer, Primitive, Type
from bindsmith.passes.calls import roles
from bindsmith.passes.calls.call_plan import CallPlan, is_plain
from bindsmith.passes.calls.ownership import output_of
from bindsmith.passes.calls.plain_data import PlainData
from bindsmith.passes.calls.pointees import (
    encoding_of,
    has_fixed_size,
    length_of,
    plain_pointer,
)
from bindsmith.passes.chains import link_of
from bindsmith.passes.layout import is_signed

Planned = dict[int, roles.Argument]


def may_give_buffer(function: Function) -> bool:
    """Whether any key of the function asks for a buffer as a result. This is a cheap first test."""
    for param in function.params:
        if param.as_result or param.ask_twice is not None:
            return True
        if (param.free or param.borrowed) and _is_given(param):
            return True
    return length_of(function) is not None


def pair_buffers(
    arguments: list[roles.Argument], function: Function, index: Index
) -> None:
    """Assign roles to the buffers that become results, and to their counts."""
    params = function.params
    if not may_give_buffer(function):
        return
    asked: Planned = {}
    for position, param in enumerate(params):
        if (pointer := plain_pointer(param.type, index)) is None:
            continue
        if param.ask_twice is not None:
            asked |= _asked(position, _filled(param, pointer, index), function, index)
        elif param.as_result and param.computed_length is None:
            arguments[position] = _filled(param, pointer, index)
        elif _is_given(param):
            for at, role in _allocated(position, function, index).items():
                arguments[at] = role
    if asked and not why_not_asked(function, arguments, index):
        for position, role in asked.items():
            arguments[position] = role


def why_not_asked(
    function: Function, arguments: Sequence[roles.Argument], index: Index
) -> str:
    """Why a function's `ask_twice` buffers stay plain parameters. Empty if they become results."""
    buffers = [param for param in function.params if param.ask_twice is not None]
    rooms = {length_of(buffer) for buffer in buffers}
    own = rooms | {name for b in buffers for name in (b.name, b.ask_twice)}
    for param in function.params:
        length = length_of(param)
        if param.ask_twice is None and isinstance(length, str) and length in own:
            return f"`{param.name}` has the same length, and is not asked for twice"
    # Buffers that share a count must grow in step.
    kinds = {(length_of(b), b.string, b.byte_length and b.type) for b in buffers}
    if len(kinds) > len(rooms):
        return "buffers that share a length count it in different ways"
    if function.variadic:
        return "a variadic call cannot be repeated"
    if output_of(function, function.returns, function, index).ownership:
        return "each call returns something that must be freed"
    others = [a for a in arguments if a.param.name not in own]
    if once := next((a for a in others if not _may_repeat(a, index)), None):
        return f"`{once.param.name}` cannot be passed twice"
    return ""


def with_returned_buffer(call: CallPlan, function: Function, index: Index) -> CallPlan:
    """Update a plan for a return value that has a length, or that is the count of a buffer."""
    if function.length is not None or function.byte_length is not None:
        return _with_returned_items(call, function, index)
    for argument in call.arguments:
        if type(argument) is roles.Filled and argument.is_count_returned:
            break
    else:
        return call
    # If no error type covers a negative count, the result must still show that the call failed.
    returns = str(index.unalias(function.returns))
    is_absent = not call.can_fail and is_signed(returns, function.targets[0])
    arguments = tuple(
        (
            replace(a, may_be_absent=is_absent)
            if type(a) is roles.Filled and a.is_count_returned
            else a
        )
        for a in call.arguments
    )
    return replace(call, arguments=arguments, returned=None)


def outlasts_failure(buffer: roles.Filled, index: Index) -> bool:
    """Whether a failed call's error holds the buffer, whose handles would otherwise leak."""
    has_known_length = buffer.size is not None or buffer.computed is not None
    return has_known_length and type(index.item_behind(buffer.element)) is Handle


def _is_given(param: Param) -> bool:
    return bool(param.free or param.borrowed) and type(length_of(param)) is str


def _position(name: object, function: Function) -> int | None:
    return next((n for n, p in enumerate(function.params) if p.name == name), None)


def _may_repeat(argument: roles.Argument, index: Index) -> bool:
    """Whether an argument can be passed twice: the first call neither changes it nor leaves
    anything to free.
    """
    if type(argument) is roles.Reference and argument.mutable:
        # Such a struct is passed in only so that the callee can fill its chain too.
        record = index.item_behind(argument.type)
        return type(record) is Record and link_of(record) is not None
    if isinstance(argument, roles.Slice | roles.Reference | roles.Length):
        return not argument.mutable
    if type(argument) is roles.Result:
        return argument.output.ownership is None
    simple = roles.Text, roles.Zero, roles.Object, roles.Filled, roles.Count
    return is_plain(argument) or isinstance(argument, simple)


def _filled(param: Param, pointer: Pointer, index: Index) -> roles.Filled:
    length = length_of(param)
    return roles.Filled(
        param,
        pointer.target,
        encoding=encoding_of(pointer, index) if param.string else None,
        in_bytes=param.byte_length is not None,
        size=length if isinstance(length, int) else None,
    )


def _count(param: Param, index: Index, room_of: int | None = None) -> roles.Count:
    pointer = index.unalias(param.type)
    if type(pointer) is Pointer:
        return roles.Count(param, pointer.target, by_pointer=True, room_of=room_of)
    return roles.Count(param, param.type, room_of=room_of)


def _asked(
    position: int, buffer: roles.Filled, function: Function, index: Index
) -> Planned:
    params, param = function.params, function.params[position]
    room_at = _position(length_of(param), function)
    if room_at is None:
        return {}
    room = _count(params[room_at], index, position)
    count_at = _position(param.ask_twice, function)
    planned: Planned = {}
    if count_at is not None:
        planned[count_at] = _count(params[count_at], index)
    elif room.by_pointer:
        count_at = room_at
    incomplete = tuple(value for value in param.incomplete if isinstance(value, int))
    buffer = replace(buffer, count=count_at, incomplete=incomplete)
    return planned | {position: buffer, room_at: room}


def _allocated(position: int, function: Function, index: Index) -> Planned:
    """Plan a buffer that the callee allocates: an `out` `T**` whose length is an output too.

    Without such a length, the parameter is a list of pointers.
    """
    param = function.params[position]
    outer = plain_pointer(param.type, index)
    count_at = _position(length_of(param), function)
    if outer is None or count_at is None or param.direction != "out" or param.retained:
        return {}
    told = function.params[count_at]
    comes_out = told.direction == "out" or (param.free and not told.direction)
    if not (comes_out and _count(told, index).by_pointer):
        return {}
    sharing = [other for other in function.params if length_of(other) == told.name]
    output = output_of(param, outer.target, function, index)
    if not (param.borrowed or output.ownership) or not all(map(_is_given, sharing)):
        return {}
    if not (counted := _with_items(output, param, index, count=count_at)):
        return {}
    return {position: roles.Result(param, counted), count_at: _count(told, index)}


def _with_returned_items(call: CallPlan, function: Function, index: Index) -> CallPlan:
    output, length = call.returned, length_of(function)
    if not output or function.variadic or wants_checks(function):
        return call
    if function.free and not output.ownership:
        return call
    arguments, count_at = list(call.arguments), _position(length, function)
    counter = None
    if count_at is not None:
        told, count = arguments[count_at], _count(function.params[count_at], index)
        if count.by_pointer and type(told) is not roles.Length:
            if told.param.direction in ("in", "inout"):
                return call
            arguments[count_at] = count
        elif type(told) not in (roles.Value, roles.Length):
            return call
    elif isinstance(length, str):
        counter = next(iter(index.functions_meant(length, function, function)), None)
        is_everywhere = counter and set(function.targets) <= set(counter.targets)
        are_simple = all(is_plain(a) or type(a) is roles.Text for a in arguments)
        if not (is_everywhere and are_simple):
            return call
    size = length if isinstance(length, int) else None
    counted = _with_items(output, function, index, count_at, size, counter)
    return (
        replace(call, arguments=tuple(arguments), returned=counted) if counted else call
    )


def _with_items(
    output: roles.Output,
    giver: Param | Function,
    index: Index,
    count: int | None,
    size: int | None = None,
    counter: Function | None = None,
) -> roles.Output | None:
    pointer = plain_pointer(output.type, index)
    if pointer is None:
        return None
    element = index.unalias(pointer.target)
    if element != VOID and not has_fixed_size(element, index):
        return None
    encoding = encoding_of(pointer, index) if giver.string else None
    items = roles.Items(
        pointer.target,
        count=count,
        size=size,
        counter=counter,
        in_bytes=giver.byte_length is not None,
        may_be_absent=bool(encoding) or not isinstance(giver, Param) or giver.optional,
        keeps_owner=bool(output.ownership) and _may_point_into_itself(element, index),
    )
    return replace(output, encoding=encoding, items=items)


def _may_point_into_itself(element: Type, index: Index) -> bool:
    is_number = type(index.underlying(element)) is Primitive
    return not is_number and element not in PlainData(index)
