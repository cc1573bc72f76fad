"""A reader turns one kind of input into the model. Each is imported when needed."""

from collections.abc import Sequence
from pathlib import Path

from msgspec import Struct

from bindsmith.model.api import Api
from bindsmith.model.diagnostics import Log, failure
from bindsmith.model.targets import Targets


class Request(Struct, frozen=True, kw_only=True):
    """What is asked of a reader besides the file."""

    #: Patterns for the items that will be used. A reader may leave the rest out.
    wanted: Sequence[str] = ()
    #: Empty unless the user named some.
    targets: Targets = ()
    clang_args: Sequence[str] = ()


def read(path: Path, request: Request, log: Log) -> Api:
    """Reads an input, whose kind follows from its extension and content."""
    if not path.exists():
        raise failure("there is no such file or folder", file=str(path))
    suffix = path.suffix.lower()
    if path.is_dir() or (suffix == ".json" and _has_keys(path, "UnicodeAliases")):
        from bindsmith.readers import win32json

        return win32json.read(path, request.wanted, log)
    if suffix in (".yaml", ".yml", ".json"):
        from bindsmith.readers.native.reader import read_native

        return read_native(path, log)
    raise failure(
        "this kind of input is not known",
        "give a .yaml or .json description, or a win32json `api` folder",
        str(path),
    )


def _has_keys(path: Path, *keys: str) -> bool:
    """Whether a JSON file has one of these top-level keys."""
    import msgspec

    from bindsmith.readers.sources import read_text

    try:
        top = msgspec.json.decode(read_text(path), type=dict[str, msgspec.Raw])
    except (msgspec.DecodeError, RecursionError):
        return False
    return any(key in top for key in keys)
