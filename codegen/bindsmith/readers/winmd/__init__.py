"""Reads .winmd files: Windows metadata in the binary format of ECMA-335."""

from collections.abc import Sequence
from pathlib import Path

from msgspec.structs import replace

from bindsmith.model.api import Api, Skipped
from bindsmith.model.diagnostics import Log, failure
from bindsmith.readers import Request
from bindsmith.readers.watch import depends_on
from bindsmith.readers.win32 import CREDIT, convert
from bindsmith.readers.winmd.files import File, Files

__all__ = ["read"]

_WINRT = "the Windows Runtime (WinRT) is not supported"


def read(paths: Sequence[Path], request: Request, log: Log) -> Api:
    """Reads the files as one API. They may refer to each other's types."""
    files = _open_distinct(paths)
    names = sorted(file.tables.name for file in files if file.catalog.modules)
    if not names:
        raise failure(
            _WINRT if files[0].catalog.has_winrt else "it describes no native API",
            "give Win32 metadata, such as Windows.Win32.winmd",
            str(files[0].path),
        )
    api = convert(Files(files), (), request.wanted, log)
    winrt = (
        Skipped(file.tables.name, f"its types are left out: {_WINRT}")
        for file in files
        if file.catalog.has_winrt
    )
    is_microsofts = any(name.startswith("Windows.") for name in names)
    origin = ", ".join([*names, CREDIT] if is_microsofts else names)
    return replace(api, origin=origin, skipped=(*api.skipped, *winrt))


def _open_distinct(paths: Sequence[Path]) -> list[File]:
    """Opens each file, unless it is a copy of an earlier one."""
    files, contents = [], []
    for path in paths:
        depends_on(path)
        try:
            content = path.read_bytes()
        except OSError as error:
            raise failure(f"cannot be read: {error.strerror}", file=str(path)) from None
        if content not in contents:
            contents.append(content)
            files.append(File(path, content))
    return files
