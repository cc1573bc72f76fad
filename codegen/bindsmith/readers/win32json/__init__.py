"""Reads win32json: the Windows metadata as a JSON file for each namespace."""

from collections.abc import Sequence
from pathlib import Path

from msgspec.structs import replace

from bindsmith.model.api import Api
from bindsmith.model.diagnostics import Log, failure
from bindsmith.readers import Request
from bindsmith.readers.merge import merge
from bindsmith.readers.sources import read_text
from bindsmith.readers.watch import depends_on
from bindsmith.readers.win32 import CREDIT, convert
from bindsmith.readers.win32json.folder import Folder

__all__ = ["read"]


def read(paths: Sequence[Path], request: Request, log: Log) -> Api:
    """Reads paths that are each an `api` folder, its parent, or one namespace's file."""
    by_folder: dict[Path, list[Path]] = {}
    for path in paths:
        by_folder.setdefault(_folder_of(path).resolve(), []).append(path)
    return merge([_read_folder(own, request, log) for own in by_folder.values()], log)


def _folder_of(path: Path) -> Path:
    if not path.is_dir():
        return path.parent
    depends_on(path)
    return path / "api" if (path / "api").is_dir() else path


def _read_folder(paths: Sequence[Path], request: Request, log: Log) -> Api:
    """Files of one folder are read together, so that they share their types."""
    path = _folder_of(paths[0])
    folder = Folder(path)
    if not folder.names:
        hint = (
            "name win32json's `api` folder, which has a .json file for each namespace"
        )
        raise failure("this folder has no .json files", hint, str(paths[0]))
    chosen = [] if any(map(Path.is_dir, paths)) else sorted({p.stem for p in paths})
    api = convert(folder, chosen, request.wanted, log)
    file = path.resolve().parent / "version.txt"
    depends_on(file)
    version = read_text(file).strip() if file.is_file() else ""
    origin = f"win32json {version}".rstrip()
    return replace(api, version=version, origin=f"{origin}, {CREDIT}")
