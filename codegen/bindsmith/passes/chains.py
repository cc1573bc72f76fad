"""Chains: lists of structs, in which each one's `chain` field points at the next."""

from bindsmith.model.index import Index
from bindsmith.model.items import Field, Record


def link_of(record: Record) -> Field | None:
    """The field that points at the next struct."""
    return next((field for field in record.fields if field.chain), None)


def heads_of(record: Record, index: Index) -> list[Record]:
    """The structs that `record` may be chained to.

    An excluded one is opaque by now, and is left out.
    """
    behind = map(index.item_behind, record.extends)
    return list({id(head): head for head in behind if type(head) is Record}.values())
