"""Matching a line of assembly text against the syntax of instructions."""

from __future__ import annotations

import re
from collections.abc import Container, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any, NamedTuple

from . import floats
from .instructions import Choice, Machine, Record
from .operands import Float, Integer, Names, Operand, Vector

SYMBOL = r"[A-Za-z_.][A-Za-z0-9_.]*"
#: The name under which a sum refers to the address of its own line.
HERE = "."
_SPACE = re.compile(r"\s*")
#: With a space before it only, a sign starts the next operand.
_OPERATOR = re.compile(r"([-+])\s*|\s+([-+])\s+")
_WORD = re.compile(r"\w+|\S")


class Sum(NamedTuple):
    """A number as it was written: a constant, and labels that are added or taken away."""

    constant: int
    labels: tuple[tuple[int, str], ...] = ()
    #: How many hexadecimal digits it was written with.
    digits: int = 0

    def value(self, addresses: Mapping[str, int]) -> int:
        return self.constant + sum(sign * addresses[name] for sign, name in self.labels)

    @property
    def is_address(self) -> bool:
        return sum(sign for sign, _ in self.labels) != 0


@dataclass
class Written:
    """An instruction or a case, with its operands as they were written and their columns."""

    record: type[Record]
    operands: dict[str, Any]
    columns: dict[str, int]


Matches = Iterator[tuple[Any, int]]


