"""The default values of fields, which a new record holds in place of zeroes."""

from bindsmith.model.index import Index
from bindsmith.model.items import Field, Record, Value
from bindsmith.model.targets import Target


def records_with_defaults(index: Index) -> set[int]:
    """The identities of the records that have a `default`, or are structs that hold one."""
    records = [r for found in index.types.values() for r in found if type(r) is Record]
    pending = [r for r in records if any(f.default is not None for f in r.fields)]
    found = set(map(id, pending))
    holders: dict[str, list[Record]] = {}
    for record in records if pending else ():
        for field in () if record.union else record.fields:
            if type(held := index.item_behind(field.type)) is Record:
                holders.setdefault(held.name, []).append(record)
    while pending:
        for holder in holders.get(pending.pop().name, ()):
            if id(holder) not in found:
                found.add(id(holder))
                pending.append(holder)
    return found


def default_values(record: Record) -> list[tuple[Field, Value]]:
    """The record's own fields that have a default value, each with that value."""
    return [
        (field, field.default)
        for field in record.fields
        if field.default is not None and field.default != "sizeof"
    ]


def size_path(
    record: Record, index: Index, target: Target | None = None
) -> list[tuple[Record, Field]]:
    """The path of nested fields to the one that holds a record's size, each with its own record."""
    path = []
    inner: object = record
    while type(inner) is Record:
        field = next((f for f in inner.fields if f.default == "sizeof"), None)
        if field is None:
            return []
        path.append((inner, field))
        inner = index.item_behind(field.type, target)
    return path
