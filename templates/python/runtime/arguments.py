"""The checks of arguments that generated functions leave to the runtime."""

from __future__ import annotations

import ctypes
import os
from ctypes import addressof, sizeof
from itertools import combinations
from struct import error as PackError
from struct import pack

from .buffers import copy_of
from .ctype import POINTERS, is_owned, mistyped, number_in, pointer_at
from .lending import lend
from .memory import is_loan, require_open
from .scalars import FLOAT_CODES, either_sign, limits, within
from .sequences import span_type
from .strings import encode, refuse_nul
from .values import boxed

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from .lending import Access

#: Windows treats a pointer up to this number as a resource's id, and not as its name.
LARGEST_ID = 0xFFFF
_NUMBERS = (int, float)


def opaque(value: Any, element: Any, name: str) -> Any:
    """Convert a pointer to an opaque type, which only the library can make."""
    if value is None or type(value) is span_type(element):
        return value
    return lend(value, element, name)


def typed(loan: Any, record: Any) -> Any:
    """Mark a loan so that ctypes accepts it as a pointer to this record."""
    loan._as_parameter_ = pointer_at(ctypes.POINTER(record), addressof(loan))
    return loan


def packed(numbers: list[Any], type_: Any, name: str) -> Any:
    """The bytes of a list of numbers that C only reads."""
    try:
        return pack(f"{len(numbers)}{type_._type_}", *numbers)
    except (PackError, OverflowError, TypeError):
        # `lend` either converts the unusual element, or raises an error that names it.
        loan = lend(numbers, type_, name)
        return ctypes.string_at(loan, loan.count * loan.width)


def reference(
    value: Any, type_: Any, name: str, access: Access, optional: bool = False
) -> Any:
    """Convert a pointer to one value. If C only reads the value, a plain number is accepted."""
    if value is None and not optional:
        raise mistyped(name, type_.__name__, value)
    if access in ("in", "copy") and isinstance(value, _NUMBERS):
        return boxed(type_, value, name)
    loan = lend(value, type_, name, access)
    if loan.count == 0 and not loan.is_absent:
        raise ValueError(f"{name} needs 1 element, not 0")
    if not optional:
        _refuse_null(loan, name)
    return loan


def _refuse_null(loan: Any, name: str) -> None:
    if not addressof(loan):
        raise ValueError(f"{name} is a null pointer, and is not optional")


def retained(value: Any, element: Any, name: str, access: Access) -> Any:
    """Convert a pointer that C keeps. A temporary copy is refused: it would not live on."""
    loan = lend(value, element, name, access)
    if loan.is_copy or loan.is_temporary:
        raise TypeError(
            f"the library keeps {name}, so it cannot be a {type(value).__name__}:"
            " pass a ctypes object or a writable buffer, and keep it"
        )
    return loan


def text(
    value: Any, unit: Any, name: str, optional: bool = False, or_id: bool = False
) -> Any:
    """Convert text that ends in NUL. With `or_id`, a small number is accepted too."""
    if isinstance(value, os.PathLike):
        value = os.fspath(value) if sizeof(unit) == 1 else os.fsdecode(value)
    if isinstance(value, str):
        refuse_nul(value, name)
        return copy_of(encode(value, unit), unit)
    if or_id and isinstance(value, POINTERS) and number_in(value) <= LARGEST_ID:
        value = number_in(value)
    if or_id and isinstance(value, int):
        return within(value, 0, LARGEST_ID, name)
    if isinstance(value, _NUMBERS):
        raise mistyped(name, "text", value)
    loan = lend(value, unit, name)
    if not (addressof(loan) or optional):
        raise mistyped(name, "text", None)
    if loan.count is None or loan.is_absent:
        return loan
    data = ctypes.string_at(loan, loan.count * loan.width)
    if loan.width == 1 and not isinstance(value, ctypes.Array):
        refuse_nul(data, name)
    if loan.width > 1 or loan.is_temporary or 0 not in data:
        # The buffer may not end in NUL, so C gets a copy that does.
        return copy_of(data, unit)
    return loan


