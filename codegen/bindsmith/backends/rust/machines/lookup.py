"""Grouping instructions by a word's most telling bits, so that one look-up finds the group."""

from collections.abc import Sequence

from msgspec import Struct

from bindsmith.passes.machines.bits import Pattern, Run, runs_of
from bindsmith.passes.machines.parts import Candidate, Isa, Length, Switch, Table, Tree
from bindsmith.passes.machines.tree import candidates_of, tree_of

#: With a byte for each key, the table takes a quarter of a usual first-level cache.
_MOST_KEY_BITS = 13


class Group(Struct, frozen=True):
    candidates: tuple[Candidate, ...]
    #: It tests only what the key does not tell.
    tree: Tree
    #: The keys that lead to it.
    keys: list[Pattern]


class Lookup(Struct, frozen=True):
    key: tuple[Run, ...]
    groups: list[Group]


def lookup_for(table: Table) -> Lookup | None:
    """There is none if the decision tree has only one step."""
    tree = table.tree
    if not (isinstance(tree, Switch) and Switch in map(type, tree.cases.values())):
        return None
    candidates = candidates_of(table.encodings)
    positions = _telling_bits(candidates)
    key, others = runs_of(positions), ~sum(1 << bit for bit in positions)

    def in_key(word: int) -> int:
        return sum((word >> run.shift & run.ones) << run.to for run in key)

    keys: dict[tuple[Candidate, ...], list[Pattern]] = {}
    pending = [(Pattern(), tuple(candidates))]
    while pending:
        known, group = pending.pop()
        group = tuple(one for one in group if one.pattern.meets(known))
        fixing = {
            bit: sum(one.pattern.mask >> bit & 1 for one in group)
            for bit in positions
            if not known.mask >> bit & 1
        }
        if any(fixing.values()):
            bit = 1 << max(fixing, key=fixing.__getitem__)
            pending += [(known & Pattern(bit, value), group) for value in (bit, 0)]
        elif group:
            own = Pattern(in_key(known.mask), in_key(known.match))
            keys.setdefault(group, []).append(own)
    return Lookup(
        key,
        [
            Group(group, tree_of([_only(one, others) for one in group]), own)
            for group, own in keys.items()
        ],
    )


def early_lengths(isa: Isa) -> list[Length]:
    """Rules that tell any instruction's size before it is decoded, if there are such.

    They may be wrong for a word that is no instruction. The last one matches every word.
    """
    encodings = isa.table.encodings
    sizes = {one.fixed_size for one in encodings}
    if len(sizes) == 1 and (size := sizes.pop()):
        return [Length(Pattern(), size)]
    rules = []
    for rule in isa.lengths:
        if any(rule.pattern.meets(one.pattern) for one in encodings):
            rules.append(rule)
        if not rule.pattern.mask:
            return rules
    return []


def _only(candidate: Candidate, mask: int) -> Candidate:
    rest = Pattern(candidate.pattern.mask & mask, candidate.pattern.match & mask)
    return Candidate(rest, candidate.excluded, candidate.outcome)


def _telling_bits(candidates: Sequence[Candidate]) -> list[int]:
    """The bits that the most words need tested. Designers give common instructions more words."""
    shares = {}
    for bit in range(64):
        fixing = [one.pattern for one in candidates if one.pattern.mask >> bit & 1]
        if len({pattern.match >> bit & 1 for pattern in fixing}) == 2:
            shares[bit] = sum(0.5 ** pattern.mask.bit_count() for pattern in fixing)
    return sorted(sorted(shares, key=lambda bit: -shares[bit])[:_MOST_KEY_BITS])
