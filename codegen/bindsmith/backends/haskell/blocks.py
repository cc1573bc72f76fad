"""Declarations, each under the CPP condition for the targets that it serves."""

from collections.abc import Callable

from msgspec import Struct

from bindsmith.backends.haskell.haddock import Doc
from bindsmith.model.targets import Target, Targets


class InexpressibleError(Exception):
    """Haskell cannot express an item. The message says why."""


class Declaration(Struct, frozen=True, gc=False):
    """What every declaration has."""

    name: str
    doc: Doc
    deprecated: str | None


class Block(Struct, frozen=True, gc=False):
    template: str
    view: object
    condition: str = ""


def by_view(
    targets: Targets, view_for: Callable[[Target], object]
) -> tuple[dict[object, Targets], dict[str, Targets]]:
    """Group the targets by their view. Those that have none are grouped by the reason."""
    views: dict[object, Targets] = {}
    reasons: dict[str, Targets] = {}
    for target in targets:
        try:
            view = view_for(target)
            views[view] = (*views.get(view, ()), target)
        except InexpressibleError as error:
            reasons[str(error)] = (*reasons.get(str(error), ()), target)
    return views, reasons
