"""The rules for tagged records: `tag` and `cases`."""

from msgspec.structs import replace

from bindsmith.model.diagnostics import Log, did_you_mean
from bindsmith.model.index import Index
from bindsmith.model.items import Case, Enum, Field, Item, Record
from bindsmith.model.targets import TARGETS, said_of
from bindsmith.model.types import VOID, Named, Pointer


def is_pattern(case: Case) -> bool:
    return "*" in case.name


def check_tags(items: tuple[Item, ...], log: Log) -> tuple[Item, ...]:
    """Check the tagged records of an otherwise valid API.

    In the result, each `*` is expanded, and the cases are sorted by value.
    """
    records = {
        id(item): item
        for item in items
        if type(item) is Record
        for field in item.fields
        if field.tag or field.cases
    }
    if not records:
        return items
    index = Index(items)
    checked = {key: _checked(record, index, log) for key, record in records.items()}
    return tuple(checked.get(id(item), item) for item in items)


def _checked(record: Record, index: Index, log: Log) -> Record:
    field, *others = (field for field in record.fields if field.tag or field.cases)
    for other in others:
        message = f"`{record.name}` has two tagged pointers"
        log.error(other.at("tag"), message, "a record can have one")
    siblings = {other.name: other for other in record.fields if other is not field}
    tag = siblings.get(field.tag)
    enum = index.item_behind(tag.type) if tag else None
    pointer = index.unalias(field.type)
    if not isinstance(enum, Enum) or record.union:
        hint = did_you_mean(field.tag, siblings.keys() - {field.tag})
        message = f"the tag `{field.tag}` names no enum beside `{field.name}`"
        log.error(field.at("tag"), message, hint or "name a field of the same struct")
    elif not isinstance(pointer, Pointer) or index.unalias(pointer.target) != VOID:
        message = f"`{field.name}` cannot have a tag"
        log.error(field.at("tag"), message, "only a void* can")
    elif not field.cases:
        hint = "map each enumerator to a record under `cases`"
        log.error(field.at("tag"), f"`{field.name}` has a tag and no cases", hint)
    else:
        checked = replace(field, cases=_cases(field, enum, index, log))
        fields = (checked if other is field else other for other in record.fields)
        return replace(record, fields=tuple(fields))
    return record


def _cases(field: Field, enum: Enum, index: Index, log: Log) -> tuple[Case, ...]:
    names = [member.name for member in enum.members]
    found = {case.name: case for case in field.cases if not is_pattern(case)}
    for case in found.values():
        if case.name not in names:
            message = f"`{case.name}` is not a value of `{enum.name}`"
            if enum.name not in index.unique and enum.targets != TARGETS:
                message = said_of(message, enum.targets)
            log.error(case.at_name(), message, did_you_mean(case.name, names))
        elif case.type != VOID and not isinstance(index.item_behind(case.type), Record):
            hint = "name a record, or void"
            log.error(case.place, f"`{case.type}` is not a record", hint)
    for pattern in sorted(filter(is_pattern, field.cases), key=_most_specific):
        found |= _expanded(pattern, [n for n in names if n not in found], index, log)
    return tuple(found[name] for name in names if name in found)


def _most_specific(case: Case) -> tuple[int, str]:
    return -len(case.name), case.name


def _expanded(
    pattern: Case, names: list[str], index: Index, log: Log
) -> dict[str, Case]:
    start, _, end = pattern.name.partition("*")
    found = {}
    for name in names:
        if not (name.startswith(start) and name[len(start) :].endswith(end)):
            continue
        stem = name[len(start) : len(name) - len(end)]
        type_ = pattern.type
        if isinstance(type_, Named):
            type_ = replace(type_, name=type_.name.replace("*", stem))
            known = index.definitions(type_)
            if not known or not isinstance(index.item_behind(type_), Record):
                hint = "name its record, or void, in a case of its own"
                log.warn(pattern.place, f"`{name}` has no record `{type_}`", hint)
                continue
        found[name] = replace(pattern, name=name, type=type_)
    if not found:
        hint = "`*` stands for the same text on both sides"
        log.no_match(pattern.at_name(), f"`{pattern.name}` matches nothing", hint)
    return found
