"""Instructions as text."""

from __future__ import annotations

import re
import struct
from fractions import Fraction
from typing import Any

from .facts import IDS, Info, KindInfo
from .ids import NumberType
from .reader import Reader
from .values import Bits

#: By width: the bits of the fraction, and the bias of the exponent.
_IEEE = {16: (10, 15), 32: (23, 127), 64: (52, 1023)}


class Disassembler(Reader):
    def line(self) -> str:
        self._parts: list[str] = []
        self._raw = False
        start = self.position
        code = self.instruction().code
        if code.info is None:
            words = (self.position - start) // self.encoding.word
            self._parts.insert(0, f"{self.set.prefix}Unknown({int(code)}, {words})")
        return " ".join(self._parts)

    def leading_ids(self, info: Info) -> list[Any]:
        ids = super().leading_ids(info)
        self._parts = [info.name, *(f"%{id}" for id in ids)]
        if info.result is not None:
            self._parts[:0] = self._parts.pop(info.result + 1), "="
        return ids

    def read_again(self, start: int) -> None:
        """The operands of an extended instruction are printed once, as what they are."""

    def found(self, kind: KindInfo | None, value: Any, start: int) -> None:
        if kind and kind.category in IDS:
            self._parts.append(f"%{value}")
        elif kind and not self._raw and (text := self._spell(kind, value, start)):
            self._parts.append(text)
        else:
            self._raw = True
            self._parts += [f"!{word}" for word in self.words(start, self.position)]

    def _spell(self, kind: KindInfo, value: Any, start: int) -> str | None:
        """None if no spelling gives the same words back."""
        category = kind.category
        if category == "string":
            is_utf8 = not re.search("[\udc80-\udcff]", value)
            return '"' + re.sub(r'["\\]', r"\\\g<0>", value) + '"' if is_utf8 else None
        if category in ("opcode", "extended_opcode"):
            info: Info | None = getattr(value, "info", None)
            prefix = self.set.prefix if category == "opcode" else ""
            return info.name.removeprefix(prefix) if info else None
        if category in ("enum", "mask"):
            is_named = value in kind.enumerants or (value and kind.knows(value))
            return kind.spell(value) if is_named else None
        number = NumberType(category, 8 * kind.size, kind.size)
        if category == "typed_number":
            if not isinstance(self.subject, NumberType):
                return None
            number = self.subject
        if number.category == "float" and number.bits in _IEEE:
            stored = value.value if isinstance(value, Bits) else number.stored(value)
            return None if stored >> number.bits else _float(value, stored, number.bits)
        return None if isinstance(value, Bits) or number.bits > 64 else str(value)


def _float(value: Any, stored: int, bits: int) -> str:
    """Decimal where every reader gets the same bits back, and hexadecimal otherwise."""
    fraction_bits, bias = _IEEE[bits]
    fraction, biased = (
        stored % (1 << fraction_bits),
        stored >> fraction_bits & 2 * bias + 1,
    )
    sign, is_zero = "-" * (stored >> bits - 1), not (biased or fraction)
    if bits > 16 and (is_zero or 0 < biased <= 2 * bias):
        return re.sub(
            r"e\+?(-?)0*", r"e\1", repr(_shortest(value) if bits == 32 else value)
        )
    if is_zero:
        return f"{sign}0x0p+0"
    exponent = biased - bias
    if not biased:
        shift = fraction_bits + 1 - fraction.bit_length()
        fraction = (fraction << shift) % (1 << fraction_bits)
        exponent -= shift - 1
    digits = f".{fraction << 64 - fraction_bits:016x}".rstrip("0").rstrip(".")
    return f"{sign}0x1{digits}p{exponent:+}"


def _shortest(single: float) -> float:
    """The fewest digits that round to it. Trying them through a double would round twice."""
    if not single:
        return single
    (stored,) = struct.unpack("<I", struct.pack("<f", abs(single)))
    neighbours = struct.unpack("<2f", struct.pack("<2I", stored - 1, stored + 1))
    low, high = ((abs(single) + min(other, 2.0**128)) / 2 for other in neighbours)
    for digits in range(1, 9):
        text = f"{single:.{digits}g}"
        exact = abs(Fraction(text))
        if low < exact < high or (stored % 2 == 0 and exact in (low, high)):
            return float(text)
    return float(f"{single:.9g}")
