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

#: A function that spells the positive form of a fact, in brackets if it has operators.
Test = Callable[[Fact], str]


def spelled(condition: Condition | None, test: Test) -> str:
    """The condition as the text of an `#if`. The result is empty if there is no condition."""
    if condition is None:
        return ""
    terms = [
        [test(fact) if fact.holds else f"!{test(fact)}" for fact in term]
        for term in condition.terms
    ]
    either = _any_of(terms)
    return f"!({either})" if condition.is_negated else either


def exactly(platforms: Iterable[Platform], test: Test) -> list[str]:
    """One test for each platform. Any other target fails all of them."""
    tests = []
    for facts, arches in platforms:
        either = " || ".join(map(test, arches))
        tests.append(
            " && ".join([*map(test, facts), f"({either})" if arches[1:] else either])
        )
    return tests


def c_test(fact: Fact) -> str:
    """Spell a fact with the macros that the C compiler predefines."""
    test = fact.predicate.c
    return f"({test})" if " " in test or test.startswith("!") else test


def c_condition(
    targets: Targets, among: Targets, columns: tuple[Column, ...] = COLUMNS
) -> str:
    """A C condition that tells `targets` from the rest of `among`, and needs no header."""
    return spelled(tell_apart(targets, among, columns), c_test)


def _any_of(terms: list[list[str]]) -> str:
    joined = [
        f"({' && '.join(term)})" if term[1:] and terms[1:] else " && ".join(term)
        for term in terms
    ]
    return " || ".join(joined) or "0"
