"""Checked reads and writes of one value of any type, in fields, elements and results."""

from __future__ import annotations

import ctypes
import os
from ctypes import addressof, c_void_p, sizeof

from . import lending, sequences
from .ctype import (
    POINTERS,
    RECORDS,
    TEXT_POINTERS,
    alignment,
    ctype,
    is_enum,
    is_handle,
    is_owned,
    is_pointer,
    is_record,
    is_same,
    mistyped,
    number_in,
    pointer_at,
    target_of,
)
from .memory import (
    Loan,
    allocate,
    copy_into,
    is_loan,
    is_watched,
    keep,
    loan_at,
    loans_among,
    owner_of,
    pointer_offsets,
    record_in,
    require_open,
    table_of,
)
from .scalars import scalar
from .strings import encode, is_unit
from .target import WINDOWS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from .lending import Access


class Address(int):
    """The value of a `void*`, which keeps alive the memory that Python lent for it."""

    _loan_: Any


def is_reference(type_: Any) -> bool:
    """Whether a value of this type is a pointer, a callback or a handle."""
    return issubclass(type_, POINTERS) or is_handle(type_)


def convert(value: Any, type_: Any, name: str, access: Access = "any") -> Any:
    """What ctypes can pass or store as this type."""
    if hasattr(type_, "_convert_"):
        return type_._convert_(value, name)
    if issubclass(type_, POINTERS):
        return lending.lend(value, target_of(type_), name, access)
    if is_watched(value):
        require_open(value, name)
    if issubclass(type_, RECORDS):
        return _record(value, type_, name)
    if issubclass(type_, ctypes.Array):
        return _array(value, type_, name)
    return scalar(value, type_, name)


def _record(value: Any, type_: Any, name: str) -> Any:
    if isinstance(value, type_):
        return value
    made = type_._from_(value, name, True) if hasattr(type_, "_from_") else None
    if made is None and isinstance(value, tuple):
        made = type_(*value)
    if made is None:
        raise mistyped(name, type_.__name__, value)
    return made


def _array(value: Any, type_: Any, name: str) -> Any:
    if is_same(type(value), type_):
        return value
    element, length = type_._type_, type_._length_
    made = new(type_)
    if isinstance(value, os.PathLike):
        value = os.fsdecode(value)
    if isinstance(value, str) and is_unit(element):
        value = encode(value, element)
    elif not (isinstance(value, (bytes, bytearray)) and sizeof(element) == 1):
        if isinstance(value, (str, ctypes._Pointer)) or not hasattr(value, "__len__"):
            raise mistyped(name, f"elements of {element.__name__}", value)
        if len(value) > length:
            raise ValueError(f"{name} has room for {length} elements, not {len(value)}")
        for position, item in enumerate(value):
            address = addressof(made) + position * sizeof(element)
            store(element, made, address, item, f"{name}[{position}]")
        return made
    if len(value) > sizeof(type_):
        raise ValueError(f"{name}: the text is longer than {length} units")
    ctypes.memmove(addressof(made), bytes(value), len(value))
    return made


def new(type_: Any) -> Any:
    """A ctypes object that is all zeroes, and aligned as C needs."""
    stored = ctype(type_)
    return allocate(stored, sizeof(stored), alignment(stored))


def store(
    type_: Any,
    owner: Any,
    address: int,
    value: Any,
    name: str,
    access: Access = "copy",
) -> None:
    """Write a value to an address in the memory of `owner`."""
    stored = ctype(type_)
    if stored in TEXT_POINTERS and isinstance(value, int):
        # Windows keeps the ids of resources in such fields. Elsewhere it is an address.
        if _is_id(value) and not WINDOWS:
            raise mistyped(name, "text", value)
        stored = type_ = c_void_p
    converted = convert(value, type_, name, access)
    if is_loan(converted):
        c_void_p.from_address(address).value = addressof(converted)
        keep(owner, address, None if converted.is_absent else converted)
    elif is_reference(stored):
        ctypes.memmove(address, addressof(converted), sizeof(stored))
        is_needed = is_owned(converted) or getattr(converted, "_thunk_", None)
        keep(owner, address, converted if is_needed else None)
    elif issubclass(stored, ctypes._SimpleCData):
        stored.from_address(address).value = converted
    else:
        copy_into(owner, address, converted)
        if hasattr(stored, "_copied_to_"):
            converted._copied_to_(owner, address)


