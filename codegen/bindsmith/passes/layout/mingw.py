"""Record layout as MinGW has it: Microsoft's bit-fields, and gcc's rules for all else."""

from collections.abc import Sequence

from bindsmith.model.items import Record
from bindsmith.model.targets import Target
from bindsmith.passes.layout.extent import Extent, RecordLayout, round_up


def lay_out(record: Record, extents: Sequence[Extent], target: Target) -> RecordLayout:
    offsets = []
    size, align = 0, record.align or 1
    # Bit-fields share a unit only while their types have the same size.
    unit_size = unit_bits_left = 0
    for field, extent in zip(record.fields, extents, strict=True):
        free = 0 if record.union else size
        if field.bits is None:
            own = 1 if record.packed or field.packed else extent.align
            own = max(own, field.align or 1)
            own = min(own, record.pack or own)
            offset = 8 * round_up(free, own)
            size = max(size, offset // 8 + extent.size)
        elif record.union:
            offset, own = 0, 1
            size = max(size, extent.size if field.bits else 1)
        else:
            # A zero width counts only after a bit-field, and packing does not lower it.
            own = max(extent.size if field.bits or unit_size else 1, field.align or 1)
            if field.bits and record.pack:
                own = min(own, record.pack)
            if unit_size != extent.size or field.bits > unit_bits_left:
                unit_bits_left = 0
            offset = 8 * size - unit_bits_left
            if not field.bits or not unit_bits_left:
                offset = round_up(offset, 8 * own)
                size = offset // 8 + (extent.size if field.bits else 0)
                unit_bits_left = 8 * extent.size
            unit_bits_left -= field.bits
        unit_size = extent.size if field.bits else 0
        offsets.append(offset)
        align = max(align, own)
    return RecordLayout(round_up(size, align), align, bit_offsets=tuple(offsets))
