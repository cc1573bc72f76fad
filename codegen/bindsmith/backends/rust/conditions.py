"""`cfg` predicates for sets of targets."""

from collections.abc import Callable, Hashable, Iterable
from functools import cache
from typing import TypeVar

from bindsmith.backends.conditions import Fact, Platform, cases, tell_apart
from bindsmith.backends.rust.lines import listed
from bindsmith.model.targets import Target, Targets

K = TypeVar("K", bound=Hashable)


def combine(how: str, predicates: Iterable[str]) -> str:
    """Join the non-empty predicates with `how`, which is `all` or `any`."""
    given = [predicate for predicate in predicates if predicate]
    return f"{how}({listed(given)})" if len(given) > 1 else "".join(given)


@cache
def predicate(targets: Targets, among: Targets) -> str:
    """A predicate that tells `targets` from the rest of `among`. Empty if there is no rest."""
    condition = tell_apart(targets, among)
    if condition is None:
        return ""
    terms = [combine("all", map(_option, term)) for term in condition.terms]
    either = combine("any", terms) or "any()"
    return f"not({either})" if condition.is_negated else either


def alternatives(targets: Targets, key: Callable[[Target], K]) -> list[tuple[str, K]]:
    """Each value of `key` with a predicate for its targets. The last predicate is the `else`."""
    *rare, (usual, _) = cases(targets, key)
    found = [(predicate(some, targets), answer) for answer, some in rare]
    either = combine("any", (condition for condition, _ in found))
    return [*found, (either and f"not({either})", usual)]


def exactly(platforms: list[Platform]) -> str:
    """A predicate that is true on these platforms and on no other."""

    def options(*facts: Fact) -> list[str]:
        return [option for fact in facts for option in fact.predicate.rust]

    def whole(platform: Platform) -> str:
        own = options(*platform.facts)
        if len(platform.arches) == 1:
            return combine("all", own + options(*platform.arches))
        arches = (combine("all", options(arch)) for arch in platform.arches)
        return combine("all", [*own, combine("any", arches)])

    return combine("any", map(whole, platforms))


def _option(fact: Fact) -> str:
    option = fact.predicate.rust[0]
    return option if fact.holds else f"not({option})"
