"""The layout of any type of an API, worked out on demand."""

from msgspec import Struct

from bindsmith.model.index import Index
from bindsmith.model.items import Record
from bindsmith.model.targets import TARGETS, Target, Targets
from bindsmith.model.types import Array, Named, Primitive, Type, Vector
from bindsmith.passes.layout import microsoft, system_v
from bindsmith.passes.layout.extent import Extent, RecordLayout
from bindsmith.passes.layout.scalars import primitive_extent

#: No target lowers a packing, or needs to be told an alignment, up to this.
_USUAL_ALIGNMENT = 8

_Extents = tuple[Extent, ...]


class _Form(Struct, gc=False):
    """What a record's layout depends on. It keeps the record, and so its identity."""

    record: Record
    types: list[Type]
    #: Widths, alignments and `packed`, if it has any.
    attributes: tuple[object, ...] | None


class Layouts:
    """Expects a checked API, and types that have a size."""

    def __init__(self, index: Index) -> None:
        self._index = index
        self._extents: dict[Target, dict[Type, Extent]] = {t: {} for t in TARGETS}
        # Keyed by identity, as hashing a record would walk all of its fields.
        self._records: dict[Target, dict[int, RecordLayout]] = {t: {} for t in TARGETS}
        self._forms: dict[int, _Form] = {}
        #: Most records have the shape of another, or the same on several targets.
        self._by_shape: dict[tuple[object, ...], RecordLayout] = {}
        self._equal_extents: dict[Extent, Extent] = {}
        #: The same again, where a row is a type's extents on several targets.
        self._rows: dict[Targets, dict[Type, _Extents]] = {}
        self._by_rows: dict[tuple[object, ...], tuple[RecordLayout, ...]] = {}
        self._equal_rows: dict[_Extents, _Extents] = {}

    def extent(self, type_: Type, target: Target) -> Extent:
        known = self._extents[target]
        if extent := known.get(type_):
            return extent
        count, leaf = self._flatten(type_, target)
        own = leaf if isinstance(leaf, Extent) else self.record(leaf, target)
        extent = Extent(count * own.size, own.align, own.required)
        known[type_] = extent = self._equal_extents.setdefault(extent, extent)
        return extent

    def record(self, record: Record, target: Target) -> RecordLayout:
        done = self._records[target]
        if layout := done.get(id(record)):
            return layout
        # A stack, since records can nest deeper than Python recurses.
        pending = [record]
        while pending:
            top = pending.pop()
            if id(top) not in done and (missing := self._lay_out(top, target)):
                pending += (top, *missing)
        return done[id(record)]

    def on_targets(self, record: Record, targets: Targets) -> tuple[RecordLayout, ...]:
        """As `record` for each of them, and much quicker."""
        form = self._form(record)
        known = self._rows.get(targets) or self._rows.setdefault(targets, {})
        rows = [known.get(type_) or self._row(type_, targets) for type_ in form.types]
        shape = targets, record.union, record.pack, form.attributes, *map(id, rows)
        found = self._by_rows.get(shape)
        if found is None:
            columns = zip(*rows, strict=True) if rows else [()] * len(targets)
            found = self._by_rows[shape] = tuple(
                [
                    self._layout(form, extents, target)
                    for extents, target in zip(columns, targets, strict=True)
                ]
            )
        return found

    def _row(self, type_: Type, targets: Targets) -> _Extents:
        row = tuple([self.extent(type_, target) for target in targets])
        row = self._rows[targets][type_] = self._equal_rows.setdefault(row, row)
        return row

    def is_ordinary(self, record: Record, targets: Targets) -> bool:
        """Whether the types of its fields and its `pack` alone explain its layout."""
        if not record.fields or self._form(record).attributes:
            return False
        for layout in self.on_targets(record, targets):
            if layout.required > 1 or layout.align > _USUAL_ALIGNMENT:
                return False
        # Microsoft's rules give room to a record that holds nothing.
        return all(extent.size for extent in self._rows[targets][record.fields[0].type])

    def _form(self, record: Record) -> _Form:
        form = self._forms.get(id(record))
        if form is None:
            fields = record.fields
            attributes = None
            if (
                record.packed
                or record.align
                or [f for f in fields if f.bits is not None or f.align or f.packed]
            ):
                own = ((f.bits, f.align, f.packed, f.anonymous) for f in fields)
                attributes = (record.packed, record.align, *own)
            form = _Form(record, [field.type for field in fields], attributes)
            self._forms[id(record)] = form
        return form

    def _lay_out(self, record: Record, target: Target) -> list[Record]:
        """Does so, or else gives the records that must be laid out first."""
        form, known = self._form(record), self._extents[target]
        done = self._records[target]
        missing = []
        for type_ in form.types:
            if type_ not in known:
                leaf = self._flatten(type_, target)[1]
                if type(leaf) is Record and id(leaf) not in done:
                    missing.append(leaf)
                else:
                    self.extent(type_, target)
        if missing:
            return missing
        extents = tuple(map(known.__getitem__, form.types))
        done[id(record)] = self._layout(form, extents, target)
        return []

    def _layout(self, form: _Form, extents: _Extents, target: Target) -> RecordLayout:
        record = form.record
        # The architecture matters to the rules only for attributes and packing.
        rules_for = target if form.attributes or record.pack else target.system
        shape = extents, record.union, record.pack, form.attributes, rules_for
        layout = self._by_shape.get(shape)
        if layout is None:
            rules = microsoft if target.windows else system_v
            layout = self._by_shape[shape] = rules.lay_out(record, extents, target)
        return layout

    def _flatten(self, type_: Type, target: Target) -> tuple[int, Record | Extent]:
        """A type as so many of something that is no array."""
        count = 1
        type_ = self._index.underlying(type_, target)
        while type(type_) is Array:
            count *= type_.length or 0
            type_ = self._index.underlying(type_.element, target)
        if type(type_) is Primitive:
            return count, primitive_extent(type_.name, target)
        if type(type_) is Vector:
            size = type_.length * primitive_extent(type_.element.name, target).size
            return count, Extent(
                size, min(size, 16) if target.arch == "aarch64" else size
            )
        if type(type_) is Named:
            item = self._index.get(type_, target)
            if type(item) is Record:
                return count, item
        return count, primitive_extent("usize", target)
