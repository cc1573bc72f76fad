"""Buffers that a call fills or gives, and that the user gets as a list, bytes or text."""

from __future__ import annotations

import ctypes
import sys
from copy import copy
from ctypes import addressof, c_char, c_uint8, sizeof, string_at

from .arguments import require_length_fits
from .ctype import alignment, ctype, is_enum, is_owned, is_record, number_in
from .memory import Loan, allocate, loan_at
from .sequences import span
from .strings import decode, decode_field

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

#: Give up if a count is still changing after this many calls.
_MOST_CALLS = 64
#: A 32-bit function returns this where a signed one would return -1.
_NO_COUNT = 0xFFFFFFFF


class Filling:
    """The memory of a buffer that the callee fills. It is null until the room is known.

    An `element` of None stands for `void`. With `in_bytes`, counts are in bytes.
    """

    def __init__(
        self,
        element: Any,
        name: str,
        count: int = 0,
        is_text: bool = False,
        in_bytes: bool = False,
    ) -> None:
        self._element, self._name, self._is_text = element or c_uint8, name, is_text
        self._width = sizeof(ctype(self._element))
        self._scale = self._width if in_bytes else 1
        self._calls = 0
        self._resize(-(-count // self._scale))
        self._count: int | None = self._room

    def _resize(self, room: int) -> None:
        self._room = room
        self.memory: Any = None
        if room:
            size, stored = room * self._width, ctype(self._element)
            self.memory = memory = allocate(Loan, size, alignment(stored))
            memory.count, memory.width, memory.is_copy = room, self._width, True
            if defaults := getattr(stored, "_defaults_", None):
                ctypes.memmove(memory, defaults * room, size)

    def of(self, data: bytearray | None, count: int) -> Filling:
        """Take over the memory that a compiled call has filled. A negative count means none."""
        self._count = None if count < 0 else count
        if data:
            self.memory = memory = Loan.from_buffer(data)
            memory.count, memory.width = len(data) // self._width, self._width
            memory.is_copy = True
        return self

    def room(self, type_: Any) -> int:
        """The buffer's capacity, checked to fit the callee's type for it."""
        require_length_fits(self._room * self._scale, type_, f"{self._name}'s length")
        return self._room * self._scale

    def is_filled(self, count: int, is_incomplete: bool = False) -> bool:
        """Take a call's count. If the buffer was too small, grow it and return False."""
        if is_incomplete and self._room:
            return self._again(0)
        if not 0 <= count <= sys.maxsize or count == _NO_COUNT:
            self._count = None
            return True
        needed = -(-count // self._scale)
        if needed > self._room or (needed == self._room and self._may_be_cut()):
            return self._again(needed + self._is_text)
        self._count = count // self._scale
        return True

    def _may_be_cut(self) -> bool:
        """Whether text fills the whole buffer, and so may have been cut to fit its NUL."""
        if not (self._is_text and self._room):
            return False
        data = string_at(self.memory, (self._room - 1) * self._width)
        return all(memoryview(data).cast("BH I"[self._width - 1]))  # type: ignore[call-overload]

    def _again(self, room: int) -> bool:
        self._calls += 1
        if self._calls == _MOST_CALLS:
            raise RuntimeError(f"the count of {self._name} changes on every call")
        self._resize(room)
        return False

    def result(self, may_be_absent: bool = False) -> Any:
        if self._count is None:
            if may_be_absent:
                return None
            raise ValueError(f"the library gave no count for {self._name}")
        start = addressof(self.memory) if self._count else 0
        if self._is_text:
            data = string_at(start, self._count * self._width)
            return decode_field(data, self._width)
        return elements(self._element, start, self._count, self.memory)


def elements(element: Any, start: int, count: int, loan: Any) -> Any:
    """The elements as bytes or a list. Records and pointers in it keep `loan` alive."""
    if element in (None, c_char, c_uint8):
        return string_at(start, count)
    values = span(ctype(element), start, loan, count)[:] if count else []
    return list(map(element, values) if is_enum(element) else values)


def given_items(
    pointer: Any,
    element: Any,
    count: int,
    is_text: bool = False,
    in_bytes: bool = False,
    may_be_absent: bool = False,
    keeps_owner: bool = False,
) -> Any:
    """Copy the elements that C gave. An `Owned` pointer is then freed, unless they need it."""
    try:
        start, width = number_in(pointer), sizeof(ctype(element) or c_char)
        if not start and (may_be_absent or is_text):
            return None
        if start and not 0 <= count <= sys.maxsize:
            raise ValueError(f"the library gave a length of {count}")
        count = count // (width if in_bytes else 1) if start else 0
        if is_text:
            return decode(string_at(start, count * width), width).removesuffix("\0")
        if keeps_owner:
            return elements(element, start, count, loan_at(0, pointer))
        found = elements(element, start, count, None)
        is_view = is_record(element) or hasattr(element, "_length_")
        return list(map(copy, found)) if is_view else found
    finally:
        if is_owned(pointer) and not keeps_owner:
            pointer.close()
