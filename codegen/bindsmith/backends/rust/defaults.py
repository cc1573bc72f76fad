"""What a record's `Default` holds in place of zeroes."""

from bindsmith.backends.rust.crate import Unit
from bindsmith.backends.rust.literals import InexpressibleError, literal
from bindsmith.backends.rust.records import member_path
from bindsmith.model.items import Record
from bindsmith.model.targets import Targets
from bindsmith.passes.defaults import default_values, size_path


def default_members(unit: Unit, record: Record, targets: Targets) -> dict[str, str]:
    """The initial values of a record's members: its inner records' defaults, then its own."""
    with_defaults, target = unit.crate.package.records_with_defaults, targets[0]
    if id(record) not in with_defaults:
        return {}
    defaults = {
        member_path(unit, record, field, target): "::core::default::Default::default()"
        for field in (() if record.union else record.fields)
        if id(unit.index.item_behind(field.type, target)) in with_defaults
    }
    for field, value in default_values(record):
        try:
            text = literal(unit, field.type, value, target)
            defaults[member_path(unit, record, field, target)] = text
        except InexpressibleError as why:
            unit.skip(
                f"{record.name}.{field.name}", f"it starts as zero: {why}", targets
            )
    if path := size_path(record, unit.index, target):
        member = ".".join(member_path(unit, *step, target) for step in path)
        defaults[member] = "::core::mem::size_of::<Self>() as _"
    return defaults
