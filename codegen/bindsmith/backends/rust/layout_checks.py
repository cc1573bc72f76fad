"""The assertions on the layouts of records."""

from bindsmith.backends.rust.conditions import cfg, exactly
from bindsmith.backends.rust.crate import Unit
from bindsmith.backends.rust.names import member_names
from bindsmith.model.items import Record
from bindsmith.model.targets import Targets
from bindsmith.passes.layout.extent import RecordLayout

#: Some targets, and the size, the alignment and the offsets that they agree on.
_Figures = tuple[Targets, tuple[int, ...]]


def layout_checks(unit: Unit) -> list[tuple[str, list[str]]]:
    """Under each `cfg` attribute, lines for the `assert_layouts` macro."""
    checks: dict[Targets, list[str]] = {}
    known: dict[object, list[_Figures]] = {}
    on_targets = unit.crate.package.layouts.on_targets
    for record, targets in unit.each(Record):
        names = member_names([field.name for field in record.fields])
        form, positions = f"{unit.spell.item(record)}: size %d, align %d", []
        for position, field in enumerate(record.fields):
            if field.bits is None:
                form += f", {names[position]} @ %d"
                positions.append(position)
        # The package keeps these, and gives records of one shape the very same.
        layouts = on_targets(record, targets)
        key = id(layouts), targets, *positions
        if (figures := known.get(key)) is None:
            figures = known[key] = _figures(layouts, targets, positions)
        for served, numbers in figures:
            checks.setdefault(served, []).append(form % numbers)
    return [(cfg(exactly(served)), lines) for served, lines in checks.items()]


def _figures(
    layouts: tuple[RecordLayout, ...], targets: Targets, positions: list[int]
) -> list[_Figures]:
    groups: dict[tuple[int, int, tuple[int, ...]], Targets] = {}
    for layout, target in zip(layouts, targets, strict=True):
        key = layout.size, layout.align, layout.bit_offsets
        groups[key] = (*groups.get(key, ()), target)
    return [
        (served, (size, align, *[bits[position] // 8 for position in positions]))
        for (size, align, bits), served in groups.items()
    ]
