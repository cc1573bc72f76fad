"""Reading and writing the bytes of one instruction."""

from collections.abc import Sequence
from typing import Literal

from . import floats
from .errors import DecodeError, Kind

ByteOrder = Literal["little", "big"]


class Reader:
    __slots__ = ("at", "data", "is_padded", "order", "skip", "start", "widths")

    def __init__(
        self, data: memoryview, start: int, order: ByteOrder, skip: int
    ) -> None:
        self.data, self.order = data, order
        self.start = self.at = start
        #: How many bytes an error says to skip.
        self.skip = skip
        #: The bytes of each LEB128 number so far, and whether any had more than it needs.
        self.widths: list[int] = []
        self.is_padded = False

    def error(self, kind: Kind) -> DecodeError:
        return DecodeError(kind, self.start, self.skip)

    def peek(self, size: int) -> int:
        """The next bytes as one number, with zeros for those that are missing."""
        ahead = self.data[self.at : self.at + size]
        return int.from_bytes(bytes(ahead).ljust(size, b"\0"), self.order)

    def advance(self, size: int) -> None:
        self.at += size
        if self.at > len(self.data):
            raise self.error("truncated")

    def unknown(self, size: int) -> DecodeError:
        """Nothing matches. With fewer than `size` bytes left, more might have."""
        return self.error("truncated" if self.at + size > len(self.data) else "unknown")

    def fixed(self, bits: int, signed: bool = False) -> int:
        start = self.at
        self.advance(bits // 8)
        return int.from_bytes(self.data[start : self.at], self.order, signed=signed)

    def float(self, bits: int) -> float:
        return floats.from_bits(self.fixed(bits), bits)

    def leb(self, bits: int, signed: bool = False) -> int:
        value = 0
        for width in range(1, (bits + 6) // 7 + 1):
            self.advance(1)
            byte = self.data[self.at - 1]
            value |= (byte & 0x7F) << 7 * (width - 1)
            if byte < 0x80:
                break
        if signed and byte & 0x40:
            value -= 1 << 7 * width
        if byte >= 0x80 or _bits_in(value, signed) > bits:
            raise self.error("overlong")
        self.widths.append(width)
        self.is_padded |= width > 1 and _bits_in(value, signed) <= 7 * (width - 1)
        return value

    def allowed(self, value: int, *ranges: tuple[int, int]) -> int:
        if not any(low <= value <= high for low, high in ranges):
            raise self.error("reserved")
        return value


class Writer:
    def __init__(self, order: ByteOrder, widths: Sequence[int]) -> None:
        """`widths` has the fewest bytes to give each LEB128 number, in order."""
        self.data = bytearray()
        self.order = order
        self._widths = iter(widths)

    def fixed(self, value: int, bits: int) -> None:
        self.data += (value & (1 << bits) - 1).to_bytes(bits // 8, self.order)

    def leb(self, value: int, bits: int, signed: bool = False) -> None:
        wanted = min(next(self._widths, 1), (bits + 6) // 7)
        width = max(wanted, (_bits_in(value, signed) + 6) // 7)
        for step in range(width):
            self.data.append(value >> 7 * step & 0x7F | (step < width - 1) << 7)


def _bits_in(value: int, signed: bool) -> int:
    return (~value if value < 0 else value).bit_length() + signed
