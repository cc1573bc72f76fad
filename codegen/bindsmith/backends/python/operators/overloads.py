"""Views of an operator's methods. Pairs of types with the same result share an overload."""

from collections.abc import Iterator, Sequence

from msgspec import Struct

from bindsmith.model.operators import Operator, bits_of, kind_of
from bindsmith.passes.operators import Matrix

_STEMS = {"signed": "int", "unsigned": "uint", "float": "float"}
_DUNDERS = {"div": "truediv", "rem": "mod", "shl": "lshift", "shr": "rshift"}


class Overload(Struct, frozen=True):
    #: The NumPy types of the elements of `self`, of the other operand and of the result.
    own: list[str]
    others: list[str]
    result: str
    #: The built-in types, such as `int`, that the other operand may also have.
    literals: list[str]


class Method(Struct, frozen=True):
    name: str
    operator: str
    takes_scalars: bool
    #: The tensor is on the right, and a scalar on the left.
    is_reflected: bool
    overloads: list[Overload]


def numpy_type(element: str) -> str:
    if element == "bool":
        return "np.bool_"
    return f"np.{_STEMS[kind_of(element)]}{bits_of(element)}"


def methods(matrix: Matrix) -> Iterator[Method]:
    for operator in matrix.operators:
        stem = _DUNDERS.get(operator.name, operator.name.removeprefix("bit_"))
        takes_scalars = bool(matrix.scalars(operator, 1))
        yield _method(matrix, f"__{stem}__", operator, takes_scalars, False)
        if matrix.scalars(operator, 0):
            yield _method(matrix, f"__r{stem}__", operator, True, True)


def _method(
    matrix: Matrix,
    name: str,
    operator: Operator,
    takes_scalars: bool,
    is_reflected: bool,
) -> Method:
    literals = {type_: own for own, type_ in matrix.literal_types().items()}
    partners: dict[tuple[str, str], list[str]] = {}
    for pair, result in matrix.tables[operator.promotion].items():
        own, other = pair[::-1] if is_reflected else pair
        partners.setdefault((result, own), []).append(other)
    blocks: dict[tuple[str, tuple[str, ...]], list[str]] = {}
    for (result, own), others in partners.items():
        blocks.setdefault((result, tuple(others)), []).append(own)

    def rank(others: Sequence[str]) -> int:
        """The sort key that puts `bool` before `int`, and `int` before `float`.

        A type checker accepts each of those as the next, and takes the first overload that
        matches.
        """
        return next((at for at, type_ in enumerate(literals) if type_ in others), -1)

    overloads = [
        Overload(
            [numpy_type(own) for own in blocks[result, others]],
            [numpy_type(other) for other in others],
            numpy_type(result),
            [own for t, own in literals.items() if takes_scalars and t in others],
        )
        for result, others in sorted(blocks, key=lambda block: rank(block[1]))
    ]
    return Method(name, operator.name, takes_scalars, is_reflected, overloads)
