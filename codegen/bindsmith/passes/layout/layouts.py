"""The layout of any type of an API, worked out on demand."""

from collections.abc import Sequence
from operator import attrgetter

from msgspec import Struct

from bindsmith.model.index import Index
from bindsmith.model.items import Record
from bindsmith.model.targets import TARGETS, LayoutRules, Target, Targets, group_targets
from bindsmith.model.types import (
    INTEGERS,
    PRIMITIVES,
    Array,
    Named,
    Primitive,
    Type,
    Vector,
)
from bindsmith.passes.layout import microsoft, mingw, system_v
from bindsmith.passes.layout.extent import Extent, RecordLayout
from bindsmith.passes.layout.scalars import primitive_extent

#: Up to this alignment, every target applies `pack` as written and needs no explicit alignment.
_USUAL_ALIGNMENT = 8
RULES = {"system_v": system_v, "microsoft": microsoft, "mingw": mingw}
#: MinGW follows System V in a record that has no bit-fields.
_PLAIN_RULES = {"system_v": "system_v", "microsoft": "microsoft", "mingw": "system_v"}
_SIZE = attrgetter("size")

_Extents = tuple[Extent, ...]


class _Form(Struct, gc=False):
    """Everything that a record's layout depends on.

    It holds the record, so that the record's `id` is not reused.
    """

    record: Record
    types: list[Type]
    #: The bit widths, alignments and `packed` flags, or None if there are none.
    attributes: tuple[object, ...] | None
    #: The position of each atomic field, and the type of its elements.
    atomics: tuple[tuple[int, Type], ...] = ()


class _Table(Struct):
    """The layouts computed so far for some targets. Each tuple has an entry for each target."""

    targets: Targets
    rows: dict[Type, _Extents] = {}
    #: Keyed by identity, since hashing a record would walk all of its fields.
    records: dict[int, tuple[RecordLayout, ...]] = {}
    #: Most records and types have the same layout as another, so these tables share the
    #: results.
    by_shape: dict[tuple[object, ...], tuple[RecordLayout, ...]] = {}
    by_leaf: dict[tuple[int, Primitive | Vector | int], _Extents] = {}
    equal_rows: dict[_Extents, _Extents] = {}


