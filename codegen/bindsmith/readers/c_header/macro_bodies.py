"""Expands a function-like macro, and parses the result as one expression."""

import re
from collections.abc import Callable, Container, Iterator, Sequence
from functools import reduce

from bindsmith.model.expressions import (
    NOTHING,
    NULL,
    Binary,
    Call,
    Cast,
    Conditional,
    Expression,
    Name,
    Number,
    has_effects,
    operands,
)
from bindsmith.model.types import PRIMITIVES, VOID
from bindsmith.readers.c_header.preprocessor import Definition, expanded_within
from bindsmith.readers.c_header.scope import Inexpressible
from bindsmith.readers.documents.shapes import Invalid
from bindsmith.readers.native.body_syntax import Parser, is_word

Lookup = Callable[[str], Definition | None]
#: The prefix of the placeholder for an argument, followed by its position. No C name has it.
ARGUMENT = "$\x01"
_AN_ARGUMENT = re.compile(r"\$\x01\d+")
_MOST_TOKENS = 2000
_BYTE_SWAPS = {f"__builtin_bswap{bits}": bits for bits in (16, 32, 64)}
_NESTING = {"(": 1, ")": -1}


def expansion_of(name: str, lookup: Lookup, kept: Container[str] = ()) -> list[str]:
    """Expand a call of the macro. The macros in `kept` are not expanded."""
    definition = lookup(name)
    assert definition and definition.parameters is not None
    if definition.is_variadic:
        raise Inexpressible("it takes any number of arguments")
    count = len(definition.parameters)
    arguments = [token for n in range(count) for token in (",", f"{ARGUMENT}{n}")][1:]
    tokens = expanded_within(
        [name, "(", *arguments, ")"],
        lambda used: None if used in kept else lookup(used),
        _MOST_TOKENS,
    )
    if tokens is None:
        raise Inexpressible(f"it expands to more than {_MOST_TOKENS:,} tokens")
    if not tokens:
        raise Inexpressible("it expands to nothing")
    if any(ARGUMENT in t and not _AN_ARGUMENT.fullmatch(t) for t in tokens):
        raise Inexpressible("it makes a name or a string of an argument")
    # Drop the `""` in `"" text`, which only forces the argument to be a string literal.
    neighbours = zip(["", *tokens], tokens, [*tokens[1:], ""], strict=False)
    return [
        token
        for before, token, after in neighbours
        if not (token == '""' and ARGUMENT in before + after)
    ]


def is_one_operand(tokens: Sequence[str]) -> bool:
    """Whether the tokens stay one operand, whatever operators stand next to them."""
    if len(tokens) > 1 and tokens[0] in ("-", "~"):
        tokens = tokens[1:]
    depth = 0
    for position, token in enumerate(tokens, 1):
        if not (depth := depth + _NESTING.get(token, 0)):
            return position == len(tokens)
    return False


def possible_types(tokens: Sequence[str]) -> Iterator[str]:
    """The possible type names: each run of names and stars that is alone in parentheses."""
    for start, token in enumerate(tokens):
        before = tokens[start - 1] if start else ""
        if token != "(" or (is_word(before) and before not in ("sizeof", "else")):
            continue
        end = start + 1
        while end < len(tokens) and (tokens[end].isidentifier() or tokens[end] == "*"):
            end += 1
        if end < len(tokens) and tokens[end] == ")" and is_word(tokens[start + 1]):
            yield " ".join(tokens[start + 1 : end])


def possible_values(tokens: Sequence[str]) -> Iterator[str]:
    """The possible constants: each name that is neither called nor a member."""
    neighbours = zip(["", *tokens], tokens, [*tokens[1:], ""], strict=False)
    for before, token, after in neighbours:
        if token.isidentifier() and after != "(" and before not in ("->", "."):
            yield token


class MacroParser(Parser):
    """A parser that also accepts the statements which can be rewritten as an expression."""

    def _top(self) -> Expression:
        statements = self._statements()
        is_bare = len(statements) == 1 and ";" not in self._tokens
        return statements[0] if is_bare else _in_turn(statements)

    def _statements(self) -> list[Expression]:
        statements = []
        while self._peek() not in ("", "}"):
            statements.append(self._statement())
        return statements

    def _statement(self) -> Expression:
        if self._accept(";"):
            return NOTHING
        if self._accept("{"):
            block = _in_turn(self._statements())
            self._expect("}")
            return block
        if self._accept("if"):
            condition, then = self._primary(), _in_turn([self._statement()])
            otherwise = [self._statement()] if self._accept("else") else []
            return Conditional(condition, then, _in_turn(otherwise))
        if self._accept("do"):
            statement = _in_turn([self._statement()])
            self._expect("while")
            if self._primary() not in (Number(0), Name("false")):
                raise Inexpressible("it has a loop")
        else:
            statement = self._expression()
        if self._peek():
            self._expect(";")
        return statement

    def _primary(self) -> Expression:
        token = self._peek()
        if token in ("for", "while", "return", "goto", "switch", "break", "continue"):
            raise Inexpressible(f"it has a `{token}` statement")
        if token in ("__null", "nullptr"):
            self._next()
            return NULL
        self._accept("__extension__")
        return super()._primary()

    def _unexpected(self) -> Invalid:
        token = self._peek()
        if token == "{":
            return Invalid("it has braces inside an expression", "")
        if token == ")" and self._peek(-1) == "*":
            return Invalid("it casts to a type that has no name", "")
        if is_word(token) or token in ("}", ""):
            return Invalid("it declares something, or is not a whole expression", "")
        return Invalid(f"it uses `{token:.40}`, which a body cannot have there", "")

    def _call(self, function: Expression) -> Expression:
        if type(function) is Name and function.name.startswith(ARGUMENT):
            raise Inexpressible("an argument is a function or a type")
        call = super()._call(function)
        bits = _BYTE_SWAPS.get(call.function) if type(call) is Call else None
        if bits and len(operands(call)) == 1 and not has_effects(operands(call)[0]):
            return _swapped(operands(call)[0], bits)
        if (
            type(call) is Call
            and call.function == "__builtin_expect"
            and call.arguments
        ):
            return Cast(PRIMITIVES["long"], call.arguments[0])
        return call


def _swapped(operand: Expression, bits: int) -> Expression:
    """The operand's bytes in the other order."""
    type_, parts = PRIMITIVES[f"u{bits}"], []
    for low in range(0, bits, 8):
        byte = Binary(
            "&",
            Binary(">>", Cast(type_, operand), Number(low)),
            Number(0xFF, is_hex=True),
        )
        parts.append(Binary("<<", byte, Number(bits - 8 - low)))
    return Cast(type_, reduce(lambda one, other: Binary("|", one, other), parts))


def _in_turn(statements: Sequence[Expression]) -> Expression:
    """One void expression that does what the statements do."""
    useful = [statement for statement in statements if statement != NOTHING]
    if not useful:
        return NOTHING
    whole = reduce(lambda first, second: Binary(",", first, second), useful)
    return whole if type(whole) is Cast and whole.type == VOID else Cast(VOID, whole)
