"""Converts the argument for a pointer into a `Loan`: memory of the right type for C to use."""

from __future__ import annotations

import ctypes
from array import array
from ctypes import addressof, c_char, c_void_p, sizeof
from os import PathLike, fsdecode

from . import values
from .buffers import BY_REFERENCE, BYTES, NUMBERS, copy_of, of_buffer, refusal, unit_for
from .ctype import (
    POINTERS,
    TEXT_POINTERS,
    alignment,
    is_enum,
    is_handle,
    is_owned,
    is_pointer,
    is_same,
    number_in,
    target_of,
)
from .memory import (
    USUAL_ALIGNMENT,
    Loan,
    allocate,
    is_loan,
    is_watched,
    loan_at,
    require_open,
    table_of,
)
from .scalars import either_sign, within
from .strings import encode, is_unit, refuse_nul

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Literal

    #: What C does with the memory.
    #:   in      C only reads, so any value is accepted.
    #:   any     Not known. Text, bytes and tuples are copied, and lists are updated.
    #:   out     C writes, so only writable memory or a list is accepted.
    #:   copy    What C writes is discarded. Anything but writable memory is copied.
    Access = Literal["in", "any", "out", "copy"]

_ADDRESSES = either_sign(8 * sizeof(c_void_p))
#: Types that are known to be nothing but buffers. NumPy's is added when it is first met.
_buffer_types: set[type] = {bytearray, array, memoryview}


def lend(value: Any, element: Any, name: str, access: Access = "in") -> Any:
    """A loan of the elements of `value`. An `element` of None stands for `void`."""
    kind = type(value)
    if kind is bytearray and element in BYTES:
        loan = Loan.from_buffer(value)
        loan.count = len(value)
        return loan
    if kind in _buffer_types:
        return of_buffer(value, element, name, access)
    if kind is list:
        return _of_sequence(value, element, name, access)
    if value is None:
        loan = loan_at(0, None, 0)
        loan.is_absent = True
        return loan
    if element is None and isinstance(value, int):
        address = c_void_p(within(value, *_ADDRESSES, name)).value or 0
        return _unmeasured(loan_at(address, getattr(value, "_loan_", None)), name)
    return _of_other(value, element, name, access)


def _of_other(value: Any, element: Any, name: str, access: Access) -> Any:
    unit = unit_for(value, element)
    if is_owned(value):
        value._require_open_(name)
    elif hasattr(type(value), "_loan_"):
        require_open(value._loan_, name)
    inner = value._obj if isinstance(value, BY_REFERENCE) else value  # type: ignore[attr-defined]
    if is_watched(inner):
        require_open(inner, name)
    if hasattr(type(inner), "_thunk_"):
        inner._pin_()
    if unit and isinstance(value, unit):
        return _aligned(loan_at(addressof(value), value, 1, sizeof(unit)), unit, name)
    if isinstance(value, BY_REFERENCE):
        types = type(inner), getattr(inner, "_type_", None)
        if unit and not (
            isinstance(inner, unit) or any(is_same(t, unit) for t in types)
        ):
            raise refusal(inner, unit, name)
        return _unmeasured(loan_at(number_in(value), inner), name)
    if access != "in" and (data := _bytes_behind(value)) is not None:
        return lend(data, element, name, access)
    if isinstance(value, POINTERS) or is_handle(type(value)):
        return _of_pointer(value, unit, name)
    if not unit and hasattr(value, "_as_parameter_"):
        held = value._hold_() if hasattr(value, "_hold_") else value
        return _unmeasured(loan_at(number_in(value), held), name)
    if hasattr(unit, "_from_") and (made := unit._from_(value, name)) is not None:
        _refuse_if_written(value, name, access)
        loan = loan_at(addressof(made), made, 1, sizeof(unit))
        loan.is_temporary = True
        return loan
    if isinstance(value, PathLike) and (not unit or is_unit(unit)):
        value = fsdecode(value)
    if isinstance(value, str) and (not unit or is_unit(unit)):
        _refuse_if_written(value, name, access)
        return copy_of(encode(value, unit or c_char), unit)
    if isinstance(value, (list, tuple, range)):
        return _of_sequence(value, element, name, access)
    if isinstance(value, ctypes.Array) and unit and is_same(value._type_, unit):
        loan = loan_at(addressof(value), value, len(value), sizeof(unit))
        if hasattr(type(value), "_loan_"):
            loan.lender = _first_loan(value._loan_)  # type: ignore[attr-defined]
        return _aligned(loan, unit, name)
    if type(value).__name__ == "ndarray":
        _buffer_types.add(type(value))
    return of_buffer(value, element, name, access)


