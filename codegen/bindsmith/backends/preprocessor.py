"""Conditions on the target, as the preprocessors of C and Haskell spell them."""

from collections.abc import Callable, Iterable

from bindsmith.backends.conditions import (
    COLUMNS,
    Column,
    Condition,
    Fact,
    Platform,
    tell_apart,
)
from bindsmith.model.targets import Targets

#: Gives the test for a fact that holds, in brackets if it has operators.
Test = Callable[[Fact], str]


def spelled(condition: Condition | None, test: Test) -> str:
    """Empty if there is no condition."""
    if condition is None:
        return ""
    terms = [
        [test(fact) if fact.holds else f"!{test(fact)}" for fact in term]
        for term in condition.terms
    ]
    either = _any_of(terms)
    return f"!({either})" if condition.is_negated else either


def exactly(platforms: Iterable[Platform], test: Test) -> list[str]:
    """A test for each platform. Any other target meets none of them."""
    tests = []
    for facts, arches in platforms:
        either = " || ".join(map(test, arches))
        tests.append(
            " && ".join([*map(test, facts), f"({either})" if arches[1:] else either])
        )
    return tests


def c_test(fact: Fact) -> str:
    """In terms of the compiler's own macros."""
    test = fact.predicate.c
    return f"({test})" if " " in test or test.startswith("!") else test


def c_condition(
    targets: Targets, among: Targets, columns: tuple[Column, ...] = COLUMNS
) -> str:
    """What tells `targets` from the rest of `among`, in a C file with no header of ours."""
    return spelled(tell_apart(targets, among, columns), c_test)


def _any_of(terms: list[list[str]]) -> str:
    joined = [
        f"({' && '.join(term)})" if term[1:] and terms[1:] else " && ".join(term)
        for term in terms
    ]
    return " || ".join(joined) or "0"
