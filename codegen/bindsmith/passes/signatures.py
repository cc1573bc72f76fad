"""What a call looks like to its user, decided once for every language."""

from typing import Literal

from msgspec import Struct

from bindsmith.model.index import Index
from bindsmith.model.items import Interface, Opaque, Param, Record, Routine
from bindsmith.model.types import (
    CHARACTERS,
    GUID,
    HRESULT,
    VA_LIST,
    VOID,
    Array,
    Pointer,
    Primitive,
    Type,
)

#: value: passed as it is.
#: interface: an object that is borrowed for the call.
#: result: not passed; the wrapper makes room, and returns what the callee put there.
#: request: the user names an interface, and gets such an object as a result.
#: iid: not passed; the IID of the interface that a request names.
Role = Literal["value", "interface", "result", "request", "iid"]


class Argument(Struct, frozen=True, gc=False):
    param: Param
    role: Role
    #: The type that the user passes or gets: for a result, what the parameter points at.
    type: Type
    #: The interface that is passed or received, where the metadata names it.
    interface: Interface | None = None
    #: For a request, the position of its IID; for an IID, that of its request.
    partner: int | None = None


class Call(Struct, frozen=True, gc=False):
    """The user gets the return value if `keeps_return`, then each of `results`.

    One of those comes alone, and several as a tuple.
    """

    arguments: tuple[Argument, ...]
    #: It returns an `hresult`, whose failures become errors.
    fallible: bool
    keeps_return: bool
    #: It returns a struct, which as a method depends on the COM convention.
    returns_struct: bool

    @property
    def results(self) -> list[Argument]:
        return [a for a in self.arguments if a.role in ("result", "request")]

    @property
    def is_plain(self) -> bool:
        """Whether a wrapper would add nothing to the raw call."""
        return not self.fallible and all(a.role == "value" for a in self.arguments)


def plan_call(routine: Routine, index: Index) -> Call:
    arguments = [_argument(param, index) for param in routine.params]
    for position, param in enumerate(routine.params):
        iid = _iid_position(routine, position, index)
        if iid is not None and arguments[iid].role == "value":
            arguments[position] = Argument(param, "request", param.type, partner=iid)
            asker = routine.params[iid]
            arguments[iid] = Argument(asker, "iid", asker.type, partner=position)
    returns = index.unalias(routine.returns)
    fallible = returns == HRESULT
    has_results = any(a.role in ("result", "request") for a in arguments)
    return Call(
        tuple(arguments),
        fallible,
        keeps_return=(
            routine.multiple_success or not has_results if fallible else returns != VOID
        ),
        returns_struct=returns == GUID
        or isinstance(index.item_behind(returns), Record),
    )


def interface_of(type_: Type, index: Index) -> Interface | None:
    """The interface that a pointer points at, if it does."""
    type_ = index.unalias(type_)
    item = index.item_behind(type_.target) if isinstance(type_, Pointer) else None
    return item if isinstance(item, Interface) else None


def _argument(param: Param, index: Index) -> Argument:
    if interface := interface_of(param.type, index):
        return Argument(param, "interface", param.type, interface)
    pointer = index.unalias(param.type)
    if isinstance(pointer, Pointer) and _receives_one(param, pointer, index):
        received = pointer.target
        return Argument(param, "result", received, interface_of(received, index))
    return Argument(param, "value", param.type)


def _receives_one(param: Param, pointer: Pointer, index: Index) -> bool:
    """Whether room for one value is certainly enough."""
    if param.direction != "out" or pointer.const or param.reserved:
        return False
    if param.array or param.length is not None or param.byte_length is not None:
        return False
    received = index.unalias(pointer.target)
    if isinstance(received, Primitive):
        is_text = param.string or received.name in CHARACTERS
        return not is_text and received not in (VOID, VA_LIST)
    return not _is_open_ended(received, index)


def _is_open_ended(type_: Type, index: Index) -> bool:
    while isinstance(item := index.item_behind(type_), Record) and item.fields:
        last = item.fields[-1]
        type_ = index.unalias(last.type)
        if isinstance(type_, Array) and (last.array or not type_.length):
            return True
    return isinstance(item, Opaque) or (isinstance(type_, Array) and not type_.length)


def _iid_position(routine: Routine, position: int, index: Index) -> int | None:
    params = routine.params
    param = params[position]
    if param.iid_from:
        return next(i for i, other in enumerate(params) if other.name == param.iid_from)
    if param.iid_from == "" or position == 0 or param.direction != "out":
        return None
    pointer = index.unalias(param.type)
    before = index.unalias(params[position - 1].type)
    asks = (
        isinstance(pointer, Pointer)
        and index.unalias(pointer.target) == Pointer(VOID)
        and _receives_one(param, pointer, index)
        and isinstance(before, Pointer)
        and before.const
        and index.unalias(before.target) == GUID
    )
    return position - 1 if asks else None
