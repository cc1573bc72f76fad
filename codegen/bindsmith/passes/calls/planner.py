"""Plans a call: the role of each argument, what it returns, and how it fails."""

from bindsmith.model.index import Index
from bindsmith.model.items import Function, Handle, Record, Routine
from bindsmith.model.types import GUID, HRESULT, VOID, Pointer
from bindsmith.passes.calls import roles
from bindsmith.passes.calls.arguments import passed_as_is, plan_arguments
from bindsmith.passes.calls.buffers import with_returned_buffer
from bindsmith.passes.calls.call_plan import CallPlan
from bindsmith.passes.calls.failures import (
    Failure,
    HResult,
    Infallible,
    LastError,
    Status,
)
from bindsmith.passes.calls.ownership import output_of, with_conditions
from bindsmith.passes.calls.pointees import is_alike_everywhere
from bindsmith.passes.calls.status import says_more_than_success, status_of


def plan_call(routine: Routine, index: Index) -> CallPlan:
    """Plan the wrapper of a call."""
    arguments = plan_arguments(routine, index)
    failure = status_of(routine, arguments, index) or _failure_of(routine, index)
    returned = None
    if _gives_return_value(routine, arguments, failure, index):
        returned = output_of(routine, routine.returns, routine, index)
    call = CallPlan(arguments, returned, failure, returns_struct(routine, index))
    if type(routine) is Function:
        call = with_returned_buffer(call, routine, index)
    return with_conditions(call, routine, index)


def plan_raw_call(routine: Routine, index: Index) -> CallPlan:
    """Plan the raw call, which takes and returns exactly what C does."""
    arguments = tuple(passed_as_is(param, index) for param in routine.params)
    is_void = index.unalias(routine.returns) == VOID
    returned = None if is_void else roles.Output(routine.returns)
    return CallPlan(arguments, returned, Infallible(), returns_struct(routine, index))


def returns_struct(routine: Routine, index: Index) -> bool:
    returns = index.unalias(routine.returns)
    return returns == GUID or type(index.item_behind(returns)) is Record


def _gives_return_value(
    routine: Routine,
    arguments: tuple[roles.Argument, ...],
    failure: Failure,
    index: Index,
) -> bool:
    """Whether the return value tells the user more than that the call succeeded."""
    if type(failure) is Status:
        return says_more_than_success(routine, failure, index)
    returns = index.unalias(routine.returns)
    if returns == HRESULT:
        results = roles.Result, roles.ObjectResult, roles.Request, roles.Filled
        has_results = any(isinstance(argument, results) for argument in arguments)
        return routine.multiple_success or not has_results
    is_status = type(routine) is Function and routine.last_error and routine.status
    return returns != VOID and not is_status


def _failure_of(routine: Routine, index: Index) -> Failure:
    if index.unalias(routine.returns) == HRESULT:
        return HResult()
    if type(routine) is Function and routine.last_error:
        values = routine.fails_with or _usual_failures(routine, index)
        return LastError(values) if values else Infallible()
    return Infallible()


def _usual_failures(function: Function, index: Index) -> tuple[int, ...]:
    """The return values that mean failure where the metadata lists none."""
    handle = index.item_behind(function.returns)
    if isinstance(handle, Handle) and not is_alike_everywhere(function.returns, index):
        return ()
    if isinstance(handle, Handle) and handle.invalid:
        return handle.invalid
    is_pointer = isinstance(index.underlying(function.returns), Pointer)
    return (0,) if is_pointer or function.status else ()
