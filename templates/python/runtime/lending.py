"""Turning whatever a pointer takes into a `Loan` of memory of the right type."""

from __future__ import annotations

import ctypes
from array import array
from ctypes import addressof, c_char, c_void_p, sizeof

from . import values
from .ctype import (
    POINTERS,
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
    target_of,
    without_cells,
)
from .memory import USUAL_ALIGNMENT, Loan, allocate, is_loan, loan_at, table_of
from .scalars import either_sign, within
from .strings import encode, is_unit

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Literal

    #: What C does with the memory.
    #:   in      It only reads, so anything will do.
    #:   any     Nothing says. Text, bytes and tuples are copied, and lists are updated.
    #:   out     It writes, so only writable memory or a list will do.
    #:   copy    What it writes is of no interest. All but writable memory is copied.
    Access = Literal["in", "any", "out", "copy"]

_BY_REFERENCE = type(ctypes.byref(c_char()))
_BYTES = frozenset((None, c_char, ctypes.c_uint8, ctypes.c_int8))
_ADDRESSES = either_sign(8 * sizeof(c_void_p))
_WIDEST_ALIGNMENT = ctypes.alignment(ctypes.c_double)


def _formats(code: str) -> frozenset[str]:
    """The buffer formats whose elements are those of this `array` type code."""
    kind = next(kind for kind in ("bhilqn", "BHILQN", "fd") if code in kind)
    sizes = {c: memoryview(bytes(8)).cast(c).itemsize for c in kind}  # type: ignore[call-overload]
    return frozenset(c for c in kind if sizes[c] == sizes[code])


#: The ctypes types that `array` also has.
_NUMBERS: dict[Any, frozenset[str]] = {
    type_: _formats(type_._type_)
    for type_ in (
        *(ctypes.c_int8, ctypes.c_int16, ctypes.c_int32, ctypes.c_int64),
        *(ctypes.c_uint8, ctypes.c_uint16, ctypes.c_uint32, ctypes.c_uint64),
        *(ctypes.c_long, ctypes.c_ulong, ctypes.c_float, ctypes.c_double),
    )
}
#: Types that are known to be nothing but buffers. NumPy's is added when it is first met.
_buffer_types: set[type] = {bytearray, array, memoryview}


def lend(value: Any, element: Any, name: str, access: Access = "in") -> Any:
    """A loan of the elements of `value`. An `element` of None stands for `void`."""
    kind = type(value)
    if kind is bytearray and element in _BYTES:
        loan = Loan.from_buffer(value)
        loan.count = len(value)
        return loan
    if kind in _buffer_types:
        return _of_buffer(value, element, name, access)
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
    unit = _unit(value, element)
    if is_owned(value):
        value._require_open_(name)
    if unit and isinstance(value, unit):
        return _aligned(loan_at(addressof(value), value, 1, sizeof(unit)), unit, name)
    if isinstance(value, _BY_REFERENCE):
        inner = value._obj  # type: ignore[attr-defined]
        types = type(inner), getattr(inner, "_type_", None)
        if unit and not (
            isinstance(inner, unit) or any(is_same(t, unit) for t in types)
        ):
            raise _refusal(inner, unit, name)
        return _unmeasured(loan_at(number_in(value), inner), name)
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
    if isinstance(value, str) and (not unit or is_unit(unit)):
        _refuse_if_written(value, name, access)
        return copy_of(encode(value, unit or c_char), unit)
    if isinstance(value, (list, tuple, range)):
        return _of_sequence(value, element, name, access)
    if isinstance(value, ctypes.Array) and unit and is_same(value._type_, unit):
        loan = loan_at(addressof(value), value, len(value), sizeof(unit))
        return _aligned(loan, unit, name)
    if type(value).__name__ == "ndarray":
        _buffer_types.add(type(value))
    return _of_buffer(value, element, name, access)


def _unit(value: Any, element: Any) -> Any:
    """The ctypes type of the elements. As in C, plain memory passes for volatile memory."""
    unit = ctype(element)
    plain = without_cells(unit)
    return unit if plain is unit or _has_cells(value) else plain


def _has_cells(value: Any) -> bool:
    if isinstance(value, _BY_REFERENCE):
        value = value._obj  # type: ignore[attr-defined]
    if isinstance(value, (list, tuple)):
        return any(map(_has_cells, value))
    return without_cells(type(value)) is not type(value)


def _unmeasured(loan: Any, name: str) -> Any:
    loan.name = name
    return loan


def _aligned(loan: Any, unit: Any, name: str) -> Any:
    """A record inside a packed one is misaligned by design, so only more than usual counts."""
    align = alignment(unit)
    if align > USUAL_ALIGNMENT and addressof(loan) % align:
        raise ValueError(f"{name} must be aligned to {align} bytes")
    return loan


def _refusal(value: Any, unit: Any, name: str) -> TypeError:
    wanted = f"elements of {unit.__name__}" if unit else "bytes or a buffer"
    return mistyped(name, wanted, value)


def _refuse_if_written(value: Any, name: str, access: Access) -> None:
    if access == "out":
        kind = type(value).__name__
        raise TypeError(f"{name} is written to, and this {kind} cannot be")


