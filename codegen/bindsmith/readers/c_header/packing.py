"""Checks each record's layout against clang's, and finds the packing that explains it.

libclang shows neither `#pragma pack` nor the value of an alignment. Also, the model has no
alignment on a typedef, so it is moved to the fields that use the typedef.
"""

from collections.abc import Iterator, Mapping
from functools import cached_property
from itertools import chain

from msgspec.structs import replace

from bindsmith.model.index import Index
from bindsmith.model.items import Field, Record
from bindsmith.model.targets import Target
from bindsmith.model.types import Array, Named, Type
from bindsmith.model.walk import of_kinds
from bindsmith.passes.check.declarators import MAX_ALIGNMENT
from bindsmith.passes.layout import Extent, Layouts, RecordLayout
from bindsmith.passes.layout.layouts import RULES
from bindsmith.passes.order import declaration_order
from bindsmith.readers.c_header.cursors import fields_of
from bindsmith.readers.c_header.libclang import Cursor, clang
from bindsmith.readers.c_header.records import bytes_for
from bindsmith.readers.c_header.scope import Scope

_PACKINGS = (None, 1, 2, 4, 8, 16)
_ALIGNMENTS = tuple(1 << n for n in range(MAX_ALIGNMENT.bit_length()))


def fit_records(scope: Scope, cursors: Mapping[str, Cursor]) -> None:
    """Give each record the packing and alignments that make its layout equal clang's.

    `cursors` has each record's declaration, or the typedef that aligns it.
    """
    index, target = Index(scope.items), scope.target
    layouts = Layouts(index)
    fitted: dict[str, Record] = {}
    extents: dict[Type, Extent] = {}

    def extent_of(type_: Type) -> Extent:
        """A type's size and alignment. `layouts` alone would miss what fitting changed."""
        if type_ not in extents:
            count, leaf = 1, index.unalias(type_)
            while isinstance(leaf, Array):
                count, leaf = count * (leaf.length or 0), index.unalias(leaf.element)
            one = extents.get(leaf) or layouts.extent(leaf, target)
            extents[type_] = Extent(count * one.size, one.align, one.required)
        return extents[type_]

    may_be_moved = scope.has_attributes or bool(scope.inexact)
    records = of_kinds(scope.items, (Record,))
    for item in declaration_order(records, index):
        if type(item) is Record and (cursor := cursors.get(item.name)):
            own = [extent_of(field.type) for field in item.fields]
            if item.name in index.qualified:
                own = layouts.with_atomics_aligned(item, own, target)
            if found := _Fit(item, cursor, own, target).search(may_be_moved):
                fitted[item.name], extents[Named(item.name)] = found
            else:
                fitted[item.name] = record = _as_bytes(item, cursor, scope)
                extents[Named(item.name)] = layouts.record(record, target)
    scope.items = [
        fitted.get(item.name, item) if type(item) is Record else item
        for item in scope.items
    ]


