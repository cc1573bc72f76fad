"""The roles of pointers to several elements, and of their lengths."""

from __future__ import annotations

import ctypes
from ctypes import c_char, c_void_p, sizeof

from .convert import boxed, pointing, several
from .ctype import POINTERS, ctype, is_enum, pointer
from .wrappers import Role

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from .wrappers import Source


class Slice(Role):
    """`length` is a parameter's name or a number. With no `element`, it is bytes."""

    def __init__(
        self,
        name: str,
        element: Any,
        length: str | int,
        direction: str = "in",
        optional: bool = False,
        in_bytes: bool = False,
    ) -> None:
        self.name, self.length, self.optional = name, length, optional
        self.element, self.direction, self._in_bytes = element, direction, in_bytes
        self.ctype = pointer(element) if element else c_void_p

    def write(self, source: Source, position: int) -> None:
        source.params.append((self.name, self.optional))
        room = f"_{position}"
        prepare = source.known(self._prepare)
        source.before.append(f"{room}, _n{position} = {prepare}({self.name})")
        source.passed.append(room)
        if self.direction != "in":
            source.after.append(f"{source.known(self.refill)}({self.name}, {room})")

    def _prepare(self, value: Any) -> tuple[Any, int | None]:
        if value is None:
            return None, None
        if isinstance(value, POINTERS) and type(value) is not self.element:
            if isinstance(self.length, str):
                raise TypeError(f"{self.name} needs a length, which a pointer lacks")
            return pointing(self.ctype._type_, value) if self.element else value, None
        start, count = self.elements(value)
        if isinstance(self.length, int) and count != self.length:
            raise ValueError(f"{self.name} needs {self.length} elements, not {count}")
        return start, count * self._scale()

    def elements(self, value: Any) -> tuple[Any, int]:
        if self.direction == "out" and not _is_writable(value):
            kind = type(value).__name__
            raise TypeError(f"{self.name} is written to, and this {kind} cannot be")
        return several(ctype(self.element), value, self.direction == "in")

    def refill(self, value: Any, elements: Any) -> None:
        """A list was copied, so what the call wrote is copied back."""
        if isinstance(value, list):
            value[:] = (
                map(self.element, elements) if is_enum(self.element) else elements
            )

    def _scale(self) -> int:
        return sizeof(ctype(self.element)) if self._in_bytes else 1

    def count(self, call: Any) -> int:
        if isinstance(self.length, int):
            return self.length
        position = self.position_of(self.length, call.roles)
        size: int = call.roles[position].read(call.values[position])
        if size < 0:
            raise ValueError(f"the length of {self.name} is {size}")
        return size // self._scale()

    def receive(self, value: Any, call: Any) -> Any:
        count = self.count(call) if value or not self.optional else 0
        if not value and (count or self.optional):
            return call.absent(self)
        unit = ctype(self.element) or c_char
        elements = (unit * count).from_address(value) if value else (unit * 0)()
        if unit not in (c_char, ctypes.c_uint8):
            return elements
        view = memoryview(elements).cast("B") if count else memoryview(bytearray())
        return view.toreadonly() if self.direction == "in" else view


def _is_writable(value: Any) -> bool:
    if isinstance(value, (list, tuple, range, str)):
        return isinstance(value, list)
    return not memoryview(value).readonly


class Length(Role):
    """That of the slices which name it. If it is `mutable`, its new value is a result."""

    is_taken = False

    def __init__(
        self, name: str, type_: Any, by_pointer: bool = False, mutable: bool = False
    ) -> None:
        self.name, self._type, self.is_given = name, ctype(type_), mutable
        self.ctype = pointer(type_) if by_pointer else type_
        self._by_pointer, self.optional = by_pointer, True
        is_signed = self._type(-1).value < 0
        self._limit = 1 << 8 * sizeof(self._type) - is_signed
        self._slices: list[str] = []

    def write(self, source: Source, position: int) -> None:
        roles = enumerate(source.roles)
        slices = {i: r.name for i, r in roles if getattr(r, "length", 0) == self.name}
        self._slices = list(slices.values())
        counts = [f"_n{i}" for i in slices]
        size = f"{source.known(self._agreed)}({', '.join(counts)})"
        if len(counts) == 1:
            size = f"{counts[0]} if {counts[0]} and {counts[0]} < {self._limit} else {size}"
        if self._by_pointer:
            size = f"{source.known(self._type)}({size})"
        source.late.append(f"_{position} = {size}")
        source.passed.append(f"_{position}")
        if self.is_given:
            source.results.append((f"_{position}.value", True))

    def _agreed(self, *counts: int | None) -> int:
        sizes = {count for count in counts if count is not None}
        if len(sizes) > 1:
            raise ValueError(f"{' and '.join(self._slices)} must be of one length")
        size = max(sizes, default=0)
        if size >= self._limit:
            raise OverflowError(f"{self.name} cannot hold a length of {size}")
        return size

    def read(self, value: Any) -> int:
        if self._by_pointer:
            value = self._type.from_address(value).value if value else 0
        return int(value)

    def deliver(self, result: Any, room: Any, call: Any) -> Any:
        return boxed(self._type, result)
