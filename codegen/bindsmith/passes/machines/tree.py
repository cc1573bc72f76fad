"""Building the decision tree that tells instructions apart."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from bindsmith.passes.machines.bits import Pattern, Run, runs_of
from bindsmith.passes.machines.parts import Candidate, Encoding, Prefix, Switch, Tree

_WIDEST_SWITCH = 8
#: A leaf tries its candidates in turn. It has more only where no bit tells them apart.
_LONGEST_LEAF = 4


def decision_tree(encodings: Sequence[Encoding]) -> Tree:
    return tree_of(candidates_of(encodings))


def candidates_of(encodings: Sequence[Encoding]) -> list[Candidate]:
    candidates = []
    prefixed = defaultdict(list)
    for encoding in encodings:
        if encoding.subopcode is None:
            candidates.append(Candidate(encoding.pattern, encoding.excluded, encoding))
        else:
            prefixed[encoding.pattern].append(encoding)
    for pattern, group in prefixed.items():
        prefix = Prefix(group[0].shape.size, tuple(group))
        candidates.append(Candidate(pattern, (), prefix))
    return candidates


def tree_of(candidates: Sequence[Candidate]) -> Tree:
    run = _common_run(candidates) or _most_telling_bit(candidates)
    if run is None:
        return tuple(candidates)
    cases = {}
    for value in range(run.ones + 1):
        known = Pattern(run.ones << run.shift, value << run.shift)
        if rest := [left for one in candidates if (left := _given(one, known))]:
            cases[value] = tree_of(rest)
    return Switch(run, cases)


def _given(candidate: Candidate, known: Pattern) -> Candidate | None:
    """What is left to test once some bits are known, or None if they rule it out."""

    def rest(pattern: Pattern) -> Pattern:
        return Pattern(pattern.mask & ~known.mask, pattern.match & ~known.mask)

    if not candidate.pattern.meets(known):
        return None
    excluded = tuple(rest(other) for other in candidate.excluded if other.meets(known))
    if Pattern() in excluded:
        return None
    return Candidate(rest(candidate.pattern), excluded, candidate.outcome)


def _common_run(candidates: Sequence[Candidate]) -> Run | None:
    """Of the runs of bits that all candidates fix, the one with the most values."""
    common = -1 if len(candidates) > 1 else 0
    for candidate in candidates:
        common &= candidate.pattern.mask
    runs = [
        Run(run.shift + start, min(_WIDEST_SWITCH, run.width - start))
        for run in runs_of([bit for bit in range(64) if common >> bit & 1])
        for start in range(0, run.width, _WIDEST_SWITCH)
    ]

    def values(run: Run) -> int:
        return len({one.pattern.match >> run.shift & run.ones for one in candidates})

    best = max(runs, key=values, default=None)
    return best if best and values(best) > 1 else None


def _most_telling_bit(candidates: Sequence[Candidate]) -> Run | None:
    """A bit that rules out a quarter of the candidates or more, whatever its value."""
    if len(candidates) <= _LONGEST_LEAF:
        return None
    fixed = Counter(
        (bit, one.pattern.match >> bit & 1)
        for one in candidates
        for bit in range(64)
        if one.pattern.mask >> bit & 1
    )
    gain, bit = max((min(fixed[bit, 0], fixed[bit, 1]), bit) for bit in range(64))
    return Run(bit, 1) if 4 * gain >= len(candidates) else None