def characters(value: Any, unit: Any, name: str) -> Any:
    """Convert a pointer to `const` characters, which may be text or a buffer with a length."""
    if isinstance(value, (str, os.PathLike)):
        return text(value, unit, name)
    loan = lend(value, unit, name)
    if loan.count and not (loan.is_temporary or isinstance(value, ctypes.Array)):
        data = ctypes.string_at(loan, loan.count * loan.width)
        if any(data[-loan.width :]) and not isinstance(value, bytearray):
            return copy_of(data, unit)
    return loan


def write_back(loan: Any) -> None:
    """If a loan is a copy of a list, copy what C wrote back into the list."""
    loan.write_back()


def require_count(loan: Any, count: int, name: str, optional: bool = False) -> None:
    """Refuse a loan that does not have exactly `count` elements."""
    found = getattr(loan, "count", None) if is_loan(loan) else len(loan)
    if found not in (None, count) and not (optional and loan.is_absent):
        raise ValueError(f"{name} needs {count} elements, not {found}")
    if found is None and count and not optional:
        _refuse_null(loan, name)


def shared_length(**lengths: int | None) -> int:
    """The common length of several slices, which must agree. None stands for an absent slice."""
    found = {length for length in lengths.values() if length is not None}
    if len(found) > 1:
        raise ValueError(f"{' and '.join(lengths)} must have the same length")
    return max(found, default=0)


def require_length_fits(length: int, type_: Any, name: str) -> None:
    if length > limits(type_)[1]:
        raise OverflowError(f"{name} cannot hold a length of {length}")


def require_apart(written: dict[str, Any], read: dict[str, Any]) -> None:
    """Refuse loans that overlap, where C writes to one of them."""
    loans = {**written, **read}
    for one, other in combinations(loans, 2):
        if one in written and _overlap(loans[one], loans[other]):
            raise ValueError(f"{one} is written to, and overlaps {other}")


def _overlap(*loans: Any) -> bool:
    if not all(is_loan(loan) and loan.count for loan in loans):
        return False
    ends = [addressof(loan) + loan.count * loan.width for loan in loans]
    return max(map(addressof, loans)) < min(ends)  # type: ignore[no-any-return]


def promoted(values: tuple[Any, ...]) -> list[Any]:
    """Apply C's default promotions to variadic arguments.

    The result is never empty. An extra argument is how ctypes learns that a call is variadic,
    which on ARM changes where the other arguments and the result go.
    """
    return [
        _promoted(value, f"variadic argument {position}")
        for position, value in enumerate(values or (0,), 1)
    ]


def _promoted(value: Any, name: str) -> Any:
    if is_owned(value):
        value._require_open_(name)
    require_open(value, name)
    if isinstance(value, ctypes._SimpleCData) and not isinstance(value, POINTERS):
        code = value._type_  # type: ignore[attr-defined]
        if sizeof(value) >= 8 or (sizeof(value) == 4 and code not in FLOAT_CODES):
            return value
        number = value.value
        value = ord(number) if isinstance(number, (bytes, str)) else number
    if isinstance(value, (ctypes.Structure, ctypes.Union)):
        stand_in = getattr(value, "_stand_in_", None)
        return stand_in.from_buffer_copy(value) if stand_in else value
    is_buffer = hasattr(value, "__len__")
    if hasattr(value, "__index__") and not (is_buffer or isinstance(value, POINTERS)):
        number = within(value, *either_sign(64), name)
        # A whole stack slot serves for an int and for a long alike.
        is_narrow = -(2**31) <= number < 2**32
        return ctypes.c_ssize_t(number) if is_narrow else ctypes.c_int64(number)
    if hasattr(value, "__float__") and not is_buffer:
        return ctypes.c_double(float(value))
    if isinstance(value, os.PathLike):
        value = os.fspath(value)
    if isinstance(value, str):
        refuse_nul(value, name)
    return lend(value, None, name, "any")
