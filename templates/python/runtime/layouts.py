"""Giving a record its fields, and checking its layout against the C compiler's."""

from __future__ import annotations

import ctypes
import sys

from .constants import constant
from .ctype import alignment, sized
from .members import InnerField
from .memory import pointer_offsets
from .target import IS_KNOWN, TARGET, matches, refusal
from .values import new, store

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any

    from .members import Declaration

_ALIGNERS: list[Any] = [
    ctypes.c_uint16,
    ctypes.c_uint32,
    ctypes.c_uint64,
    ctypes.c_longdouble,
]
_UNITS = {
    "B": ctypes.c_uint8,
    "H": ctypes.c_uint16,
    "I": ctypes.c_uint32,
    "Q": ctypes.c_uint64,
    "f": ctypes.c_float,
    "d": ctypes.c_double,
    "g": ctypes.c_longdouble,
}


class LayoutError(Exception):
    """ctypes did not lay a record out as the C compiler does."""


class Layout:
    """The C compiler's layout on the targets `on`, or with no `on`, on all the others.

    `offsets` leaves out bit-fields. `passed` has the fields of a stand-in: a plain struct
    that is passed in the same registers as this record.
    """

    def __init__(
        self, on: str, size: int, align: int, offsets: Sequence[int], passed: str = ""
    ) -> None:
        self.on, self.size, self.align = on, size, align
        self.offsets, self.passed = list(offsets), passed


def aligning_base(base: Any, align: int) -> Any:
    """A base class that aligns a record as nearly as ctypes can without `_align_`."""
    if align <= 1 or sys.version_info >= (3, 13):
        return base
    fitting = (unit for unit in _ALIGNERS if ctypes.alignment(unit) <= align)
    fields = [("_aligner_", max(fitting, key=ctypes.alignment) * 0)]
    return type(base)("Aligned", (base,), {"_fields_": fields, "__slots__": ()})


def lay_out(record: Any, declared: dict[str, Declaration]) -> None:
    """Set a record's `_fields_`, unless an earlier try did, and then its attributes."""
    if not IS_KNOWN and getattr(record, "_is_computed_", False):
        raise refusal(record.__name__)
    expected = next(each for each in record._layouts_ if matches(each.on))
    types = {name: part.resolve() for name, part in declared.items()}
    fields = [(n, sized(types[n])) for n, part in declared.items() if part.is_stored]
    if "_fields_" not in vars(record):
        record._fields_ = _padded(fields, record, expected) if IS_KNOWN else fields
    places = {name: vars(record)[name] for name, _ in fields}
    record._pointer_offsets_ = pointer_offsets(record)
    # On an unknown target, ctypes' own layout of a plain record is trusted.
    record._alignment_ = expected.align if IS_KNOWN else ctypes.alignment(record)
    if IS_KNOWN:
        _check(record, [places[n] for n in places if declared[n].is_shown], expected)
        if expected.passed:
            record._stand_in_ = _stand_in(expected.passed)
    _add_defaults(record, fields)
    _add_values(record, declared, places)
    _add_attributes(record, declared, places)


def _padded(fields: list[Any], record: Any, expected: Layout) -> list[Any]:
    """Adds the padding that ctypes leaves out where it cannot align as far as C."""
    if expected.align <= ctypes.alignment(ctypes.c_uint64):
        return fields
    is_union = issubclass(record, ctypes.Union)
    padded, end = [], 0
    for name, type_ in fields:
        align = min(alignment(type_), getattr(record, "_pack_", expected.align))
        gap = 0 if is_union else -end % align
        if gap and align > ctypes.alignment(type_):
            padded.append((f"_before {name}", ctypes.c_uint8 * gap))
        padded.append((name, type_))
        end = 0 if is_union else end + gap + ctypes.sizeof(type_)
    if end < expected.size:
        padded.append(("_after all", ctypes.c_uint8 * (expected.size - end)))
    return padded


def _check(record: Any, places: list[Any], expected: Layout) -> None:
    reachable = expected.align
    if sys.version_info < (3, 13):
        reachable = min(reachable, max(map(ctypes.alignment, _ALIGNERS)))
    offsets = [place.offset for place in places]
    found = ctypes.sizeof(record), max(ctypes.alignment(record), 1), offsets
    wanted = expected.size, reachable, expected.offsets
    if found != wanted:
        raise LayoutError(
            f"the size, alignment and offsets of {record.__name__} are {found},"
            f" and should be {wanted} on {TARGET}"
        )


def _add_defaults(record: Any, fields: list[Any]) -> None:
    """Set a struct's initial bytes: the defaults of the records in it, and its size field."""
    inner = [(n, t._defaults_) for n, t in fields if getattr(t, "_defaults_", None)]
    if issubclass(record, ctypes.Union):
        inner = []
    if not (inner or record._size_field_):
        return
    size = ctypes.sizeof(record)
    defaults = bytearray(size)
    for name, held in inner:
        offset = vars(record)[name].offset
        defaults[offset : offset + len(held)] = held
    if name := record._size_field_:
        type_ = dict(fields)[name]
        offset, width = getattr(type_, "_size_at_", (0, ctypes.sizeof(type_)))
        offset += vars(record)[name].offset
        defaults[offset : offset + width] = size.to_bytes(width, sys.byteorder)
        record._size_at_ = offset, width
    record._defaults_ = bytes(defaults)


def _add_values(
    record: Any, declared: dict[str, Declaration], places: dict[str, Any]
) -> None:
    """Adds the fields' own defaults."""
    if not record._values_:
        return
    # The class keeps the first record, and so any text that a default points at.
    record._first_ = first = new(record)
    start = ctypes.addressof(first)
    ctypes.memmove(start, record._defaults_, len(record._defaults_))
    for name, value in record._values_.items():
        type_ = declared[name].resolve()
        store(type_, first, start + places[name].offset, constant(type_, value), name)
    record._defaults_ = bytes(first)


def _add_attributes(
    record: Any, declared: dict[str, Declaration], places: dict[str, Any]
) -> None:
    shown = {
        name: part.attribute(record, name, places)
        for name, part in declared.items()
        if part.is_shown
    }
    own = [name for name in shown if not isinstance(declared[name], InnerField)]
    record._shown_, record._members_ = shown, tuple(own)
    record._linked_ = {n: a for n, a in shown.items() if getattr(a, "sibling", "")}
    for name, attribute in shown.items():
        setattr(record, name, attribute)


def forget_attributes(record: Any) -> None:
    """Clear the interpreter's attribute cache, which ctypes leaves stale for a union."""
    ctypes.pythonapi.PyType_Modified(ctypes.py_object(record))


def _stand_in(passed: str) -> type:
    units = [_UNITS[run[-1]] for run in passed.split() for _ in range(int(run[:-1]))]
    fields = [(f"unit{index}", unit) for index, unit in enumerate(units)]
    return type("StandIn", (ctypes.Structure,), {"_fields_": fields})


def passed_as(record: Any, stand_ins: dict[str, str]) -> Any:
    """Give another package's record a stand-in, since that package may never pass it by value."""
    if TARGET in stand_ins and not hasattr(record, "_stand_in_"):
        record._stand_in_ = _stand_in(stand_ins[TARGET])
        forget_attributes(record)
    return record
