"""The table of ids: which are number types, numbers and imported sets."""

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
    #: Outside IEEE 754, the width of the exponent if the description gives it.
    exponent_bits: int = 0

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
            layout = FLOAT_FORMATS[self.bits]
            if not hasattr(value, "__float__"):
                raise TypeError(f"{value!r:.80} is not a number")
            try:
                data = struct.pack(layout, value)
            except (OverflowError, struct.error):
                reason = f"{value} is too large for a float of {self.bits} bits"
                raise ValueError(reason) from None
            if isinstance(value, int) and struct.unpack(layout, data)[0] != value:
                raise ValueError(f"a float of {self.bits} bits cannot hold {value}")
            return int.from_bytes(data, "little")
        if self.category not in ("unsigned", "signed"):
            raise ValueError("a number of this type is given as `Bits`")
        least = -1 << self.bits - 1 if self.category == "signed" else 0
        if not isinstance(value, int) or not 0 <= value - least < 1 << self.bits:
            raise ValueError(f"{value!r} is not {self.category} with {self.bits} bits")
        return int(value) % (1 << 8 * self.size)


#: What an id is or has: a number type, or an imported set.
IdEntry = NumberType | SetInfo | None


class IdTable:
    def __init__(self, own: SetInfo) -> None:
        self._set = own
        self._types: dict[int, NumberType | None] = {}
        self.entries: dict[int, IdEntry] = {}
        self._records = own.encoding.tracks_ids

    def readonly(self) -> IdTable:
        """A view of the table, which records nothing."""
        view = IdTable(self._set)
        view.entries, view._records = self.entries, False
        return view

    def record(self, info: Info, values: Sequence[Any]) -> None:
        """Records what an instruction with these operands defines."""
        if info.result is None or not self._records:
            return
        result = values[info.result]
        if info.declares:
            self.entries[result] = self._types[result] = self._number(info, values)
            return
        if info.imports is not None:
            self.entries[result] = self._set.imported(values[info.imports] or "")
        elif info.result:
            self.entries[result] = self._types.get(values[0])
        else:
            return
        self._types.pop(result, None)

    def _number(self, info: Info, values: Sequence[Any]) -> NumberType | None:
        assert info.declares
        number, width, position = info.declares
        bits, variant = values[width], None if position is None else values[position]
        if not isinstance(bits, int) or not 0 < bits <= _WIDEST:
            return None
        word = self._set.encoding.word
        size = -(-bits // (8 * word)) * word
        if number == "integer":
            return NumberType("signed" if variant else "unsigned", int(bits), size)
        if position is None or variant is None:
            return NumberType("float", int(bits), size)
        entry = info.operands[position].kind.enumerants.get(variant)
        return NumberType("other", int(bits), size, entry.exponent_bits if entry else 0)
