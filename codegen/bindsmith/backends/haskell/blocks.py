"""Declarations, each under the CPP condition for the targets that it serves."""

from collections.abc import Callable
from functools import cache

from msgspec import Struct

from bindsmith.backends.haskell.haddock import Doc
from bindsmith.model.targets import Target, Targets, fewest_selectors

_TESTS = {
    "windows": "defined(mingw32_HOST_OS)",
    "linux": "!defined(mingw32_HOST_OS)",
    "x86_64": "defined(x86_64_HOST_ARCH)",
    "i686": "defined(i386_HOST_ARCH)",
    "aarch64": "defined(aarch64_HOST_ARCH)",
}


class InexpressibleError(Exception):
    """The message is the reason."""


class Declaration(Struct, frozen=True, gc=False):
    """What every declaration has."""

    name: str
    doc: Doc
    deprecated: str | None


class Block(Struct, frozen=True, gc=False):
    template: str
    view: object
    condition: str = ""


@cache
def condition(targets: Targets, among: Targets) -> str:
    """What tells `targets` from the rest of `among`: nothing, if there is no rest."""
    if set(among) <= set(targets):
        return ""
    return any_of(fewest_selectors(targets, among))


def any_of(selectors: list[str]) -> str:
    tests = [" && ".join(_TESTS[w] for w in each.split("-")) for each in selectors]
    return " || ".join(f"({t})" if "&&" in t and tests[1:] else t for t in tests)


def by_view(
    targets: Targets, view_for: Callable[[Target], object]
) -> tuple[dict[object, Targets], dict[str, Targets]]:
    """The targets that have each view, and those that have each reason for none."""
    views: dict[object, Targets] = {}
    reasons: dict[str, Targets] = {}
    for target in targets:
        try:
            view = view_for(target)
            views[view] = (*views.get(view, ()), target)
        except InexpressibleError as error:
            reasons[str(error)] = (*reasons.get(str(error), ()), target)
    return views, reasons
