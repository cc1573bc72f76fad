"""A folder with a file for each namespace."""

import re
from codecs import BOM_UTF8
from collections.abc import Iterator, Sequence
from pathlib import Path

import msgspec

from bindsmith.model.diagnostics import BindsmithError, Diagnostic, Log, Place, failure
from bindsmith.readers.sources import JsonSource
from bindsmith.readers.watch import depends_on
from bindsmith.readers.win32 import schema
from bindsmith.readers.win32.namespaces import Namespace, Namespaces, quoted_names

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
        # `TargetKind` marks a reference.
        regex = rf'"Name"\s*:\s*{quoted_names(patterns)}(?!\s*,\s*"TargetKind")'
        search = re.compile(regex.encode(errors="replace")).search
        return (name for name in self.names if search(_read(self._files[name])))

    def how_to_add(self, name: str) -> str:
        return f"put {name}.json beside this file"

    def _may_define(self, name: str, function: str) -> bool:
        """Whether a name occurs other than as the function that frees something."""
        data, quoted = _read(self._files[name]), f'"{function}"'.encode()
        return quoted in data and bool(
            re.search(rb'"Name"\s*:\s*' + re.escape(quoted), data)
        )

    def _parse(self, name: str) -> Namespace:
        source = JsonSource(self._files[name])
        return Namespace(name, source, _decode(source.path, source))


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