def _bytes_behind(value: Any) -> bytes | None:
    """The `bytes` that a `c_char_p` was made of, if it still points at them."""
    data = value._objects if isinstance(value, ctypes.c_char_p) else None
    if isinstance(data, bytes) and number_in(value) == number_in(ctypes.c_char_p(data)):
        return data
    return None


def _unmeasured(loan: Any, name: str) -> Any:
    loan.name = name
    return loan


def _aligned(loan: Any, unit: Any, name: str) -> Any:
    """Check unusually large alignments only, since a record in a packed one may be misaligned."""
    align = alignment(unit)
    if align > USUAL_ALIGNMENT and addressof(loan) % align:
        raise ValueError(f"{name} must be aligned to {align} bytes")
    return loan


def _refuse_if_written(value: Any, name: str, access: Access) -> None:
    if access == "out":
        kind = type(value).__name__
        raise TypeError(f"{name} is written to, and this {kind} cannot be")


def _of_pointer(value: Any, unit: Any, name: str) -> Any:
    if unit and not points_at(value, unit):
        raise refusal(value, unit, name)
    loan = loan_at(c_void_p(number_in(value)).value or 0, value)
    if hasattr(type(value), "_is_variable_"):
        # The variable may be set again while this copy of it lives.
        loan.lender = values.kept_at(None, addressof(value)) or value
    if unit and getattr(type(value), "_loan_", False) is None:
        loan.count, loan.width = value._count_, sizeof(unit)
        if not is_owned(value):
            loan.lender = _first_loan(value._loan_)
    return _unmeasured(loan, name)


def _first_loan(loan: Any) -> Any:
    """The loan at the root of a chain of loans, so that the chain itself is not kept alive."""
    while is_loan(loan) and is_loan(loan.lender):
        loan = loan.lender
    return loan


def points_at(value: Any, unit: Any) -> bool:
    """Whether a pointer or a handle is accepted as a pointer to `unit`."""
    kind = type(value)
    target = target_of(kind)
    if target is None:
        return isinstance(value, c_void_p) and not is_handle(kind)
    if is_same(target, unit):
        return True
    if (is_owned(value) or not is_pointer(kind)) and is_unit(target) and is_unit(unit):
        # Text has no sign.
        return sizeof(target) == sizeof(unit) == 1
    return isinstance(target, type) and issubclass(target, unit)


class _ListCopy(Loan):
    """A copy of a list, which C may write to."""

    source: list[Any]
    #: The bytes as they were before the call.
    before: bytes

    def write_back(self) -> None:
        start, width = addressof(self), self.width
        after = ctypes.string_at(start, len(self.before))
        for inner in list(table_of(self).values()):
            if is_loan(inner):
                inner.write_back()
        if after == self.before:
            return
        for position, offset in enumerate(range(0, len(after), width)):
            if after[offset : offset + width] != self.before[offset : offset + width]:
                self.source[position] = self._element_at(start + offset)
        del self.source
        self.before = b""

    def _element_at(self, address: int) -> Any:
        refill = getattr(self.element, "_refilled_", None)
        owner = refill(self, address) if refill else None
        return values.load(self.element, self, address) if owner is None else owner


def _of_sequence(items: Any, element: Any, name: str, access: Access) -> Any:
    if element is None:
        raise refusal(items, None, name)
    is_updated = access in ("any", "out") and isinstance(items, list)
    if not is_updated and access == "out":
        _refuse_if_written(items, name, access)
    kind = _ListCopy if is_updated else Loan
    loan = _of_numbers(kind, items, element) if element in NUMBERS else None
    if loan is None:
        unit = unit_for(items, element)
        element = element if is_enum(element) else unit
        if not (width := sizeof(unit)):
            raise refusal(items, unit, name)
        loan = allocate(kind, (len(items) + 1) * width, alignment(unit))
        loan.element, loan.width, loan.is_copy = element, width, True
        inner: Access = "copy" if access == "copy" else "any"
        for position, item in enumerate(items):
            address, title = addressof(loan) + position * width, f"{name}[{position}]"
            if unit in TEXT_POINTERS and isinstance(item, (str, PathLike)):
                refuse_nul(item, title)
            values.store(element, loan, address, item, title, inner)
    loan.count = len(items)
    if is_updated:
        loan.source, loan.element = items, element
        loan.before = ctypes.string_at(addressof(loan), loan.count * loan.width)
    return loan


def _of_numbers(kind: Any, items: Any, element: Any) -> Any:
    """Copy numbers quickly. Returns None on any error, which the slow path then reports."""
    try:
        numbers = array(element._type_, items)
    except (TypeError, OverflowError):
        return None
    loan = kind.from_buffer(numbers)
    loan.width, loan.is_copy = numbers.itemsize, True
    return loan
