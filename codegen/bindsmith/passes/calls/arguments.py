"""Chooses the role of each argument of a call."""

from bindsmith.model.arrays import is_array, wants_checks
from bindsmith.model.index import Index
from bindsmith.model.items import Callback, Function, Param, Routine
from bindsmith.model.types import CHARACTERS, GUID, HRESULT, VOID, Pointer, Primitive
from bindsmith.passes.calls import roles
from bindsmith.passes.calls.buffers import pair_buffers
from bindsmith.passes.calls.closures import closure_roles
from bindsmith.passes.calls.lengths import pair_lengths
from bindsmith.passes.calls.ownership import consumed_by, output_of
from bindsmith.passes.calls.pointees import (
    encoding_of,
    has_fixed_size,
    interface_of,
    plain_pointer,
)
from bindsmith.passes.calls.slices import slices_and_lengths

_ANY_POINTER = Pointer(VOID)


def plan_arguments(routine: Routine, index: Index) -> tuple[roles.Argument, ...]:
    """Gives each parameter a role by itself, and then pairs those that belong together."""
    if type(routine) is Function and (consumed := consumed_by(routine, index)):
        return (consumed,)
    arguments = [_role_alone(param, routine, index) for param in routine.params]
    for position, paired in slices_and_lengths(routine.params, index).items():
        arguments[position] = paired
    _pair_requests(arguments, routine, index)
    if type(routine) is Function:
        for position, role in closure_roles(routine, index, plan_arguments).items():
            arguments[position] = role
        pair_lengths(arguments, routine, index)
        if not wants_checks(routine):
            pair_buffers(arguments, routine, index)
    return tuple(arguments)


def passed_as_is(param: Param, index: Index) -> roles.Value | roles.FunctionPointer:
    callback = index.item_behind(param.type)
    if type(callback) is Callback:
        return roles.FunctionPointer(param, callback)
    return roles.Value(param)


def _role_alone(param: Param, routine: Routine, index: Index) -> roles.Argument:
    if param.reserved and type(index.underlying(param.type)) in (Pointer, Primitive):
        return roles.Zero(param)
    if param.consumed and type(routine) is Function:
        on_success = param.consumed == "on_success"
        return roles.Consumed(param, param.type, closes=False, on_success=on_success)
    if param.retained and type(index.unalias(param.type)) is Pointer:
        return roles.Retained(param)
    pointer = plain_pointer(param.type, index)
    if pointer is None or _has_several(param) or is_array(param):
        return passed_as_is(param, index)
    if interface := interface_of(pointer, index):
        return roles.Object(param, interface)
    writes = not pointer.const and param.direction != "in"
    if param.string and not writes and (encoding := encoding_of(pointer, index)):
        return roles.Text(param, pointer.target, encoding)
    if not (param.direction or param.optional) or not _is_to_one(param, pointer, index):
        return roles.Value(param)
    if not writes or param.direction != "out" or param.retained_by:
        return roles.Reference(param, pointer.target, mutable=writes)
    if interface := interface_of(pointer.target, index):
        may_be_absent = param.optional or _may_give_nothing(routine, index)
        return roles.ObjectResult(param, pointer.target, interface, may_be_absent)
    return roles.Result(param, output_of(param, pointer.target, routine, index))


def _has_several(param: Param) -> bool:
    return (
        param.array
        or param.unsized
        or not (param.length is param.byte_length is param.computed_length is None)
    )


def _is_to_one(param: Param, pointer: Pointer, index: Index) -> bool:
    """Whether a pointer may point at a single value. Characters never do, whatever the keys say."""
    pointee = index.unalias(pointer.target)
    if type(pointee) is Primitive and (param.string or pointee.name in CHARACTERS):
        return False
    return has_fixed_size(pointee, index)


def _pair_requests(
    arguments: list[roles.Argument], routine: Routine, index: Index
) -> None:
    """Pairs each pointer that receives an object with the IID that says of which type."""
    for position, param in enumerate(routine.params):
        may_receive = param.iid_from or type(arguments[position]) is roles.Result
        if not may_receive or param.retained or _has_several(param):
            continue
        iid = _iid_position(routine, position, index)
        if iid is not None and type(arguments[iid]) in (roles.Value, roles.Reference):
            may_be_absent = _may_give_nothing(routine, index)
            arguments[position] = roles.Request(param, iid, may_be_absent)
            arguments[iid] = roles.Iid(routine.params[iid], position)


def _may_give_nothing(routine: Routine, index: Index) -> bool:
    return routine.multiple_success or index.unalias(routine.returns) != HRESULT


def _iid_position(routine: Routine, position: int, index: Index) -> int | None:
    """The parameter that `iid_from` names, or else a `const guid*` just before a `void**`."""
    params = routine.params
    param = params[position]
    if param.iid_from:
        return next(i for i, other in enumerate(params) if other.name == param.iid_from)
    if param.iid_from == "" or position == 0:
        return None
    pointer = plain_pointer(param.type, index)
    if pointer is None or index.unalias(pointer.target) != _ANY_POINTER:
        return None
    before = index.unalias(params[position - 1].type)
    asks = (
        type(before) is Pointer
        and before.const
        and index.unalias(before.target) == GUID
    )
    return position - 1 if asks else None
