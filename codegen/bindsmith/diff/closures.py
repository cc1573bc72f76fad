"""The rules for the keys of closures. wrappers.py reports any change to the wrapper."""

from collections.abc import Mapping

from msgspec.structs import replace

from bindsmith.diff.context import DiffContext, annotations
from bindsmith.diff.rules import abi
from bindsmith.diff.rules.rule import Rule
from bindsmith.diff.side import Side
from bindsmith.model.items import SCOPES, Callback, Param


def with_new_names(param: Param, new_names: Mapping[str, str]) -> Param:
    """Update an old parameter's `user_data` and `scope` to the new version's parameter names."""
    if not param.user_data:
        return param
    scope = param.scope if param.scope in SCOPES else new_names.get(param.scope or "")
    return replace(param, user_data=new_names.get(param.user_data), scope=scope)


def closure_rules(old: Param, new: Param) -> dict[str, Rule]:
    """Choose the rules for a callback parameter's keys.

    Built programs free a closure when its old scope ends, and pass its user data in the
    old position.
    """
    rules = dict(annotations("user_data", "threads", "replaces"))
    if old.replaces:
        rules["replaces"] = abi.OWNERSHIP_CHANGED
    if old.scope not in (None, "forever"):
        rules["scope"] = abi.OWNERSHIP_CHANGED
    if old.user_data and new.user_data:
        rules["user_data"] = abi.SIGNATURE_CHANGED
    return rules


def callback_rules(
    context: DiffContext, old: Callback, new: Callback
) -> dict[str, Rule]:
    rules = dict(annotations("user_data", "on_error"))
    getters = _symbols(old, context.old), _symbols(new, context.new)
    if all(getters) and getters[0] != getters[1]:
        rules["user_data"] = abi.SIGNATURE_CHANGED
    return rules


def _symbols(callback: Callback, side: Side) -> set[str]:
    functions = side.index.functions.get(callback.user_data or "", ())
    return {function.symbol or function.name for function in functions}