class Layouts:
    """Computes and caches layouts. It expects a checked API, and types that have a size."""

    def __init__(self, index: Index) -> None:
        self._index = index
        self._alone = {target: _Table((target,)) for target in TARGETS}
        self._tables = {table.targets: table for table in self._alone.values()}
        #: Keyed by the identity of a tuple of layouts, which stays alive in its table.
        self._distinct: dict[int, list[tuple[RecordLayout, Targets]]] = {}
        self._is_usual: dict[int, bool] = {}
        self._forms: dict[int, _Form] = {}
        self._by_extents: dict[tuple[object, ...], RecordLayout] = {}

    def extent(self, type_: Type, target: Target) -> Extent:
        table = self._alone[target]
        while type_ not in table.rows:
            if held := self._add_row(type_, table):
                self._layouts(held, table)
        return table.rows[type_][0]

    def record(self, record: Record, target: Target) -> RecordLayout:
        table = self._alone[target]
        return (table.records.get(id(record)) or self._layouts(record, table))[0]

    def on_targets(self, record: Record, targets: Targets) -> tuple[RecordLayout, ...]:
        """The record's layout on each target.

        This is much faster than calling `record` for each.
        """
        table = self._tables.get(targets)
        if table is None:
            table = self._tables[targets] = _Table(targets)
        return table.records.get(id(record)) or self._layouts(record, table)

    def distinct(
        self, record: Record, targets: Targets
    ) -> list[tuple[RecordLayout, Targets]]:
        """Each distinct layout of the record, with the targets that have it."""
        layouts = self.on_targets(record, targets)
        found = self._distinct.get(id(layouts))
        if found is None:
            of = dict(zip(targets, layouts, strict=True))
            groups = group_targets(targets, lambda target: of[target].figures).values()
            found = self._distinct[id(layouts)] = [
                (of[some[0]], some) for some in groups
            ]
        return found

    def record_by_rules(
        self, record: Record, target: Target, rules: LayoutRules
    ) -> RecordLayout:
        """Lay the record out by other rules, with the field sizes of `target`."""
        extents = [self.extent(field.type, target) for field in record.fields]
        layout: RecordLayout = RULES[rules].lay_out(record, extents, target)
        return layout

    def differs_in_gcc(
        self, record: Record, target: Target, rules: LayoutRules | None = None
    ) -> bool:
        """Whether gcc lays the record out differently from clang.

        `rules` replaces the target's own rules. Records in its fields are taken as agreed.
        """
        rules = rules or target.layout
        if rules == "microsoft" or not target.has_gcc:
            return False
        extents = [self.extent(field.type, target) for field in record.fields]
        if rules == "mingw":
            has_bits = any(field.bits is not None for field in record.fields)
            return has_bits and mingw.differs_in_gcc(record, extents)
        layout, form = self.record(record, target), self._form(record)
        # On i686, gcc aligns a record of just one atomic like a plain 64-bit integer.
        if form.atomics and layout.size == 8 and layout.align > target.int64_align:
            return not (record.align or any(field.align for field in record.fields))
        extents = self.with_atomics_aligned(record, extents, target)
        for at, field in enumerate(record.fields):
            if self.is_less_aligned_in_gcc(field.type, target):
                extents[at] = Extent(extents[at].size, target.int64_align)
        in_gcc = system_v.lay_out_as_gcc(record, extents, target)
        return in_gcc.figures != layout.figures

    def is_less_aligned_in_gcc(self, type_: Type, target: Target) -> bool:
        """Whether it is an 8-byte vector of integers on i686, or an array of those.

        gcc aligns such a vector like a 64-bit integer, and clang aligns it to its size.
        """
        _, leaf = self._flatten(type_, (target,))
        if type(leaf) is not Vector or leaf.element.name not in INTEGERS:
            return False
        return target.int64_align < _scalar_extent(leaf, target).size == 8

    def with_atomics_aligned(
        self, record: Record, extents: Sequence[Extent], target: Target
    ) -> list[Extent]:
        """The extents of the record's fields, with each atomic aligned to its own size.

        That differs from the plain type on i686, which aligns 64-bit values to 4 bytes.
        """
        aligned = list(extents)
        for at, element in self._form(record).atomics:
            aligned[at] = Extent(aligned[at].size, self.extent(element, target).size)
        return aligned

    def is_ordinary(self, record: Record, targets: Targets) -> bool:
        """Whether the types of its fields and its `pack` alone explain its layout."""
        if not record.fields or self._form(record).attributes:
            return False
        layouts = self.on_targets(record, targets)
        if (is_usual := self._is_usual.get(id(layouts))) is None:
            is_usual = self._is_usual[id(layouts)] = all(
                each.required == 1 and each.align <= _USUAL_ALIGNMENT
                for each in layouts
            )
        if not is_usual:
            return False
        # By Microsoft's rules, an empty record still has a size.
        return all(map(_SIZE, self._tables[targets].rows[record.fields[0].type]))

    def _form(self, record: Record) -> _Form:
        form = self._forms.get(id(record))
        if form is None:
            types, has_attributes = [], bool(record.packed or record.align)
            for field in record.fields:
                types.append(field.type)
                if field.bits is not None or field.align or field.packed:
                    has_attributes = True
            attributes, atomics = None, self._atomics(record)
            if has_attributes or atomics:
                own = ((f.bits, f.align, f.packed, f.anonymous) for f in record.fields)
                attributes = (record.packed, record.align, atomics, *own)
            form = self._forms[id(record)] = _Form(record, types, attributes, atomics)
        return form

    def _atomics(self, record: Record) -> tuple[tuple[int, Type], ...]:
        index, atomics = self._index, []
        for position, field in enumerate(
            record.fields if record.name in index.qualified else ()
        ):
            if "atomic" in index.qualifiers(type_ := field.type, field.qualifiers):
                while type(array := index.unalias(type_)) is Array:
                    type_ = array.element
                atomics.append((position, type_))
        return tuple(atomics)

    def _layouts(self, record: Record, table: _Table) -> tuple[RecordLayout, ...]:
        # This uses a stack, since records can nest deeper than Python can recurse.
        pending, rows, done = [record], table.rows, table.records
        while pending:
            top = pending[-1]
            if id(top) not in done:
                form = self._form(top)
                for type_ in form.types:
                    if type_ not in rows and (held := self._add_row(type_, table)):
                        pending.append(held)
                if pending[-1] is not top:
                    continue
                done[id(top)] = self._lay_out(form, table)
            pending.pop()
        return done[id(record)]

    def _lay_out(self, form: _Form, table: _Table) -> tuple[RecordLayout, ...]:
        record, rows = form.record, list(map(table.rows.__getitem__, form.types))
        manner = record.union, record.pack, form.attributes
        shape = manner, *map(id, rows)
        if found := table.by_shape.get(shape):
            return found
        layouts = []
        columns = zip(*rows, strict=True) if rows else [()] * len(table.targets)
        is_plain = not (form.attributes or record.pack)
        for extents, target in zip(columns, table.targets, strict=True):
            if form.atomics:
                extents = tuple(self.with_atomics_aligned(record, extents, target))
            # The rest of a row matters to the rules only for attributes and packing.
            rules = _PLAIN_RULES[target.layout] if is_plain else target.layout
            facts = is_plain or (target.pointer_size, target.unnamed_bits_align)
            key = extents, manner, rules, facts
            layout = self._by_extents.get(key)
            if layout is None:
                layout = RULES[rules].lay_out(record, extents, target)
                self._by_extents[key] = layout
            layouts.append(layout)
        found = table.by_shape[shape] = tuple(layouts)
        return found

    def _add_row(self, type_: Type, table: _Table) -> Record | None:
        """Compute a type's extents, or return a record that must be laid out first."""
        targets = table.targets
        count, leaf = self._flatten(type_, targets)
        if leaf is None:
            row = tuple([self.extent(type_, target) for target in targets])
            table.rows[type_] = table.equal_rows.setdefault(row, row)
            return None
        if type(leaf) is Record and id(leaf) not in table.records:
            return leaf
        key = count, id(table.records[id(leaf)]) if isinstance(leaf, Record) else leaf
        if key not in table.by_leaf:
            each: Sequence[Extent]
            if isinstance(leaf, Record):
                each = table.records[id(leaf)]
            else:
                each = [_scalar_extent(leaf, target) for target in targets]
            row = tuple([Extent(count * e.size, e.align, e.required) for e in each])
            table.by_leaf[key] = table.equal_rows.setdefault(row, row)
        table.rows[type_] = table.by_leaf[key]
        return None

    def _flatten(
        self, type_: Type, targets: Targets
    ) -> tuple[int, Record | Primitive | Vector | None]:
        """A type as a count and an element that is not an array.

        The element is None if it varies by target.
        """
        count, index = 1, self._index
        while True:
            if len(targets) > 1 and not index.is_uniform(type_):
                return count, None
            type_ = index.underlying(type_, targets[0])
            if type(type_) is not Array:
                break
            count, type_ = count * (type_.length or 0), type_.element
        if type(type_) is Primitive or type(type_) is Vector:
            return count, type_
        item = index.get(type_, targets[0]) if type(type_) is Named else None
        return count, item if type(item) is Record else PRIMITIVES["usize"]


def _scalar_extent(type_: Primitive | Vector, target: Target) -> Extent:
    if type(type_) is Primitive:
        return primitive_extent(type_.name, target)
    size = type_.length * primitive_extent(type_.element.name, target).size
    return Extent(size, min(size, target.max_vector_align or size))
