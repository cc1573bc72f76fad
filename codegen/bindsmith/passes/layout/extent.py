"""What the layout rules take and give."""

from msgspec import Struct


class Extent(Struct, frozen=True, gc=False, cache_hash=True):
    """Sizes and alignments are in bytes."""

    size: int
    align: int
    #: The alignment that was asked for by name, which Microsoft's packing cannot lower.
    required: int = 1


class RecordLayout(Extent, frozen=True, kw_only=True):
    #: For each field, in bits from the start of the record.
    bit_offsets: tuple[int, ...]

    @property
    def figures(self) -> tuple[int, int, tuple[int, ...]]:
        """What a program can see of it."""
        return self.size, self.align, self.bit_offsets

    @property
    def offsets(self) -> list[int]:
        """For each field, in bytes. A bit-field gets the byte that it starts in."""
        return [offset // 8 for offset in self.bit_offsets]


def round_up(value: int, multiple: int) -> int:
    return -(-value // multiple) * multiple
