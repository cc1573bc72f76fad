"""A decision tree as Python functions. Each gives an instruction, or None."""

from msgspec import Struct

from bindsmith.backends.python.machines.names import Names
from bindsmith.backends.python.machines.operands import bits_of
from bindsmith.passes.machines.parts import Candidate, Encoding, Prefix, Switch, Tree


class Test(Struct, frozen=True):
    conditions: list[str]
    following: str


class Step(Struct, frozen=True, kw_only=True):
    """A function that looks `key` or a subopcode up in `cases`, or else tries `tests`."""

    name: str
    table: str
    key: str = ""
    prefix_size: int = 0
    cases: dict[int, str] = {}
    tests: list[Test] = []


class Decoder:
    """`steps` has each function after those that it calls."""

    def __init__(self, stem: str, names: Names) -> None:
        self.steps: list[Step] = []
        self._stem, self._names = stem, names

    def function_for(self, tree: Tree) -> str:
        if isinstance(tree, Switch):
            cases = {value: self.function_for(t) for value, t in tree.cases.items()}
            return self._add(key=bits_of(tree.run), cases=cases)
        tests = [Test(_conditions(one), self._reader(one.outcome)) for one in tree]
        if len(tests) == 1 and not tests[0].conditions:
            return tests[0].following
        return self._add(
            tests=[Test(t.conditions or ["True"], t.following) for t in tests]
        )

    def _reader(self, outcome: Encoding | Prefix) -> str:
        if isinstance(outcome, Encoding):
            return f"{self._names.records[outcome]}._read"
        cases = {one.subopcode or 0: self._reader(one) for one in outcome.encodings}
        return self._add(prefix_size=outcome.size, cases=cases)

    def _add(
        self,
        key: str = "",
        prefix_size: int = 0,
        cases: dict[int, str] | None = None,
        tests: list[Test] | None = None,
    ) -> str:
        number = len(self.steps)
        step = Step(
            name=f"_{self._stem}_step_{number}",
            table=f"_{self._stem}_cases_{number}",
            key=key,
            prefix_size=prefix_size,
            cases=cases or {},
            tests=tests or [],
        )
        self.steps.append(step)
        return step.name


def _conditions(candidate: Candidate) -> list[str]:
    own = candidate.pattern
    return [f"word & {own.mask:#x} == {own.match:#x}"] * bool(own.mask) + [
        f"word & {other.mask:#x} != {other.match:#x}" for other in candidate.excluded
    ]
