"""Views for implementing a COM method: the trait's method, and the vtable slot that calls it."""

from typing import assert_never

from msgspec import Struct

from bindsmith.backends.rust.argument_views import ArgumentView, ValueView
from bindsmith.backends.rust.crate import Unit
from bindsmith.backends.rust.signatures import Signature
from bindsmith.passes.calls import roles
from bindsmith.passes.calls.call_plan import CallPlan
from bindsmith.passes.calls.failures import HResult, Infallible, LastError, Status

#: The most inputs that a ready-made slot in `common_slots.rs` takes.
_MOST_INPUTS = 3


class Slot(Struct, frozen=True, gc=False):
    arguments: list[ArgumentView]
    #: The return type, if the trait's method supplies the return value.
    returns: str
    #: Whether it reports errors as an `HRESULT`. Any other slot returns zero on an error.
    is_fallible: bool
    #: The names of the object's pointer, of the pointer to a struct result, and of the
    #: local for the return value.
    this: str
    result: str
    returned: str
    #: The function of the runtime that makes the slot, if it needs no body of its own.
    maker: str


def slot_of(
    unit: Unit, plan: CallPlan, raw: Signature, arguments: list[ArgumentView]
) -> Slot:
    match plan.failure:
        case HResult():
            is_fallible = True
        case Infallible() | LastError() | Status():
            is_fallible = False
        case _:
            assert_never(plan.failure)
    return Slot(
        arguments,
        raw.returns if plan.returned or type(plan.failure) is Status else "",
        is_fallible,
        unit.names.local("this", raw.names),
        unit.names.local("result", raw.names),
        unit.names.local("returned", raw.names),
        _maker(plan, arguments) if is_fallible else "",
    )


def _maker(plan: CallPlan, arguments: list[ArgumentView]) -> str:
    """The runtime's function that makes this slot, or an empty string.

    The runtime covers the commonest slots: a few plain inputs, and at most one output.
    """
    inputs = arguments if plan.returned else arguments[:-1]
    if len(inputs) > _MOST_INPUTS or not all(isinstance(i, ValueView) for i in inputs):
        return ""
    if plan.returned:
        return f"takes{len(inputs)}"
    output = plan.arguments[-1]
    is_plain = isinstance(output, roles.Result | roles.ObjectResult)
    if is_plain and not (output.param.optional or output.param.borrowed):
        return f"gives{len(inputs)}"
    return ""
