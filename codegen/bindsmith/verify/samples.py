"""Sample values to pass.

Their bytes reveal a part that is misplaced, swapped or truncated.
"""

import random
import struct

from msgspec import Struct

from bindsmith.model.targets import Target
from bindsmith.model.types import BOOL, Array, Primitive, Type
from bindsmith.verify.subject import Subject

#: Of a larger value, only this much is compared.
LARGEST = 4096
# With one of these as its top byte, a signed integer is negative, and a float is finite.
_FILLING = bytes(0x82 + byte % 0x7C for byte in range(256))
_MIRRORED = bytes(int(f"{byte:08b}"[::-1], 2) for byte in range(256))
_LONG_DOUBLE, _WCHAR = Primitive("longdouble"), Primitive("wchar")


class Sample(Struct, frozen=True):
    name: str
    type: Type
    size: int
    #: A key of `KINDS`, or "" if languages need not agree on it.
    kind: str
    image: bytes
    #: The bits that are not padding.
    mask: bytes


class Sampler:
    def __init__(self, subject: Subject) -> None:
        self._subject = subject
        self._random = random.Random(0)
        self._known: dict[Type, tuple[bytes, dict[int, bytes]]] = {}

    def sample(self, name: str, type_: Type) -> Sample:
        mask, fixed = self._survey(type_)
        image = bytearray(self._random.randbytes(len(mask)).translate(_FILLING))
        for offset, value in fixed.items():
            image[offset : offset + len(value)] = value
        size, kind = self._subject.size(type_), self._subject.kind(type_)
        return Sample(name, type_, size, kind, bytes(image[: len(mask)]), mask)

    def mask(self, type_: Type) -> bytes:
        return self._survey(type_)[0]

    def _survey(self, whole: Type) -> tuple[bytes, dict[int, bytes]]:
        """Return a type's mask and, by offset, the parts that need special values, such
        as bools.
        """
        if whole in self._known:
            return self._known[whole]
        subject = self._subject
        size = min(subject.size(whole), LARGEST)
        mask, wide, truths = 0, {}, {}
        pending = [(0, whole)]
        while pending:
            start, type_ = pending.pop()
            type_ = subject.index.underlying(type_)
            width = subject.size(type_)
            if start >= size or not width:
                continue
            if isinstance(type_, Array):
                step, end = subject.size(type_.element), min(start + width, size)
                pending += [(at, type_.element) for at in range(start, end, step)]
            elif record := subject.record_behind(type_):
                offsets = subject.layouts.record(record, subject.target).bit_offsets
                for field, bit in zip(record.fields, offsets, strict=True):
                    if field.bits is None:
                        pending.append((start + bit // 8, field.type))
                    elif not field.anonymous:
                        mask |= (1 << field.bits) - 1 << 8 * start + bit
            else:
                if type_ == BOOL:
                    truths[start] = b"\1"
                elif type_ == _WCHAR:
                    # Python reads a `wchar` as a character, so it must be a valid one.
                    wide[start] = 0x9A5B.to_bytes(width, subject.target.byte_order)
                elif type_ == _LONG_DOUBLE and width > 8:
                    wide[start] = _long_double(subject.target)
                    width = len(wide[start])
                mask |= (1 << 8 * width) - 1 << 8 * start
        in_order = (mask % (1 << 8 * size)).to_bytes(size, "little")
        found = in_bit_order(in_order, subject.target), wide | truths
        self._known[whole] = found
        return found


def _long_double(target: Target) -> bytes:
    """The bytes of -1.5, which survives a conversion to double and back."""
    if target.long_double.digits == 113:
        return (0xBFFF8 << 108).to_bytes(16, target.byte_order)
    return struct.pack("<QH", 3 << 62, 0xBFFF)


def in_bit_order(data: bytes, target: Target) -> bytes:
    """On a big-endian target, reverse the bits of each byte, as bit-fields start at the
    top there.
    """
    return data.translate(_MIRRORED) if target.byte_order == "big" else data


def masked(data: bytes, mask: bytes) -> bytes:
    return bytes(a & b for a, b in zip(data, mask, strict=False))
