"""Known errors of the Win32 metadata, read from corrections.toml."""

import tomllib
from pathlib import Path

from msgspec import Struct, convert

from bindsmith.readers.win32 import schema


class Alignment(Struct, frozen=True, forbid_unknown_fields=True):
    align: int
    field: str
    only: schema.Architectures = ()


class SizeFields(Struct, frozen=True, forbid_unknown_fields=True):
    names: frozenset[str]
    ambiguous_names: frozenset[str]
    records: frozenset[str]
    exceptions: frozenset[str]
    self_sized_headers: frozenset[str]


class TaggedUnion(Struct, frozen=True, forbid_unknown_fields=True):
    clear: str
    copy: str
    free_parts: tuple[str, ...]
    tag: str
    empty: tuple[int, ...]
    cases: dict[str, int]
    truths: dict[str, int]


class Corrections(Struct, frozen=True, forbid_unknown_fields=True):
    plain_typedefs: frozenset[str]
    cdecl_libraries: frozenset[str]
    overlapped_readers: frozenset[str]
    open_ended: frozenset[str]
    text_readers: frozenset[str]
    trailing_arrays: frozenset[str]
    size_fields: SizeFields
    shared_iids: dict[str, frozenset[str]]
    retained: dict[str, frozenset[str]]
    or_id: dict[str, frozenset[str]]
    library_extensions: dict[str, str]
    invalid_handles: dict[str, tuple[int, ...]]
    alignments: dict[str, Alignment]
    packings: dict[str, int]
    field_types: dict[str, dict[str, str]]
    lost_fields: dict[str, dict[str, str]]
    result_types: dict[str, dict[str, str]]
    text_handles: dict[str, dict[str, str]]
    tagged_unions: dict[str, TaggedUnion]
    owned_fields: dict[str, frozenset[str]]
    pointers: dict[str, dict[str, str | int]]


CORRECTIONS = convert(
    tomllib.loads(Path(__file__).with_suffix(".toml").read_text("utf-8")), Corrections
)


def with_stem(name: str) -> tuple[str, str]:
    """The name, and the name without the A or W that tells its kind of text."""
    return name, name[:-1] if name.endswith(("A", "W")) else name
