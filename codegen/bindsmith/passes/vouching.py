"""Moving the `safe` of an API or an interface onto the calls that it covers."""

from msgspec.structs import replace

from bindsmith.model.api import Api
from bindsmith.model.items import Function, Interface, Item, Vouch


def spread_vouching(api: Api) -> Api:
    """Gives each function and method the nearest `safe`, and clears the outer ones."""
    items = tuple(_vouched(item, api.safe) for item in api.items)
    return replace(api, items=items, safe=None)


def _vouched(item: Item, default: Vouch | None) -> Item:
    if type(item) is Function and item.safe is None and default is not None:
        return replace(item, safe=default)
    if type(item) is not Interface:
        return item
    if item.safe is not None:
        default = item.safe
    if default is None:
        return item
    methods = (replace(m, safe=default) if m.safe is None else m for m in item.methods)
    return replace(item, methods=tuple(methods), safe=None)