class _Fit:
    def __init__(
        self, record: Record, cursor: Cursor, extents: list[Extent], target: Target
    ) -> None:
        self._record, self._cursor, self._target = record, cursor, target
        type_ = clang.getCursorType(cursor)
        self._extent = clang.Type_getSizeOf(type_), clang.Type_getAlignOf(type_)
        self._extents = extents
        self._type = type_

    @cached_property
    def _fields(self) -> list[Cursor]:
        return fields_of(clang.getCanonicalType(self._type))

    @cached_property
    def _alignments(self) -> list[int]:
        """Each field's alignment in clang, which its typedef may have raised or lowered."""
        return [clang.Type_getAlignOf(clang.getCursorType(f)) for f in self._fields]

    @cached_property
    def _offsets(self) -> tuple[int, ...]:
        return tuple(clang.Cursor_getOffsetOfField(field) for field in self._fields)

    def search(self, may_be_moved: bool) -> tuple[Record, RecordLayout] | None:
        if self._is_plain(may_be_moved):
            layout = self._lay_out(self._record)
            if (layout.size, layout.align) == self._extent:
                return self._record, layout
        if self._extent[1] > MAX_ALIGNMENT:
            return None
        carried = replace(self._record, fields=tuple(self._with_typedef_alignments()))
        # Several packings may give clang's layout, while gcc aligns a bit-field up to
        # the true one. Trying the widest first makes any such dispute show.
        has_aligned_bits = any(f.bits and f.align for f in carried.fields)
        packings = (None, *_PACKINGS[:0:-1]) if has_aligned_bits else _PACKINGS
        candidates = [replace(carried, pack=pack) for pack in packings]
        adjusted = map(
            self._with_alignments, (*candidates, replace(self._record, packed=True))
        )
        found = next(
            chain(filter(self._agrees, candidates), filter(None, adjusted)), None
        )
        return None if found is None else (found, self._lay_out(found))

    def _is_plain(self, may_be_moved: bool) -> bool:
        """Whether only `#pragma pack` can have moved a field.

        If so, the size and alignment decide the layout. That avoids asking clang for the offsets,
        each of which takes time in proportion to the whole record.
        """
        if any(field.bits is not None for field in self._record.fields):
            return False
        if may_be_moved and (
            self._alignments != [extent.align for extent in self._extents]
            or any(map(clang.Cursor_hasAttrs, self._fields))
        ):
            return False
        return not clang.Cursor_hasAttrs(self._cursor)

    def _with_typedef_alignments(self) -> Iterator[Field]:
        fields = zip(self._record.fields, self._extents, self._alignments, strict=True)
        is_microsoft = self._target.layout == "microsoft"
        for field, extent, align in fields:
            is_packed = (field.packed or self._record.packed) and not is_microsoft
            if align > 0 and align != extent.align and not is_packed:
                packed = field.packed or (align < extent.align and not is_microsoft)
                align = max(align, field.align or 1)
                field = replace(
                    field, packed=packed, align=align if align > 1 else None
                )
            yield field

    def _lay_out(self, record: Record) -> RecordLayout:
        rules = RULES[self._target.layout]
        layout: RecordLayout = rules.lay_out(record, self._extents, self._target)
        return layout

    def _first_misplaced(self, record: Record) -> int | None:
        ours = zip(record.fields, self._lay_out(record).bit_offsets, strict=True)
        for position, (field, offset) in enumerate(ours):
            if offset != self._offsets[position] and field.bits != 0:
                return position
        return None

    def _agrees(self, record: Record) -> bool:
        layout = self._lay_out(record)
        is_as_large = (layout.size, layout.align) == self._extent
        return is_as_large and self._first_misplaced(record) is None

    def _with_alignments(self, record: Record) -> Record | None:
        """Gives each misplaced field, and then the record, the alignment that it needs."""
        while (position := self._first_misplaced(record)) is not None:
            before, (field, *after) = record.fields[:position], record.fields[position:]
            for packed, align in (
                (packed, align)
                for packed in (field.packed, True)
                for align in (None, *_ALIGNMENTS)
            ):
                changed = replace(field, packed=packed, align=align)
                tried = replace(record, fields=(*before, changed, *after))
                if (
                    self._lay_out(tried).bit_offsets[position]
                    == self._offsets[position]
                ):
                    record = tried
                    break
            else:
                return None
        candidates = (record, replace(record, align=self._extent[1]))
        return next(filter(self._agrees, candidates), None)


def _as_bytes(record: Record, cursor: Cursor, scope: Scope) -> Record:
    scope.skip(record.name, "it is only bytes, as no packing reproduces clang's layout")
    scope.inexact.add(record.name)
    return storage_for(record, cursor)


def storage_for(record: Record, cursor: Cursor) -> Record:
    """Replace a record's members with an array of bytes of the same size and alignment."""
    type_ = clang.getCursorType(cursor)
    return replace(
        record,
        fields=(Field(name="bytes", type=bytes_for(type_)),),
        union=False,
        packed=False,
        align=min(clang.Type_getAlignOf(type_), MAX_ALIGNMENT),
    )
