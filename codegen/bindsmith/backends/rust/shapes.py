"""Fits a record's storage to Rust's `repr` attributes.

Rust refuses `packed` together with `align`, and an `align` type inside a packed one. In those
cases, the misaligned members are wrapped in `Unaligned`.
"""

from collections.abc import Iterator

from msgspec import Struct

from bindsmith.backends.package import Package
from bindsmith.model.index import Index
from bindsmith.model.items import Alias, Item, Record
from bindsmith.model.targets import Target, Targets, group_targets
from bindsmith.model.types import Named, Pointer, Primitive, Type, element_of
from bindsmith.model.walk import of_kinds
from bindsmith.passes.layout.extent import round_up
from bindsmith.passes.layout.scalars import primitive_extent
from bindsmith.passes.order import dependencies_first
from bindsmith.passes.storage import BitRun, Member, Padding, Storage, storage_for

Part = Member | BitRun | Padding


class Shape(Struct, frozen=True):
    parts: tuple[Part, ...]
    pack: int | None = None
    align: int | None = None
    #: The size of an integer type, if an empty array of it is added to align the record as its
    #: bit-fields would. Unlike `align`, this does not change how the record is passed.
    marker: int | None = None
    #: The names of the members that are wrapped in `Unaligned`.
    unaligned: frozenset[str] = frozenset()


class _Contents(Struct, frozen=True, gc=False):
    """What a type is made of, on any target."""

    records: list[Record]
    #: Whether it holds a primitive with padding bytes, which may be uninitialised.
    has_gaps: bool


def parts_of(type_: Type, index: Index) -> Iterator[Item | Type]:
    """What a value of the type is made of on any target, behind arrays and aliases."""
    pending = [type_]
    while pending:
        if type(top := element_of(pending.pop())) is not Named:
            yield top
            continue
        for item in index.definitions(top):
            if type(item) is Alias:
                pending.append(item.type)
            else:
                yield item


