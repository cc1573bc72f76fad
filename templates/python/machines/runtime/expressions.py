"""The numbers of assembly text, whose values may depend on where labels lie."""

from __future__ import annotations

import operator
from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import NamedTuple

from .errors import EncodeError

#: The name under which a number refers to the address of its own line.
HERE = "."
Addresses = Mapping[str, int]
_LONGEST_SHIFT = 128


def _quotient(left: int, right: int) -> int:
    """Rounds towards zero, as C does."""
    if not right:
        raise EncodeError("a number is divided by zero")
    return abs(left) // abs(right) * (-1 if (left < 0) != (right < 0) else 1)


def _shift(count: int) -> int:
    if not 0 <= count <= _LONGEST_SHIFT:
        raise EncodeError(f"a shift must be from 0 to {_LONGEST_SHIFT}, and is {count}")
    return count


#: Each operator has its precedence, which is C's, and its function.
OPERATORS: dict[str, tuple[int, Callable[[int, int], int]]] = {
    "|": (1, operator.or_),
    "^": (2, operator.xor),
    "&": (3, operator.and_),
    "<<": (4, lambda left, right: left << _shift(right)),
    ">>": (4, lambda left, right: left >> _shift(right)),
    "+": (5, operator.add),
    "-": (5, operator.sub),
    "*": (6, operator.mul),
    "/": (6, _quotient),
}


class Number(NamedTuple):
    #: Works it out from the addresses of labels, or raises `EncodeError`.
    value: Callable[[Addresses], int]
    has_labels: bool = False
    #: How many labels are added, less those taken away. It is an address unless that is 0.
    weight: int = 0
    #: How many hexadecimal digits it was written with.
    digits: int = 0
    #: Where it starts in its line.
    at: int = 0

    def through(self, function: Callable[[int], int]) -> Number:
        return self._replace(value=lambda known: function(self.value(known)), digits=0)


def constant(value: int, digits: int = 0) -> Number:
    return Number(lambda _: value, digits=digits)


def address_of(label: str) -> Number:
    return Number(lambda known: known[label], has_labels=True, weight=1)


def combined(left: Number, sign: str, right: Number) -> Number:
    function = OPERATORS[sign][1]

    def value(known: Addresses) -> int:
        return function(left.value(known), right.value(known))

    has_labels = left.has_labels or right.has_labels
    if not has_labels:
        # A mistake is reported later, when the number is used and so has a place.
        with suppress(EncodeError):
            return constant(value({}))
    weights = left.weight, right.weight
    weight = function(*weights) if sign in "+-" else int(any(weights))
    return Number(value, has_labels, weight)
