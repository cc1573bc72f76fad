"""The role of each parameter."""

from msgspec.structs import replace

from bindsmith.model.arrays import is_array
from bindsmith.model.index import Index
from bindsmith.model.items import Function, Handle, Param, Routine
from bindsmith.model.types import CHARACTERS, GUID, HRESULT, VOID, Pointer, Primitive
from bindsmith.passes.calls.plan import Argument
from bindsmith.passes.calls.pointees import (
    closer_of,
    encoding_of,
    has_fixed_size,
    interface_of,
)
from bindsmith.passes.calls.slices import slices_and_lengths


def plan_arguments(routine: Routine, index: Index) -> tuple[Argument, ...]:
    params = routine.params
    paired = slices_and_lengths(params, index)
    arguments = [
        paired.get(position) or _argument(param, routine, index)
        for position, param in enumerate(params)
    ]
    for position, param in enumerate(params):
        if not param.iid_from and arguments[position].role != "result":
            continue
        iid = _iid_position(routine, position, index)
        is_one = param.length is None and param.byte_length is None and not param.array
        if is_one and iid is not None and arguments[iid].role in ("value", "reference"):
            arguments[position] = Argument(
                param,
                "request",
                param.type,
                partner=iid,
                may_be_absent=_may_give_nothing(routine, index),
            )
            asker = params[iid]
            arguments[iid] = Argument(asker, "iid", asker.type, partner=position)
    if len(params) == 1 and isinstance(routine, Function):
        is_handle = isinstance(index.item_behind(params[0].type), Handle)
        if is_handle and routine.name in index.closers:
            arguments[0] = replace(arguments[0], consumed=True)
    return tuple(arguments)


def _argument(param: Param, routine: Routine, index: Index) -> Argument:
    pointer = index.unalias(param.type)
    if param.reserved and isinstance(index.underlying(pointer), Pointer | Primitive):
        return Argument(param, "zero", param.type)
    has_length = param.length is not None or param.byte_length is not None
    if not isinstance(pointer, Pointer) or has_length or param.array or is_array(param):
        return Argument(param, "value", param.type)
    if interface := interface_of(pointer, index):
        return Argument(param, "interface", param.type, interface)
    writes = not pointer.const and param.direction != "in"
    pointee = index.unalias(pointer.target)
    encoding = encoding_of(pointer, index)
    if encoding and param.string and not writes:
        return Argument(param, "string", pointer.target, encoding=encoding)
    # Characters come in runs, whether or not the metadata says so.
    is_text = isinstance(pointee, Primitive) and (
        param.string or pointee.name in CHARACTERS
    )
    if is_text or not has_fixed_size(pointee, index):
        return Argument(param, "value", param.type)
    if writes and param.direction == "out":
        return _result(param, pointer, routine, index)
    if param.direction or param.optional:
        return Argument(param, "reference", pointer.target, mutable=writes)
    return Argument(param, "value", param.type)


def _result(param: Param, pointer: Pointer, routine: Routine, index: Index) -> Argument:
    received = pointer.target
    if interface := interface_of(received, index):
        absent = param.optional or _may_give_nothing(routine, index)
        return Argument(param, "result", received, interface, may_be_absent=absent)
    free = None if param.borrowed else closer_of(received, param.free, index)
    # Text whose owner is not known stays a pointer, so that the user can still free it.
    is_copied = param.string and (free or param.borrowed)
    encoding = encoding_of(received, index) if is_copied else None
    return Argument(param, "result", received, encoding=encoding, free=free)


def _may_give_nothing(routine: Routine, index: Index) -> bool:
    return routine.multiple_success or index.unalias(routine.returns) != HRESULT


def _iid_position(routine: Routine, position: int, index: Index) -> int | None:
    params = routine.params
    param = params[position]
    if param.iid_from:
        return next(i for i, other in enumerate(params) if other.name == param.iid_from)
    if param.iid_from == "" or position == 0:
        return None
    pointer = index.unalias(param.type)
    before = index.unalias(params[position - 1].type)
    asks = (
        isinstance(pointer, Pointer)
        and index.unalias(pointer.target) == Pointer(VOID)
        and isinstance(before, Pointer)
        and before.const
        and index.unalias(before.target) == GUID
    )
    return position - 1 if asks else None
