"""Where each key and value of a YAML file is, packed so that a large file fits in memory."""

from array import array
from pathlib import Path

from bindsmith.model.diagnostics import Steps
from bindsmith.readers.sources import TextSource

#: A line and a column, from 1.
Mark = tuple[int, int]
#: The range of a list's or a mapping's entries in a `YamlSource`, as a start and a count.
Span = tuple[int, int]
#: The mark of a key, the mark of its value, and the span of that value's own entries.
Entry = tuple[Mark, Mark, Span]

NO_ENTRIES: Span = (0, 0)
_NUMBERS_PER_ENTRY = 6


class Entries:
    """A sequence of entries with their keys. An entry of a list has the key None."""

    __slots__ = ("_indexed", "_numbers", "_positions", "keys")

    def __init__(self) -> None:
        self.keys: list[str | None] = []
        self._numbers = array("I")
        self._positions: dict[str | None, int] = {}
        self._indexed = 0

    def add(self, name: str | None, key: Mark, value: Mark, inner: Span) -> None:
        self.keys.append(name)
        self._numbers.extend(key + value + inner)

    def extend(self, others: "Entries") -> Span:
        first = len(self.keys)
        self.keys += others.keys
        self._numbers += others._numbers
        return first, len(others.keys)

    def part(self, span: Span) -> "Entries":
        start, end = span[0], sum(span)
        part = Entries()
        part.keys = self.keys[start:end]
        part._numbers = self._numbers[
            start * _NUMBERS_PER_ENTRY : end * _NUMBERS_PER_ENTRY
        ]
        return part

    def __getitem__(self, step: str | int) -> Entry:
        """The last entry with a key, or the entry at a list's index. Raises LookupError."""
        if isinstance(step, str):
            for position in range(self._indexed, len(self.keys)):
                self._positions[self.keys[position]] = position
            self._indexed = len(self.keys)
            step = self._positions[step]
        elif self.keys[step] is not None:
            raise KeyError(step)
        start = step * _NUMBERS_PER_ENTRY
        a, b, c, d, e, f = self._numbers[start : start + _NUMBERS_PER_ENTRY]
        return (a, b), (c, d), (e, f)


class YamlSource(TextSource):
    """A YAML file's positions.

    It does not refer to the data, which can be freed after reading.
    """

    def __init__(self, path: Path) -> None:
        super().__init__(path)
        self.clear()

    def clear(self) -> None:
        #: The entries of every list and mapping, one after another.
        self.entries = Entries()
        self.root = NO_ENTRIES
        self._visited: dict[Span, Entries] = {}

    def entries_in(self, span: Span) -> Entries:
        if span not in self._visited:
            self._visited[span] = self.entries.part(span)
        return self._visited[span]

    def locate(self, steps: Steps, on_key: bool) -> Mark:
        span = self.root
        key = value = (1, 1)
        for step in steps:
            try:
                key, value, span = self.entries_in(span)[step]
            except LookupError:
                return value
        return key if on_key else value
