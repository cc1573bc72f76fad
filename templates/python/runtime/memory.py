"""What keeps memory alive while something points at it.

Each block of memory has an owner: a ctypes object, a copy that a `Loan` made, an
`Owned`, or None if it is the library's. The owner has a table, from the address of each
pointer in the block to whatever that pointer needs alive. Copying bytes copies their
entries too, so a pointer's target lives as long as any copy of the pointer.
"""

from __future__ import annotations

import ctypes
from ctypes import addressof, c_void_p, sizeof

from .ctype import POINTERS, RECORDS, is_handle, is_owned

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Sequence
    from typing import Any

#: Python aligns every block at least this far. On Windows, a small one goes no further.
USUAL_ALIGNMENT = 8
_DATA = (ctypes.Array, ctypes._SimpleCData, ctypes._Pointer, *RECORDS)
#: The table for memory that the library owns. An entry stays until its pointer is set again.
_native_table: dict[Any, Any] = {}


class Loan(ctypes.Array):  # type: ignore[type-arg]
    """Memory that C may use while this lives. ctypes passes it as its address."""

    _type_ = ctypes.c_ubyte
    _length_ = 0
    _is_loan_ = True

    #: The number of elements, if it is known, and the size of each.
    count: int | None = None
    width = 1
    #: What the memory belongs to, unless ctypes already holds that.
    lender: Any = None
    #: The memory is a copy of what the user gave, so the loan is its owner.
    is_copy = False
    #: The type of the elements of a copy, unless they are text or numbers.
    element: Any = None
    #: Python made the memory for the call, though the loan does not own it.
    is_temporary = False
    #: It stands for None.
    is_absent = False
    #: The name of the argument that it was made from, for error messages.
    name = ""

    def __len__(self) -> int:
        if self.count is None:
            raise TypeError(f"{self.name} needs a length, which a pointer lacks")
        return self.count

    def __bool__(self) -> bool:
        return True

    def holds(self, address: int) -> bool:
        """Whether the address is within the memory, or just past its end."""
        return 0 <= address - addressof(self) <= (self.count or 0) * self.width

    def write_back(self) -> None:
        """If this is a copy of a list, copy what C wrote back into the list."""


def is_loan(value: Any) -> bool:
    return hasattr(type(value), "_is_loan_")


def loan_at(address: int, lender: Any, count: int | None = None, width: int = 1) -> Any:
    loan: Any = Loan.from_address(address)
    loan.lender, loan.count, loan.width = lender, count, width
    return loan


def allocate(type_: Any, size: int, align: int) -> Any:
    """An instance of a ctypes type, at the start of `size` new and aligned bytes."""
    if align <= USUAL_ALIGNMENT:
        return type_.from_buffer(bytearray(size))
    room = bytearray(size + align)
    return type_.from_buffer(room, -addressof(Loan.from_buffer(room)) % align)


class _Nothing(ctypes.Structure):
    _fields_ = (("nothing", ctypes.c_ubyte * 0),)


class _Holder(ctypes.Structure):
    _fields_ = (("nothing", _Nothing),)


def table_of(owner: Any) -> dict[Any, Any]:
    if owner is None:
        return _native_table
    if is_loan(owner):
        return vars(owner).setdefault("_table_", {})  # type: ignore[no-any-return]
    if is_owned(owner):
        # The destructor may follow these pointers, and it runs after the `Owned` has gone.
        return vars(owner._resource_).setdefault("_table_", {})  # type: ignore[no-any-return]
    # The table is ctypes' own, so that a copy which ctypes makes shares it. ctypes
    # creates it at the first assignment, which here is one of no bytes.
    if owner._objects is None:
        _Holder.nothing.__set__(owner, _Nothing())
    return owner._objects if isinstance(owner._objects, dict) else _native_table


def owner_of(value: Any) -> Any:
    """The owner of the memory that a ctypes object is in."""
    address = addressof(value)
    while (base := value._b_base_) is not None:
        if isinstance(base, ctypes._Pointer):
            return owner_behind(base, address)
        value = base
    return value


def owner_behind(pointer: Any, address: int) -> Any:
    """The owner of the memory at an address that was reached through this pointer."""
    lender = pointer
    while lender is not None:
        if is_owned(lender) or (is_loan(lender) and lender.is_copy):
            return lender
        if is_loan(lender):
            lender = lender.lender
        elif _contains(lender, address):
            return owner_of(lender)
        elif hasattr(type(lender), "_loan_"):
            lender = lender._loan_
        else:
            # `ctypes.pointer` and `ctypes.cast` note what they were given.
            noted = getattr(lender, "_objects", None)
            targets = noted.values() if isinstance(noted, dict) else ()
            lender = next((t for t in targets if _contains(t, address)), None)
    return None


