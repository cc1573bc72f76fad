"""Views of the handles whose memory a call maps or unmaps."""

from bindsmith.backends.python import views
from bindsmith.backends.python.context import Context
from bindsmith.backends.python.reserved import field_names
from bindsmith.backends.python.scopes import CallScope
from bindsmith.model.items import Function, Param
from bindsmith.passes.calls import roles
from bindsmith.passes.calls.call_plan import CallPlan
from bindsmith.passes.mappings import (
    HandleArgument,
    handle_in,
    mapped_handle_names,
    parent_argument,
)


def mapping_source(scope: CallScope, name: str, context: Context) -> str:
    """The arguments that tell the runtime which handle a new mapping belongs to."""
    params = scope.routine.params
    return _keys(next(p for p in params if p.name == name), scope, context)


def unmappings(
    plan: CallPlan, scope: CallScope, context: Context
) -> list[views.Unmapping]:
    """The mappings that a call ends, by unmapping a handle or by taking it over."""
    if context.package.raw or type(scope.routine) is not Function:
        return []
    found = []
    for argument in plan.arguments:
        param = argument.param
        if param.unmaps:
            found.append(views.Unmapping(_keys(param, scope, context), False))
        elif param.consumed or type(argument) is roles.Consumed:
            handle = context.index.item_behind(param.type)
            if handle and handle.name in _mapped_handles(context):
                found.append(views.Unmapping(_keys(param, scope, context), True))
    return found


def _mapped_handles(context: Context) -> set[str]:
    index = context.index
    return mapped_handle_names(index.mapping_functions, index)


def _keys(param: Param, scope: CallScope, context: Context) -> str:
    """The key of the parameter's handle, and that of its parent if the call has it."""
    own, function = handle_in(param, context.index), scope.routine
    assert own and type(function) is Function
    parent = parent_argument(own.handle, function, context.index)
    return ", ".join(_key(each, scope, context) for each in (own, parent) if each)


def _key(argument: HandleArgument, scope: CallScope, context: Context) -> str:
    position = scope.routine.params.index(argument.param)
    value = name = scope.names[position]
    if argument.field:
        record, field = argument.field
        struct = f"_rt.struct_at({scope.local(position)}, {context.types.item(record)})"
        value = f"{struct}.{field_names(record)[field.name]}"
    handle = argument.handle
    # An owner is registered under its destructor's symbol, and looks for mappings by that.
    destructors = context.index.functions_meant(handle.free, handle)
    kind = next((each.symbol or each.name for each in destructors), handle.name)
    return f'_rt.handle_key({value}, {context.types.item(handle)}, "{name}", "{kind}")'
