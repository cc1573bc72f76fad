"""A decision tree as nested switches, which return the code of an instruction."""

from msgspec import Struct

from bindsmith.backends.c.machines.integers import bits_of
from bindsmith.backends.c.machines.names import Names
from bindsmith.passes.machines.parts import Candidate, Encoding, Prefix, Switch, Tree


class Test(Struct, frozen=True):
    conditions: list[str]
    outcome: str


class Decision(Struct, frozen=True, kw_only=True):
    """It switches on `key`, or tries `tests` in turn, or has its `outcome` already."""

    key: str = ""
    cases: dict[int, "Decision"] = {}
    tests: list[Test] = []
    outcome: str = ""


class PrefixView(Struct, frozen=True):
    """A function that steps over a prefix, and finds a code by the subopcode."""

    function: str
    size: int
    codes: dict[int, str]


class Decoder:
    def __init__(self, names: Names) -> None:
        self._names = names
        self.prefixes: dict[Prefix, PrefixView] = {}

    def decision(self, tree: Tree) -> Decision:
        if isinstance(tree, Switch):
            cases = {value: self.decision(t) for value, t in tree.cases.items()}
            return Decision(key=bits_of(tree.run, self._names.prefix), cases=cases)
        tests = [Test(_conditions(one), self._outcome(one.outcome)) for one in tree]
        for test in tests:
            # At most one candidate matches, so one that always does is the answer.
            if not test.conditions:
                return Decision(outcome=test.outcome)
        return Decision(tests=tests)

    def _outcome(self, outcome: Encoding | Prefix) -> str:
        names = self._names
        if isinstance(outcome, Encoding):
            return names.codes[outcome]
        if outcome not in self.prefixes:
            self.prefixes[outcome] = PrefixView(
                names.claim(f"match_subopcode_{len(self.prefixes)}"),
                outcome.size,
                {one.subopcode or 0: names.codes[one] for one in outcome.encodings},
            )
        return f"{self.prefixes[outcome].function}(in)"


def _conditions(candidate: Candidate) -> list[str]:
    own = candidate.pattern
    return [f"(word & {own.mask:#x}) == {own.match:#x}"] * bool(own.mask) + [
        f"(word & {other.mask:#x}) != {other.match:#x}" for other in candidate.excluded
    ]
