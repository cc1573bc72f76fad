"""Operators in Rust: promotion traits, kernels, and a macro that writes every form.

Only the crate that defines a tensor type may implement operators for it, hence a macro.
"""

from collections.abc import Sequence

from msgspec import Struct

from bindsmith.backends.cases import pascal, snake, with_letter_first
from bindsmith.backends.markdown import doc_lines
from bindsmith.backends.package import Addon, File, Package
from bindsmith.backends.rust.docs import DOC_WIDTH
from bindsmith.backends.rust.names import UNUSABLE, member_names
from bindsmith.model.items import Item
from bindsmith.model.operators import (
    BITWISE,
    ELEMENTS,
    OPERATORS,
    SYMBOLS,
    Operator,
    Promotion,
    kind_of,
)
from bindsmith.passes.operators import Matrix, Operand, matrix_of

_TEMPLATES = "rust/operators"
_PIECES = ("element", "half", "kernel")
_EXPORTS = (
    "Element",
    "ElementType",
    "Integer",
    "Kernel",
    "Operand",
    "Operator",
    "Scalar",
    "f16",
)
_VIEWS = ("mod", "promotions", "kernels", "forms")
_PRIMITIVES = (*ELEMENTS, "i128", "u128", "isize", "usize", "char", "str")
_RESERVED = UNUSABLE | {
    "alloc",
    "diagnostic",
    *_EXPORTS,
    *_PIECES,
    *_VIEWS,
    *_PRIMITIVES,
}


class PromotionView(Struct, frozen=True):
    doc: list[str]
    #: Its name in the metadata.
    label: str
    trait: str
    gives_floats: bool
    #: The result's type, by the type of the left operand and then of the right operand.
    rows: dict[str, dict[str, str]]


class FormView(Struct, frozen=True):
    """One implementation of an operator. An operand is `owned` or `borrowed`."""

    left_passing: str
    #: The type of a scalar on the left. The orphan rule requires an `impl` for each such type.
    left_scalar: str
    #: It is `either` for the one form that takes every scalar on the right, which lets
    #: `(a + 1).method()` and generic code compile.
    right_passing: str
    is_right_scalar: bool


class OperatorView(Struct, frozen=True):
    doc: list[str]
    name: str
    symbol: str
    #: Its method in `core::ops`, and its name in the metadata.
    method: str
    label: str
    is_bitwise: bool
    promotion: str
    forms: list[FormView]


def plan(package: Package, items: Sequence[Item]) -> Addon:
    matrix = matrix_of(items)
    node = matrix.node
    traits = dict(
        zip(matrix.tables, member_names(matrix.tables, _RESERVED), strict=True)
    )
    context = {
        "doc": doc_lines(node, DOC_WIDTH),
        "macro": with_letter_first(snake(node.name), "n") + "_operators",
        "equality": node.equality,
        "symbols": {pascal(name): SYMBOLS[name] for name in OPERATORS},
        "promotions": [
            _promotion(p, traits[p.name], matrix) for p in matrix.promotions
        ],
        "operators": [
            _operator(o, traits[o.promotion], matrix) for o in matrix.operators
        ],
    }
    files = [
        File(f"src/operators/{name}.rs", f"{_TEMPLATES}/{name}.rs.j2", context)
        for name in _VIEWS
    ]
    files += [
        File(f"src/operators/{name}.rs", f"{_TEMPLATES}/runtime/{name}.rs")
        for name in _PIECES
    ]
    offered = [*_EXPORTS, "kernels", *traits.values()]
    return Addon(files=files, modules={"operators": offered}, features=["alloc"])


def _promotion(rule: Promotion, trait: str, matrix: Matrix) -> PromotionView:
    table = matrix.tables[rule.name]
    rows: dict[str, dict[str, str]] = {}
    for (left, right), result in table.items():
        rows.setdefault(left, {})[right] = result
    gives_floats = "float" in map(kind_of, table.values())
    return PromotionView(
        doc_lines(rule, DOC_WIDTH), rule.name, trait, gives_floats, rows
    )


def _operator(operator: Operator, trait: str, matrix: Matrix) -> OperatorView:
    takes_both = len(matrix.passings(operator, "right_scalars")) == 2
    forms = (_form(left, right, takes_both) for left, right in matrix.forms(operator))
    return OperatorView(
        doc_lines(operator, DOC_WIDTH),
        pascal(operator.name),
        SYMBOLS[operator.name],
        operator.name.replace("_", ""),
        operator.name,
        operator.name in BITWISE,
        trait,
        list(dict.fromkeys(forms)),
    )


def _form(left: Operand, right: Operand, takes_both: bool) -> FormView:
    passing = "either" if right.scalar and takes_both else right.passing
    return FormView(left.passing, left.scalar or "", passing, bool(right.scalar))
