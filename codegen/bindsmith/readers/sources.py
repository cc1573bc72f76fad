"""Input files as text, and finding places in them."""

import json
import re
from bisect import bisect_right
from collections.abc import Iterator
from functools import cached_property
from pathlib import Path

from bindsmith.model.authors import Author
from bindsmith.model.diagnostics import BindsmithError, Diagnostic, Steps, failure
from bindsmith.readers.watch import depends_on as depends_on

MAX_MEGABYTES = 256
MAX_YAML_MEGABYTES = 64
#: The most values that a YAML or JSON file may have. Each takes about 300 bytes once it is read.
MAX_VALUES = 4_000_000
SPLIT_HINT = "split it, and join the parts with `include`; or `import` less with --only"
#: How deeply the values of a YAML or TOML file may nest.
MAX_DEPTH = 100

_PUNCTUATION = re.compile(r"[\s,:]*")


def require_readable_size(path: Path) -> None:
    is_yaml = path.suffix.lower() in (".yaml", ".yml")
    most = MAX_YAML_MEGABYTES if is_yaml else MAX_MEGABYTES
    if path.stat().st_size > most << 20:
        hint = "write it as JSON, or split it" if is_yaml else "split it"
        raise failure(f"the file is larger than {most} MB", hint, str(path))
    if path.is_char_device():
        raise failure("this is a device, not a file", file=str(path))


def read_text(path: Path) -> str:
    depends_on(path)
    try:
        require_readable_size(path)
        return path.read_text(encoding="utf-8-sig")
    except UnicodeDecodeError as error:
        before = error.object[: error.start]
        line, column = before.count(b"\n") + 1, len(before) - before.rfind(b"\n")
        message, hint = "this is not UTF-8 text", "save the file as UTF-8"
        raise BindsmithError(
            [Diagnostic(message, hint, str(path), line, column)]
        ) from None
    except OSError as error:
        raise failure(f"cannot be read: {error.strerror}", file=str(path)) from None


def paste_hint(text: str, line: int) -> str:
    """A hint for a syntax error on this line, if copying from a web page may have caused it."""
    near = text.split("\n", line)[max(0, line - 2) : line]
    if "\xa0" in "".join(near):
        return "replace the no-break space here, or just above, with a plain one"
    is_fenced = any(each.startswith("```") for each in near)
    return "remove the Markdown fence" if is_fenced else ""


class TextSource:
    """A text file in which a place is given directly, as a line and a column."""

    author: Author = "reader"

    def __init__(self, path: Path) -> None:
        self.path = path
        self.name = str(path)

    @cached_property
    def text(self) -> str:
        return read_text(self.path)

    @cached_property
    def _lines(self) -> list[str]:
        return self.text.split("\n")

    def line(self, number: int) -> str:
        return self._lines[number - 1] if 0 < number <= len(self._lines) else ""

    def locate(self, steps: Steps, on_key: bool) -> tuple[int, int]:
        return int(steps[0]), int(steps[1])

    def position(self, offset: int) -> tuple[int, int]:
        line = bisect_right(self._line_starts, offset)
        return line, offset - self._line_starts[line - 1] + 1

    @cached_property
    def _line_starts(self) -> list[int]:
        return [0, *(match.end() for match in re.finditer("\n", self.text))]


class JsonSource(TextSource):
    """A valid JSON file, which is scanned for a place only when one is asked for."""

    def __init__(self, path: Path) -> None:
        super().__init__(path)
        self._scanned: dict[int, dict[str | int, tuple[int, int]]] = {}

    @property
    def root(self) -> int:
        return self._skip(0)

    def locate(self, steps: Steps, on_key: bool) -> tuple[int, int]:
        key = value = self.root
        for step in steps:
            if value not in self._scanned:
                self._scanned[value] = {n: (k, v) for n, k, v in self.members(value)}
            if step not in self._scanned[value]:
                return self.position(value)
            key, value = self._scanned[value][step]
        return self.position(key if on_key else value)

    def members(self, start: int) -> Iterator[tuple[str | int, int, int]]:
        """Yield each member of the value at `start`: its key, and the key's and value's offsets."""
        text, decode = self.text, json.JSONDecoder().raw_decode
        if text[start] not in "{[":
            return
        offset, count = self._skip(start + 1), 0
        while text[offset] not in "}]":
            step: str | int = count
            key = offset
            if text[start] == "{":
                step, offset = decode(text, offset)
                offset = self._skip(offset)
            yield step, key, offset
            offset, count = self._skip(decode(text, offset)[1]), count + 1

    def _skip(self, offset: int) -> int:
        match = _PUNCTUATION.match(self.text, offset)
        return match.end() if match else offset


class LinelessSource:
    """A file that is binary, or that only a plug-in can read."""

    def __init__(self, path: Path) -> None:
        self.name = str(path)

    def locate(self, steps: Steps, on_key: bool) -> tuple[int, int]:
        return 0, 0

    def line(self, number: int) -> str:
        return ""
