"""Lengths that are computed from the other arguments of a call, or fields of a struct."""

from __future__ import annotations

from ctypes import addressof, c_char, sizeof

from .ctype import target_of
from .members import Field, address_at
from .memory import is_loan, owner_of
from .values import kept_at

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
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


class Computed(Field):
    def __init__(self, type_: Any, length: Callable[[Any], int]) -> None:
        super().__init__(type_, text=False)
        self._length = length

    def attribute(self, record: Any, name: str, places: dict[str, Any]) -> Any:
        self._name = name
        return super().attribute(record, name, places)

    def inspect(self, record: Any) -> list[Any]:
        start = address_at(record, self._offset)
        loan = kept_at(owner_of(record), addressof(record) + self._offset)
        if start and is_loan(loan) and loan.count is not None and loan.holds(start):
            needed = computed_length(self._length(record), self._name)
            size = addressof(loan) + loan.count * loan.width - start
            if (found := size // sizeof(target_of(self._type) or c_char)) < needed:
                raise ValueError(f"{self._name} needs {needed} elements, not {found}")
        has_lengths = getattr(target_of(self._type), "_with_lengths_", ())
        return super().inspect(record) if has_lengths else []


def computed_field(type_: Any, length: Callable[[Any], int]) -> Any:
    """A pointer to at least as many elements as `length` finds in its struct."""
    return Computed(type_, length)
