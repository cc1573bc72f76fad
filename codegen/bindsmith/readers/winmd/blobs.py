"""The numbers and text in a blob, by ECMA-335, partition II, section 23."""

from struct import Struct

STRING, CLASS = 0x0E, 0x12
#: The formats of the element types that are numbers. A truth value is read as one.
_NUMBERS = {
    code: Struct(f"<{letter}") for code, letter in enumerate("BHbBhHiIqQfd", start=2)
}
_NULL_STRING = 0xFF

Value = int | float | str | None


class Blob:
    """Reads a blob from front to back."""

    def __init__(self, data: bytes) -> None:
        self._data, self._at = data, 0

    def byte(self) -> int:
        self._at += 1
        return self._data[self._at - 1]

    def uint16(self) -> int:
        self._at += 2
        return self._data[self._at - 2] | self._data[self._at - 1] << 8

    def unsigned(self) -> int:
        number, self._at = compressed(self._data, self._at)
        return number

    def text(self) -> str:
        if self._data[self._at] == _NULL_STRING:
            self._at += 1
            return ""
        size, start = compressed(self._data, self._at)
        self._at = start + size
        return self._data[start : self._at].decode()

    def value(self, element_type: int) -> Value:
        """An argument of an attribute."""
        if element_type == STRING:
            return self.text()
        form = _NUMBERS[element_type]
        value: Value = form.unpack_from(self._data, self._at)[0]
        self._at += form.size
        return value


def constant_value(element_type: int, data: bytes) -> Value:
    """The value in a row of the table of constants. The only class there is null."""
    if element_type == STRING:
        return data.decode("utf-16-le")
    return None if element_type == CLASS else _NUMBERS[element_type].unpack(data)[0]


def compressed(data: bytes | memoryview, at: int) -> tuple[int, int]:
    """An unsigned integer of one, two or four bytes, and the offset after it."""
    first = data[at]
    if first < 0x80:
        return first, at + 1
    if first < 0xC0:
        return (first & 0x3F) << 8 | data[at + 1], at + 2
    return int.from_bytes(data[at : at + 4]) & 0x1FFFFFFF, at + 4
