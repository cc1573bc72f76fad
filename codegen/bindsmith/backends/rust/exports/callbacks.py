"""Turns the callbacks that C passes, with their user data, into closures."""

from collections.abc import Callable

from msgspec.structs import replace

from bindsmith.backends.rust.argument_views import ArgumentView, ReferenceView, TextView
from bindsmith.backends.rust.arguments import Arguments
from bindsmith.backends.rust.closures import error_value
from bindsmith.backends.rust.crate import Unit
from bindsmith.backends.rust.exports.arguments import (
    CallbackView,
    ContextView,
    UserDataView,
    WideTextView,
)
from bindsmith.backends.rust.signatures import signature_of
from bindsmith.model.targets import Targets
from bindsmith.passes.calls import roles
from bindsmith.passes.calls.call_plan import CallPlan
from bindsmith.passes.calls.failures import Infallible


def context_view(
    call: CallPlan, position: int, names: list[str], invent: Callable[[str], str]
) -> ContextView:
    data = call.arguments[position]
    assert type(data) is roles.UserData
    keeper = None if data.keeper is None else call.arguments[data.keeper]
    keeper_name = "" if data.keeper is None else names[data.keeper]
    is_handle = data.lifetime == "handle"
    passed: tuple[str, ...] = ()
    if type(keeper) is roles.UserDataDestructor:
        passed = tuple(
            "" if n == keeper.carrier else "::core::mem::zeroed()"
            for n in range(len(keeper.callback.params))
        )
    return ContextView(
        names[position],
        is_kept=data.lifetime != "call",
        is_once=data.lifetime == "once",
        gate_guard=invent(f"{data.param.name}_gate_guard"),
        keeper=keeper_name if is_handle else "",
        is_kept_by_result=is_handle and type(keeper) is roles.Result,
        destructor=keeper_name if passed else "",
        destructor_arguments=passed,
    )


def callback_view(
    unit: Unit, call: CallPlan, position: int, names: list[str], targets: Targets
) -> CallbackView:
    closure = call.arguments[position]
    assert type(closure) is roles.Closure
    data = call.arguments[closure.user_data]
    assert type(data) is roles.UserData
    signature = signature_of(unit, closure.callback)
    trait, markers = _bounds(closure, data)

    def local(name: str) -> str:
        return unit.names.local(name, [*signature.names, *names])

    user_data = local("user_data")
    return CallbackView(
        names[position],
        is_optional=closure.param.optional,
        trait=trait,
        markers=markers,
        context=names[closure.user_data],
        arguments=_arguments(unit, closure, signature.names, user_data, targets),
        function=local("callback"),
        gate=local("gate"),
        user_data=user_data,
        returned=local("returned"),
        returns=signature.returns,
        on_error=signature.returns and error_value(unit, closure.upcall, targets[0]),
    )


def _bounds(
    closure: roles.Closure, data: roles.UserData
) -> tuple[str, tuple[str, ...]]:
    """The closure's `Fn` trait and marker traits, as its `threads` and `scope` keys allow."""
    is_shared = closure.threads == "shared" and data.lifetime != "once"
    markers = {
        "Send": closure.threads != "one",
        "Sync": is_shared,
        "'static": data.lifetime != "call",
    }
    trait = "FnOnce" if data.lifetime == "once" else "Fn" if is_shared else "FnMut"
    return trait, tuple(name for name, applies in markers.items() if applies)


def _arguments(
    unit: Unit,
    closure: roles.Closure,
    names: list[str],
    user_data: str,
    targets: Targets,
) -> tuple[ArgumentView, ...]:
    received = closure.upcall.arguments
    plan = CallPlan(tuple(map(_as_passed, received)), None, Infallible())
    views = Arguments(unit, closure.callback, plan, names, targets).views
    for position, view in enumerate(views):
        if type(received[position]) is roles.UserData:
            views[position] = UserDataView(user_data)
        elif type(view) is ReferenceView:
            # A closure takes one type, where a wrapper may take several.
            access = view.is_optional, view.is_mutable, view.is_const
            views[position] = ReferenceView(view.name, view.type, *access, False)
        elif type(view) is TextView and view.is_wide:
            views[position] = WideTextView(view.name, view.type, view.is_optional)
    return tuple(views)


def _as_passed(argument: roles.Received) -> roles.Argument:
    if type(argument) is roles.UserData:
        return roles.Value(argument.param)
    if isinstance(argument, roles.Slice):
        return replace(argument, interface=None, descriptor=None)
    if isinstance(argument, roles.Reference):
        return replace(argument, descriptor=None)
    return argument
