"""Remembering which ids are number types, numbers and imported sets."""

from __future__ import annotations

import struct
from collections.abc import Sequence
from typing import Any, NamedTuple

from .facts import Info, SetInfo
from .values import Bits

FLOAT_FORMATS = {16: "<e", 32: "<f", 64: "<d"}
_WIDEST = 4095


class NumberType(NamedTuple):
    """`category` is `unsigned`, `signed`, `float`, or `other` outside IEEE 754."""

    category: str
    bits: int
    size: int

    def value_of(self, stored: int) -> int | float | Bits:
        top = stored >> self.bits - 1
        if self.category == "signed" and top:
            if top + 1 == 2 << 8 * self.size - self.bits:
                return stored - (1 << 8 * self.size)
        elif self.category in ("unsigned", "signed"):
            if top <= 1:
                return stored
        elif self.category == "float" and self.bits in FLOAT_FORMATS and top <= 1:
            data = stored.to_bytes(self.bits // 8, "little")
            value: float = struct.unpack(FLOAT_FORMATS[self.bits], data)[0]
            # A NaN would not keep its bits.
            if value == value:
                return value
        return Bits(stored, self.size)

    def stored(self, value: Any) -> int:
        if self.category == "float" and self.bits in FLOAT_FORMATS:
            return int.from_bytes(
                struct.pack(FLOAT_FORMATS[self.bits], value), "little"
            )
        if self.category not in ("unsigned", "signed"):
            raise ValueError("a number of this type is given as `Bits`")
        least = -1 << self.bits - 1 if self.category == "signed" else 0
        if not isinstance(value, int) or not 0 <= value - least < 1 << self.bits:
            raise ValueError(f"{value!r} is not {self.category} with {self.bits} bits")
        return int(value) % (1 << 8 * self.size)


class Notes:
    def __init__(self, own: SetInfo) -> None:
        self._set = own
        self._types: dict[int, NumberType | None] = {}
        #: A number type, or the type of a number, or an imported set.
        self.of: dict[int, NumberType | SetInfo | None] = {}

    def take(self, info: Info, values: Sequence[Any]) -> None:
        """Notes what an instruction with these operands defines."""
        if info.result is None or not self._set.encoding.takes_notes:
            return
        result = values[info.result]
        if info.declares:
            self.of[result] = self._types[result] = self._number(
                info.declares, dict(enumerate(values))
            )
            return
        if info.imports is not None:
            self.of[result] = self._set.imported(values[info.imports] or "")
        elif info.result:
            self.of[result] = self._types.get(values[0])
        else:
            return
        self._types.pop(result, None)

    def _number(
        self, declares: tuple[str, int, int | None], operands: dict[Any, Any]
    ) -> NumberType | None:
        bits, variant = operands.get(declares[1]) or 0, operands.get(declares[2])
        if not 0 < bits <= _WIDEST:
            return None
        if declares[0] == "float":
            category = "float" if variant is None else "other"
        else:
            category = "signed" if variant else "unsigned"
        word = self._set.encoding.word
        return NumberType(category, int(bits), -(-bits // (8 * word)) * word)
