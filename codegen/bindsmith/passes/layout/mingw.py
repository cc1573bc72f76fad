"""Record layout as MinGW has it: Microsoft's bit-fields, and gcc's rules for all else.

gcc and clang disagree here on a bit-field that is packed, in a union, or of no width.
The layout is clang's, and `differs_in_gcc` finds the records where that matters.
"""

from collections.abc import Sequence

from bindsmith.model.items import Field, Record
from bindsmith.model.targets import Target
from bindsmith.passes.layout.extent import Extent, RecordLayout, round_up


def lay_out(record: Record, extents: Sequence[Extent], target: Target) -> RecordLayout:
    return _lay_out(record, extents, as_gcc=False)


def differs_in_gcc(record: Record, extents: Sequence[Extent]) -> bool:
    clang, gcc = (_lay_out(record, extents, as_gcc) for as_gcc in (False, True))
    return clang != gcc


def _lay_out(record: Record, extents: Sequence[Extent], as_gcc: bool) -> RecordLayout:
    offsets = []
    size, align = 0, record.align or 1
    # Bit-fields share a unit only while their types have the same size.
    unit_size = unit_bits_left = 0
    for field, extent in zip(record.fields, extents, strict=True):
        if field.bits is None:
            own = _packed(record, field, extent.align)
            offset = 0 if record.union else 8 * round_up(size, own)
            size = max(size, offset // 8 + extent.size)
        elif record.union and as_gcc:
            offset, own = 0, _packed(record, field, extent.size) if field.bits else 1
            size = max(size, round_up(field.bits, 8) // 8)
        elif record.union:
            offset, own = 0, 1
            size = max(size, extent.size if field.bits else 1)
        else:
            # A width of zero counts only after a bit-field.
            natural = extent.size if field.bits or unit_size else 1
            own = max(natural, field.align or 1)
            if as_gcc:
                own = _packed(record, field, natural)
            elif field.bits and record.pack:
                own = min(own, record.pack)
            if unit_size != extent.size or field.bits > unit_bits_left:
                unit_bits_left = 0
            offset = 8 * size - unit_bits_left
            if not field.bits or not unit_bits_left:
                offset = round_up(offset, 8 * own)
                size = offset // 8 + (extent.size if field.bits else 0)
                unit_bits_left = 8 * extent.size
            unit_bits_left -= field.bits
            if as_gcc and not field.bits:
                own = min(natural, record.pack or natural)
        unit_size = extent.size if field.bits else 0
        offsets.append(offset)
        align = max(align, own)
    return RecordLayout(round_up(size, align), align, bit_offsets=tuple(offsets))


def _packed(record: Record, field: Field, natural: int) -> int:
    """A field's alignment, once its own attributes and its record's are applied."""
    own = max(1 if record.packed or field.packed else natural, field.align or 1)
    return min(own, record.pack or own)
