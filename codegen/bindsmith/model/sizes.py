"""Size expressions, such as `lda * K`. They are data: their text is never run."""

import re
from collections.abc import Iterator, Mapping
from functools import reduce
from typing import final

from msgspec import Struct

#: Bounds the depth of every walk over an expression.
MOST_TOKENS = 200

_TOKEN = re.compile(r"\w+|\S")
_TOKEN_OR_FIELD = re.compile(r"\w+(?:\.\w+)?|\S")
_NAME = re.compile(r"[A-Za-z_][A-Za-z0-9_.]*")
_NUMBER = re.compile(r"0|[1-9][0-9]{0,17}|0[xX][0-9a-fA-F]{1,15}")
_LEVELS = {"+": 0, "-": 0, "*": 1, "/": 1}


@final
class Operation(Struct, frozen=True, gc=False):
    """Arithmetic on integers of any width. `/` drops the remainder, as in C."""

    operator: str
    left: "Size"
    right: "Size"

    def __str__(self) -> str:
        level = _LEVELS[self.operator]
        left, right = _operand(self.left, level), _operand(self.right, level + 1)
        return f"{left} {self.operator} {right}"


#: A number, the name of a parameter, or arithmetic on those.
Size = int | str | Operation


def _operand(size: Size, level: int) -> str:
    is_looser = isinstance(size, Operation) and _LEVELS[size.operator] < level
    return f"({size})" if is_looser else str(size)


def parse_size(text: str, has_fields: bool = False) -> Size:
    """Parse a size expression. With `has_fields`, `a.b` is one name.

    Raises `ValueError` with a message that says what is wrong.
    """
    tokens = (_TOKEN_OR_FIELD if has_fields else _TOKEN).findall(text)[::-1]
    if len(tokens) > MOST_TOKENS:
        raise ValueError(f"it has more than {MOST_TOKENS} parts")
    if len(tokens) == 2 and tokens[1] == "-" and _NUMBER.fullmatch(tokens[0]):
        return -int(tokens[0], 0)
    size = _chain(tokens, 0)
    if tokens:
        raise ValueError(f"`{tokens[-1]}` is not expected")
    return size


def _chain(tokens: list[str], level: int) -> Size:
    if level > 1:
        return _atom(tokens)
    size = _chain(tokens, level + 1)
    while tokens and _LEVELS.get(tokens[-1]) == level:
        size = Operation(tokens.pop(), size, _chain(tokens, level + 1))
    return size


def _atom(tokens: list[str]) -> Size:
    if not tokens:
        raise ValueError("a number or a name is missing")
    token = tokens.pop()
    if _NUMBER.fullmatch(token):
        return int(token, 0)
    if _NAME.fullmatch(token):
        return token
    if token != "(":
        raise ValueError(f"`{token}` is not expected")
    size = _chain(tokens, 0)
    if not tokens or tokens.pop() != ")":
        raise ValueError("a `)` is missing")
    return size


def names_in(size: Size) -> Iterator[str]:
    if isinstance(size, Operation):
        yield from names_in(size.left)
        yield from names_in(size.right)
    elif isinstance(size, str):
        yield size


def renamed(size: Size, new_names: Mapping[str, str]) -> Size:
    if isinstance(size, Operation):
        left, right = renamed(size.left, new_names), renamed(size.right, new_names)
        return Operation(size.operator, left, right)
    if isinstance(size, int):
        return size
    name, dot, field = size.partition(".")
    return new_names.get(name, name) + dot + field


def factors(size: Size) -> tuple[Size, ...]:
    if isinstance(size, Operation) and size.operator == "*":
        return (*factors(size.left), size.right)
    return (size,)


def product(sizes: tuple[Size, ...]) -> Size:
    return reduce(lambda a, b: Operation("*", a, b), sizes) if sizes else 1
