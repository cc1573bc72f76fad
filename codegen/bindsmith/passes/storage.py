"""Reproducing a record's layout with plain fields, packing and padding.

Only C can lay out bit-fields or align a single member, so the other languages are told where
each byte goes.
"""

from msgspec import Struct

from bindsmith.model.items import Field, Record
from bindsmith.model.targets import Target, Targets, shared_targets
from bindsmith.passes.layout import Layouts
from bindsmith.passes.layout.extent import round_up


class Member(Struct, frozen=True, gc=False):
    """A field that is not a bit-field."""

    field: Field


class BitField(Struct, frozen=True, gc=False):
    field: Field
    #: The bits of its run that come before it. A big-endian target counts them from the
    #: top of the first byte.
    shift: int
    width: int


class BitRun(Struct, frozen=True, gc=False):
    """Bytes, aligned to 1, that hold neighbouring bit-fields. Unnamed ones are left out."""

    size: int
    fields: tuple[BitField, ...]


class Padding(Struct, frozen=True, gc=False):
    """Filler bytes, aligned to 1, where the next part's own alignment would leave too small a gap."""

    size: int


class Storage(Struct, frozen=True):
    """A record as parts that are laid out like plain C fields.

    In a union, each part starts at 0.
    """

    parts: tuple[Member | BitRun | Padding, ...]
    #: Set where members must be aligned less than their types are.
    pack: int | None
    #: Set where the record is aligned more than its parts, once packed, would make it.
    align: int | None


def storage_by_target(
    record: Record, layouts: Layouts, targets: Targets
) -> list[tuple[Targets, Storage]]:
    """The distinct storages of a record, each with the targets that use it."""
    targets = shared_targets(targets, record.targets)
    if targets and layouts.is_ordinary(record, targets):
        return [(targets, _ordinary(record))]
    groups: list[tuple[Targets, Storage]] = []
    for target in targets:
        storage = storage_for(record, layouts, target)
        for position, (served, other) in enumerate(groups):
            if other == storage:
                groups[position] = (*served, target), other
                break
        else:
            groups.append(((target,), storage))
    return groups


def _ordinary(record: Record) -> Storage:
    return Storage(tuple(map(Member, record.fields)), record.pack, None)


def storage_for(record: Record, layouts: Layouts, target: Target) -> Storage:
    if layouts.is_ordinary(record, (target,)):
        return _ordinary(record)
    layout = layouts.record(record, target)
    extents = [layouts.extent(field.type, target) for field in record.fields]
    placed = list(zip(record.fields, extents, layout.bit_offsets, strict=True))

    # Find the largest `pack` that allows every member's offset.
    pack = 1 if record.packed else record.pack
    for field, extent, offset in placed:
        while field.bits is None:
            align = min(extent.align, pack or extent.align)
            if offset % (8 * align) == 0 and align <= layout.align:
                break
            pack = align // 2

    parts: list[Member | BitRun | Padding] = []
    end, natural, run_start = 0, 1, 0
    for field, extent, offset in placed:
        if field.bits is None:
            align = min(extent.align, pack or extent.align)
            natural = max(natural, align)
            if not record.union and round_up(end, align) != offset // 8:
                parts.append(Padding(offset // 8 - end))
            parts.append(Member(field))
            end = max(end, offset // 8 + extent.size)
        elif field.bits:
            run = BitRun(0, ())
            if parts and isinstance(parts[-1], BitRun):
                run = parts[-1]
                parts.pop()
            else:
                run_start = 0 if record.union else end
            shift = offset - 8 * run_start
            size = max(run.size, round_up(shift + field.bits, 8) // 8)
            named = () if field.anonymous else (BitField(field, shift, field.bits),)
            parts.append(BitRun(size, run.fields + named))
            end = max(end, run_start + size)
    if round_up(end, layout.align) != layout.size:
        parts.append(Padding(layout.size if record.union else layout.size - end))
    return Storage(tuple(parts), pack, layout.align if layout.align > natural else None)
