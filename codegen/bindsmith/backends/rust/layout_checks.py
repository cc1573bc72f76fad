"""Views of the assertions on the layouts of records."""

from msgspec import Struct

from bindsmith.backends.rust.crate import Unit
from bindsmith.backends.rust.names import member_names
from bindsmith.model.items import Record


class Offset(Struct, frozen=True, gc=False):
    field: str
    bytes: int

    def __str__(self) -> str:
        return f"{self.field} @ {self.bytes}"


class LayoutCheck(Struct, frozen=True, gc=False):
    record: str
    size: int
    align: int
    offsets: list[Offset]
    #: Whether it is another crate's type that is only pointed at, and so may have size zero.
    may_be_opaque: bool = False


def layout_checks(unit: Unit) -> dict[str, list[LayoutCheck]]:
    """The checks under each `cfg` predicate."""
    checks: dict[str, list[LayoutCheck]] = {}
    derives = unit.crate.derives
    for record, targets in unit.each(Record):
        may_be_opaque = bool(record.rust_type) and not derives.is_known_by_size(record)
        names = member_names([field.name for field in record.fields])
        for layout, served in unit.crate.package.layouts.distinct(record, targets):
            size, align, bit_offsets = layout.figures
            offsets = [
                Offset(name, bits // 8)
                for name, field, bits in zip(
                    names, record.fields, bit_offsets, strict=True
                )
                if field.bits is None and not record.rust_type
            ]
            name = unit.spell.item(record)
            check = LayoutCheck(name, size, align, offsets, may_be_opaque)
            checks.setdefault(unit.cfg(served), []).append(check)
    return checks
