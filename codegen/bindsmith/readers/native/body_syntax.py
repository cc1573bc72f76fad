"""Parsing expressions: the inverse of `model.expressions.spell_expression`.

The header reader parses macros with the same parser, and only reads types differently.
"""

import re
from collections.abc import Callable, Sequence
from math import isfinite
from typing import Any

from bindsmith.model.diagnostics import Log, Place
from bindsmith.model.expressions import (
    MAX_EXPRESSION_DEPTH,
    NULL,
    PRECEDENCE,
    Binary,
    Call,
    Cast,
    Conditional,
    Expression,
    Member,
    Name,
    Number,
    Real,
    SizeOf,
    Text,
    Unary,
    depth_of,
    has_effects,
    spell_expression,
    with_references,
)
from bindsmith.model.types import PRIMITIVES, Named, Type
from bindsmith.readers.documents.shapes import Invalid, Schema, Shape, expected
from bindsmith.readers.native.type_syntax import parse_type

#: One of C's tokens, or a comment.
TOKEN = re.compile(
    r"""/\*.*?\*/|//[^\n]*|(?:u8|[LuU])?"(?:\\.|[^"\\])*"|[LuU]?'(?:\\.|[^'\\])*'"""
    r"""|\.?\d(?:[eEpP][-+]|[\w.]|'\w)*|[\w$]+|<<=|>>=|->|\+\+|--|<<|>>|&&|\|\||##"""
    r"""|[-+*/%&|^<>=!]=|\S""",
    re.DOTALL,
)
_INTEGER = re.compile(r"(0x[0-9a-f]+|0b[01]+|0o?[0-7]*|[1-9][0-9]*)(u?l{0,2}|l{1,2}u)")
_ESCAPE = re.compile(rb"\\(?:x([0-9a-fA-F]+)|([0-7]{1,3})|(.))", re.DOTALL)
_ESCAPES = dict(zip(b"abfnrtv\\'\"?", b"\a\b\f\n\r\t\v\\'\"?", strict=True))
_ASSIGNMENTS = {
    f"{o}=": o for o in ("+", "-", "*", "/", "%", "&", "|", "^", "<<", ">>")
}
_HINT = "a body is one C expression, such as `set_top(state, -count - 1)`"

#: Takes the tokens between two parentheses, and the token after them. Returns the type
#: that they spell, or None if they are an expression.
ReadType = Callable[[Sequence[str], str], Type | None]


def tokens_of(text: str) -> list[str]:
    return [t for t in TOKEN.findall(text) if not t.startswith(("/*", "//"))]


def is_word(token: str) -> bool:
    return token.isidentifier() or token.startswith("$")


class Parser:
    """A parser of C expressions, which raises `Invalid`.

    `x += y` and `++x` are read as `x = x + y` and `x = x + 1`.
    """

    def __init__(self, tokens: Sequence[str], read_type: ReadType) -> None:
        self._tokens, self._read_type, self._position = tokens, read_type, 0

    def whole(self) -> Expression:
        try:
            expression = self._top()
            if self._peek():
                raise self._unexpected()
            if depth_of(expression) <= MAX_EXPRESSION_DEPTH:
                return expression
        except RecursionError:
            pass
        message = f"it nests more than {MAX_EXPRESSION_DEPTH} deep"
        raise Invalid(message, "make a part of it a function of its own")

    def _top(self) -> Expression:
        return self._expression()

    def _peek(self, ahead: int = 0) -> str:
        position = self._position + ahead
        return self._tokens[position] if position < len(self._tokens) else ""

    def _next(self) -> str:
        self._position += 1
        return self._peek(-1)

    def _accept(self, token: str) -> bool:
        if found := self._peek() == token:
            self._position += 1
        return found

    def _expect(self, token: str) -> None:
        if not self._accept(token):
            raise self._unexpected()

    def _unexpected(self) -> Invalid:
        if token := self._peek():
            return Invalid(f"`{token:.40}` cannot be used there", _HINT)
        return Invalid("the expression ends too soon", _HINT)

    def _expression(self, least: int = 0) -> Expression:
        left = self._unary()
        while True:
            operator = self._peek()
            level = PRECEDENCE.get("=" if operator in _ASSIGNMENTS else operator, -1)
            if level < least:
                return left
            self._next()
            if operator == "?":
                then = self._expression()
                self._expect(":")
                left = Conditional(left, then, self._expression(level))
            elif operator in _ASSIGNMENTS:
                left = _updated(left, _ASSIGNMENTS[operator], self._expression(level))
            else:
                right = self._expression(level + (operator != "="))
                left = Binary(operator, left, right)

    def _unary(self) -> Expression:
        if self._peek() in ("-", "+", "~", "!", "*"):
            return Unary(self._next(), self._unary())
        if self._peek() in ("++", "--"):
            operator = self._next()[0]
            return _updated(self._unary(), operator, Number(1))
        if self._accept("sizeof"):
            if (type_ := self._type_in_parentheses("sizeof")) is not None:
                return SizeOf(type_)
            if type(text := self._unary()) is not Text:
                raise Invalid("`sizeof` is taken of an expression", "give it a type")
            return Cast(PRIMITIVES["usize"], Number(len(text.value) + 1))
        if (type_ := self._type_in_parentheses()) is not None:
            return Cast(type_, self._unary())
        return self._postfix(self._primary())

    def _type_in_parentheses(self, after: str = "") -> Type | None:
        if self._peek() != "(" or not is_word(self._peek(1)):
            return None
        end = 2
        while is_word(self._peek(end)) or self._peek(end) in ("*", "."):
            end += 1
        if self._peek(end) != ")":
            return None
        words = self._tokens[self._position + 1 : self._position + end]
        type_ = self._read_type(words, after or self._peek(end + 1))
        if type_ is not None:
            self._position += end + 1
        return type_

    def _postfix(self, operand: Expression) -> Expression:
        while True:
            if self._accept("("):
                operand = self._call(operand)
            elif self._accept("["):
                operand = Binary("[]", operand, self._expression())
                self._expect("]")
            elif self._peek() == "->" and is_word(self._peek(1)):
                self._next()
                operand = Member(operand, self._next())
            elif self._peek() in ("++", "--"):
                operand = Unary(self._next(), _updatable(operand))
            else:
                return operand

    def _call(self, function: Expression) -> Expression:
        if type(function) is not Name:
            raise Invalid("it calls through a pointer", "call a function by its name")
        arguments: list[Expression] = []
        while not self._accept(")"):
            if arguments:
                self._expect(",")
            arguments.append(self._expression(PRECEDENCE["="]))
        return Call(function.name, tuple(arguments))

    def _primary(self) -> Expression:
        token = self._peek()
        if self._accept("("):
            inner = self._expression()
            self._expect(")")
            return inner
        if token.startswith('"') and len(token) > 1:
            text = b""
            while self._peek().startswith('"') and len(self._peek()) > 1:
                text += _bytes(self._next())
            return Text(text)
        if token.startswith("'") and len(text := _bytes(token)) == 1 and text.isascii():
            self._next()
            return Number(text[0])
        if token.lstrip(".")[:1].isdigit():
            return _number(self._next())
        if is_word(token):
            self._next()
            return NULL if token == "NULL" else Name(token)
        raise self._unexpected()


