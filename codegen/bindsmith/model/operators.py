"""Element-wise operators on a tensor type: their operands, and the types of results."""

from typing import Literal, get_args

from msgspec import Struct

from bindsmith.model.diagnostics import Place
from bindsmith.model.items import Item, Node

Kind = Literal["bool", "unsigned", "signed", "float"]
Passing = Literal["owned", "borrowed"]

KINDS: tuple[Kind, ...] = get_args(Kind)
PASSINGS: tuple[Passing, ...] = get_args(Passing)

# A position in `ELEMENTS` or `OPERATORS` is a number in generated code: only append.
ELEMENTS = (
    *("bool", "i8", "i16", "i32", "i64", "u8", "u16", "u32", "u64"),
    *("f16", "f32", "f64"),
)
ARITHMETIC = ("add", "sub", "mul", "div", "rem")
BITWISE = ("bit_and", "bit_or", "bit_xor", "shl", "shr")
BINARY = (*ARITHMETIC, *BITWISE)
EQUAL = "eq"
OPERATORS = (*BINARY, EQUAL)
SYMBOLS = dict(
    zip(OPERATORS, (*"+-*/%&|^", "<<", ">>", "=="), strict=True),
)

_KIND_BY_INITIAL: dict[str, Kind] = {kind[0]: kind for kind in KINDS} | {"i": "signed"}


def kind_of(element: str) -> Kind:
    return _KIND_BY_INITIAL[element[0]]


def bits_of(element: str) -> int:
    return 1 if element == "bool" else int(element[1:])


class Override(Struct, frozen=True, kw_only=True):
    """An exception to a promotion's rule.

    It applies to every pair of a `left` and a `right` type.
    """

    left: tuple[str, ...]
    right: tuple[str, ...]
    #: `none` leaves those pairs undefined.
    result: str
    place: Place | None = None


class Promotion(Node, frozen=True, kw_only=True):
    """A rule for result types: the greater width, and the kind that comes later in `ranks`."""

    #: A pair is undefined if the kind of either type is not here.
    ranks: tuple[Kind, ...] = KINDS
    #: A type that takes part in every pair, as if it were a third operand.
    at_least: str = ""
    exceptions: tuple[Override, ...] = ()


class Operator(Node, frozen=True, kw_only=True):
    """One of the `BINARY` operators.

    An attribute that is None takes the `OperatorSet`'s value.
    """

    promotion: str
    tensors: tuple[Passing, ...] | None = None
    left_scalars: tuple[Passing, ...] | None = None
    right_scalars: tuple[Passing, ...] | None = None


class OperatorSet(Item, frozen=True, kw_only=True):
    """The operators of a tensor type, named after that type. An API has at most one set."""

    kind = "operator set"
    addon = "operators"
    #: The class that type checkers are told an operator returns, as `module.Class`.
    python_class: str = ""
    types: tuple[str, ...] = ()
    promotions: tuple[Promotion, ...] = ()
    tensors: tuple[Passing, ...] = PASSINGS
    left_scalars: tuple[Passing, ...] = PASSINGS
    right_scalars: tuple[Passing, ...] = PASSINGS
    equality: bool = False
    binary: tuple[Operator, ...] = ()