def _is_id(number: int) -> bool:
    """Whether a number is too small to be the address of text."""
    return 0 < number <= 0xFFFF


def boxed(type_: Any, value: Any, name: str) -> Any:
    """A loan of new memory that holds the value."""
    stored = ctype(type_)
    loan = allocate(Loan, sizeof(stored), alignment(stored))
    loan.count, loan.width, loan.is_copy = 1, sizeof(stored), True
    store(type_, loan, addressof(loan), value, name)
    return loan


def load(type_: Any, owner: Any, address: int) -> Any:
    """Read a value at an address in the memory of `owner`. A record is a view of it."""
    stored = ctype(type_)
    if is_handle(stored):
        number = stored._storage_.from_address(address).value
    elif issubclass(stored, POINTERS):
        number = c_void_p.from_address(address).value
        if stored is c_void_p and hasattr(type(owner), "_lent_at_"):
            owner._leave_to_reader_()
    elif issubclass(stored, ctypes._SimpleCData):
        value = stored.from_address(address).value
        return type_(value) if is_enum(type_) else value
    else:
        return sequences.span(stored, address, loan_at(address, owner)).contents
    return _reference(stored, number or 0, kept_at(owner, address))


def kept_at(owner: Any, location: int) -> Any:
    """What the pointer at the address `location` needs alive."""
    kept = table_of(owner).get(location)
    if kept is None and owner is not None and not is_loan(owner):
        if is_owned(owner):
            # The library may free its target along with the record.
            return loan_at(0, owner)
        if hasattr(type(owner), "_lent_at_"):
            return owner._lent_at_(location)
        # ctypes may have set it itself.
        return loan_at(0, owner) if _has_notes(owner) else None
    return kept


def _has_notes(owner: Any) -> bool:
    return not hasattr(type(owner), "_is_complete_") and bool(owner._objects)


def _stands_for(kept: Any, number: int) -> bool:
    """Whether a kept value has this number. A closed handle does, so it is not freed again."""
    if is_owned(kept) and kept._resource_.is_freed:
        return bool(kept._resource_.key[1] == number)
    return number_in(kept) == number


def _reference(type_: Any, number: int, kept: Any) -> Any:
    """A pointer, a callback or a handle, which keeps `kept` alive."""
    if hasattr(type_, "_convert_"):
        is_current = isinstance(kept, type_) and _stands_for(kept, number)
        return kept if is_current else type_(number)
    if type_ in TEXT_POINTERS:
        return number if _is_id(number) else type_(number).value
    if kept is not None and not is_loan(kept):
        kept = loan_at(0, kept)
    if is_pointer(type_):
        return sequences.span(type_._type_, number, kept)
    if not issubclass(type_, c_void_p):
        return pointer_at(type_, number)
    if not number or kept is None:
        return number or None
    address = Address(number)
    address._loan_ = kept
    return address


def received(value: Any, type_: Any, *arguments: Any) -> Any:
    """What C returned, as a value of its type.

    A pointer in it keeps alive whichever of the `arguments` it points into.
    """
    if is_enum(type_):
        return type_(value)
    if type_ is None:
        return None
    if is_reference(type_):
        kept = _loan_of(value, loans_among(arguments)) if value and arguments else None
        return _reference(type_, value or 0, kept)
    if arguments and is_record(type_):
        keep_copied(value, *arguments)
    return value


def keep_copied(record: Any, *arguments: Any) -> None:
    """Make a record keep alive any of these arguments that C has made it point at."""
    if (record := record_in(record)) is None or not (loans := loans_among(arguments)):
        return
    owner = owner_of(record)
    for offset in pointer_offsets(type(record)):
        if offset + sizeof(c_void_p) <= sizeof(record):
            location = addressof(record) + offset
            if loan := _loan_of(c_void_p.from_address(location).value, loans):
                keep(owner, location, loan)


def _loan_of(address: int | None, loans: list[Any]) -> Any:
    return next((loan for loan in loans if address and loan.holds(address)), None)


def room(type_: Any) -> Any:
    """A ctypes object for an `out` parameter to fill."""
    stored = ctype(type_)
    if is_handle(stored):
        return stored._storage_()
    return c_void_p() if issubclass(stored, POINTERS) else stored()


def filled(box: Any, type_: Any, *arguments: Any) -> Any:
    """The value that C left in a `room`."""
    is_simple = isinstance(box, ctypes._SimpleCData)
    return received(box.value if is_simple else box, type_, *arguments)
