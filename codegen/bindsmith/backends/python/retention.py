"""Views of the arguments that a handle keeps alive, and of the destructor that releases them."""

from collections.abc import Sequence

from bindsmith.backends.python import views
from bindsmith.backends.python.context import Context
from bindsmith.backends.python.scopes import CallScope
from bindsmith.model.items import Function, Handle, Param
from bindsmith.passes.calls import roles
from bindsmith.passes.calls.call_plan import CallPlan


def retained_arguments(
    arguments: Sequence[views.Argument], scope: CallScope, context: Context
) -> list[views.Retention]:
    params = scope.routine.params
    if context.package.raw or type(scope.routine) is not Function:
        return []
    found = []
    for argument, param in zip(arguments, params, strict=True):
        if param.retained_by and isinstance(argument, views.Pointer | views.Slice):
            at = next(n for n, p in enumerate(params) if p.name == param.retained_by)
            keeper = _keeper(scope.names[at], params[at], context)
            is_written = argument.access in ("any", "out")
            found.append(views.Retention(keeper, argument, is_written))
    return found


def release_of(
    plan: CallPlan, scope: CallScope, context: Context
) -> views.Release | None:
    """What a call releases, if it is the destructor of a handle that keeps arguments alive."""
    for name, argument in zip(scope.names, plan.arguments, strict=True):
        if type(argument) is roles.Consumed and not argument.by_pointer:
            handle = context.index.item_behind(argument.handle)
            is_destructor = type(handle) is Handle and handle.free == scope.routine.name
            if handle and is_destructor and handle.name in context.index.keeper_names:
                keeper = _keeper(name, argument.param, context)
                return views.Release(keeper, scope.invent("kept"))
    return None


def _keeper(name: str, param: Param, context: Context) -> views.Keeper:
    handle = context.index.item_behind(param.type)
    assert type(handle) is Handle
    destructors = context.index.functions_meant(handle.free, handle)
    symbol = next((each.symbol or each.name for each in destructors), "")
    return views.Keeper(name, context.types.item(handle), symbol)
