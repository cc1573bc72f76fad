"""The parsed form of a file, which is cached by the file's content."""

import hashlib
import struct
import zlib
from contextlib import suppress
from functools import cache
from pathlib import Path

import msgspec

from bindsmith.model.diagnostics import BindsmithError, failure
from bindsmith.readers.cache import cache_folder, store
from bindsmith.readers.watch import depends_on
from bindsmith.readers.win32 import schema

# The library trusts its input, so damage shows as any of these.
_FAULTS = (
    ValueError,
    LookupError,
    TypeError,
    RuntimeError,
    OverflowError,
    struct.error,
)
_CHECKSUM_SIZE = 4


class Packed(msgspec.Struct, frozen=True):
    """A namespace, which is decoded only if it is needed."""

    #: Every name that it defines, between double quotes.
    names: bytes
    #: A `schema.File`, compressed because every run reads and checks all of them.
    file: bytes


class Parsed(msgspec.Struct, frozen=True):
    digest: str
    #: The file's name for itself.
    name: str
    has_winrt: bool
    namespaces: dict[str, Packed]


def load(path: Path) -> Parsed:
    depends_on(path)
    try:
        with path.open("rb") as file:
            if kept := _kept(hashlib.file_digest(file, "sha256").hexdigest()):
                return kept
        content = path.read_bytes()
    except OSError as error:
        raise failure(f"cannot be read: {error.strerror}", file=str(path)) from None
    digest = hashlib.sha256(content).hexdigest()
    try:
        parsed = _parse(content, digest)
    except _FAULTS as error:
        raise damaged(path, error) from None
    encoded = msgspec.msgpack.encode(parsed)
    store(_entry(digest), _checksum(encoded, digest) + encoded)
    return parsed


def damaged(path: Path, error: Exception) -> BindsmithError:
    return failure(
        f"this is not a .winmd file, or it is damaged: {str(error).strip()}",
        "fetch it again; in a Git checkout, it may be a Git LFS pointer",
        str(path),
    )


def _entry(digest: str) -> Path:
    return cache_folder() / "winmd" / digest


def _kept(digest: str) -> Parsed | None:
    with suppress(OSError, msgspec.DecodeError):
        kept = memoryview(_entry(digest).read_bytes())
        body = kept[_CHECKSUM_SIZE:]
        if kept[:_CHECKSUM_SIZE] == _checksum(body, digest):
            return msgspec.msgpack.decode(body, type=Parsed)
    return None


def _checksum(body: bytes | memoryview, digest: str) -> bytes:
    """It fails for damage, and for an entry that another parser or file made."""
    start = zlib.crc32(digest.encode(), _parser_checksum())
    return zlib.crc32(body, start).to_bytes(_CHECKSUM_SIZE)


@cache
def _parser_checksum() -> int:
    sources = [*sorted(Path(__file__).parent.glob("*.py")), Path(schema.__file__)]
    return zlib.crc32(b"".join(source.read_bytes() for source in sources))


def _parse(content: bytes, digest: str) -> Parsed:
    # The library is slow to import, and a cached file does not need it.
    from bindsmith.readers.winmd.definitions import Definitions
    from bindsmith.readers.winmd.tables import Tables

    tables = Tables(content)
    definitions = Definitions(tables)
    namespaces = {name: _pack(file) for name, file in definitions.namespaces()}
    return Parsed(digest, tables.name, definitions.has_winrt, namespaces)


def _pack(file: schema.File) -> Packed:
    enums = (entry for entry in file.types if type(entry) is schema.Enum)
    sections = (file.constants, file.types, file.functions, *(e.values for e in enums))
    names = '"'.join(entry.name for section in sections for entry in section)
    return Packed(f'"{names}"'.encode(), zlib.compress(msgspec.msgpack.encode(file), 1))
