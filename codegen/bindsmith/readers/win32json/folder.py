"""A folder with a file for each namespace, parsed only when it is asked for."""

import re
from codecs import BOM_UTF8
from collections.abc import Iterator, Sequence
from functools import cached_property
from pathlib import Path

import msgspec

from bindsmith.model.diagnostics import BindsmithError, Diagnostic, Log, Place, failure
from bindsmith.readers.sources import JsonSource
from bindsmith.readers.win32json import schema

Entry = schema.Constant | schema.Definition | schema.Function

_DECODER = msgspec.json.Decoder(schema.File)
_HINT = "a win32json namespace has `Constants`, `Types` and `Functions`"


class Namespace:
    def __init__(self, path: Path) -> None:
        self.name = path.stem
        self.source = JsonSource(path)
        self.file = _decode(path, self.source)

    def entries(self) -> Iterator[tuple[str, int, Entry]]:
        """Every definition, after the key and the position that it is found at."""
        sections: dict[str, Sequence[Entry]] = {
            "Constants": self.file.constants,
            "Types": self.file.types,
            "Functions": self.file.functions,
        }
        for key, section in sections.items():
            for position, entry in enumerate(section):
                yield key, position, entry

    @cached_property
    def types(self) -> dict[str, list[int]]:
        return _positions(self.file.types)

    @cached_property
    def functions(self) -> dict[str, list[int]]:
        return _positions(self.file.functions)

    @cached_property
    def names(self) -> set[str]:
        return {entry.name for _, _, entry in self.entries()}


class Folder:
    def __init__(self, path: Path) -> None:
        self.path = path
        files = sorted(path.glob("*.json"), key=lambda file: file.stem)
        self.files = {file.stem: file for file in files}
        self.loaded: dict[str, Namespace] = {}

    def load(self, name: str) -> Namespace:
        if name not in self.loaded:
            self.loaded[name] = Namespace(self.files[name])
        return self.loaded[name]

    def mentioning(self, patterns: Sequence[str]) -> Iterator[str]:
        """The namespaces that may define a matching name, found without parsing."""
        if not patterns:
            return
        names = "|".join(map(_wider_regex, patterns))
        # A name with a W may have an alias without. `TargetKind` marks a reference.
        search = re.compile(
            rf'"Name"\s*:\s*"(?:{names})W?"(?!\s*,\s*"TargetKind")'.encode(
                errors="replace"
            )
        ).search
        yield from (name for name, file in self.files.items() if search(_read(file)))

    def defining_function(self, name: str) -> Namespace | None:
        for candidate, file in self.files.items():
            if candidate in self.loaded or _declares(_read(file), name):
                namespace = self.load(candidate)
                if name in namespace.functions:
                    return namespace
        return None


def _declares(data: bytes, name: str) -> bool:
    """Whether a name occurs other than as the function that frees something."""
    quoted = f'"{name}"'.encode()
    return quoted in data and bool(
        re.search(rb'"Name"\s*:\s*' + re.escape(quoted), data)
    )


def _wider_regex(pattern: str) -> str:
    """Matches at least what the glob does, and never leaves a JSON string."""
    parts = re.split(r"(?:\*|\?|\[!?\]?[^\]]*\])+", pattern)
    return '[^"]*'.join(map(re.escape, parts))


def _positions(entries: Sequence[Entry]) -> dict[str, list[int]]:
    positions: dict[str, list[int]] = {}
    for position, entry in enumerate(entries):
        positions.setdefault(entry.name, []).append(position)
    return positions


def _read(path: Path) -> bytes:
    try:
        return path.read_bytes().removeprefix(BOM_UTF8)
    except OSError as error:
        raise failure(f"cannot be read: {error.strerror}", file=str(path)) from None


def _decode(path: Path, source: JsonSource) -> schema.File:
    data = _read(path)
    try:
        try:
            return _DECODER.decode(data)
        except msgspec.ValidationError as error:
            # Places are found only in valid JSON, so a fault of syntax comes first.
            msgspec.json.decode(data, type=msgspec.Raw)
            raise _wrong_shape(error, source) from None
    except msgspec.DecodeError as error:
        message, _, byte = str(error).partition(" (byte ")
        before = data[: int(byte[:-1])] if byte else data.rstrip()
        line = before.count(b"\n") + 1
        column = len(before.rpartition(b"\n")[2].decode(errors="replace")) + 1
        text = data.split(b"\n")[line - 1].decode(errors="replace")
        found = Diagnostic(message, "", source.name, line, column, text)
        raise BindsmithError([found]) from None
    except UnicodeDecodeError:
        raise failure("is not UTF-8 text", file=source.name) from None
    except RecursionError:
        raise failure("is nested too deeply", file=source.name) from None


def _wrong_shape(error: msgspec.ValidationError, source: JsonSource) -> BindsmithError:
    message, _, way = str(error).partition(" - at `$")
    steps = (key or int(n) for key, n in re.findall(r"\.(\w+)|\[(\d+)\]", way))
    log = Log()
    log.error(Place(source, tuple(steps)), message, "" if way else _HINT)
    return BindsmithError(log.errors)
