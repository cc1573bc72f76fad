"""Record layout by the System V rules.

gcc and clang disagree on some bit-fields that have an `aligned` attribute. `lay_out` gives
clang's layout, and `lay_out_as_gcc` exists to find the records where that matters.
"""

from collections.abc import Callable, Sequence

from bindsmith.model.items import Field, Record
from bindsmith.model.targets import Target
from bindsmith.passes.layout.extent import Extent, RecordLayout, round_up

#: Gives a bit-field's offset and the alignment that it gives its record. It takes the
#: extent of the field's type and the first free bit.
_PlaceBits = Callable[[Record, Field, Extent, int], tuple[int, int]]


def lay_out(record: Record, extents: Sequence[Extent], target: Target) -> RecordLayout:
    return _lay_out(record, extents, target, _place_bits)


def lay_out_as_gcc(
    record: Record, extents: Sequence[Extent], target: Target
) -> RecordLayout:
    return _lay_out(record, extents, target, _place_bits_as_gcc)


def _lay_out(
    record: Record, extents: Sequence[Extent], target: Target, place_bits: _PlaceBits
) -> RecordLayout:
    offsets = []
    end = 0  # in bits
    align = record.align or 1
    for field, extent in zip(record.fields, extents, strict=True):
        free = 0 if record.union else end
        if field.bits is None:
            own = 1 if record.packed or field.packed else extent.align
            if field.align:
                own = max(own, field.align)
            if record.pack:
                own = min(own, record.pack)
            offset, width = round_up(free, 8 * own), 8 * extent.size
        else:
            offset, own = place_bits(record, field, extent, free)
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


def _place_bits_as_gcc(
    record: Record, field: Field, unit: Extent, free: int
) -> tuple[int, int]:
    """Place a bit-field as gcc does: apply `aligned`, capped by `pack`, and then check that it fits."""
    if not field.align or not field.bits:
        return _place_bits(record, field, unit, free)
    is_packed = record.packed or field.packed
    asked = field.align
    if field.bits == 64 and free % 64 == 0 and not is_packed:
        # gcc treats this as a plain integer, without lowering its alignment on i686.
        asked = max(asked, 8)
    if record.pack:
        offset = round_up(free, 8 * min(asked, record.pack))
        return offset, min(max(asked, unit.align), record.pack)
    offset = round_up(free, 8 * asked)
    if is_packed:
        return offset, asked
    if offset % (8 * unit.align) + field.bits > 8 * unit.size:
        offset = round_up(offset, 8 * unit.align)
    return offset, max(asked, unit.align)