class Shapes:
    def __init__(self, package: Package) -> None:
        self._index = package.index
        self._layouts = package.layouts
        self._shapes: dict[int, list[tuple[Shape, Targets]]] = {}
        self._contents: dict[Type, _Contents] = {}
        self._aligned: set[int] = set()
        self._incomparable: set[int] = set()
        #: Whether any record's layout depends on padding or bit storage that Bindsmith computed.
        self.are_computed = False
        records = [*package.of_kind(Record), *of_kinds(package.foreign_items, [Record])]
        for record in dependencies_first(records, self._held_records):
            self._add(record, package.targets_of(record))

    def of(self, record: Record) -> list[tuple[Shape, Targets]]:
        return self._shapes[id(record)]

    def on(self, record: Record, target: Target) -> Shape:
        return next(shape for shape, targets in self.of(record) if target in targets)

    def is_aligned(self, record: Record) -> bool:
        """Whether it, or something in it, has `repr(align)`."""
        return id(record) in self._aligned

    def is_comparable(self, record: Record) -> bool:
        """Whether `==` would read nothing that may be uninitialised."""
        return id(record) not in self._incomparable

    def holds_mapped(self, record: Record) -> bool:
        """Whether a member is another crate's type, which may lack any trait but `Copy`."""
        return not self.is_comparable(record) and any(
            held.rust_type for held in self._held_records(record)
        )

    def _held_records(self, record: Record) -> list[Record]:
        held = []
        for field in record.fields:
            held += (
                self._contents.get(field.type) or self._contents_of(field.type)
            ).records
        return held

    def _contents_of(self, type_: Type) -> _Contents:
        parts = list(parts_of(type_, self._index))
        records = [part for part in parts if type(part) is Record]
        has_gaps = any(
            type(part) is Primitive and part.name in ("longdouble", "va_list")
            for part in parts
        )
        contents = self._contents[type_] = _Contents(records, has_gaps)
        return contents

    def _add(self, record: Record, targets: Targets) -> None:
        aligned = set()
        has_cells = record.name in self._index.qualified
        comparable = not (record.union or has_cells or record.rust_type)
        for field in record.fields:
            contents = self._contents[field.type]
            if contents.has_gaps:
                comparable = False
            if has_cells and "atomic" in self._index.qualifiers(
                field.type, field.qualifiers
            ):
                aligned.add(field.name)
            for held in contents.records:
                if id(held) in self._aligned:
                    aligned.add(field.name)
                if id(held) in self._incomparable:
                    comparable = False
        if _is_plain(record):
            shapes = [(Shape(tuple(map(Member, record.fields))), targets)]
        elif not aligned and self._layouts.is_ordinary(record, targets):
            pack = record.pack if self._lowers_alignment(record, targets) else None
            shapes = [(Shape(tuple(map(Member, record.fields)), pack), targets)]
        else:
            stored = {t: storage_for(record, self._layouts, t) for t in targets}
            packs = any(self._packing_matters(s, t) for t, s in stored.items())
            by_shape = group_targets(
                targets, lambda t: self._fit(record, stored[t], t, packs, aligned)
            )
            shapes = list(by_shape.items())
            self.are_computed |= len(shapes) > 1 or any(map(_is_computed, by_shape))
            if any(shape.align for shape in by_shape):
                self._aligned.add(id(record))
        self._shapes[id(record)] = shapes
        if aligned:
            self._aligned.add(id(record))
        if not comparable:
            self._incomparable.add(id(record))

    def _lowers_alignment(self, record: Record, targets: Targets) -> bool:
        pack = record.pack
        if pack is None:
            return False
        for target in targets:
            for field in record.fields:
                if self._layouts.extent(field.type, target).align > pack:
                    return True
        return False

    def _packing_matters(self, storage: Storage, target: Target) -> bool:
        return storage.pack is not None and any(
            self._layouts.extent(part.field.type, target).align > storage.pack
            for part in storage.parts
            if isinstance(part, Member)
        )

    def _fit(
        self,
        record: Record,
        storage: Storage,
        target: Target,
        packs: bool,
        aligned: set[str],
    ) -> Shape:
        pack, align = storage.pack if packs else None, storage.align
        marker = None
        asks = record.align or any(field.align for field in record.fields)
        widest = min(pack or 8, primitive_extent("u64", target).align)
        if align and align <= widest and not asks and not aligned:
            marker, align = align, None
        if not pack or not (align or aligned):
            return Shape(storage.parts, pack, align, marker)
        if pack == 1 and not align:
            return Shape(storage.parts, 1, unaligned=frozenset(aligned))
        return self._unpacked(record, storage, target)

    def _unpacked(self, record: Record, storage: Storage, target: Target) -> Shape:
        """A shape with the same layout that does not need `repr(packed)`."""
        layout = self._layouts.record(record, target)
        offsets = dict(zip(map(id, record.fields), layout.offsets, strict=True))
        parts: list[Part] = []
        unaligned = set()
        end, natural = 0, 1
        for part in storage.parts:
            if isinstance(part, Member):
                extent = self._layouts.extent(part.field.type, target)
                offset, align = offsets[id(part.field)], extent.align
                if offset % align or align > layout.align:
                    unaligned.add(part.field.name)
                    align = 1
                if not record.union and round_up(end, align) != offset:
                    parts.append(Padding(offset - end))
                end, natural = offset + extent.size, max(natural, align)
            else:
                end += part.size
            parts.append(part)
        asked = layout.align if layout.align > natural else None
        return Shape(tuple(parts), align=asked, unaligned=frozenset(unaligned))


def _is_computed(shape: Shape) -> bool:
    has_bytes = any(type(part) is not Member for part in shape.parts)
    return has_bytes or bool(shape.marker or shape.unaligned)


def _is_plain(record: Record) -> bool:
    """Whether `repr(C)` alone is right on every target."""
    if record.pack or record.packed or record.align:
        return False
    # Microsoft's compiler gives an empty record a nonzero size, which `repr(C)` does not.
    has_size = False
    for field in record.fields:
        if field.bits is not None or field.align or field.packed:
            return False
        if type(field.type) is Primitive or type(field.type) is Pointer:
            has_size = True
    return has_size
