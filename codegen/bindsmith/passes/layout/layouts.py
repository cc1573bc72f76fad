"""The layout of any type of an API, worked out on demand."""

from bindsmith.model.index import Index
from bindsmith.model.items import Record
from bindsmith.model.targets import Target
from bindsmith.model.types import Array, Named, Primitive, Type, Vector
from bindsmith.passes.layout import microsoft, system_v
from bindsmith.passes.layout.extent import Extent, RecordLayout
from bindsmith.passes.layout.scalars import primitive_extent


class Layouts:
    """Expects a checked API, and types that have a size."""

    def __init__(self, index: Index) -> None:
        self._index = index
        # Keyed by identity, as hashing a record would walk all of its fields.
        self._records: dict[tuple[int, Target], tuple[Record, RecordLayout]] = {}

    def extent(self, type_: Type, target: Target) -> Extent:
        count, leaf = self._flatten(type_, target)
        if isinstance(leaf, Record):
            leaf = self.record(leaf, target)
        if count == 1:
            return leaf
        return Extent(count * leaf.size, leaf.align, leaf.required)

    def record(self, record: Record, target: Target) -> RecordLayout:
        rules = microsoft if target.windows else system_v
        # A stack, since records can nest deeper than Python recurses.
        pending = [record]
        while pending:
            top = pending[-1]
            if (id(top), target) in self._records:
                pending.pop()
                continue
            leaves = (self._flatten(field.type, target)[1] for field in top.fields)
            missing = [
                leaf
                for leaf in leaves
                if isinstance(leaf, Record) and (id(leaf), target) not in self._records
            ]
            pending += missing
            if not missing:
                extents = [self.extent(field.type, target) for field in top.fields]
                layout = rules.lay_out(top, extents, target)
                self._records[id(top), target] = top, layout
        return self._records[id(record), target][1]

    def _flatten(self, type_: Type, target: Target) -> tuple[int, Record | Extent]:
        """A type as so many of something that is no array."""
        count = 1
        while isinstance(type_ := self._index.underlying(type_, target), Array):
            count *= type_.length or 0
            type_ = type_.element
        if isinstance(type_, Primitive):
            return count, primitive_extent(type_.name, target)
        if isinstance(type_, Vector):
            size = type_.length * primitive_extent(type_.element.name, target).size
            return count, Extent(
                size, min(size, 16) if target.arch == "aarch64" else size
            )
        if isinstance(type_, Named):
            item = self._index.get(type_, target)
            if isinstance(item, Record):
                return count, item
        return count, primitive_extent("usize", target)
