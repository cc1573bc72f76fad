"""Lengths that are computed from the other arguments of a call, or fields of a struct."""

from __future__ import annotations

from ctypes import addressof, c_char, c_void_p, sizeof

from .ctype import ctype, target_of
from .members import Field, address_at
from .memory import is_loan, owner_of
from .values import kept_at

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any


def struct_at(loan: Any, record: Any, position: int = 0) -> Any:
    """The struct that a converted argument holds, in whatever form the user passed it."""
    if type(loan) is record and not position:
        return loan
    return record.from_address(addressof(loan) + position * sizeof(record))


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


def require_inner_lengths(
    pointers: Any, element: Any, name: str, length: Callable[[int], int]
) -> None:
    """Refuse a list in which some array is too short. A bare pointer is not checked."""
    if not addressof(pointers):
        return
    for position in range(len(pointers)):
        title = f"{name}[{position}]"
        needed = computed_length(length(position), title)
        location = addressof(pointers) + position * sizeof(c_void_p)
        start = c_void_p.from_address(location).value
        loan = kept_at(owner_of(pointers), location)
        found = _elements_from(start, loan, element) if start else 0
        if found is not None and found < needed:
            raise ValueError(f"{title} needs {needed} elements, not {found}")


def _elements_from(start: int, loan: Any, element: Any) -> int | None:
    """How many elements a loan has from this address on, if that is known."""
    if not (is_loan(loan) and loan.count is not None and loan.holds(start)):
        return None
    size: int = addressof(loan) + loan.count * loan.width - start
    return size // sizeof(ctype(element) or c_char)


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
        found = _elements_from(start, loan, target_of(self._type)) if start else None
        if found is not None:
            needed = computed_length(self._length(record), self._name)
            if found < needed:
                raise ValueError(f"{self._name} needs {needed} elements, not {found}")
        has_lengths = getattr(target_of(self._type), "_with_lengths_", ())
        return super().inspect(record) if has_lengths else []


def computed_field(type_: Any, length: Callable[[Any], int]) -> Any:
    """A pointer to at least as many elements as `length` computes from its struct."""
    return Computed(type_, length)
