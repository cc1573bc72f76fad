"""The role of each parameter."""

from msgspec import Struct

from bindsmith.model.arrays import is_array
from bindsmith.model.index import Index
from bindsmith.model.items import Function, Interface, Param, Routine
from bindsmith.model.types import (
    CHARACTERS,
    GUID,
    HRESULT,
    VOID,
    Pointer,
    Primitive,
    Type,
)
from bindsmith.passes.calls.destructors import destructor_of
from bindsmith.passes.calls.ownership import as_consumed
from bindsmith.passes.calls.plan import Argument, Encoding
from bindsmith.passes.calls.pointees import (
    encoding_of,
    has_fixed_size,
    interface_of,
    plain_pointer,
)
from bindsmith.passes.calls.slices import slices_and_lengths

_MAY_BE_ZERO = (Pointer, Primitive)
_ANY_POINTER = Pointer(VOID)


class _Pointee(Struct, frozen=True, gc=False):
    """What a pointer type says of a parameter."""

    pointer: Pointer
    interface: Interface | None
    encoding: Encoding | None
    is_primitive: bool
    #: It may be to one value. Characters come in runs, whatever the metadata says.
    may_be_one: bool
    #: The interface that the pointer behind it points at.
    received: Interface | None


class Arguments:
    def __init__(self, index: Index) -> None:
        self._index = index
        self._pointees: dict[Type, _Pointee | None] = {}

    def plan(self, routine: Routine) -> tuple[Argument, ...]:
        params, index = routine.params, self._index
        arguments = []
        has_lengths = may_request = False
        for param in params:
            if param.length is not None or param.byte_length is not None:
                has_lengths = True
            argument = self._argument(param, routine)
            if param.iid_from or (
                argument.role == "result" and argument.interface is None
            ):
                may_request = True
            arguments.append(argument)
        if has_lengths:
            for position, paired in slices_and_lengths(params, index).items():
                arguments[position] = paired
        if may_request and len(params) > 1:
            _pair_requests(arguments, routine, index)
        if (
            type(routine) is Function
            and len(params) == 1
            and routine.name in index.closers
        ):
            arguments[0] = as_consumed(arguments[0], routine, index)
        return tuple(arguments)

    def _argument(self, param: Param, routine: Routine) -> Argument:
        type_ = param.type
        if param.reserved and type(self._index.underlying(type_)) in _MAY_BE_ZERO:
            return Argument(param, "zero", type_)
        if param.retained and type(self._index.unalias(type_)) is Pointer:
            return Argument(param, "value", type_, retained=True)
        try:
            to = self._pointees[type_]
        except KeyError:
            to = self._pointees[type_] = _pointee(type_, self._index)
        if (
            to is None
            or param.array
            or not (param.length is param.byte_length is None)
            or is_array(param)
        ):
            return Argument(param, "value", type_)
        if to.interface:
            return Argument(param, "interface", type_, to.interface)
        pointer = to.pointer
        writes = not pointer.const and param.direction != "in"
        if param.string and to.encoding and not writes:
            return Argument(param, "string", pointer.target, encoding=to.encoding)
        if not to.may_be_one or (param.string and to.is_primitive):
            return Argument(param, "value", type_)
        if writes and param.direction == "out":
            return _result(param, to, routine, self._index)
        if param.direction or param.optional:
            return Argument(param, "reference", pointer.target, mutable=writes)
        return Argument(param, "value", type_)


def _pointee(type_: Type, index: Index) -> _Pointee | None:
    if (pointer := plain_pointer(type_, index)) is None:
        return None
    pointee = index.unalias(pointer.target)
    is_text = type(pointee) is Primitive and pointee.name in CHARACTERS
    return _Pointee(
        pointer,
        interface_of(pointer, index),
        encoding_of(pointer, index),
        type(pointee) is Primitive,
        not is_text and has_fixed_size(pointee, index),
        interface_of(pointee, index),
    )


def _result(param: Param, to: _Pointee, routine: Routine, index: Index) -> Argument:
    received = to.pointer.target
    if to.received:
        absent = param.optional or _may_give_nothing(routine, index)
        return Argument(param, "result", received, to.received, may_be_absent=absent)
    free = (
        None if param.borrowed else destructor_of(received, param.free, routine, index)
    )
    # Text whose owner is not known stays a pointer, so that the user can still free it.
    is_copied = param.string and (free or param.borrowed)
    encoding = encoding_of(received, index) if is_copied else None
    return Argument(param, "result", received, encoding=encoding, free=free)


def _pair_requests(arguments: list[Argument], routine: Routine, index: Index) -> None:
    for position, param in enumerate(routine.params):
        if param.retained or not (
            param.iid_from or arguments[position].role == "result"
        ):
            continue
        iid = _iid_position(routine, position, index)
        is_one = param.length is None and param.byte_length is None and not param.array
        if iid is None or arguments[iid].retained:
            continue
        if is_one and arguments[iid].role in ("value", "reference"):
            arguments[position] = Argument(
                param,
                "request",
                param.type,
                partner=iid,
                may_be_absent=_may_give_nothing(routine, index),
            )
            asker = routine.params[iid]
            arguments[iid] = Argument(asker, "iid", asker.type, partner=position)


def _may_give_nothing(routine: Routine, index: Index) -> bool:
    return routine.multiple_success or index.unalias(routine.returns) != HRESULT


def _iid_position(routine: Routine, position: int, index: Index) -> int | None:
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
