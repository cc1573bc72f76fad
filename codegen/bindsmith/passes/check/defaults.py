"""The rules for a field's `default`."""

from collections.abc import Iterable

from bindsmith.model.diagnostics import Log
from bindsmith.model.index import Index
from bindsmith.model.items import Field, Item, Record
from bindsmith.model.targets import Target, Targets, shared_targets
from bindsmith.model.types import INTEGERS, Primitive
from bindsmith.model.walk import of_kinds
from bindsmith.passes.defaults import default_values, size_path
from bindsmith.passes.layout import Layouts, integer_range


def check_defaults(
    items: Iterable[Item], index: Index, targets: Targets, log: Log
) -> None:
    """Check the defaults of fields. The records must be valid, since this lays them out."""
    layouts = Layouts(index)
    for record in of_kinds(items, (Record,)):
        fields = [field for field in record.fields if field.default is not None]
        if record.union and default_values(record):
            for field in fields[1:]:
                message = (
                    f"`{fields[0].name}` already has the default of `{record.name}`"
                )
                log.error(field.at("default"), message, "a union can have only one")
        fields = [field for field in fields if field.default == "sizeof"]
        for field in fields[1:]:
            message = f"`{fields[0].name}` already holds the size of `{record.name}`"
            log.error(field.at("default"), message, "keep one `default: sizeof`")
        if fields and (own := shared_targets(targets, record.targets)):
            for target, layout in zip(
                own, layouts.on_targets(record, own), strict=True
            ):
                _check_size(record, fields[0], index, layout.size, target, log)


def _check_size(
    record: Record,
    field: Field,
    index: Index,
    size: int,
    target: Target,
    log: Log,
) -> None:
    path = size_path(record, index, target)
    type_ = index.unalias(path[-1][1].type, target) if path else None
    message = f"`{field.name}` cannot hold the size of `{record.name}`"
    if type(type_) is not Primitive or type_.name not in INTEGERS or field.bits:
        hint = "it must be a whole integer, or a record that has `default: sizeof`"
        log.error(field.at("default"), message, hint)
    elif integer_range(type_.name, target)[1] < size:
        log.error(field.at("default"), message, "use a wider integer")
