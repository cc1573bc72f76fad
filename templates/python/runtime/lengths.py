"""Checks, before a call, that no record states a length beyond the memory it points at."""

from __future__ import annotations

from ctypes import addressof, sizeof

from .memory import is_loan, record_in
from .sequences import span

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def require_lengths(argument: Any, record: Any, name: str) -> None:
    """Check the records in an argument, and all of Python's that they lead to."""
    pending = [argument] if type(argument) is record else lent(argument, record)
    seen = set()
    while pending:
        each = pending.pop()
        if (key := (addressof(each), type(each))) in seen:
            continue
        seen.add(key)
        for field in getattr(each, "_with_lengths_", ()):
            try:
                pending += each._declared_[field].inspect(each)
            except ValueError as error:
                kind = type(each).__name__
                raise ValueError(f"{name}: in {kind}, {error}") from None


def lent(value: Any, record: Any) -> list[Any]:
    """The records in a loan, where they are known to be there."""
    if is_loan(value) and value.count and addressof(value):
        count = value.count * value.width // sizeof(record)
        return list(span(record, addressof(value), value, count))
    found = record_in(value)
    return [found] if isinstance(found, record) else []
