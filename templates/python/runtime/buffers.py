"""Lends Python buffers to C, after checking that their elements have the right type."""

from __future__ import annotations

import ctypes
from array import array
from ctypes import addressof, c_char, sizeof

from .ctype import (
    alignment,
    ctype,
    is_record,
    mistyped,
    number_in,
    without_cells,
)
from .memory import Loan, allocate, loan_at

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from .lending import Access

BY_REFERENCE = type(ctypes.byref(c_char()))
BYTES = frozenset((None, c_char, ctypes.c_uint8, ctypes.c_int8))
_WIDEST_ALIGNMENT = ctypes.alignment(ctypes.c_double)


def _formats(code: str) -> frozenset[str]:
    """The buffer formats whose elements are those of this `array` type code."""
    kind = next(kind for kind in ("bhilqn", "BHILQN", "fd") if code in kind)
    sizes = {c: memoryview(bytes(8)).cast(c).itemsize for c in kind}  # type: ignore[call-overload]
    return frozenset(c for c in kind if sizes[c] == sizes[code])


#: The ctypes types that `array` also has, each with the buffer formats that match it.
NUMBERS: dict[Any, frozenset[str]] = {
    type_: _formats(type_._type_)
    for type_ in (
        *(ctypes.c_int8, ctypes.c_int16, ctypes.c_int32, ctypes.c_int64),
        *(ctypes.c_uint8, ctypes.c_uint16, ctypes.c_uint32, ctypes.c_uint64),
        *(ctypes.c_long, ctypes.c_ulong, ctypes.c_float, ctypes.c_double),
    )
}


def unit_for(value: Any, element: Any) -> Any:
    """The ctypes type of the elements. As in C, plain memory is accepted as volatile memory."""
    unit = ctype(element)
    plain = without_cells(unit)
    return unit if plain is unit or _has_cells(value) else plain


def _has_cells(value: Any) -> bool:
    if isinstance(value, BY_REFERENCE):
        value = value._obj  # type: ignore[attr-defined]
    if isinstance(value, (list, tuple)):
        return any(map(_has_cells, value))
    return without_cells(type(value)) is not type(value)


def refusal(value: Any, unit: Any, name: str) -> TypeError:
    if not unit:
        return mistyped(name, "an address, text or a buffer", value)
    wanted = unit.__name__
    if unit in NUMBERS:
        # ctypes calls `c_int32` by C's name for it, which does not tell its size.
        kind = "float" if unit._type_ in "fd" else "u" * unit._type_.isupper() + "int"
        wanted = f"{kind}{8 * sizeof(unit)}"
    return mistyped(name, f"elements of {wanted}", value)


def copy_of(data: bytes, unit: Any) -> Any:
    """A loan of a copy, which ends in a NUL that is not counted."""
    width = sizeof(unit) if unit else 1
    loan = allocate(Loan, len(data) + width, alignment(unit) if unit else 1)
    ctypes.memmove(loan, data, len(data))
    loan.count, loan.width, loan.is_copy = len(data) // width, width, True
    return loan


def of_buffer(value: Any, element: Any, name: str, access: Access) -> Any:
    try:
        view = memoryview(value)
    except (TypeError, ValueError):
        raise refusal(value, ctype(element), name) from None
    unit = element
    # ctypes gives a packed record the format of a byte, and the size of the record.
    if view.format not in NUMBERS.get(element, ()) or view.itemsize != sizeof(element):
        unit = unit_for(value, element)
        if not _holds(view, value, unit):
            raise TypeError(f"{refusal(value, unit, name)}{_elements_of(value, view)}")
    if not view.c_contiguous:
        raise ValueError(f"{name}: the buffer is not contiguous")
    if view.readonly:
        return _of_read_only(value, view, unit, name, access)
    loan = Loan.from_buffer(view)
    if unit is element and unit in NUMBERS:
        loan.width = align = view.itemsize
        align = min(align, _WIDEST_ALIGNMENT)
    else:
        loan.width, align = (sizeof(unit), alignment(unit)) if unit else (1, 1)
        loan.lender = value
    loan.count = view.nbytes // loan.width
    if addressof(loan) % align and loan.count:
        raise ValueError(f"{name} must be aligned to {align} bytes")
    return loan


def _elements_of(buffer: Any, view: memoryview) -> str:
    """Words for an error message, if the name of a buffer's type does not tell its elements."""
    if hasattr(buffer, "dtype"):
        return f" of {buffer.dtype}"
    is_general = isinstance(buffer, (array, memoryview))
    return f" of format {view.format!r}" if is_general else ""


def _of_read_only(
    value: Any, view: memoryview, unit: Any, name: str, access: Access
) -> Any:
    if access == "out" or (access == "any" and not isinstance(value, bytes)):
        kind = type(value).__name__
        raise TypeError(f"{name} is written to, and this read-only {kind} cannot be")
    if access == "in" and isinstance(value, bytes) and unit in BYTES:
        loan = loan_at(number_in(ctypes.c_char_p(value)), value, len(value))
        loan.is_temporary = True
        return loan
    if access == "in" and hasattr(value, "__array_interface__") and view.ndim:
        address, width = value.__array_interface__["data"][0], sizeof(unit or c_char)
        if not address % alignment(unit or c_char):
            return loan_at(address, value, view.nbytes // width, width)
    return copy_of(view.tobytes(), unit)


def _is_dtype_of(dtype: Any, record: Any) -> bool:
    """Whether a dtype is NumPy's own for this record. A record with pointers has no dtype."""
    try:
        return bool(dtype == record)
    except (TypeError, NotImplementedError):
        return False


def _holds(view: memoryview, value: Any, unit: Any) -> bool:
    """Whether a buffer's elements are of this type."""
    code = view.format.lstrip("<=@")
    if unit is None:
        return code != "O"
    if not sizeof(unit):
        return False
    if is_record(unit):
        if getattr(getattr(value, "dtype", None), "names", None):
            return view.itemsize == sizeof(unit) and _is_dtype_of(value.dtype, unit)
        # Raw bytes are accepted, since a record with a flexible array needs extra memory.
        return code in ("B", "b", "c") and view.nbytes >= sizeof(unit)
    if not issubclass(unit, ctypes._SimpleCData) or view.itemsize != sizeof(unit):
        return False
    wanted = unit._type_
    if unit in BYTES:
        has_numbers = hasattr(value, "dtype") or isinstance(value, array)
        is_loose = unit is c_char or not has_numbers
        return code in (wanted, "c", "1s") or (is_loose and code in ("B", "b"))
    kinds = ("bhilqn", "BHILQNPuw", "fdg")
    return code == wanted or any(wanted in k and code in tuple(k) for k in kinds)
