"""`cfg` predicates for sets of targets. Whatever is not Windows counts as System V."""

from collections.abc import Iterable
from functools import cache

from bindsmith.backends.rust.lines import listed
from bindsmith.model.targets import ARCHES, SYSTEMS, Targets, fewest_selectors

_WORDS = {
    "windows": "windows",
    "linux": "not(windows)",
    "x86_64": 'target_arch = "x86_64"',
    "i686": 'target_arch = "x86"',
    "aarch64": 'target_arch = "aarch64"',
}


def combine(how: str, predicates: Iterable[str]) -> str:
    """`all` or `any` of the predicates that are not empty."""
    given = [predicate for predicate in predicates if predicate]
    return f"{how}({listed(given)})" if len(given) > 1 else "".join(given)


@cache
def predicate(targets: Targets, among: Targets) -> str:
    """What tells `targets` from the rest of `among`: nothing, if there is no rest."""
    if set(among) <= set(targets):
        return ""
    words = fewest_selectors(targets, among)
    parts = ([_WORDS[part] for part in word.split("-")] for word in words)
    return combine("any", (combine("all", each) for each in parts))


@cache
def exactly(targets: Targets) -> str:
    """A predicate that no other architecture meets."""
    by_arches: dict[str, list[str]] = {}
    for system in list(SYSTEMS)[:2]:
        arches = {target.arch for target in targets if target.system == system}
        if arches:
            either = combine("any", (_WORDS[a] for a in ARCHES if a in arches))
            by_arches.setdefault(either, []).append(_WORDS[system])
    return combine(
        "any",
        (
            combine("all", [*systems, either]) if len(systems) == 1 else either
            for either, systems in by_arches.items()
        ),
    )
