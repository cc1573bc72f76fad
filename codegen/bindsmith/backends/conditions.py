"""Finds a short condition that is true on some targets and false on the others.

A condition is an `or` of terms, and a term is an `and` of a few facts, such as "the system is
Linux". Each back end spells the facts with the predicates in `model/targets.py`.
"""

from collections.abc import Callable, Hashable, Iterator
from functools import cache
from itertools import combinations, product
from typing import Literal, NamedTuple, TypeVar

from bindsmith.model.targets import (
    ARCHITECTURES,
    C_LIBRARIES,
    POINTER_SIZES,
    SYSTEMS,
    Predicate,
    Target,
    Targets,
    group_targets,
)

K = TypeVar("K", bound=Hashable)

Column = Literal["system", "pointer_size", "arch", "libc"]
COLUMNS: tuple[Column, ...] = ("system", "pointer_size", "arch", "libc")


class Fact(NamedTuple):
    """A test that one property of a target has a value or, unless `holds`, lacks it."""

    column: Column
    value: str | int
    holds: bool = True

    @property
    def predicate(self) -> Predicate:
        if isinstance(self.value, int):
            return POINTER_SIZES[self.value]
        tables = {"system": SYSTEMS, "arch": ARCHITECTURES, "libc": C_LIBRARIES}
        return tables[self.column][self.value]

    def is_true_of(self, target: Target) -> bool:
        return bool(getattr(target, self.column) == self.value) is self.holds


Term = tuple[Fact, ...]


class Condition(NamedTuple):
    """True where any of its terms is true. With `is_negated`, true where none is."""

    terms: tuple[Term, ...]
    is_negated: bool = False


class Platform(NamedTuple):
    """A group of targets that differ only in their architecture."""

    #: The system, and the C library if that must be tested.
    facts: Term
    arches: tuple[Fact, ...]


@cache
def tell_apart(
    targets: Targets, among: Targets, columns: tuple[Column, ...] = COLUMNS
) -> Condition | None:
    """A condition that is true on `targets` and false on the rest of `among`.

    The result is None if there is no rest. A target outside `among` may satisfy the condition too;
    use `exact_platforms` to rule that out.
    """
    wanted = frozenset(targets).intersection(among)
    if len(wanted) == len(among):
        return None
    own = _cover(wanted, among, columns)
    others = _cover(frozenset(among) - wanted, among, columns)
    if sum(map(_cost, others)) + 3 < sum(map(_cost, own)):
        return Condition(others, is_negated=True)
    return Condition(own)


def cases(targets: Targets, key: Callable[[Target], K]) -> list[tuple[K, Targets]]:
    """Group targets by `key`. The largest group comes last, to serve as the `else` branch."""
    return sorted(group_targets(targets, key).items(), key=lambda case: len(case[1]))


def exact_platforms(targets: Targets, any_libc: frozenset[str]) -> list[Platform]:
    """The platforms that match `targets` and no other target.

    On the systems in `any_libc`, the C library is not tested.
    """
    found: dict[Term, dict[Fact, None]] = {}
    for target in targets:
        facts: Term = (Fact("system", target.system),)
        if target.libc and target.system not in any_libc:
            facts += (Fact("libc", target.libc),)
        found.setdefault(facts, {})[Fact("arch", target.arch)] = None
    return [Platform(facts, tuple(arches)) for facts, arches in found.items()]


def _cover(
    wanted: frozenset[Target], among: Targets, columns: tuple[Column, ...]
) -> tuple[Term, ...]:
    """Choose terms that together match exactly the `wanted` targets.

    Each step takes the term that adds the most targets for its length.
    """
    usable = [(t, rows) for t, rows in _terms(among, columns) if rows <= wanted]
    chosen, left = [], set(wanted)
    while left:
        term, rows = max(usable, key=lambda u: len(left & u[1]) / (_cost(u[0]) + 2))
        if left.isdisjoint(rows):
            raise ValueError(f"{columns} do not tell {left} from the rest of {among}")
        chosen.append((term, rows))
        left -= rows
    for each in chosen[::-1]:
        if each[1] <= {t for other in chosen if other is not each for t in other[1]}:
            chosen.remove(each)
    return tuple(term for term, _ in chosen)


def _cost(term: Term) -> int:
    return sum(2 if fact.holds else 3 for fact in term)


@cache
def _terms(
    among: Targets, columns: tuple[Column, ...]
) -> list[tuple[Term, frozenset[Target]]]:
    """Every set of targets that a single term can match, with the shortest such term."""
    rows = {
        fact: frozenset(filter(fact.is_true_of, among))
        for column in columns
        for value in dict.fromkeys(getattr(target, column) for target in among)
        for fact in (Fact(column, value), Fact(column, value, False))
        if value
    }
    shortest: dict[frozenset[Target], Term] = {}
    for term in sorted(_candidates(among, list(rows)), key=_cost):
        if picked := frozenset.intersection(*map(rows.__getitem__, term)):
            shortest.setdefault(picked, term)
    return [(term, picked) for picked, term in shortest.items()]


def _candidates(among: Targets, facts: list[Fact]) -> Iterator[Term]:
    """The terms to try: up to three facts about one target, of which one may be negated."""
    claims: dict[Term, None] = {}
    for count, target in product(range(4), among):
        own = [f for f in facts if f.holds and f.is_true_of(target)]
        for term in combinations(own, count):
            # The test for a C library means something only on its own system.
            used = {fact.column for fact in term}
            if "libc" not in used or "system" in used:
                claims[term] = None
    denials = [f for f in facts if not f.holds and f.column in ("system", "arch")]
    yield from filter(None, claims)
    yield from ((*c, d) for c in claims if len(c) < 3 for d in denials)
