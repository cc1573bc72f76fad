"""Record layout by Microsoft's rules."""

from collections.abc import Sequence

from bindsmith.model.items import Record
from bindsmith.model.targets import Target
from bindsmith.passes.layout.extent import Extent, RecordLayout, round_up

_EMPTY_SIZE = 4


def lay_out(record: Record, extents: Sequence[Extent], target: Target) -> RecordLayout:
    cap = record.pack if record.pack and record.pack <= target.pointer_size else None
    offsets = []
    size, align, required = 0, 1, record.align or 1
    # Bit-fields share a unit only while their types have the same size.
    unit_size = unit_bits_left = 0
    for field, extent in zip(record.fields, extents, strict=True):
        asked = max(extent.required, field.align or 1)
        own = 1 if record.packed or field.packed else extent.align
        own = max(min(own, cap or own), asked)
        if field.bits == 0 and not unit_size:
            offsets.append(0 if record.union else 8 * size)
            continue
        if field.bits and unit_size == extent.size and field.bits <= unit_bits_left:
            offsets.append(8 * size - unit_bits_left)
            unit_bits_left -= field.bits
            continue
        if record.union:
            offsets.append(0)
            size = max(size, extent.size)
        else:
            size = round_up(size, own)
            offsets.append(8 * size)
            size += 0 if field.bits == 0 else extent.size
        if field.bits is None:
            required = max(required, asked)
        if field.bits is None or not record.union:
            align = max(align, own)
        unit_size = extent.size if field.bits else 0
        unit_bits_left = 0 if record.union else 8 * unit_size - (field.bits or 0)
    align = max(align, required)
    size = round_up(size, align) or (align if required >= _EMPTY_SIZE else _EMPTY_SIZE)
    # With any `align` on the record, its whole alignment becomes required.
    required = align if record.align else required
    return RecordLayout(size, align, required, bit_offsets=tuple(offsets))