def _updatable(operand: Expression) -> Expression:
    """Check that an operand which is both read and written can safely be evaluated twice."""
    if has_effects(operand):
        raise Invalid("the operand that it updates has side effects", _HINT)
    return operand


def _updated(place: Expression, operator: str, operand: Expression) -> Expression:
    return Binary("=", _updatable(place), Binary(operator, place, operand))


def _number(token: str) -> Expression:
    text = token.lower().replace("'", "")
    if len(text) < 80 and (found := _INTEGER.fullmatch(text)):
        digits, suffix = found[1], "".join(sorted(found[2], reverse=True))
        is_octal = digits.isdigit() and digits.startswith("0")
        value = int(digits, 8 if is_octal else 0)
        # Octal and binary literals have the types of hexadecimal ones.
        return Number(value, suffix, bool(value) and digits.startswith("0"))
    try:
        real = float(text.removesuffix("f"))
    except ValueError:
        real = float("nan")
    if not isfinite(real) or "_" in text or text.isdigit():
        raise Invalid(f"`{token:.40}` is not a number", "write 42, 0x2Au or 1.5")
    return Cast(PRIMITIVES["f32"], Real(real)) if text.endswith("f") else Real(real)


def _bytes(literal: str) -> bytes:
    def unescaped(escape: re.Match[bytes]) -> bytes:
        if escape[3]:
            code = _ESCAPES.get(escape[3][0], 256)
        else:
            code = int(escape[1], 16) if escape[1] else int(escape[2], 8)
        if code > 255:
            message = f"`{escape[0].decode(errors='replace'):.20}` is not a byte"
            raise Invalid(message, "write it as \\n, \\177 or \\x7f")
        return bytes([code])

    return _ESCAPE.sub(unescaped, literal[1:-1].encode(errors="replace"))


def _described_type(words: Sequence[str], after: str) -> Type | None:
    """Read the words in parentheses as a cast's type, or return None.

    `(name)` is a cast only if an operand follows that does not start with `+`, `-` or
    `*`.
    """
    try:
        type_ = parse_type(" ".join(words).replace(" . ", ".")).type
    except Invalid:
        return None
    starts_operand = is_word(after) or after[:1] in tuple("(~!\"'0123456789")
    return (
        type_
        if type(type_) is not Named or (starts_operand and after != "!=")
        else None
    )


def parse_body(text: str) -> Expression:
    return Parser(tokens_of(text), _described_type).whole()


class Body(Shape):
    def read(self, raw: object, place: Place, log: Log) -> Any:
        if type(raw) not in (str, int, float):
            raise expected("an expression", raw, "put quotes around it")
        return parse_body(str(raw))

    def write(self, value: Any) -> object:
        def qualified(name: Named) -> Named:
            return Named(f"{name.module}.{name.name}") if name.module else name

        return spell_expression(with_references(value, qualified))

    def schema(self) -> Schema:
        return {"type": ["string", "number"]}
