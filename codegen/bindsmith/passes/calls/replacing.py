"""Calls that make the library forget the closure which an earlier call gave it."""

from bindsmith.model.index import Index
from bindsmith.model.items import Param, Routine
from bindsmith.passes.calls import roles
from bindsmith.passes.calls.call_plan import CallPlan
from bindsmith.passes.calls.closures import is_seen_to_close, keeper_item, keeper_type


def can_replace(param: Param, routine: Routine, index: Index) -> bool:
    """Whether the bindings can find the earlier closure: by its function, or by a handle too."""
    return param.scope == "forever" or any(
        keeper.name == param.scope
        and keeper_type(keeper, index) is keeper.type
        and is_seen_to_close(keeper_item(keeper, index), index)
        for keeper in routine.params
    )


def replaced_by(
    routine: Routine, call: CallPlan, user_data: roles.UserData, index: Index
) -> str:
    """A name for the closures that a successful call replaces, or "" if it replaces none.

    A second name for the function shares it.
    """
    params = [call.arguments[position].param for position in user_data.closures]
    if not any(each.replaces and can_replace(each, routine, index) for each in params):
        return ""
    symbol = getattr(routine, "symbol", "") or routine.name
    return f"{symbol}.{call.arguments.index(user_data)}"
