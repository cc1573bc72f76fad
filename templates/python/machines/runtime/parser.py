"""Matching a line of assembly text against the syntax of instructions."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from string import digits
from typing import Any

from . import floats
from .instructions import Choice, Record
from .operands import Float, Integer, Names, Operand, Vector
from .scanner import Scanner


@dataclass
class Written:
    """An instruction or a case, with its operands as they were written and their columns."""

    record: type[Record]
    operands: dict[str, Any]
    columns: dict[str, int]


Matches = Iterator[tuple[Any, int]]


class Parser(Scanner):
    """Finds every way to read one line. Each method yields values with where they end.

    `stops` has the characters with which the syntax may go on. They are no operators,
    and may be joined to a name or a number, as in `d0.w`.
    """

    #: Before this place, operands are joined to the mnemonic and to each other.
    mnemonic_end = 0

    def whole(self, matches: Matches) -> Any:
        """The first of `matches` that reaches the end of the line, or None."""
        for value, end in matches:
            if self.skip(end) == len(self.text):
                return value
            self.expect("the end of the line", end)
        return None

    def formula(self, at: int) -> Matches:
        """A number where no syntax is near, so that parentheses may be around it."""
        if found := self._operations(at, 0, "", is_outermost=False):
            yield found

    def record(self, record: type[Record], at: int, stops: str = "") -> Matches:
        for found, end in self._pieces(record._text, at, stops):
            operands = {name: value for name, value, _ in found}
            yield Written(record, operands, {name: c for name, _, c in found}), end

    def value(
        self, kind: Integer | Float | Choice | Vector, at: int, stops: str = ""
    ) -> Matches:
        if isinstance(kind, Vector):
            yield from self._vector(kind, at, stops + kind.separator.lstrip()[:1])
        elif isinstance(kind, Choice):
            for case in sorted(kind.cases, key=lambda case: not case._text):
                yield from self.record(case, at, stops)
        elif isinstance(kind, Float):
            yield from self._float(kind, self.skip(at))
        else:
            if kind.names:
                yield from self._name(kind.names, self.skip(at), stops)
            if (not kind.names or kind.names.is_open) and (
                found := self.number(at, stops)
            ):
                yield found

    def _pieces(self, pieces: Sequence[str | Operand], at: int, stops: str) -> Matches:
        if not pieces:
            yield [], at
        elif isinstance(first := pieces[0], str):
            if (end := self.literal(first, at)) is not None:
                yield from self._pieces(pieces[1:], end, stops)
        else:
            for found, middle in self._operand(first, at, _stops(pieces[1:], stops)):
                for rest, end in self._pieces(pieces[1:], middle, stops):
                    yield [found, *rest], end

    def _operand(self, operand: Operand, at: int, stops: str) -> Matches:
        kind = operand.value
        start = self.literal(operand.lead, at)
        if start is not None and (not operand.plus or self._has_sign(start)):
            for value, middle in self.value(kind, start, stops):
                if (end := self.literal(operand.trail, middle)) is not None:
                    yield (operand.name, value, self.skip(start)), end
        if operand.default is not None:
            yield (operand.name, operand.default, at), at
        elif isinstance(kind, Vector | Choice):
            # Where it has no text, its lead is left out too.
            for value, end in self.value(kind, at, stops):
                if end == at:
                    yield (operand.name, value, at), at

    def _has_sign(self, at: int) -> bool:
        return any(self.literal(sign, at) for sign in "+-")

    def _vector(self, kind: Vector, start: int, stops: str) -> Matches:
        elements: list[Any] = []
        ends = [start]
        at: int | None = start
        while at is not None and len(elements) != kind.count:
            element, end = next(self.value(kind.element, at, stops), (None, -1))
            if end < 0 or (end == ends[-1] and elements):
                break
            elements.append(element)
            ends.append(end)
            at = self.literal(kind.separator, end)
        for length in reversed(range(len(ends))):
            if length == kind.count or not isinstance(kind.count, int):
                yield elements[:length], ends[length]

    def _float(self, kind: Float, at: int) -> Matches:
        if not (match := floats.TEXT.match(self.text, at)):
            self.expect("a number", at)
            return
        try:
            value = floats.from_text(match, kind.bits)
        except OverflowError:
            self.expect(f"a number that fits {kind.bits} bits", at)
        else:
            yield value, match.end()

    def _name(self, names: Names, at: int, stops: str) -> Matches:
        for end in range(min(len(self.text), at + names.longest), at, -1):
            member = names.by_spelling.get(self.text[at:end].lower())
            splits_word = end >= self.mnemonic_end and self.is_inside_word(end)
            if member is not None and (
                not splits_word or self.text[end].lower() in stops
            ):
                yield member, end
        self.expect(f"a name from {names.enum.__name__}", at)


def _stops(pieces: Sequence[str | Operand], later: str) -> str:
    """The characters that `pieces` may start with, and `later` if they may all be left out."""
    signs = ""
    for piece in pieces:
        if isinstance(piece, str):
            if piece.strip():
                return signs + piece.lstrip()[0].lower()
            continue
        signs += piece.lead.lstrip()[:1].lower() or "+-" * piece.plus
        if piece is pieces[0] and not piece.lead and isinstance(piece.value, Integer):
            names = piece.value.names
            signs += "".join(n[0] for n in names.by_spelling) if names else digits
        if piece.default is None and isinstance(piece.value, Integer | Float):
            return signs
    return signs + later
