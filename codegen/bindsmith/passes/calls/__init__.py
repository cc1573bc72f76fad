"""The idiomatic layer of calls, decided once for every language."""

from bindsmith.model.index import Index
from bindsmith.model.items import Function, Handle, Record, Routine
from bindsmith.model.types import GUID, HRESULT, VOID, Pointer
from bindsmith.passes.calls.arguments import Arguments
from bindsmith.passes.calls.closers import keep_closers
from bindsmith.passes.calls.destructors import destructor_of, takes_address
from bindsmith.passes.calls.ownership import with_conditions
from bindsmith.passes.calls.plan import Argument, Call, Encoding, Role
from bindsmith.passes.calls.pointees import (
    encoding_of,
    interface_of,
    is_alike_everywhere,
    never_closed,
)
from bindsmith.passes.calls.safety import Safety

__all__ = [
    "Argument",
    "Call",
    "Encoding",
    "Planner",
    "Role",
    "Safety",
    "interface_of",
    "keep_closers",
    "never_closed",
    "plan_raw_call",
    "returns_struct",
    "takes_address",
]


class Planner:
    def __init__(self, index: Index) -> None:
        self._index = index
        self._arguments = Arguments(index)

    def plan(self, routine: Routine) -> Call:
        call = self._plan(routine)
        return with_conditions(call, routine, self._index) if call.closers else call

    def _plan(self, routine: Routine) -> Call:
        index = self._index
        arguments = self._arguments.plan(routine)
        returns = index.unalias(routine.returns)
        if returns == HRESULT:
            for argument in () if routine.multiple_success else arguments:
                if argument.role == "result" or argument.role == "request":
                    return Call(arguments, True, False, False)
            return Call(arguments, True, True, False)
        fails_with: tuple[int, ...] = ()
        keeps_return = returns != VOID
        if type(routine) is Function and routine.last_error:
            fails_with = routine.fails_with or _usual_failures(routine, index)
            keeps_return &= not routine.status
        free = None
        if not routine.borrowed:
            free = destructor_of(routine.returns, routine.free, routine, index)
        # Text that nothing here can free stays a pointer, so that the user still can.
        is_copied = routine.string and (free or routine.borrowed or not routine.free)
        return Call(
            arguments,
            False,
            keeps_return,
            returns_struct(routine, index),
            fails_with,
            return_encoding=encoding_of(returns, index) if is_copied else None,
            return_free=free,
        )


def plan_raw_call(routine: Routine, index: Index) -> Call:
    """The call as C makes it."""
    arguments = tuple(Argument(param, "value", param.type) for param in routine.params)
    keeps_return = index.unalias(routine.returns) != VOID
    return Call(arguments, False, keeps_return, returns_struct(routine, index))


def returns_struct(routine: Routine, index: Index) -> bool:
    returns = index.unalias(routine.returns)
    return returns == GUID or type(index.item_behind(returns)) is Record


def _usual_failures(function: Function, index: Index) -> tuple[int, ...]:
    handle = index.item_behind(function.returns)
    if isinstance(handle, Handle) and not is_alike_everywhere(function.returns, index):
        return ()
    if isinstance(handle, Handle) and handle.invalid:
        return handle.invalid
    is_pointer = isinstance(index.underlying(function.returns), Pointer)
    return (0,) if is_pointer or function.status else ()
