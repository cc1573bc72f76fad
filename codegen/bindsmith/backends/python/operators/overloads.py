"""The overloads of an operator's method: one for each block of pairs with one result."""

from collections.abc import Sequence

from msgspec import Struct

from bindsmith.backends.python.text import Code, parameter, signature, subscript
from bindsmith.model.operators import Operator, bits_of, kind_of
from bindsmith.passes.operators import Matrix

_STEMS = {"signed": "int", "unsigned": "uint", "float": "float"}


class Method(Struct, frozen=True):
    name: str
    operator: Operator
    takes_scalars: bool
    #: The tensor is on the right, and a scalar on the left.
    is_reflected: bool

    @property
    def operands(self) -> str:
        return "other, self" if self.is_reflected else "self, other"


def numpy_type(element: str) -> str:
    if element == "bool":
        return "np.bool_"
    return f"np.{_STEMS[kind_of(element)]}{bits_of(element)}"


class Overloads:
    def __init__(self, matrix: Matrix, base: str, returned: str) -> None:
        self._matrix, self._base, self._returned = matrix, base, returned
        self._literals = {t: name for name, t in matrix.literal_types().items()}

    def of(self, method: Method) -> list[str]:
        partners: dict[tuple[str, str], list[str]] = {}
        for pair, result in self._matrix.tables[method.operator.promotion].items():
            own, other = pair[::-1] if method.is_reflected else pair
            partners.setdefault((result, own), []).append(other)
        blocks: dict[tuple[str, tuple[str, ...]], list[str]] = {}
        for (result, own), others in partners.items():
            blocks.setdefault((result, tuple(others)), []).append(own)
        return [
            self._overload(method, blocks[result, others], others, result)
            for result, others in sorted(blocks, key=lambda b: self._turn(b[1]))
        ]

    def _turn(self, others: Sequence[str]) -> int:
        """A checker takes a bool for an int and an int for a float, and the first match."""
        turns = (turn for turn, t in enumerate(self._literals) if t in others)
        return next(turns, -1)

    def _overload(
        self, method: Method, owns: Sequence[str], others: Sequence[str], result: str
    ) -> str:
        elements = _union([numpy_type(other) for other in others])
        accepted: list[Code] = [elements]
        if not method.is_reflected:
            generic = "_Operand" if method.takes_scalars else self._base
            accepted = [subscript(generic, elements)]
        if method.takes_scalars:
            accepted += [name for t, name in self._literals.items() if t in others]
        own = subscript(self._base, _union([numpy_type(t) for t in owns]))
        params = [parameter("self", own, 1), parameter("other", _union(accepted), 1)]
        returns = subscript(self._returned, numpy_type(result))
        return signature(method.name, [*params, "/"], returns, 1)


def _union(members: Sequence[Code]) -> Code:
    return subscript("Union", *members) if members[1:] else members[0]
