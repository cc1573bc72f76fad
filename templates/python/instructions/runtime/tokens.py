"""Splitting assembly text into tokens."""

from __future__ import annotations

import re
from collections.abc import Iterable
from difflib import get_close_matches
from typing import NamedTuple

_TOKEN = re.compile(
    r"""(?P<comment>;[^\n]*)
      | "(?:[^"\\]|\\.)*"
      | (?P<unclosed>")
      | [=(),]
      | [^\s;"=(),]+""",
    re.VERBOSE | re.DOTALL,
)


class AssemblyError(ValueError):
    """A fault in assembly text. `line` and `column` count from 1."""

    def __init__(self, reason: str, line: int, column: int) -> None:
        super().__init__(reason, line, column)
        self.reason, self.line, self.column = reason, line, column

    def __str__(self) -> str:
        return f"line {self.line}, column {self.column}: {self.reason}"


class Token(NamedTuple):
    text: str
    #: In characters from the start of the source.
    start: int
    starts_line: bool

    @property
    def end(self) -> int:
        return self.start + len(self.text)


class Source:
    def __init__(self, text: str) -> None:
        self.text = text.removeprefix("\ufeff")
        self.tokens: list[Token] = []
        #: The comments before the first token, which may give the header.
        self.heading: list[Token] = []
        end = 0
        for found in _TOKEN.finditer(self.text):
            start = found.start()
            token = Token(found[0], start, "\n" in self.text[end:start] or not end)
            if found["unclosed"]:
                raise self.fail("the string has no closing quote", start)
            if not found["comment"]:
                self.tokens.append(token)
            elif not self.tokens:
                self.heading.append(token)
            end = token.end

    def fail(self, reason: str, position: int) -> AssemblyError:
        line = self.text.count("\n", 0, position) + 1
        column = position - self.text.rfind("\n", 0, position)
        return AssemblyError(reason, line, column)


def suggestion(name: str, names: Iterable[str]) -> str:
    """The end of a message that offers the closest of `names`, if any is close."""
    spellings, word = {known.lower(): known for known in names}, name.lower()
    # difflib counts two swapped letters as two mistakes, so they are tried first.
    swaps = (
        word[:n] + word[n + 1] + word[n] + word[n + 2 :] for n in range(len(word) - 1)
    )
    close = [each for each in (word, *swaps) if each in spellings]
    close = close or get_close_matches(word, spellings, 1)
    return f"; did you mean `{spellings[close[0]]}`?" if close else ""
