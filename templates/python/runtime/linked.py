"""Fields that depend on another field: an array on its length, or a payload on its tag."""

from __future__ import annotations

import ctypes
from ctypes import addressof, c_char, c_uint8, c_void_p, sizeof

from .buffers import NUMBERS
from .ctype import TEXT_POINTERS, ctype, is_record, target_of
from .lending import lend
from .lengths import lent
from .members import Declaration, Field, address_at, member, pointed_at
from .memory import is_loan, keep, loan_at, owner_of
from .scalars import is_integer
from .sequences import sequence, span
from .values import kept_at, load, store

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any


class Counted(Declaration):
    def __init__(
        self, type_: Any, length: str | int, in_bytes: bool, cursor: str
    ) -> None:
        super().__init__(type_)
        self._length, self._in_bytes, self._cursor = length, in_bytes, cursor

    def attribute(self, record: Any, name: str, places: dict[str, Any]) -> Any:
        self._name, self._offset = name, places[name].offset
        self._element = target_of(self._type)
        self._scale = sizeof(self._element) if self._in_bytes and self._element else 1
        made = member(places[name], self._read, self._write)
        if isinstance(self._length, str):
            made.sibling, made.initialise = self._length, self._initialise
        return made

    def _stated(self, record: Any) -> int:
        length = self._length
        return int(getattr(record, length)) if isinstance(length, str) else length

    def _read(self, record: Any) -> Any:
        owner, location = owner_of(record), addressof(record) + self._offset
        if self._element is None:
            return load(c_void_p, owner, location)
        start, loan = address_at(record, self._offset), kept_at(owner, location)
        count = max(self._stated(record) // self._scale, 0) if start else 0
        end = start + count * sizeof(self._element)
        if not is_loan(loan):
            loan = loan and loan_at(0, loan)
        elif loan.count is not None and loan.holds(start) and not loan.holds(end):
            raise self._mismatch(loan.count * self._scale, self._stated(record))
        if self._type in TEXT_POINTERS:
            return span(self._element, start, loan, count)[:] if start else None
        return sequence(self._element, start, loan, count)

    def inspect(self, record: Any) -> list[Any]:
        start, stated = address_at(record, self._offset), self._stated(record)
        if self._cursor:
            if not 0 <= (cursor := getattr(record, self._cursor)) <= stated:
                told = f"{self._length} is {stated}"
                raise ValueError(f"{self._cursor} is {cursor}, and {told}")
            if stated and not start:
                raise self._mismatch(0, stated)
        loan = kept_at(owner_of(record), addressof(record) + self._offset)
        if not (start and is_loan(loan) and loan.holds(start)):
            return []
        if loan.count is not None:
            size = addressof(loan) + loan.count * loan.width - start
            room = size // sizeof(self._element or c_char) * self._scale
            if not 0 <= stated <= room:
                raise self._mismatch(room, stated)
        if not getattr(self._element, "_with_lengths_", ()):
            return []
        return lent(loan, self._element)[: stated // self._scale]

    def places(self, record: Any) -> tuple[int, ...]:
        """What a quick check needs, unless `inspect` has more to check than one number.

        These are the fields of the extension's `bs_counted`.
        """
        length = record._declared_.get(self._length)
        if self._cursor or getattr(self._element, "_with_lengths_", None):
            return ()
        if type(length) is not Field or not is_integer(
            stored := ctype(length.resolve())
        ):
            return ()
        offset, width = record._shown_[self._length].offset, sizeof(
            self._element or c_char
        )
        return (
            (self._offset, offset, sizeof(stored), width, self._scale) if width else ()
        )

    def part(self, record: Any, is_done: bool) -> Any:
        """A copy of the elements before the cursor, or of those from it on."""
        self.inspect(record)
        cursor = getattr(record, self._cursor) // self._scale
        if self._element in (None, c_char, c_uint8):
            start = address_at(record, self._offset)
            if is_done:
                return ctypes.string_at(start, cursor)
            return ctypes.string_at(start + cursor, self._stated(record) - cursor)
        whole = self._read(record) or []
        return whole[:cursor] if is_done else whole[cursor:]

    def _mismatch(self, length: int, stated: int) -> ValueError:
        needed = f"{self._length} is" if isinstance(self._length, str) else "needs"
        return ValueError(
            f"{self._name} has a length of {length}, and {needed} {stated}"
        )

    def _write(self, record: Any, value: Any) -> None:
        # ctypes' own arrays are often set after the length of the part in use.
        is_plain = isinstance(value, ctypes.Array) and not hasattr(value, "_loan_")
        is_stated = is_plain and self._stated(record) > 0
        self._initialise(record, value, is_stated or isinstance(self._length, int))
        if self._cursor:
            setattr(record, self._cursor, 0)

    def _as_elements(self, data: Any, title: str) -> Any:
        """Bytes as wider numbers. A field whose length is in bytes takes a file's contents."""
        if self._element not in NUMBERS:
            return data
        if len(data) % self._scale:
            raise ValueError(
                f"{title} needs a multiple of {self._scale} bytes, not {len(data)}"
            )
        return memoryview(data).cast(self._element._type_)

    def _initialise(self, record: Any, value: Any, is_stated: bool) -> None:
        owner, location = owner_of(record), addressof(record) + self._offset
        title = f"{type(record).__name__}.{self._name}"
        if isinstance(value, int):
            store(self._type, owner, location, value, title)
            return
        if self._scale > 1 and isinstance(value, (bytes, bytearray)):
            value = self._as_elements(value, title)
        loan = lend(value, self._element, title, "copy")
        if loan.count is not None and not loan.is_absent:
            self._set_length(record, loan.count * self._scale, is_stated)
        is_cleared = loan.is_absent and address_at(record, self._offset)
        if is_cleared and not (is_stated or self._shares(record)):
            setattr(record, str(self._length), 0)
        c_void_p.from_address(location).value = addressof(loan)
        keep(owner, location, None if loan.is_absent else loan)

    def _set_length(self, record: Any, length: int, is_stated: bool) -> None:
        stated = self._stated(record)
        if length < stated if is_stated else length != stated and self._shares(record):
            raise self._mismatch(length, stated)
        if not is_stated:
            setattr(record, str(self._length), length)

    def _shares(self, record: Any) -> bool:
        """Whether another array that is set has the same length."""
        return any(
            other.sibling == self._length and address_at(record, other.offset)
            for name, other in record._linked_.items()
            if name != self._name
        )


def counted_field(
    type_: Any, length: str | int, in_bytes: bool = False, cursor: str = ""
) -> Any:
    """A pointer whose length, in elements or bytes, is a number or another field.

    The field `cursor`, if there is one, says how many have been consumed or produced.
    """
    return Counted(type_, length, in_bytes, cursor)


class Flexible(Declaration):
    def __init__(self, type_: Any, length: str, in_bytes: bool) -> None:
        super().__init__(type_)
        self._length, self._in_bytes = length, in_bytes

    def attribute(self, record: Any, name: str, places: dict[str, Any]) -> Any:
        self._name, self._offset = name, places[name].offset
        return member(places[name], self._read, self._write)

    def _read(self, record: Any) -> Any:
        element, start = self._type._type_, addressof(record) + self._offset
        owner, count = owner_of(record), None
        if self._length:
            count = max(int(getattr(record, self._length)), 0)
            count //= sizeof(element) if self._in_bytes else 1
        if count and (end := _end_of(owner)) and start + count * sizeof(element) > end:
            raise ValueError(f"{self._name} has no room for {count} elements")
        if count is None:
            return span(element, start, loan_at(start, record))
        return sequence(element, start, loan_at(start, record), count)

    def inspect(self, record: Any) -> list[Any]:
        self._read(record)
        return []

    def _write(self, record: Any, value: Any) -> None:
        raise AttributeError("a flexible array is written an element at a time")


def _end_of(owner: Any) -> int | None:
    """Where a block of memory ends, if Python allocated it."""
    if getattr(owner, "_b_needsfree_", False) and is_record(type(owner)):
        return addressof(owner) + sizeof(owner)
    return None


def flexible_field(type_: Any, length: str = "", in_bytes: bool = False) -> Any:
    """A flexible array, which continues past its record's end. A field may have its length."""
    return Flexible(type_, length, in_bytes)


class Tagged(Declaration):
    def __init__(self, tag: str, cases: dict[int, Callable[[], Any] | None]) -> None:
        super().__init__(c_void_p)
        self._tag, self._cases = tag, cases
        self._tags: dict[type, list[int]] = {}

    def attribute(self, record: Any, name: str, places: dict[str, Any]) -> Any:
        self._record, self._name, self._offset = record, name, places[name].offset
        record._from_ = self._around
        made = member(places[name], self._read, self._write)
        made.sibling, made.initialise = self._tag, self._initialise
        return made

    def _tags_of(self, value: Any) -> list[int]:
        kind = type(value)
        if value is None:
            return [tag for tag, payload in self._cases.items() if not payload]
        if is_record(kind) and kind not in self._tags:
            cases = self._cases.items()
            self._tags[kind] = [t for t, p in cases if p and issubclass(kind, p())]
        return self._tags.get(kind, [])

    def _read(self, record: Any) -> Any:
        payload = self._cases.get(getattr(record, self._tag))
        owner, location = owner_of(record), addressof(record) + self._offset
        if payload and address_at(record, self._offset):
            return load(ctypes.POINTER(payload()), owner, location).contents
        return load(c_void_p, owner, location)

    def inspect(self, record: Any) -> list[Any]:
        payload = self._cases.get(getattr(record, self._tag))
        return pointed_at(record, self._offset, payload()) if payload else []

    def _write(self, record: Any, value: Any) -> None:
        self._initialise(record, value, False)

    def _initialise(self, record: Any, value: Any, is_stated: bool) -> None:
        tags, stated = self._tags_of(value), getattr(record, self._tag)
        kind, title = type(value).__name__, f"{type(record).__name__}.{self._name}"
        if stated not in tags and tags:
            if is_stated:
                raise ValueError(f"the tag {stated!r} does not take a {kind}")
            if len(tags) > 1 and value is not None:
                raise ValueError(f"several tags take a {kind}: set {self._tag}")
            setattr(record, self._tag, tags[0])
        # A tag that is newer than the metadata may have any payload.
        is_new = is_stated and stated not in self._cases
        if not tags and not is_new and is_record(type(value)):
            raise TypeError(f"{type(record).__name__} cannot describe a {kind}")
        store(
            c_void_p, owner_of(record), addressof(record) + self._offset, value, title
        )

    def _around(self, value: Any, name: str, none_too: bool = False) -> Any:
        """Wrap a payload in its tagged record. Returns None for any other value."""
        tags = self._tags_of(value) if value is not None or none_too else []
        if len(tags) > 1 and value is not None:
            kind, record = type(value).__name__, self._record.__name__
            raise TypeError(f"{name}: several tags take a {kind}: pass a {record}")
        return self._record(**{self._name: value}) if tags else None


def tagged_field(tag: str, cases: dict[int, Callable[[], Any] | None]) -> Any:
    """A `void*` whose target's type depends on the field `tag`. The case None means null."""
    return Tagged(tag, cases)