class Parser:
    """Finds every way to read one line. Each method yields values with where they end.

    It remembers the furthest place that it got to, and what it expected there.
    """

    def __init__(
        self,
        machine: Machine,
        text: str,
        labels: Container[str],
        constants: Mapping[str, Sum],
    ) -> None:
        self._machine, self._text = machine, text
        self._labels, self._constants = labels, constants
        self._term = _term_pattern(machine.hex_prefix, machine.here)
        self.furthest = 0
        self.expected: list[str] = []
        #: Before this place, operands are joined to the mnemonic and to each other.
        self.mnemonic_end = 0

    def complaint(self) -> str:
        found = _WORD.match(self._text, self.furthest)
        wanted = " or ".join(dict.fromkeys(self.expected))
        return f"expected {wanted}, found " + (f"`{found[0]}`" if found else "nothing")

    def whole(self, matches: Matches) -> Any:
        """The first of `matches` that reaches the end of the line, or None."""
        for value, end in matches:
            if self._skip(end) == len(self._text):
                return value
            self._expect("the end of the line", end)
        return None

    def record(self, record: type[Record], at: int) -> Matches:
        for found, end in self._pieces(record._text, at):
            operands = {name: value for name, value, _ in found}
            yield Written(record, operands, {name: c for name, _, c in found}), end

    def value(self, kind: Integer | Float | Choice | Vector, at: int) -> Matches:
        if isinstance(kind, Vector):
            yield from self._vector(kind, at)
        elif isinstance(kind, Choice):
            for case in sorted(kind.cases, key=lambda case: not case._text):
                yield from self.record(case, at)
        elif isinstance(kind, Float):
            yield from self._float(kind, self._skip(at))
        else:
            if kind.names:
                yield from self._name(kind.names, self._skip(at))
            if not kind.names or kind.names.is_open:
                yield from self.sum(at)

    def sum(self, at: int) -> Matches:
        constant, labels, digits, sign = 0, [], 0, 1
        at = self._skip(at)
        while term := self._term.match(self._text, at):
            sign *= -1 if term["sign"] == "-" else 1
            name = HERE if term["here"] else term["symbol"]
            if name in self._constants:
                known = self._constants[name]
                constant += sign * known.constant
                labels += [(sign * inner, label) for inner, label in known.labels]
            elif name == HERE or name in self._labels:
                labels.append((sign, name))
            elif name:
                self._expect("a number or a label that is defined", at)
                return
            else:
                base = 16 if term["hex"] else 2 if term["binary"] else 10
                constant += sign * int(
                    term["hex"] or term["binary"] or term["ten"], base
                )
                digits = len(term["hex"] or "")
            if not (operator := _OPERATOR.match(self._text, term.end())):
                yield Sum(constant, tuple(labels), digits), term.end()
                return
            at, sign = operator.end(), -1 if "-" in operator[0] else 1
        self._expect("a number", at)

    def _pieces(self, pieces: Sequence[str | Operand], at: int) -> Matches:
        if not pieces:
            yield [], at
        elif isinstance(first := pieces[0], str):
            if (end := self._literal(first, at)) is not None:
                yield from self._pieces(pieces[1:], end)
        else:
            for found, middle in self._operand(first, at):
                for rest, end in self._pieces(pieces[1:], middle):
                    yield [found, *rest], end

    def _operand(self, operand: Operand, at: int) -> Matches:
        kind = operand.value
        if (start := self._literal(operand.lead, at)) is not None:
            for value, end in self.value(kind, start):
                yield (operand.name, value, self._skip(start)), end
        if operand.default is not None:
            yield (operand.name, operand.default, at), at
        elif isinstance(kind, Vector | Choice):
            # Where it has no text, its lead is left out too.
            for value, end in self.value(kind, at):
                if end == at:
                    yield (operand.name, value, at), at

    def _vector(self, kind: Vector, start: int) -> Matches:
        elements: list[Any] = []
        ends = [start]
        at: int | None = start
        while at is not None and len(elements) != kind.count:
            element, end = next(self.value(kind.element, at), (None, -1))
            if end < 0 or (end == ends[-1] and elements):
                break
            elements.append(element)
            ends.append(end)
            at = self._literal(kind.separator, end)
        for length in reversed(range(len(ends))):
            if length == kind.count or not isinstance(kind.count, int):
                yield elements[:length], ends[length]

    def _float(self, kind: Float, at: int) -> Matches:
        if not (match := floats.TEXT.match(self._text, at)):
            self._expect("a number", at)
            return
        try:
            value = floats.from_text(match, kind.bits)
        except OverflowError:
            self._expect(f"a number that fits {kind.bits} bits", at)
        else:
            yield value, match.end()

    def _name(self, names: Names, at: int) -> Matches:
        text = self._text
        for end in range(min(len(text), at + names.longest), at, -1):
            member = names.by_spelling.get(text[at:end].lower())
            splits_word = end >= self.mnemonic_end and _is_inside_word(text, end)
            if member is not None and not splits_word:
                yield member, end
        self._expect(f"a name from {names.enum.__name__}", at)

    def _literal(self, literal: str, at: int) -> int | None:
        for token in _tokens(literal):
            if token == " ":
                if _is_inside_word(self._text, at):
                    self._expect("a space", at)
                    return None
                continue
            at = self._skip(at)
            if self._text[at : at + len(token)].lower() != token.lower():
                self._expect(f"`{token}`", at)
                return None
            at += len(token)
        return at

    def _skip(self, at: int) -> int:
        space = _SPACE.match(self._text, at)
        return space.end() if space else at

    def _expect(self, what: str, at: int) -> None:
        at = self._skip(at)
        if at > self.furthest:
            self.furthest, self.expected = at, []
        if at == self.furthest:
            self.expected.append(what)


def _is_inside_word(text: str, at: int) -> bool:
    return at > 0 and re.fullmatch(r"\w[\w.]", text[at - 1 : at + 1]) is not None


@cache
def _tokens(literal: str) -> list[str]:
    return re.findall(r"\w+|.", literal)


@cache
def _term_pattern(hex_prefix: str, here: str) -> re.Pattern[str]:
    """Assemblers differ on whether `010` is octal, so it is no number here."""
    return re.compile(
        rf"""(?P<sign>[-+]?) (?:
            (?: 0[xX] | {re.escape(hex_prefix)} ) (?P<hex>[0-9a-fA-F]{{1,99}})
          | 0[bB] (?P<binary>[01]{{1,99}}) | (?P<ten>0|[1-9][0-9]{{0,99}})
          | (?P<symbol>{SYMBOL}) | (?P<here>{re.escape(here or HERE)})
        ) (?!\w)""",
        re.VERBOSE,
    )
