"""Operators in Rust: promotion traits, kernels, and a macro that writes every form.

Only the crate that defines a tensor type may implement operators for it, hence a macro.
"""

from collections.abc import Sequence

from bindsmith.backends.cases import pascal, snake, with_letter_first
from bindsmith.backends.package import Addon, File, Package
from bindsmith.backends.rust.names import UNUSABLE, member_names
from bindsmith.backends.rust.text import doc_comment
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


def plan(package: Package, items: Sequence[Item]) -> Addon:
    matrix = matrix_of(items)
    node = matrix.node
    traits = dict(
        zip(matrix.tables, member_names(matrix.tables, _RESERVED), strict=True)
    )
    context = {
        "doc": doc_comment(node.doc or "Element-wise operators on tensors.", "//!"),
        "macro": with_letter_first(snake(node.name), "n") + "_operators",
        "equality": node.equality,
        "operator_variants": [(pascal(name), SYMBOLS[name]) for name in OPERATORS],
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


def _promotion(rule: Promotion, trait: str, matrix: Matrix) -> dict[str, object]:
    table = matrix.tables[rule.name]
    rows: dict[str, list[str]] = {}
    for (left, right), result in table.items():
        rows.setdefault(left, []).append(f"{right} => {result}")
    about = "The type of a result, with `Self` on the left and `Right` on the right."
    return {
        "doc": doc_comment(rule.doc or about),
        "label": rule.name,
        "trait": trait,
        "bound": "Element" if "float" in map(kind_of, table.values()) else "Integer",
        "rows": rows,
    }


def _operator(operator: Operator, trait: str, matrix: Matrix) -> dict[str, object]:
    both = len(matrix.passings(operator, "right_scalars")) == 2
    about = f"The kernel of `{SYMBOLS[operator.name]}`."
    return {
        "doc": doc_comment(operator.doc or about),
        "name": pascal(operator.name),
        "method": operator.name.replace("_", ""),
        "function": "{}::apply_{}".format(
            "Bits" if operator.name in BITWISE else "Arithmetic", operator.name
        ),
        "promotion": trait,
        "forms": dict.fromkeys(_form(*form, both) for form in matrix.forms(operator)),
    }


def _form(left: Operand, right: Operand, takes_both: bool) -> str:
    """The type parameters, and then each operand's passing and element type.

    One generic form takes every scalar on the right, which lets `(a + 1).method()` and
    generic code compile. On the left, the orphan rule wants a form for each type.
    """
    bound, right_words = "Element", f"{right.passing} tensor __R"
    if right.scalar and takes_both:
        bound, right_words = "Scalar", "either scalar __R::Element"
    elif right.scalar:
        right_words = f"{right.passing} scalar __R"
    if left.scalar:
        element = left.scalar.replace("f16", "$crate::operators::f16")
        return f"[__R Element] {left.passing} scalar {element}, {right_words}"
    return f"[__L Element __R {bound}] {left.passing} tensor __L, {right_words}"
