"""Checks, before a call, that no record states a length beyond the memory it points at."""

from __future__ import annotations

from ctypes import Union, addressof, c_void_p, sizeof
from struct import Struct, calcsize

from .memory import is_loan, record_in
from .sequences import span

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

#: How to check each record whose lengths are all plain integers beside plain pointers.
_quick_checks: dict[Any, list[tuple[Any, ...]]] = {}
_SIGNED = {1: "b", 2: "h", 4: "i", 8: "q"}
_ADDRESS = _SIGNED[sizeof(c_void_p)].upper()


def require_lengths(argument: Any, record: Any, name: str) -> None:
    """Check the records in an argument, and every record that Python lent through them."""
    # This loop accepts the usual case quickly, and leaves any doubt to `_inspect`.
    if (checks := _quick_checks.get(type(argument))) and argument._b_base_ is None:
        table = argument._objects
        if table is None:
            return
        for unpack, is_length_first, offset, unit in checks:
            if is_length_first:
                stated, start = unpack(argument)
            else:
                start, stated = unpack(argument)
            try:
                loan = table[addressof(argument) + offset]
                size = loan.count * loan.width
                if addressof(loan) == start and 0 <= stated * unit <= size:
                    continue
            except (KeyError, AttributeError, TypeError):
                if not start:
                    continue
            break
        else:
            return
    elif type(argument) is record and record not in _quick_checks:
        _quick_checks[record] = _plan(record)
    _inspect(argument, record, name)


def counted_places(record: Any) -> list[tuple[int, ...]]:
    """The `places` of each field with a length, or nothing if one needs a fuller check."""
    fields = [record._declared_[name] for name in record._with_lengths_]
    places = [each.places(record) if hasattr(each, "places") else () for each in fields]
    return places if all(places) else []


def _plan(record: Any) -> list[tuple[Any, ...]]:
    places = counted_places(record)
    # A chain's link has a place whose width is 0. Only the extension follows those.
    if issubclass(record, Union) or not all(width for *_, width, _ in places):
        return []
    return [_quick_check(*each) for each in places]


def _quick_check(
    offset: int, length_offset: int, length_size: int, width: int, scale: int
) -> tuple[Any, ...]:
    """How to read a pointer and its length in one step, and the bytes in a unit of length."""
    parts = sorted([(offset, _ADDRESS), (length_offset, _SIGNED[length_size])])
    form = "="
    for start, code in parts:
        form += f"{start - calcsize(form)}x{code}"
    return Struct(form).unpack_from, length_offset < offset, offset, width // scale


def _inspect(argument: Any, record: Any, name: str) -> None:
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
