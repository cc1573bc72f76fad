"""The size and alignment of a type, and the layout of a record."""

from msgspec import Struct


class Extent(Struct, frozen=True, gc=False, cache_hash=True):
    """A type's size and alignment, in bytes."""

    size: int
    align: int
    #: The alignment that an attribute demands. Microsoft's packing cannot lower it.
    required: int = 1


class RecordLayout(Extent, frozen=True, kw_only=True):
    #: Each field's offset, in bits from the start of the record.
    bit_offsets: tuple[int, ...]

    @property
    def figures(self) -> tuple[int, int, tuple[int, ...]]:
        """The size, alignment and offsets: everything that a program can observe."""
        return self.size, self.align, self.bit_offsets

    @property
    def offsets(self) -> list[int]:
        """Each field's offset in bytes. A bit-field gets the byte that it starts in."""
        return [offset // 8 for offset in self.bit_offsets]


def round_up(value: int, multiple: int) -> int:
    return -(-value // multiple) * multiple
