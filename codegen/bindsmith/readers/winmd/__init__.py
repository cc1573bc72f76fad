"""Reads .winmd files: Windows metadata in the binary format of ECMA-335."""

import re
import zlib
from collections.abc import Iterator, Sequence
from pathlib import Path

import msgspec
from msgspec.structs import astuple, replace

from bindsmith.model.api import Api, Skipped
from bindsmith.model.diagnostics import Log, failure
from bindsmith.readers import Request
from bindsmith.readers.sources import LinelessSource
from bindsmith.readers.win32 import CREDIT, convert, schema
from bindsmith.readers.win32.namespaces import Namespace, Namespaces, quoted_names
from bindsmith.readers.winmd.parsed import Packed, Parsed, damaged, load

__all__ = ["read"]

_WINRT = "the Windows Runtime (WinRT) is not supported"


def read(paths: Sequence[Path], request: Request, log: Log) -> Api:
    """The files may refer to each other's types."""
    by_content = {(parsed := load(path)).digest: (path, parsed) for path in paths}
    files = dict(by_content.values())
    if not any(parsed.namespaces for parsed in files.values()):
        path, parsed = next(iter(files.items()))
        raise failure(
            _WINRT if parsed.has_winrt else "it describes no native API",
            "give Win32 metadata, such as Windows.Win32.winmd",
            str(path),
        )
    api = convert(_Files(files), (), request.wanted, log)
    winrt = (
        Skipped(p.name, f"its types are left out: {_WINRT}")
        for p in files.values()
        if p.has_winrt
    )
    names = sorted(p.name for p in files.values() if p.namespaces)
    is_microsofts = any(name.startswith("Windows.") for name in names)
    origin = ", ".join([*names, CREDIT] if is_microsofts else names)
    return replace(api, origin=origin, skipped=(*api.skipped, *winrt))


class _Files(Namespaces):
    def __init__(self, files: dict[Path, Parsed]) -> None:
        self._parts: dict[str, list[tuple[Path, Packed]]] = {}
        for path, parsed in files.items():
            for name, packed in parsed.namespaces.items():
                self._parts.setdefault(name, []).append((path, packed))
        self._decode = msgspec.msgpack.Decoder(schema.File).decode
        super().__init__(self._parts)

    def mentioning(self, patterns: Sequence[str]) -> Iterator[str]:
        search = re.compile(quoted_names(patterns).encode(errors="replace")).search
        for name in self.names:
            if any(search(packed.names) for _, packed in self._parts[name]):
                yield name

    def how_to_add(self, name: str) -> str:
        return "name the file that defines it as another input, such as Windows.Win32.winmd"

    def _may_define(self, name: str, function: str) -> bool:
        quoted = f'"{function}"'.encode()
        return any(quoted in packed.names for _, packed in self._parts[name])

    def _parse(self, name: str) -> Namespace:
        whole = schema.File((), (), ())
        for path, packed in self._parts[name]:
            try:
                part = self._decode(zlib.decompress(packed.file))
            except msgspec.ValidationError as error:
                raise damaged(path, error) from None
            pairs = zip(astuple(whole), astuple(part), strict=True)
            whole = schema.File(*(mine + more for mine, more in pairs))
        return Namespace(name, LinelessSource(self._parts[name][0][0]), whole)
