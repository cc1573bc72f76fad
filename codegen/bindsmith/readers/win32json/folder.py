"""A folder with a file for each namespace."""

import re
from codecs import BOM_UTF8
from collections.abc import Iterator, Sequence
from functools import cached_property
from pathlib import Path

import msgspec

from bindsmith.model.diagnostics import BindsmithError, Diagnostic, Log, Place, failure
from bindsmith.readers.sources import JsonSource
from bindsmith.readers.watch import depends_on
from bindsmith.readers.win32 import schema
from bindsmith.readers.win32.namespaces import Entry, Namespace, Namespaces, Section

_DECODER = msgspec.json.Decoder(schema.File)
_HINT = "a win32json namespace has `Constants`, `Types` and `Functions`"


class Folder(Namespaces):
    def __init__(self, path: Path) -> None:
        depends_on(path)
        # Archives made on a Mac have a `._NAME` beside each file.
        found = sorted(path.glob("[!.]*.[jJ][sS][oO][nN]"), key=str)
        self._files = {file.stem: file for file in found}
        super().__init__(self._files)

    def mentioning(self, patterns: Sequence[str]) -> Iterator[str]:
        search = _definition_of(patterns).search
        return (name for name in self.names if search(_read(self._files[name])))

    def may_refer_to(self, patterns: Sequence[str]) -> bool:
        search = re.compile(_name_matching(patterns)).search
        return any(search(_read(path)) for path in self._files.values())

    def how_to_add(self, name: str) -> str:
        return f"put {name}.json beside this file"

    def _may_define(self, namespace: str, name: str) -> bool:
        data = _read(self._files[namespace])
        return f'"{name}"'.encode() in data and bool(
            _definition_of([name]).search(data)
        )

    def _open(self, name: str) -> Namespace:
        source = JsonSource(self._files[name])
        file = _decode(source.path, source)
        constants, types = _Entries(file.constants), _Entries(file.types)
        functions = _Entries(file.functions)
        return Namespace(
            name, source, constants, types, functions, file.unicode_aliases
        )


class _Entries(Section):
    def __init__(self, entries: Sequence[Entry]) -> None:
        self._entries = entries

    def __len__(self) -> int:
        return len(self._entries)

    def __getitem__(self, position: int) -> Entry:
        return self._entries[position]

    @cached_property
    def names(self) -> list[str]:
        return [entry.name for entry in self._entries]

    def enumerators(self) -> list[list[str]]:
        return [
            [value.name for value in entry.values] if type(entry) is schema.Enum else []
            for entry in self._entries
        ]


def _definition_of(patterns: Sequence[str]) -> re.Pattern[bytes]:
    """A regex that finds at least every definition whose name matches a glob."""
    # `TargetKind` marks a reference.
    return re.compile(_name_matching(patterns) + rb'(?!\s*,\s*"TargetKind")')


def _name_matching(patterns: Sequence[str]) -> bytes:
    """A regex for the `Name` of a definition or a reference that may match a glob."""
    wider = (
        '[^"]*'.join(map(re.escape, re.split(r"(?:\*|\?|\[!?\]?[^\]]*\])+", pattern)))
        for pattern in patterns
    )
    # A name with a W may have an alias without.
    regex = rf'"Name"\s*:\s*"(?:{"|".join(wider)})W?"'
    return regex.encode(errors="replace")


def _read(path: Path) -> bytes:
    depends_on(path)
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
