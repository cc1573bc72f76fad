"""The declarations of a record's fields, and the checked attributes that they become."""

from __future__ import annotations

import ctypes
import os
from ctypes import addressof, c_void_p
from sys import byteorder
from types import FunctionType

from .ctype import POINTERS, TEXT_POINTERS, ctype, is_enum, is_handle, is_pointer
from .lengths import lent
from .memory import is_loan, owner_of
from .scalars import FLOAT_CODES, bit_limits, is_integer, limits, truth, within
from .strings import encode, refuse_nul
from .values import is_reference, kept_at, load, store

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any


class Member(property):
    """A field's attribute. As ctypes' own does, it has an `offset` and a `size`."""

    offset: int
    size: int
    #: The other field that setting this one also sets, and how a constructor sets both.
    sibling = ""
    initialise: Callable[[Any, Any, bool], None]


def member(
    place: Any, read: Callable[[Any], Any], write: Callable[[Any, Any], None]
) -> Member:
    made = Member(read, write)
    made.offset, made.size = place.offset, place.size
    # A property takes its getter's docstring, which here is ctypes' own.
    made.__doc__ = None
    return made


class Declaration:
    """A field, as the body of a record's class declares it.

    A type that names other items is given as a function, since they may not exist yet.
    """

    #: Whether it takes room of its own, and whether users see it.
    is_stored = True
    is_shown = True

    def __init__(self, type_: Any) -> None:
        self._type = type_

    def resolve(self) -> Any:
        """The ctypes type that stores it."""
        if isinstance(self._type, FunctionType):
            self._type = self._type()
        return ctype(self._type)

    def attribute(self, record: Any, name: str, places: dict[str, Any]) -> Any:
        """Make the field's attribute. `places` has ctypes' own descriptor of each stored field."""
        raise NotImplementedError

    def inspect(self, record: Any) -> list[Any]:
        """Check the field's length, if it has one. Give the records that it leads to."""
        return []


class Field(Declaration):
    def __init__(self, type_: Any, text: bool) -> None:
        super().__init__(type_)
        self._is_text = text

    def attribute(self, record: Any, name: str, places: dict[str, Any]) -> Any:
        place, type_, stored = places[name], self._type, ctype(self._type)
        self._offset = place.offset
        if getattr(stored, "_type_", None) in FLOAT_CODES:
            return place
        title = f"{record.__name__}.{name}"
        return member(place, self._reader(place), self._writer(place, type_, title))

    def inspect(self, record: Any) -> list[Any]:
        if is_pointer(self._type):
            return pointed_at(record, self._offset, self._type._type_)
        held = [load(self._type, owner_of(record), addressof(record) + self._offset)]
        while held and isinstance(held[0], ctypes.Array):
            held = [element for array in held for element in array]
        return held

    def _reader(self, place: Any) -> Callable[[Any], Any]:
        type_, offset = self._type, place.offset
        if is_enum(type_):
            return lambda record: type_(place.__get__(record))
        if is_reference(type_):
            return lambda record: load(
                type_, owner_of(record), addressof(record) + offset
            )
        return place.__get__  # type: ignore[no-any-return]

    def _writer(self, place: Any, type_: Any, title: str) -> Callable[[Any, Any], None]:
        if is_integer(type_) and not is_handle(type_):
            return _integer_writer(place.__set__, *limits(type_), title)

        def write(record: Any, value: Any) -> None:
            if self._is_text:
                _check_text(value, type_, title)
            address = addressof(record) + place.offset
            store(type_, owner_of(record), address, value, title)

        return write


def _integer_writer(
    assign: Any, least: int, greatest: int, title: str
) -> Callable[[Any, Any], None]:
    def write(record: Any, value: Any) -> None:
        if not (isinstance(value, int) and least <= value <= greatest):
            value = within(value, least, greatest, title)
        assign(record, value)

    return write


