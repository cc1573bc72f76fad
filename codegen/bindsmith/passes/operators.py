"""Expanding a set of operators into a result type, a kernel and overloads for each pair of types."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import product

from msgspec import Struct

from bindsmith.model.items import Item
from bindsmith.model.operators import (
    BINARY,
    ELEMENTS,
    EQUAL,
    PASSINGS,
    Operator,
    OperatorSet,
    Passing,
    Promotion,
    bits_of,
    kind_of,
)

Pair = tuple[str, str]

#: The type that holds every value of a kind.
_WIDEST = {"bool": "u64", "unsigned": "u64", "signed": "i64", "float": "f64"}


class Kernel(Struct, frozen=True):
    """One operator for one pair of types.

    It first converts its operands to `left_as` and `right_as`.
    """

    operator: str
    left: str
    right: str
    result: str
    left_as: str
    right_as: str


class Operand(Struct, frozen=True):
    """A scalar of the type `scalar`, or else a tensor of any type."""

    passing: Passing
    scalar: str = ""

    def spelled(self, tensor: str) -> str:
        return "&" * (self.passing == "borrowed") + (self.scalar or tensor)


class Matrix:
    """A checked set of operators, expanded.

    Its order does not depend on the order in the metadata.
    """

    def __init__(self, node: OperatorSet) -> None:
        self.node = node
        self.types = [element for element in ELEMENTS if element in node.types]
        self.promotions = sorted(node.promotions, key=lambda rule: rule.name)
        self.operators = sorted(node.binary, key=lambda own: BINARY.index(own.name))
        #: For each promotion, the result type of each pair that it defines.
        self.tables = {p.name: results_of(p, self.types) for p in self.promotions}

    def kernels(self) -> Iterator[Kernel]:
        for operator in self.operators:
            for pair, result in self.tables[operator.promotion].items():
                yield Kernel(operator.name, *pair, result, result, result)
        for left, right in product(self.types, repeat=2) if self.node.equality else ():
            # Equality is exact: a promotion would round, or turn 255 into -1.
            wide = (t if left == right else _WIDEST[kind_of(t)] for t in (left, right))
            yield Kernel(EQUAL, left, right, "bool", *wide)

    def passings(self, operator: Operator, key: str) -> list[Passing]:
        own = getattr(operator, key)
        given = getattr(self.node, key) if own is None else own
        return [passing for passing in PASSINGS if passing in given]

    def scalars(self, operator: Operator, side: int) -> list[Operand]:
        """The scalar operands that the operator takes on the left (`side` 0) or the right (1)."""
        paired = {pair[side] for pair in self.tables[operator.promotion]}
        passings = self.passings(operator, ("left_scalars", "right_scalars")[side])
        return [Operand(p, t) for t in self.types if t in paired for p in passings]

    def forms(self, operator: Operator) -> list[tuple[Operand, Operand]]:
        tensors = [Operand(passing) for passing in self.passings(operator, "tensors")]
        return [
            *product(tensors, tensors + self.scalars(operator, 1)),
            *product(self.scalars(operator, 0), tensors),
        ]

    def literal_types(self) -> dict[str, str]:
        """The element types for Python's `bool`, `int` and `float`, which have no width of their own."""
        kinds = {"bool": "bool", "int": "signed", "float": "float"}
        widest = {str(kind_of(element)): element for element in self.types}
        return {name: widest[kind] for name, kind in kinds.items() if kind in widest}


def matrix_of(items: Iterable[Item]) -> Matrix:
    (node,) = items
    assert isinstance(node, OperatorSet)
    return Matrix(node)


def results_of(promotion: Promotion, types: Sequence[str]) -> dict[Pair, str]:
    stated = {
        pair: exception.result
        for exception in promotion.exceptions
        for pair in product(exception.left, exception.right)
    }
    results = {
        pair: stated.get(pair) or _by_rule(promotion, pair, types)
        for pair in product(types, types)
    }
    return {pair: result for pair, result in results.items() if result != "none"}


def _by_rule(promotion: Promotion, pair: Pair, types: Sequence[str]) -> str:
    operands = [*pair, *filter(None, [promotion.at_least])]
    if any(kind_of(operand) not in promotion.ranks for operand in operands):
        return "none"
    kind = max(map(kind_of, operands), key=promotion.ranks.index)
    bits = max(map(bits_of, operands))
    candidates = sorted((t for t in types if kind_of(t) == kind), key=bits_of)
    return next((t for t in candidates if bits_of(t) >= bits), candidates[-1])
