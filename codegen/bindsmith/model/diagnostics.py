"""Places in input files, and the errors and notes that point at them."""

from collections.abc import Collection, Iterable, Sequence
from typing import Protocol

from msgspec import Struct

Steps = tuple[str | int, ...]

_MOST_COMPARISONS = 500_000
_MOST_ERRORS = 100_000


class Source(Protocol):
    """An input file. Lines and columns are worked out only when an error needs them."""

    name: str

    def locate(self, steps: Steps, on_key: bool) -> tuple[int, int]:
        """The line and column, from 1, of the deepest part of `steps` that exists."""

    def line(self, number: int) -> str:
        """The text of a line, or nothing."""


class Place(Struct, frozen=True, gc=False):
    """A position in an input file, as the keys and indexes that lead from the root to a value.

    With `on_key`, it points at the value's key instead.
    """

    source: Source
    steps: Steps = ()
    on_key: bool = False

    def at(self, *steps: str | int) -> "Place":
        return Place(self.source, self.steps + steps)

    def key(self) -> "Place":
        return Place(self.source, self.steps, True)

    def __str__(self) -> str:
        line, column = self.source.locate(self.steps, self.on_key)
        return f"{self.source.name}:{line}:{column}" if line else self.source.name


class Diagnostic(Struct, frozen=True):
    """One error or warning. A line of 0 means the file as a whole."""

    message: str
    hint: str = ""
    file: str = ""
    line: int = 0
    column: int = 0
    text: str = ""

    def __str__(self) -> str:
        return self._after(self._where or "error")

    def as_warning(self) -> str:
        return self._after(f"{self._where}: warning" if self.file else "warning")

    @property
    def _where(self) -> str:
        return f"{self.file}:{self.line}:{self.column}" if self.line else self.file

    def _after(self, label: str) -> str:
        lines = [f"{label}: {self.message}"]
        if self.text.strip():
            # A JSON file may be one long line.
            start = max(0, self.column - 80)
            excerpt = self.text[start : start + 160].replace("\t", " ").rstrip()
            lines += [f"    {excerpt}", f"    {' ' * (self.column - 1 - start)}^"]
        if self.hint:
            lines.append(f"  hint: {self.hint}")
        return "\n".join(lines)


class BindsmithError(Exception):
    """Bad input or usage. `diagnostics` lists all that was found."""

    def __init__(self, diagnostics: Sequence[Diagnostic]) -> None:
        super().__init__(diagnostics)
        self.diagnostics = tuple(diagnostics)

    def __str__(self) -> str:
        return "\n".join(map(str, self.diagnostics))


def failure(message: str, hint: str = "", file: str = "") -> BindsmithError:
    """Make an error that has no line number. Raise it when checking cannot go on."""
    return BindsmithError([Diagnostic(message, hint, file)])


class Log:
    """Collects errors, so that one run reports them all."""

    def __init__(self) -> None:
        self.errors: list[Diagnostic] = []
        self.warnings: list[Diagnostic] = []
        self._compared = 0

    def suggest(self, word: str, choices: Collection[str], otherwise: str = "") -> str:
        """Like `did_you_mean`, but it gives up after many comparisons, so that large
        APIs stay fast.
        """
        if self._compared > _MOST_COMPARISONS:
            return otherwise
        self._compared += len(choices)
        return did_you_mean(word, choices, otherwise)

    def error(self, place: Place | None, message: str, hint: str = "") -> None:
        self.errors.append(_diagnostic(place, message, hint))
        if len(self.errors) >= _MOST_ERRORS:
            last = Diagnostic(f"the run stops after {_MOST_ERRORS:,} errors")
            self.errors.append(last)
            self.stop_on_errors()

    def no_match(self, place: Place | None, message: str, hint: str = "") -> None:
        """Logs a path or a pattern that matches nothing in this input, as an error."""
        self.error(place, message, hint)

    def warn(self, place: Place | None, message: str, hint: str = "") -> None:
        self.warnings.append(_diagnostic(place, message, hint))

    def stop_on_errors(self) -> None:
        """Raise `BindsmithError` with all the errors so far, if there are any."""
        if self.errors:
            unique = dict.fromkeys(self.errors)
            raise BindsmithError(
                sorted(unique, key=lambda error: (error.file, error.line, error.column))
            )


def _diagnostic(place: Place | None, message: str, hint: str) -> Diagnostic:
    if place is None:
        return Diagnostic(message, hint)
    source = place.source
    line, column = source.locate(place.steps, place.on_key)
    return Diagnostic(message, hint, source.name, line, column, source.line(line))


def counted(number: int, noun: str) -> str:
    if number == 1:
        return f"1 {noun}"
    return f"{number:,} {noun}{'es' if noun.endswith('s') else 's'}"


def did_you_mean(word: str, choices: Iterable[str], otherwise: str = "") -> str:
    """A hint that names the closest of `choices`, or `otherwise` if none is close."""
    close = closest(word, choices)
    return f"did you mean `{close}`?" if close else otherwise


def closest(word: str, choices: Iterable[str]) -> str:
    """The choice that `word` most likely misspells, or "" if none is close."""
    from difflib import get_close_matches

    by_lower, word = {choice.lower(): choice for choice in choices}, word.lower()
    # difflib counts two swapped letters as two mistakes, so they are tried first.
    swaps = (
        word[:n] + word[n + 1] + word[n] + word[n + 2 :] for n in range(len(word) - 1)
    )
    close = [each for each in (word, *swaps) if each in by_lower]
    # A high cutoff rules out most choices by their length, and usually has the answer.
    for cutoff in (0.9, 0.65):
        close = close or get_close_matches(word, by_lower, n=1, cutoff=cutoff)
    return by_lower[close[0]] if close else ""
