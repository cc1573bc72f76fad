"""Reading the words, signs and numbers of one line of assembly text."""

from __future__ import annotations

import re
from collections.abc import Container, Mapping
from functools import cache

from .expressions import HERE, OPERATORS, Number, address_of, combined, constant
from .instructions import Machine

SYMBOL = r"[A-Za-z_.][A-Za-z0-9_.]*"
_ESCAPE = r"""\\(?:x[0-9a-fA-F]{2}|0(?![0-9])|[nrt\\'"])"""
CHARACTER = rf"'(?:{_ESCAPE}|[ -&(-\[\]-~])'"
STRING = rf'"(?:{_ESCAPE}|[^"\\])*"'
_SPACE = re.compile(r"\s*")
_OPERATOR = re.compile(rf"(\s*)({'|'.join(map(re.escape, OPERATORS))})(\s*)")
_MODIFIER = re.compile(r"(%?\w+)\s*(?=\()")
_WORD = re.compile(r"\w+|\S")
#: A longer number would overflow Python's stack.
_MOST_TERMS = 100

Found = tuple[Number, int] | None


def unquoted(text: str) -> bytes:
    """The bytes of a match of `CHARACTER` or `STRING`, with text in UTF-8."""
    return (
        text[1:-1]
        .encode(errors="surrogateescape")
        .decode("unicode_escape")
        .encode("latin-1")
    )


class Scanner:
    """It remembers the furthest place that it got to, and what it expected there."""

    def __init__(
        self,
        machine: Machine,
        text: str,
        labels: Container[str],
        constants: Mapping[str, Number],
    ) -> None:
        self.machine, self.text = machine, text
        self._labels, self._constants = labels, constants
        self._atom = _atom_pattern(machine.hex_prefix, machine.here)
        self._terms, self._stops = 0, ""
        self.furthest = 0
        self.expected: list[str] = []

    def complaint(self) -> str:
        found = _WORD.match(self.text, self.furthest)
        wanted = " or ".join(dict.fromkeys(self.expected))
        return f"expected {wanted}, found " + (f"`{found[0]}`" if found else "nothing")

    def skip(self, at: int) -> int:
        space = _SPACE.match(self.text, at)
        return space.end() if space else at

    def expect(self, what: str, at: int) -> None:
        at = self.skip(at)
        if at > self.furthest:
            self.furthest, self.expected = at, []
        if at == self.furthest:
            self.expected.append(what)

    def is_inside_word(self, at: int) -> bool:
        return at > 0 and bool(re.fullmatch(r"\w[\w.]", self.text[at - 1 : at + 1]))

    def literal(self, literal: str, at: int) -> int | None:
        """Where a piece of the syntax ends, if it is at `at`."""
        for token in _tokens(literal):
            if token == " ":
                if self.is_inside_word(at):
                    self.expect("a space", at)
                    return None
                continue
            at = self.skip(at)
            if self.text[at : at + len(token)].lower() != token.lower():
                self.expect(f"`{token}`", at)
                return None
            at += len(token)
        return at

    def number(self, at: int, stops: str = "") -> Found:
        """A number and its end. The characters in `stops` belong to the syntax after it.

        A number is never wholly in parentheses, which machines use for memory.
        """
        at, self._terms, self._stops = self.skip(at), 0, stops
        is_group = self.text.startswith("(", at) and self._term(at)
        found = self._operations(at, 0, stops, is_outermost=True)
        if found and is_group and found[1] == is_group[1]:
            self.expect("a number with no parentheses around it", at)
            return None
        return found and (found[0]._replace(at=at), found[1])

    def _operations(self, at: int, least: int, stops: str, is_outermost: bool) -> Found:
        """Reads terms, and the operators between them that bind tighter than `least`."""
        found = self._term(at)
        while found and (match := _OPERATOR.match(self.text, found[1])):
            before, sign, after = match.groups()
            # With a space before it only, a sign starts the next operand.
            is_next_operand = is_outermost and before and not after and sign in "+-&*"
            if is_next_operand or sign[0] in stops or OPERATORS[sign][0] <= least:
                break
            right = self._operations(
                match.end(), OPERATORS[sign][0], stops, is_outermost
            )
            if not right:
                break
            found = combined(found[0], sign, right[0]), right[1]
        return found

    def _term(self, at: int) -> Found:
        at = self.skip(at)
        self._terms += 1
        if self._terms > _MOST_TERMS:
            self.expect(f"a number of at most {_MOST_TERMS} terms", at)
            return None
        sign = self.text[at : at + 1]
        if sign in ("+", "-", "~"):
            if not (found := self._term(at + 1)):
                return None
            number = combined(
                constant(-(sign == "~")), sign.replace("~", "-"), found[0]
            )
            return number._replace(digits=found[0].digits), found[1]
        if sign == "(":
            found = self._operations(at + 1, 0, "", is_outermost=False)
            end = found and self.literal(")", found[1])
            return (found[0], end) if found and end else None
        call = _MODIFIER.match(self.text, at)
        if call and (function := self.machine.modifiers.get(call[1].lower())):
            found = self._term(call.end())
            return found and (found[0].through(function), found[1])
        return self._simple(at)

    def _simple(self, at: int) -> Found:
        atom = self._atom.match(self.text, at)
        if not atom or _splits_word(
            self.text[atom.end() : atom.end() + 1], self._stops
        ):
            self.expect("a number", at)
            return None
        name = HERE if atom["here"] else atom["symbol"]
        if name in self._constants:
            return self._constants[name], atom.end()
        if name == HERE or name in self._labels:
            return address_of(name), atom.end()
        if name:
            self.expect("a number or a label that is defined", at)
            return None
        if atom["character"]:
            return constant(unquoted(atom["character"])[0]), atom.end()
        base = 16 if atom["hex"] else 2 if atom["binary"] else 10
        digits = (atom["hex"] or atom["binary"] or atom["ten"]).replace("_", "")
        return constant(int(digits, base), len(digits) * (base == 16)), atom.end()


def _splits_word(following: str, stops: str) -> bool:
    return (following.isalnum() or following == "_") and following.lower() not in stops


@cache
def _tokens(literal: str) -> list[str]:
    return re.findall(r"\w+|.", literal)


@cache
def _atom_pattern(hex_prefix: str, here: str) -> re.Pattern[str]:
    """Assemblers differ on whether `010` is octal, so it is no number here."""
    return re.compile(
        rf"""(?: (?: 0[xX] | {re.escape(hex_prefix)} ) (?P<hex>[0-9a-fA-F](?:_?[0-9a-fA-F]){{0,99}})
          | 0[bB] (?P<binary>[01](?:_?[01]){{0,99}}) | (?P<ten>0|[1-9](?:_?[0-9]){{0,99}})
          | (?P<character>{CHARACTER})
          | (?P<symbol>{SYMBOL}) | (?P<here>{re.escape(here or HERE)})
        )""",
        re.VERBOSE,
    )