def _check_text(value: Any, type_: Any, title: str) -> None:
    if isinstance(value, os.PathLike):
        value = os.fsdecode(value)
    refuse_nul(value, title)
    if type_ in TEXT_POINTERS and _lacks_nul(value):
        raise ValueError(f"{title} needs a NUL at the end of this buffer's text")
    if issubclass(type_, ctypes.Array) and isinstance(value, (str, bytes)):
        data = encode(value, type_._type_) if isinstance(value, str) else value
        if len(data) == ctypes.sizeof(type_) and value[-1:] != b"\0":
            raise ValueError(f"{title} has no room for the NUL after this text")


def _lacks_nul(value: Any) -> bool:
    """Whether C would read past a buffer that it is given as text."""
    if isinstance(value, (str, bytes, bytearray, ctypes.Array, *POINTERS)):
        return False
    try:
        view = memoryview(value)
    except TypeError:
        return False
    return not view.readonly and bytes(view.itemsize) not in view.tobytes()


def field(type_: Any, text: bool = False) -> Any:
    """A field of any type. With `text`, it holds text that ends in NUL."""
    return Field(type_, text)


class Padding(Declaration):
    is_shown = False


def padding(size: int) -> Any:
    """Bytes that no field has, or that hold bit-fields."""
    return Padding(ctypes.c_uint8 * size)


class BitField(Declaration):
    is_stored = False

    def __init__(self, type_: Any, run: str, shift: int, width: int) -> None:
        super().__init__(type_)
        self._run, self._shift, self._width = run, shift, width

    def attribute(self, record: Any, name: str, places: dict[str, Any]) -> Any:
        place, shift, title = (
            places[self._run],
            self._shift,
            f"{record.__name__}.{name}",
        )
        stored, mask = self.resolve(), (1 << self._width) - 1
        is_truth = stored is ctypes.c_bool
        kind = bool if is_truth else self._type if is_enum(self._type) else int
        is_signed = getattr(stored, "_is_signed_", None)
        if is_signed is None:
            is_signed = is_integer(stored) and limits(stored)[0] < 0
        least, greatest = bit_limits(self._width, is_signed)
        if byteorder == "big":
            shift = 8 * place.size - shift - self._width

        def read(record: Any) -> Any:
            bits = int.from_bytes(place.__get__(record), byteorder) >> shift & mask
            return kind((bits ^ -least) + least)

        def write(record: Any, value: Any) -> None:
            if is_truth:
                value = truth(value, title)
            bits = within(value, least, greatest, title) & mask
            run = place.__get__(record)
            others = int.from_bytes(run, byteorder) & ~(mask << shift)
            run[:] = (others | bits << shift).to_bytes(len(run), byteorder)

        return member(place, read, write)


def bit_field(type_: Any, run: str, shift: int, width: int) -> Any:
    """A bit-field in the padding field `run`. It starts `shift` bits in, in the target's order."""
    return BitField(type_, run, shift, width)


class InnerField(Declaration):
    is_stored = False

    def __init__(self, holder: str, name: str) -> None:
        super().__init__(None)
        self.holder, self._name = holder, name

    def attribute(self, record: Any, name: str, places: dict[str, Any]) -> Any:
        place = places[self.holder]
        inner = dict(record._fields_)[self.holder]._shown_[self._name]
        made = member(
            inner,
            lambda record: inner.__get__(place.__get__(record)),
            lambda record, value: inner.__set__(place.__get__(record), value),
        )
        made.offset += place.offset
        return made


def inner_field(holder: str, name: str) -> Any:
    """A field of the anonymous member `holder`, as an attribute of the outer record."""
    return InnerField(holder, name)


def pointed_at(record: Any, offset: int, target: Any) -> list[Any]:
    """The records behind the pointer at this offset, if Python lent them."""
    loan = kept_at(owner_of(record), addressof(record) + offset)
    is_current = is_loan(loan) and addressof(loan) == address_at(record, offset)
    return lent(loan, target) if is_current else []


def address_at(record: Any, offset: int) -> int:
    """The value of the pointer at this offset."""
    return c_void_p.from_address(addressof(record) + offset).value or 0
