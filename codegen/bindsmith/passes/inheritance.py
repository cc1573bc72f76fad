"""Copying the defaults of an API or an interface, such as `safe`, onto its functions and methods."""

from collections.abc import Mapping
from typing import Any, TypeVar

from msgspec.structs import replace

from bindsmith.model.api import Api
from bindsmith.model.items import Function, Interface, Item

#: The keys that a function or a method inherits, where it does not have its own.
INHERITED_KEYS = ("safe", "keep_gil")

_CLEARED = dict.fromkeys(INHERITED_KEYS)
_Heir = TypeVar("_Heir", bound=Item)


def defaults_of(holder: Api | Item) -> dict[str, Any]:
    """The inherited keys that `holder` sets, with their values."""
    values = {key: getattr(holder, key) for key in INHERITED_KEYS}
    return {key: value for key, value in values.items() if value is not None}


def spread_defaults(api: Api) -> Api:
    """Give each function and method the nearest value of each key, and clear the key on the API
    and interfaces.
    """
    defaults = defaults_of(api)
    items = tuple(_spread(item, defaults) for item in api.items)
    return replace(api, items=items, **_CLEARED)


def _spread(item: Item, defaults: Mapping[str, Any]) -> Item:
    if type(item) is Function and defaults:
        return _inheriting(item, defaults)
    if type(item) is Interface and (nearest := {**defaults, **defaults_of(item)}):
        methods = tuple(_inheriting(method, nearest) for method in item.methods)
        return replace(item, methods=methods, **_CLEARED)
    return item


def _inheriting(routine: _Heir, defaults: Mapping[str, Any]) -> _Heir:
    return replace(routine, **{**defaults, **defaults_of(routine)})
