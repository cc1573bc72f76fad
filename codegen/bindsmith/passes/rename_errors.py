"""Updating the names that error types and their calls refer to, after a rename."""

from collections.abc import Mapping
from typing import TypeVar

from msgspec.structs import replace

from bindsmith.model.errors import StatusError
from bindsmith.model.items import Interface, Item, Routine, Success

T = TypeVar("T", bound=Item)


def following_names(item: T, new_names: Mapping[str, str]) -> T:
    """Update an item's references.

    `new_names` maps old names of errors, functions, constants and enumerators.
    """

    def follow(name: str) -> str:
        return new_names.get(name, name)

    def successes(values: Success) -> Success:
        return tuple(follow(v) if isinstance(v, str) else v for v in values)

    if isinstance(item, Interface) and any(m.error or m.success for m in item.methods):
        methods = (following_names(method, new_names) for method in item.methods)
        return replace(item, methods=tuple(methods))
    if isinstance(item, Routine) and (item.error or item.success):
        error = item.error and follow(item.error)
        return replace(item, error=error, success=successes(item.success))
    if isinstance(item, StatusError):
        sources = (each.partition(".") for each in item.message)
        return replace(
            item,
            success=successes(item.success),
            fails=follow(item.predicate) or item.fails,
            code=follow(item.code),
            os_error=item.os_error and follow(item.os_error),
            message=tuple(follow(name) + dot + field for name, dot, field in sources),
        )
    return item
