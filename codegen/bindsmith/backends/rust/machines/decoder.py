"""A decision tree as nested `match` expressions."""

from collections.abc import Sequence
from typing import ClassVar

from msgspec import Struct

from bindsmith.backends.naming import claim_all
from bindsmith.backends.rust.machines.contents import borrows
from bindsmith.backends.rust.machines.lookup import (
    Group,
    Lookup,
    early_lengths,
    lookup_for,
)
from bindsmith.backends.rust.machines.names import Names, field_names
from bindsmith.backends.rust.machines.operands import gathered_bits, reading
from bindsmith.passes.machines.bits import Pattern
from bindsmith.passes.machines.parts import (
    Candidate,
    Encoding,
    Isa,
    Length,
    Prefix,
    Switch,
    Table,
    Tree,
)


class Variant(Struct, frozen=True):
    kind: ClassVar[str] = "variant"
    name: str
    #: Each field with its value, in the order of memory.
    fields: list[str]
    #: The bytes to step over first.
    skips: int


class Failure(Struct, frozen=True):
    kind: ClassVar[str] = "failure"
    skips: ClassVar[int] = 0
    error: str


class Match(Struct, frozen=True):
    kind: ClassVar[str] = "match"
    key: str
    arms: list["Arm"]
    skips: int = 0


class Arm(Struct, frozen=True):
    patterns: list[str]
    guards: list[str]
    body: Variant | Failure | Match


class DecoderView(Struct, frozen=True, kw_only=True):
    name: str
    borrows: bool
    word_size: int
    #: The bytes to step over at the start, if every instruction has them.
    skips: int
    root: Match


class LengthView(Struct, frozen=True):
    guard: str
    size: int


class Row(Struct, frozen=True):
    keys: Pattern
    group: str


class LookupView(Struct, frozen=True):
    key: str
    size: int
    groups: list[str]
    rows: list[Row]


def decoder_context(isa: Isa, names: Names) -> dict[str, object]:
    lookup = lookup_for(isa.table)
    groups = _named_groups(lookup, names) if lookup else {}
    own = _Decoder(isa.table, names, has_lengths=bool(isa.lengths))
    return {
        "decoders": [
            own.view("Op", groups),
            *(_Decoder(c.table, names).view(names.choices[c], {}) for c in isa.choices),
        ],
        "lookup": lookup and _lookup_view(lookup, groups),
        "lengths": _length_views(isa.lengths),
        "early_lengths": _length_views(early_lengths(isa) if lookup else ()),
        "least_size": isa.least_size,
        "word_size": isa.table.word_size,
    }


def _length_views(lengths: Sequence[Length]) -> list[LengthView]:
    return [
        LengthView(_test(one.pattern, "==") if one.pattern.mask else "", one.size)
        for one in lengths
    ]


def _named_groups(lookup: Lookup, names: Names) -> dict[str, Group]:
    def name(group: Group) -> str:
        outcome = group.candidates[0].outcome
        first = outcome.encodings[0] if isinstance(outcome, Prefix) else outcome
        is_single = len(group.candidates) == 1 and first is outcome
        return names.variants[first] + ("" if is_single else "AndOthers")

    claimed = claim_all(map(name, lookup.groups), {"Unknown"})
    return dict(zip(claimed, lookup.groups, strict=True))


def _lookup_view(lookup: Lookup, groups: dict[str, Group]) -> LookupView:
    return LookupView(
        gathered_bits(lookup.key),
        1 << sum(run.width for run in lookup.key),
        list(groups),
        [Row(keys, name) for name, group in groups.items() for keys in group.keys],
    )


def _test(pattern: Pattern, operator: str) -> str:
    return f"word & {pattern.mask:#x} {operator} {pattern.match:#x}"


class _Decoder:
    def __init__(self, table: Table, names: Names, has_lengths: bool = False) -> None:
        self._table, self._names = table, names
        size = table.word_size
        is_uniform = all(one.shape.size == size for one in table.encodings)
        self._skipped = size if is_uniform and not has_lengths else 0
        self._otherwise: Variant | Failure
        if table.fallback:
            self._otherwise = self._variant(table.fallback, 0)
        elif self._skipped:
            self._otherwise = Failure("DecodeErrorKind::Unknown")
        else:
            expected = f"length_of(word).unwrap_or({size})" if has_lengths else size
            self._otherwise = Failure(f"reader.unknown({expected})")

    def view(self, name: str, groups: dict[str, Group]) -> DecoderView:
        table = self._table
        trees = {f"Group::{name}": group.tree for name, group in groups.items()}
        return DecoderView(
            name=name,
            borrows=borrows(table),
            word_size=table.word_size,
            skips=self._skipped,
            root=(self._match("group", trees) if trees else self._of(table.tree)),
        )

    def _of(self, tree: Tree) -> Match:
        if not isinstance(tree, Switch):
            return self._match("word", {"_": tree})
        cases = {f"{value:#04x}": rest for value, rest in tree.cases.items()}
        return self._match(gathered_bits([tree.run]), cases)

    def _match(self, key: str, cases: dict[str, Tree]) -> Match:
        """Cases that lead to the same tree share their arms."""
        alike: dict[object, tuple[Tree, list[str]]] = {}
        for pattern, tree in cases.items():
            identity = pattern if isinstance(tree, Switch) else tree
            alike.setdefault(identity, (tree, []))[1].append(pattern)
        arms = []
        for tree, patterns in alike.values():
            if isinstance(tree, Switch):
                arms.append(Arm(patterns, [], self._of(tree)))
            else:
                arms += [self._arm(patterns, candidate) for candidate in tree]
        return Match(key, [*arms, Arm(["_"], [], self._otherwise)])

    def _arm(self, patterns: list[str], candidate: Candidate) -> Arm:
        guards = [_test(candidate.pattern, "==")] * bool(candidate.pattern.mask)
        guards += [_test(other, "!=") for other in candidate.excluded]
        outcome = candidate.outcome
        if isinstance(outcome, Encoding):
            skips = outcome.shape.size - self._skipped
            return Arm(patterns, guards, self._variant(outcome, skips))
        ordered = sorted(outcome.encodings, key=lambda one: one.subopcode or 0)
        arms = [Arm([str(one.subopcode)], [], self._variant(one, 0)) for one in ordered]
        arms.append(Arm(["_"], [], Failure("DecodeErrorKind::Unknown")))
        skips = outcome.size - self._skipped
        return Arm(patterns, guards, Match("reader.uleb::<32>()?", arms, skips))

    def _variant(self, encoding: Encoding, skips: int) -> Variant:
        shape, names = encoding.shape, self._names
        called = field_names(shape)
        ordered = [*(one for one in shape.operands if one.field), *shape.trailing]
        fields = [
            f"{called[one.name]}: {reading(one.value, names.of(one), names)}"
            for one in ordered
        ]
        return Variant(names.variants[encoding], fields, skips)
