"""The rules for `chain` and `extends`."""

from collections.abc import Iterable

from bindsmith.model.diagnostics import Log
from bindsmith.model.index import Index
from bindsmith.model.items import Field, Item, Opaque, Record
from bindsmith.model.types import VOID, Named
from bindsmith.passes.calls.pointees import length_of, plain_pointer
from bindsmith.passes.chains import link_of
from bindsmith.passes.check.types import Fault

_ADD_LINK = "give the `void*` that points at the next struct `chain: true`"


def check_chains(items: Iterable[Item], index: Index, log: Log) -> None:
    """Check each struct's `chain` and `extends`. The items must otherwise be valid."""
    for record in items:
        if type(record) is not Record:
            continue
        for field in record.fields:
            if field.chain and (fault := _of_link(field, record, index)):
                log.error(field.at("chain"), fault.message, fault.hint)
        for head in record.extends:
            if fault := _of_head(head, record, index):
                log.error(record.at("extends"), fault.message, fault.hint)


def _of_link(field: Field, record: Record, index: Index) -> Fault | None:
    refused = f"`{field.name}` cannot link a chain"
    pointer = plain_pointer(field.type, index)
    if not pointer or index.unalias(pointer.target) != VOID or field.qualifiers:
        return Fault(refused, "a link is a `void*` or a `const void*`")
    if record.union or record.pack or record.packed or field.packed:
        return Fault(refused, "only a struct that is not packed can be in a chain")
    if field.tag or field.array or length_of(field) or field.default is not None:
        return Fault(refused, "a link has no `tag`, `array`, length or `default`")
    if field is not link_of(record):
        return Fault(f"`{record.name}` has a second `chain`", "a struct has one link")
    return None


def _of_head(name: Named, record: Record, index: Index) -> Fault | None:
    head = index.item_behind(name)
    if not link_of(record):
        return Fault(f"`{record.name}` has no `chain` field", _ADD_LINK)
    if type(head) is Opaque:
        return None
    if type(head) is not Record or not link_of(head):
        return Fault(f"`{name}` is not a struct with a `chain` field", _ADD_LINK)
    if _start(head, index) != _start(record, index):
        hint = "the structs of a chain have the same types of field before their links"
        return Fault(f"`{record.name}` does not start as `{name}` does", hint)
    return None


def _start(record: Record, index: Index) -> list[object]:
    """The fields up to the link, which decide its offset."""
    start: list[object] = []
    for field in record.fields:
        if field.chain:
            return [*start, field.align]
        start.append((index.underlying(field.type), field.bits, field.align))
    return start
