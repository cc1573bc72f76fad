"""Comparing two sets of operators by the kernels and forms that they expand to."""

from collections.abc import Mapping

from bindsmith.diff.context import DiffContext, annotations
from bindsmith.diff.rules import abi, compatible, source
from bindsmith.diff.words import code, listed
from bindsmith.model.diagnostics import counted
from bindsmith.model.items import Node
from bindsmith.model.operators import OPERATORS, SYMBOLS, Operator, OperatorSet
from bindsmith.passes.operators import Matrix, Pair

_FORMS = ("tensors", "left_scalars", "right_scalars")
_RUST, _PYTHON = ("rust",), ("python",)


def compare_operator_sets(
    context: DiffContext, old: OperatorSet, new: OperatorSet
) -> None:
    before, after = Matrix(old), Matrix(new)
    judged = ("types", "promotions", "equality", "binary", *_FORMS)
    context.remaining(old, new, "", *judged, rules=annotations("python_class"))
    operators = {own.name: own for own in after.operators}
    for name in OPERATORS:
        _compare_kernels(context, operators.get(name, new), name, before, after)
    for own in before.operators:
        if other := operators.get(own.name):
            _compare_forms(context, own, other, before, after)
            context.remaining(own, other, own.name, "promotion", *_FORMS)
    _compare_promotions(context, before, after)
    literals = after.literal_types()
    for literal, element in before.literal_types().items():
        if literals.get(literal, element) != element:
            text = (
                f"takes Python's `{literal}` for `{literals[literal]}`, not `{element}`"
            )
            context.note(source.OPERATOR_FORM_REMOVED, new, "", text, "", _PYTHON)


def _results(matrix: Matrix, operator: str) -> dict[Pair, str]:
    kernels = (kernel for kernel in matrix.kernels() if kernel.operator == operator)
    return {(kernel.left, kernel.right): kernel.result for kernel in kernels}


def _compare_kernels(
    context: DiffContext, at: Node, name: str, before: Matrix, after: Matrix
) -> None:
    lost, changed, gained = _differences(
        _results(before, name), _results(after, name), SYMBOLS[name]
    )
    for rule, verb, pairs in (
        (abi.KERNEL_REMOVED, "loses", lost),
        (abi.RESULT_TYPE_CHANGED, "has another result type for", changed),
        (compatible.MEMBER_ADDED, "gains", gained),
    ):
        if pairs:
            text = f"{verb} {counted(len(pairs), 'pair')} of types: {listed(pairs)}"
            context.note(rule, at, name, text)


def _differences(
    old: Mapping[Pair, str], new: Mapping[Pair, str], joint: str
) -> tuple[list[str], list[str], list[str]]:
    """The pairs that are lost, changed and gained."""
    shown = f" {joint} ".join
    return (
        [shown(pair) for pair in old if pair not in new],
        [
            f"{shown(pair)}: {result} -> {new[pair]}"
            for pair, result in old.items()
            if new.get(pair, result) != result
        ],
        [shown(pair) for pair in new if pair not in old],
    )


def _compare_forms(
    context: DiffContext, old: Operator, new: Operator, before: Matrix, after: Matrix
) -> None:
    """Compare the forms of an operator.

    A scalar whose type was added or removed is reported with the kernels.
    """
    joint = f" {SYMBOLS[old.name]} "
    for (one, own), (other, theirs), rule, verb in (
        ((before, old), (after, new), source.OPERATOR_FORM_REMOVED, "loses"),
        ((after, new), (before, old), compatible.MEMBER_ADDED, "gains"),
    ):
        kept, pairs = set(other.forms(theirs)), other.tables[theirs.promotion]
        sides = [{"", *(pair[side] for pair in pairs)} for side in (0, 1)]
        forms = [
            joint.join(operand.spelled(after.node.name) for operand in (left, right))
            for left, right in one.forms(own)
            if (left, right) not in kept
            and left.scalar in sides[0]
            and right.scalar in sides[1]
        ]
        if forms:
            # Python does not tell owned from borrowed.
            in_python = any(
                one.passings(own, key) and not other.passings(theirs, key)
                for key in _FORMS
            )
            text = f"{verb} {counted(len(forms), 'form')}: {listed(forms)}"
            context.note(rule, new, new.name, text, "", _RUST + _PYTHON * in_python)


def _compare_promotions(context: DiffContext, before: Matrix, after: Matrix) -> None:
    """Compare the promotions.

    Each is a Rust trait that generic code can name in its bounds.
    """
    rules = {rule.name: rule for rule in after.promotions}
    uses = [{(o.name, o.promotion) for o in m.operators} for m in (before, after)]
    # If an operator keeps its promotion, its kernels have already reported that
    # promotion's changes.
    reported = {promotion for _, promotion in uses[0] & uses[1]}
    for old in before.promotions:
        name, new = old.name, rules.pop(old.name, None)
        if new is None:
            context.note(source.ITEM_REMOVED, after.node, name, "is removed", "", _RUST)
            continue
        context.remaining(old, new, name, "ranks", "at_least", "exceptions")
        if name not in reported:
            tables = before.tables[name], after.tables[name]
            lost, changed, gained = _differences(*tables, "with")
            if lost or changed:
                text = f"loses or changes {listed(lost + changed)}"
                context.note(source.OPERATOR_FORM_REMOVED, new, name, text, "", _RUST)
            if gained:
                context.note(
                    compatible.MEMBER_ADDED, new, name, f"gains {listed(gained)}"
                )
    for name, new in rules.items():
        context.note(compatible.MEMBER_ADDED, new, name, "is added")
    formerly = dict(uses[0])
    for own in after.operators:
        if formerly.get(own.name, own.promotion) != own.promotion:
            text = f"is bound by {code(own.promotion)}, not {code(formerly[own.name])}"
            context.note(source.OPERATOR_FORM_REMOVED, own, own.name, text, "", _RUST)
