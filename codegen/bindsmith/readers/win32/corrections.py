"""Known errors of the Win32 metadata, read from corrections.toml."""

import tomllib
from pathlib import Path

from msgspec import Struct, convert

from bindsmith.readers.win32 import schema


class Alignment(Struct, frozen=True, forbid_unknown_fields=True):
    align: int
    field: str
    only: schema.Architectures = ()


class Corrections(Struct, frozen=True, forbid_unknown_fields=True):
    plain_typedefs: frozenset[str]
    cdecl_libraries: frozenset[str]
    size_fields: frozenset[str]
    open_ended: frozenset[str]
    text_readers: frozenset[str]
    library_extensions: dict[str, str]
    invalid_handles: dict[str, tuple[int, ...]]
    alignments: dict[str, Alignment]
    packings: dict[str, int]
    field_types: dict[str, dict[str, str]]
    pointers: dict[str, dict[str, str | int]]


CORRECTIONS = convert(
    tomllib.loads(Path(__file__).with_suffix(".toml").read_text("utf-8")), Corrections
)
