"""TOML as plain data, and finding places in it."""

import re
import tomllib
from functools import cached_property
from typing import Any

from bindsmith.model.diagnostics import Log, Place, Steps, failure
from bindsmith.readers.sources import MAX_DEPTH, TextSource, paste_hint

_TOKEN = re.compile(
    r"""#[^\n]*|"{3}(?:\\.|[^\\])*?"{3,5}|'{3}.*?'{3,5}|"(?:\\.|[^\\"])*"|'[^']*'"""
    r"""|[][{}=,.\n]|[^][{}=,.\s#]+""",
    re.DOTALL,
)
_WHERE = re.compile(
    r"(.*) \(at (?:line (\d+), column (\d+)|end of document)\)", re.DOTALL
)


def parse_toml(text: str) -> dict[str, Any]:
    """Parse TOML, or raise `ValueError`.

    The depth is checked afterwards, because dotted keys nest tables without the parser
    recursing.
    """
    too_deep = ValueError(f"values are nested more than {MAX_DEPTH} deep")
    try:
        table = tomllib.loads(text)
    except RecursionError:
        raise too_deep from None
    level: list[Any] = [table]
    for _ in range(MAX_DEPTH):
        inner = (v for x in level for v in (x.values() if type(x) is dict else x))
        if not (level := [value for value in inner if type(value) in (dict, list)]):
            return table
    raise too_deep


def toml_text(table: dict[str, Any]) -> str:
    """Write a table as TOML in a fixed style, so that texts can be compared."""
    import tomli_w

    return tomli_w.dumps(table) if table else ""


def load_toml(source: "TomlSource", log: Log) -> tuple[dict[str, Any], Place]:
    path = source.path
    try:
        return parse_toml(source.text), Place(source)
    except tomllib.TOMLDecodeError as error:
        found = _WHERE.fullmatch(str(error))
        problem, line, column = found.groups() if found else (str(error), "", "")
        where = (int(line), int(column)) if line else source.position(len(source.text))
        message = f"this is not valid TOML: {problem}"
        hint = paste_hint(source.text, where[0]) or source.hint
        log.error(Place(TextSource(path), where), message, hint)
        log.stop_on_errors()
        raise
    except ValueError as error:
        raise failure(str(error), file=str(path)) from None


class TomlSource(TextSource):
    """A valid TOML file, which is scanned for places only when one is asked for."""

    #: The hint to give if the file does not parse.
    hint = ""

    def locate(self, steps: Steps, on_key: bool) -> tuple[int, int]:
        for end in range(len(steps), 0, -1):
            if found := self._marks.get(steps[:end]):
                return self.position(found[0 if on_key and end == len(steps) else 1])
        return 1, 1

    @cached_property
    def _marks(self) -> dict[Steps, tuple[int, int]]:
        return _Scanner(self.text).marks


class _Scanner:
    def __init__(self, text: str) -> None:
        found = [(m[0], m.start()) for m in _TOKEN.finditer(text) if m[0][0] != "#"]
        self._tokens = [("\n", len(text)), *reversed(found)]
        #: The offsets of each key and its value.
        self.marks: dict[Steps, tuple[int, int]] = {}
        #: The last index of each array of tables.
        self._latest: dict[Steps, int] = {}
        table: Steps = ()
        while self._tokens:
            if self._take("["):
                table = self._header()
            elif not self._take("\n"):
                self._pair(table)

    def _take(self, word: str) -> bool:
        return self._tokens[-1][0] == word and bool(self._tokens.pop())

    def _key(self, steps: Steps) -> Steps:
        while True:
            word, offset = self._tokens.pop()
            steps += (tomllib.loads(f"k={word}")["k"] if word[0] in "\"'" else word,)
            self.marks.setdefault(steps, (offset, offset))
            if not self._take("."):
                return steps
            if steps in self._latest:
                steps += (self._latest[steps],)

    def _header(self) -> Steps:
        is_array, offset = self._take("["), self._tokens[-1][1]
        steps = self._key(())
        if is_array:
            self._latest[steps] = self._latest.get(steps, -1) + 1
            steps += (self._latest[steps],)
        self.marks[steps] = offset, offset
        while self._take("]"):
            pass
        return steps

    def _pair(self, table: Steps) -> None:
        steps = self._key(table)
        self._take("=")
        self.marks[steps] = self.marks[steps][0], self._tokens[-1][1]
        self._value(steps)

    def _value(self, steps: Steps) -> None:
        if self._take("{"):
            while not self._take("}"):
                if not (self._take(",") or self._take("\n")):
                    self._pair(steps)
        elif self._take("["):
            count = 0
            while not self._take("]"):
                if not (self._take(",") or self._take("\n")):
                    self.marks[*steps, count] = (self._tokens[-1][1],) * 2
                    self._value((*steps, count))
                    count += 1
        else:
            while self._tokens[-1][0] not in (",", "]", "}", "\n"):
                self._tokens.pop()