def _of_pointer(value: Any, unit: Any, name: str) -> Any:
    if unit and not points_at(value, unit):
        raise _refusal(value, unit, name)
    loan = loan_at(c_void_p(number_in(value)).value or 0, value)
    if hasattr(value, "_thunk_"):
        value._pin_()
    elif unit and getattr(type(value), "_loan_", False) is None:
        loan.count, loan.width = value._count_, sizeof(unit)
        if not is_owned(value):
            # A copy of a copy must not keep the whole line of them.
            loan.lender = value._loan_
            while is_loan(loan.lender) and is_loan(loan.lender.lender):
                loan.lender = loan.lender.lender
    return _unmeasured(loan, name)


def points_at(value: Any, unit: Any) -> bool:
    """Whether a pointer or a handle passes for a pointer to `unit`."""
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


def copy_of(data: bytes, unit: Any) -> Any:
    """A loan of a copy, which ends in a NUL that is not counted."""
    width = sizeof(unit) if unit else 1
    loan = allocate(Loan, len(data) + width, alignment(unit) if unit else 1)
    ctypes.memmove(loan, data, len(data))
    loan.count, loan.width, loan.is_copy = len(data) // width, width, True
    return loan


def _of_buffer(value: Any, element: Any, name: str, access: Access) -> Any:
    try:
        view = memoryview(value)
    except (TypeError, ValueError):
        raise _refusal(value, ctype(element), name) from None
    unit = element
    if view.format not in _NUMBERS.get(element, ()):
        unit = _unit(value, element)
        if not _holds(view, value, unit):
            raise TypeError(f"{_refusal(value, unit, name)} of format {view.format!r}")
    if not view.c_contiguous:
        raise ValueError(f"{name}: the buffer is not contiguous")
    if view.readonly:
        return _of_read_only(value, view, unit, name, access)
    loan = Loan.from_buffer(view)
    if unit is element and unit in _NUMBERS:
        loan.width = align = view.itemsize
        align = min(align, _WIDEST_ALIGNMENT)
    else:
        loan.width, align = (sizeof(unit), alignment(unit)) if unit else (1, 1)
        loan.lender = value
    loan.count = view.nbytes // loan.width
    if addressof(loan) % align and loan.count:
        raise ValueError(f"{name} must be aligned to {align} bytes")
    return loan


def _of_read_only(
    value: Any, view: memoryview, unit: Any, name: str, access: Access
) -> Any:
    if access == "out" or (access == "any" and not isinstance(value, bytes)):
        kind = type(value).__name__
        raise TypeError(f"{name} is written to, and this read-only {kind} cannot be")
    if access == "in" and isinstance(value, bytes) and unit in _BYTES:
        loan = loan_at(number_in(ctypes.c_char_p(value)), value, len(value))
        loan.is_temporary = True
        return loan
    if access == "in" and hasattr(value, "__array_interface__") and view.ndim:
        address, width = value.__array_interface__["data"][0], sizeof(unit or c_char)
        if not address % alignment(unit or c_char):
            return loan_at(address, value, view.nbytes // width, width)
    return copy_of(view.tobytes(), unit)


def _holds(view: memoryview, value: Any, unit: Any) -> bool:
    """Whether a buffer's elements are of this type."""
    code = view.format.lstrip("<=@")
    if unit is None:
        return code != "O"
    if not sizeof(unit):
        return False
    if is_record(unit):
        # A record that goes on past its end needs memory of the user's own.
        return code in ("B", "b", "c") and view.nbytes >= sizeof(unit)
    if not issubclass(unit, ctypes._SimpleCData) or view.itemsize != sizeof(unit):
        return False
    wanted = unit._type_
    if unit in _BYTES:
        has_numbers = hasattr(value, "dtype") or isinstance(value, array)
        is_loose = unit is c_char or not has_numbers
        return code in (wanted, "c", "1s") or (is_loose and code in ("B", "b"))
    kinds = ("bhilqn", "BHILQNPuw", "fdg")
    return code == wanted or any(wanted in k and code in tuple(k) for k in kinds)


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
                self.source[position] = values.load(self.element, self, start + offset)
        del self.source
        self.before = b""


def _of_sequence(items: Any, element: Any, name: str, access: Access) -> Any:
    if element is None:
        raise _refusal(items, None, name)
    is_updated = access in ("any", "out") and isinstance(items, list)
    if not is_updated and access == "out":
        _refuse_if_written(items, name, access)
    kind = _ListCopy if is_updated else Loan
    loan = _of_numbers(kind, items, element) if element in _NUMBERS else None
    if loan is None:
        unit = _unit(items, element)
        element = element if is_enum(element) else unit
        if not (width := sizeof(unit)):
            raise _refusal(items, unit, name)
        loan = allocate(kind, (len(items) + 1) * width, alignment(unit))
        loan.element, loan.width, loan.is_copy = element, width, True
        inner: Access = "copy" if access == "copy" else "any"
        for position, item in enumerate(items):
            address = addressof(loan) + position * width
            values.store(element, loan, address, item, f"{name}[{position}]", inner)
    loan.count = len(items)
    if is_updated:
        loan.source, loan.element = items, element
        loan.before = ctypes.string_at(addressof(loan), loan.count * loan.width)
    return loan


def _of_numbers(kind: Any, items: Any, element: Any) -> Any:
    """The quick way to copy numbers. If it gives None, the slow way finds the reason."""
    try:
        numbers = array(element._type_, items)
    except (TypeError, OverflowError):
        return None
    loan = kind.from_buffer(numbers)
    loan.width, loan.is_copy = numbers.itemsize, True
    return loan
