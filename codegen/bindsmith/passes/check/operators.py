"""The rules for sets of operators."""

from collections.abc import Sequence
from itertools import product
from keyword import iskeyword

from bindsmith.model.diagnostics import Log, Place, did_you_mean
from bindsmith.model.items import Item
from bindsmith.model.operators import (
    BINARY,
    BITWISE,
    Operator,
    OperatorSet,
    Promotion,
    kind_of,
)
from bindsmith.model.walk import of_kinds
from bindsmith.passes.operators import Pair, results_of

Table = dict[Pair, str]


def check_operator_sets(items: Sequence[Item], log: Log) -> None:
    sets = of_kinds(items, (OperatorSet,))
    for own in sets:
        if own is not sets[0]:
            hint = f"`{sets[0].name}` is one; its operators can serve several types"
            log.error(own.at_name(), "an API has only one operator set", hint)
        _check_set(own, log)


def _check_set(own: OperatorSet, log: Log) -> None:
    words = own.python_class.split(".")
    if own.python_class and not (words[1:] and all(map(_is_python_name, words))):
        message = f"`{own.python_class}` does not name a Python class"
        log.error(own.at("python_class"), message, "write it as module.Class")
    _check_tensors(own, log)
    if not own.binary:
        hint = "list them under `binary`, each with its promotion"
        log.error(own.at_name(), f"`{own.name}` has no operators", hint)
    if not own.types:
        hint = "write `types: [i32, f32]`"
        log.error(own.at_name(), f"`{own.name}` has no element types", hint)
        return
    _check_repeats(own.types, own.at("types"), log)
    tables = {rule.name: _table(rule, own.types, log) for rule in own.promotions}
    for operator in own.binary:
        _check_operator(operator, tables, log)


def _is_python_name(word: str) -> bool:
    return word.isidentifier() and word.isascii() and not iskeyword(word)


def _check_tensors(node: OperatorSet | Operator, log: Log) -> None:
    if node.tensors == ():
        hint = "list `owned`, `borrowed` or both"
        log.error(node.at("tensors"), "no tensor can be an operand", hint)


def _check_repeats(words: Sequence[str], place: Place | None, log: Log) -> None:
    seen = set()
    for position, word in enumerate(words):
        if word in seen:
            log.error(place and place.at(position), f"`{word}` is repeated", "drop one")
        seen.add(word)


def _table(rule: Promotion, types: Sequence[str], log: Log) -> Table:
    """The result types of a promotion. It is empty if the promotion has errors."""
    errors = len(log.errors)
    if not (rule.name.isidentifier() and rule.name.isascii()):
        hint = "use ASCII letters, digits and `_`"
        log.error(rule.at_name(), f"`{rule.name}` is not an identifier", hint)
    _check_repeats(rule.ranks, rule.at("ranks"), log)
    if rule.at_least:
        _check_listed([rule.at_least], types, rule.at("at_least"), log)
    stated: dict[Pair, Place | None] = {}
    for exception in rule.exceptions:
        place = exception.place
        for key in ("left", "right"):
            _check_listed(getattr(exception, key), types, place and place.at(key), log)
        if exception.result != "none":
            _check_listed([exception.result], types, place and place.at("result"), log)
        for pair in product(exception.left, exception.right):
            if pair in stated:
                message = f"{_shown(pair)} already has an exception"
                log.error(place, message, "drop one")
            stated[pair] = place and place.at("result")
    if len(log.errors) > errors:
        return {}
    table = results_of(rule, types)
    if not table:
        hint = "`ranks` needs the kind of one of `types`, and that of `at_least`"
        log.error(rule.at_name(), f"`{rule.name}` defines no pair of types", hint)
    for pair, result in table.items():
        if not all(_converts(operand, result) for operand in pair):
            log.error(
                stated.get(pair, rule.at("ranks")),
                f"{_shown(pair)} cannot give `{result}`",
                "a float converts only to a float, and only a bool to a bool",
            )
            return {}
    return table


def _converts(operand: str, result: str) -> bool:
    if kind_of(operand) == "float":
        return kind_of(result) == "float"
    return result != "bool" or operand == "bool"


def _check_listed(
    named: Sequence[str], types: Sequence[str], place: Place | None, log: Log
) -> None:
    for element in named:
        if element not in types:
            hint = f"add it to `types`, which has {', '.join(types)}"
            log.error(place, f"`{element}` is not a type of this set", hint)


def _check_operator(operator: Operator, tables: dict[str, Table], log: Log) -> None:
    name, promotion = operator.name, operator.promotion
    _check_tensors(operator, log)
    if name not in BINARY:
        hint = did_you_mean(name, BINARY, f"the operators are {', '.join(BINARY)}")
        log.error(operator.at_name(), f"there is no operator `{name}`", hint)
    # If the key is missing, the reader has already reported that.
    if promotion not in tables and (promotion or not log.errors):
        hint = did_you_mean(promotion, tables, "define it under `promotions`")
        log.error(
            operator.at("promotion"), f"there is no promotion `{promotion}`", hint
        )
    results = tables.get(promotion, {}).values()
    if name in BITWISE and "float" in map(kind_of, results):
        log.error(
            operator.at("promotion"),
            f"`{name}` works on integers, and `{promotion}` gives floats",
            "name a promotion with `ranks: [bool, unsigned, signed]`",
        )


def _shown(pair: Pair) -> str:
    return f"`{pair[0]}` with `{pair[1]}`"
