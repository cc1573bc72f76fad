"""Record layout by the System V rules, as gcc and clang apply them."""

from collections.abc import Sequence

from bindsmith.model.items import Field, Record
from bindsmith.model.targets import Target
from bindsmith.passes.layout.extent import Extent, RecordLayout, round_up


def lay_out(record: Record, extents: Sequence[Extent], target: Target) -> RecordLayout:
    offsets = []
    end = 0  # in bits
    align = record.align or 1
    for field, extent in zip(record.fields, extents, strict=True):
        free = 0 if record.union else end
        if field.bits is None:
            own = 1 if record.packed or field.packed else extent.align
            own = max(own, field.align or 1)
            own = min(own, record.pack or own)
            offset, width = round_up(free, 8 * own), 8 * extent.size
        else:
            offset, own = _place_bits(record, field, extent, free)
            width = field.bits
            if field.anonymous and not target.unnamed_bits_align:
                own = 1
        offsets.append(offset)
        end = max(end, offset + width)
        align = max(align, own)
    size = round_up(end, 8 * align) // 8
    return RecordLayout(size, align, bit_offsets=tuple(offsets))


def _place_bits(
    record: Record, field: Field, unit: Extent, free: int
) -> tuple[int, int]:
    """A bit-field's offset, and the alignment that it gives its record."""
    asked = field.align or 1
    align = max(unit.align, asked)
    if not field.bits:
        return round_up(free, 8 * align), align
    if record.pack:
        if field.align and asked <= record.pack:
            free = round_up(free, 8 * asked)
        return free, min(align, record.pack)
    if record.packed or field.packed:
        return (round_up(free, 8 * asked) if field.align else free), asked
    if free % (8 * align) + field.bits > 8 * unit.size:
        return round_up(free, 8 * align), align
    return (round_up(free, 8 * asked) if field.align else free), align
