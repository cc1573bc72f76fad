"""The rules for handles that are text, tagged unions, and owned fields."""

from collections.abc import Sequence

from bindsmith.model.authors import author_at, place_of
from bindsmith.model.diagnostics import Log
from bindsmith.model.index import Index
from bindsmith.model.items import Field, Handle, Item, Record
from bindsmith.model.walk import of_kinds
from bindsmith.passes.calls.holders import (
    check_free_parts,
    checked_field,
    checked_union,
    members_shown,
)
from bindsmith.passes.calls.text_handles import Misfit, checked_text_handle


def check_holders(items: Sequence[Item], index: Index, log: Log) -> None:
    """Check the keys that a person wrote.

    An importer's keys are never an error, since an overlay may have changed the types that they
    name.
    """
    faults: list[Misfit] = []
    marked: list[Field] = []
    in_unions: set[int] = set()
    for item in of_kinds(items, (Handle, Record)):
        try:
            if type(item) is Handle and (item.from_text or item.text_length):
                if not item.package:
                    checked_text_handle(item, index)
            elif type(item) is Record:
                for field in item.fields:
                    if field.empty or field.case is not None or field.truth is not None:
                        marked.append(field)
                    if field.owned and not item.package:
                        checked_field(item, field, index)
                if item.clear or item.copy or item.free_parts:
                    in_unions |= {id(p[-1].field) for p in members_shown(item, index)}
                    if not item.package:
                        checked_union(item, index, faults)
                        check_free_parts(item, index)
        except Misfit as fault:
            faults.append(fault)
    for field in marked:
        key = "empty" if field.empty else "truth" if field.case is None else "case"
        if id(field) not in in_unions or key == "truth":
            hint = (
                "it needs a record around it that has `clear`, and `truth` needs `case`"
            )
            faults.append(Misfit(field, key, f"`{key}` means nothing here", hint))
    for each in faults:
        if author_at(place_of(each.node, each.key)) == "person":
            log.error(each.node.at(each.key), each.message, each.hint)