def owned_behind(value: Any) -> Any:
    """The `Owned` through which a loan, a pointer or a view was reached, if there is one."""
    while value is not None and not is_owned(value):
        if is_loan(value):
            value = value.lender
        elif hasattr(type(value), "_loan_"):
            value = value._loan_
        else:
            value = value._b_base_ if isinstance(value, _DATA) else None
    return value


def require_open(value: Any, name: str) -> None:
    """Refuse memory that was reached through an `Owned` which has since been freed."""
    if (owned := owned_behind(value)) is not None and owned._resource_.is_freed:
        raise ValueError(f"{name} points into an {type(owned).__name__} that is closed")


def is_watched(value: Any) -> bool:
    """Whether it is a view of a record or an array inside an `Owned`."""
    return hasattr(type(value), "_is_watched_")


def _contains(value: Any, address: int) -> bool:
    return isinstance(value, _DATA) and 0 <= address - addressof(value) < sizeof(value)


def pointer_offsets(type_: Any) -> Sequence[int]:
    """Where a value of this type has pointers or handles."""
    if issubclass(type_, POINTERS) or is_handle(type_):
        return (0,)
    if issubclass(type_, ctypes.Array):
        element: Any = type_._type_
        if not (inner := pointer_offsets(element)):
            return ()
        starts = range(0, sizeof(type_), sizeof(element))
        return [start + offset for start in starts for offset in inner]
    if not issubclass(type_, RECORDS):
        return ()
    known: Sequence[int] | None = getattr(type_, "_pointer_offsets_", None)
    if known is not None:
        return known
    offsets = {
        getattr(type_, field[0]).offset + offset
        for field in getattr(type_, "_fields_", ())
        for offset in pointer_offsets(field[1])
    }
    return sorted(offsets)


def keep(owner: Any, location: int, kept: Any) -> None:
    """Note what the pointer at the address `location` needs alive."""
    if kept is None:
        table_of(owner).pop(location, None)
    else:
        table_of(owner)[location] = kept
        if hasattr(type(owner), "_lent_at_"):
            owner._note_stored_(kept)


def copy_into(owner: Any, address: int, source: Any) -> None:
    """Copy a ctypes object to an address, with what its pointers keep alive."""
    start, offsets = addressof(source), pointer_offsets(type(source))
    carried = _entries(source, offsets) if offsets else []
    ctypes.memmove(address, start, sizeof(source))
    # The old entries may own the source, so they go only after the copy.
    for offset, kept in zip(offsets, carried, strict=True):
        keep(owner, address + offset, kept)


def _entries(value: Any, offsets: Sequence[int]) -> list[Any]:
    """What each pointer in a ctypes object keeps alive."""
    owner, start = owner_of(value), addressof(value)
    table = table_of(owner)
    entries = [table.get(start + offset) for offset in offsets]
    if is_owned(owner):
        # The library may free their targets along with the record.
        return [loan_at(0, owner) if kept is None else kept for kept in entries]
    if owner is not value and hasattr(type(owner), "_lent_at_"):
        pairs = zip(entries, offsets, strict=True)
        entries = [owner._lent_at_(start + at) if k is None else k for k, at in pairs]
    unexplained = [
        position
        for position, offset in enumerate(offsets)
        if entries[position] is None and any(_bytes_at(start + offset, value))
    ]
    if unexplained and owner is not None:
        # ctypes may have set these pointers. Its entries do not say which is whose, so keep
        # all.
        noted = [_frozen(kept) for key, kept in table.items() if isinstance(key, str)]
        for position in unexplained:
            entries[position] = noted or None
    return entries


def _bytes_at(location: int, value: Any) -> bytes:
    room = addressof(value) + sizeof(value) - location
    return ctypes.string_at(location, min(sizeof(c_void_p), room))


def _frozen(kept: Any) -> Any:
    """Snapshot an entry. ctypes shares the table of a record that it copied, which may change."""
    return dict(kept) if isinstance(kept, dict) else kept


def record_in(argument: Any) -> Any:
    """The record that an argument is or points at.

    A pointer into the library's memory is not followed, since that memory may have been
    freed.
    """
    value = argument.lender if is_loan(argument) else argument
    if isinstance(value, ctypes._Pointer) and issubclass(value._type_, RECORDS):
        address = c_void_p.from_buffer_copy(value).value
        if address and owner_behind(value, address) is not None:
            return value.contents
    return value if isinstance(value, RECORDS) else None


def loans_among(values: Iterable[Any]) -> list[Any]:
    """These arguments' own loans, and those of the pointers in them."""
    loans = []
    for value in values:
        if is_loan(value):
            loans.append(value)
            if value.is_copy:
                loans += filter(is_loan, vars(value).get("_table_", {}).values())
        record = record_in(value)
        if record is not None and (offsets := pointer_offsets(type(record))):
            loans += filter(is_loan, _entries(record, offsets))
    return loans
