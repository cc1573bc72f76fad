"""Lengths that a wrapper computes from the other arguments of its call."""

from __future__ import annotations

from ctypes import addressof

from .memory import is_loan

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def struct_at(loan: Any, record: Any) -> Any:
    """The struct that C gets, however the user gave it."""
    return loan if type(loan) is record else record.from_address(addressof(loan))


def divided(dividend: int, divisor: int) -> int:
    """Divide by a positive number, and drop the remainder as C does."""
    return dividend // divisor if dividend >= 0 else -(-dividend // divisor)


def computed_length(count: int, name: str) -> int:
    if count < 0:
        raise ValueError(f"{name} cannot have {count} elements")
    return count


def require_at_least(loan: Any, count: int, name: str, optional: bool = False) -> None:
    """Refuse too few elements. A bare pointer does not say how many it has."""
    needed = computed_length(count, name)
    is_null = is_loan(loan) and not addressof(loan)
    if is_null and optional and (loan.is_absent or loan.count is None):
        return
    found = 0 if is_null else loan.count if is_loan(loan) else len(loan)
    if found is not None and found < needed:
        raise ValueError(f"{name} needs {needed} elements, not {found}")
