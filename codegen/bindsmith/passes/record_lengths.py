"""Finds the records in which a field states a length, and those that lead to one."""

from collections.abc import Iterator

from bindsmith.model.index import Index
from bindsmith.model.items import Field, Record
from bindsmith.model.types import Array, Named, Pointer, Type
from bindsmith.passes.calls.pointees import length_of
from bindsmith.passes.chains import heads_of, link_of


def fields_with_lengths(index: Index) -> dict[int, list[Field]]:
    """For each struct's identity, the fields to visit when checking its lengths.

    Such a field has its length in another field. Or it holds, points at or links to a struct
    that has such fields.
    """
    structs = [
        item
        for found in index.types.values()
        for item in found
        if type(item) is Record and not item.union
    ]
    pending = [
        (record, field)
        for record in structs
        for field in record.fields
        if field.computed_length
        or ((field.length or field.byte_length) and type(length_of(field)) is str)
    ]
    users: dict[str, list[tuple[Record, Field]]] = {}
    for record in structs if pending else ():
        for field in record.fields:
            for name in _reached(field, index):
                users.setdefault(name, []).append((record, field))
        for head in heads_of(record, index) if record.extends else ():
            if link := link_of(head):
                users.setdefault(record.name, []).append((head, link))
    found: dict[int, set[str]] = {}
    while pending:
        record, field = pending.pop()
        if not index.holds_qualified(field.type, field.qualifiers):
            found.setdefault(id(record), set()).add(field.name)
            pending += users.pop(record.name, ())
    return {
        id(record): [f for f in record.fields if f.name in found[id(record)]]
        for record in structs
        if id(record) in found
    }


def record_behind(type_: Type, index: Index) -> Record | None:
    """The record that a type is, is an array of, or points at."""
    type_ = index.unalias(type_)
    if type(type_) is Pointer:
        type_ = type_.target
    else:
        while type(type_) is Array:
            type_ = index.unalias(type_.element)
    item = index.item_behind(type_) if type(type_) is Named else None
    return item if type(item) is Record else None


def _reached(field: Field, index: Index) -> Iterator[str]:
    if record := record_behind(field.type, index):
        yield record.name
    for case in field.cases:
        if record := record_behind(case.type, index):
            yield record.name
