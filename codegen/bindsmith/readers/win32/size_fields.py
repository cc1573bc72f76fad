"""Structs whose first field tells the callee how large they are."""

from bindsmith.readers.win32 import schema
from bindsmith.readers.win32.corrections import CORRECTIONS, with_stem
from bindsmith.readers.win32.members import Needs, can_count

_FACTS = CORRECTIONS.size_fields


def may_start_with_size(record: schema.Definition | None) -> bool:
    """Whether the first field is named as a size. A callee may then read it in an output."""
    if type(record) is not schema.Record or not record.fields:
        return False
    first = record.fields[0].name
    return first in _FACTS.names or first in _FACTS.ambiguous_names


def starts_with_size(record: schema.Record, needs: Needs) -> bool:
    """Whether the first field is known to hold the record's size, itself or in a header.

    `StructSizeField` on a later field is not believed. There it mostly measures other
    data, as in WAVEFORMATEX and STATSTG.
    """
    seen = set()
    while type(record) is schema.Record and record.fields and record.name not in seen:
        seen.add(record.name)
        first = record.fields[0]
        if type(first.type) is schema.Native:
            return _is_own_size(first, record) and can_count(first.type)
        inner = [nested.name for nested in record.nested_types]
        if type(first.type) is not schema.ApiRef or first.type.name in inner:
            break
        header = needs.behind(first.type)
        if (
            type(header) is not schema.Record
            or header.name in _FACTS.self_sized_headers
        ):
            break
        record = header
    return False


def _is_own_size(field: schema.Member, record: schema.Record) -> bool:
    names = with_stem(record.name)
    if field.name == record.size_field or field.name in _FACTS.names:
        return _FACTS.exceptions.isdisjoint(names)
    return not _FACTS.records.isdisjoint(names)
