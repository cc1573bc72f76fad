"""The entries of a compiled call's cache: the types and addresses that it looks up once.

An entry only says which values the call may convert in C. Any other value goes to the
wrapper, so leaving something out costs only time.
"""

from __future__ import annotations

import ctypes
from ctypes import c_char, c_uint8, c_void_p, sizeof
from importlib import import_module
from struct import pack

from .buffers import BYTES, NUMBERS
from .ctype import alignment, is_enum, is_handle, is_record, sized
from .handles import _passes_for
from .lending import _buffer_types
from .lengths import counted_places, require_lengths
from .library import LoadError
from .owners import _owned_class
from .sequences import span_type
from .values import room

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any

    Cached = tuple[Any, ...]


def _entry(
    type_: Any = None,
    *,
    owned: Any = None,
    span: Any = None,
    helper: Any = None,
    width: int = 1,
    align: int = 1,
    formats: str = "",
    code: str = "\0",
    takes_bytes: bool = False,
    data: bytes = b"",
    address: int = 0,
) -> Cached:
    """The fields of the extension's `bs_cached`.

    `type_`, `owned` and `span` are the exact classes of one value, of an owner and of a pointer.
    `formats` are those of the buffers that pass, and `code` is that of a list's numbers.
    """
    sizes = width, align, formats.encode(), ord(code), takes_bytes
    return type_, owned, span, helper, *sizes, data, address


def cached_class(type_: Any) -> Cached:
    """An enum, an interface, a handle, or a record with its defaults."""
    if is_handle(type_) and type_._storage_ is not c_char:
        return _entry(type_, width=sizeof(type_), data=bytes(sizeof(type_)))
    if not is_record(type_):
        return _entry(type_)
    return _entry(
        type_, width=sizeof(sized(type_)), data=getattr(type_, "_defaults_", b"")
    )


class _Relatives(dict[type, "bool | None"]):
    """For each class that is accepted as a handle with no conversion, whether it is `Owned`."""

    def __init__(self, handle: Any) -> None:
        self._handle = handle

    def __missing__(self, kind: Any) -> bool | None:
        handle = self._handle
        if not is_handle(kind):
            return None
        is_alike = (kind._storage_, kind._invalid_) == (
            handle._storage_,
            handle._invalid_,
        )
        passes = is_alike and (issubclass(kind, handle) or _passes_for(kind, handle))
        return self.setdefault(kind, hasattr(kind, "_is_owned_") if passes else None)


def cached_handle(handle: Any) -> Cached:
    """A handle. Its `data` has the invalid values."""
    width, data = sizeof(handle._storage_), _packed(handle._invalid_, handle)
    owned, relatives = _owned_class(handle), _Relatives(handle)
    return _entry(handle, owned=owned, helper=relatives, width=width, data=data)


def _packed(numbers: Sequence[int], handle: Any) -> bytes:
    """Values of a handle, each without a sign and in 64 bits."""
    modulus = 2 ** (8 * sizeof(handle._storage_))
    return pack(f"{len(numbers)}Q", *(each % modulus for each in numbers))


def cached_pointer(element: Any) -> Cached:
    """A pointer to these elements, or with None to `void`.

    For handles, its `data` has the values that only the wrapper takes in a list.
    """
    if element is None:
        owned, formats = _owned_class(c_void_p), "bBhHiIlLqQfd"
        return _entry(
            owned=owned, helper=_buffer_types, formats=formats, takes_bytes=True
        )
    unit = sized(element)
    is_plain = unit in NUMBERS or is_record(unit) or is_handle(unit)
    return _entry(
        unit if is_plain and sizeof(unit) and not hasattr(unit, "_held_") else None,
        owned=_owned_class(ctypes.POINTER(unit)),
        span=span_type(unit),
        helper=_buffer_types,
        width=sizeof(unit) or 1,
        align=alignment(unit),
        formats="bB" if unit is c_char else "".join(NUMBERS.get(unit, "")),
        code=unit._type_ if unit in NUMBERS else "\0",
        takes_bytes=unit in BYTES,
        data=_packed((0, *unit._invalid_), unit) if is_handle(unit) else b"",
    )


def cached_filling(element: Any, name: str, is_text: bool = False) -> Cached:
    """The elements of a buffer that C fills. With a `code`, the extension makes the list."""
    filling = import_module(".filling", __package__).Filling
    stored = sized(element or c_uint8)
    is_named = is_enum(element) or is_handle(element)
    code = getattr(getattr(stored, "_storage_", stored), "_type_", "")
    is_integer = (is_named or stored in NUMBERS) and code in tuple("bhilqBHILQP")
    return _entry(
        element if is_named else None,
        helper=lambda memory, count: filling(element, name, 0, is_text).of(
            memory, count
        ),
        width=sizeof(stored),
        align=alignment(stored),
        code=code if is_integer and not is_text else "\0",
        takes_bytes=element in (None, c_char, c_uint8) and not is_text,
        data=getattr(stored, "_defaults_", b""),
    )


def cached_lengths(record: Any) -> Cached:
    """A record with lengths. Its `data` lists its pointers, if the extension can check them all."""
    data = b"".join(pack("5q", *each) for each in counted_places(sized(record)))
    return _entry(
        record, helper=lambda value: require_lengths(value, record, ""), data=data
    )


def cached_iid() -> Cached:
    iid_of = import_module(".objects", __package__).iid_of
    return _entry(helper=lambda interface: iid_of(interface, ""))


def cached_function(function: Any) -> Cached:
    if not (address := function.locate()):
        raise LoadError(
            f"{function.symbol} is in a table, so its address depends on a handle"
        )
    return _entry(address=address)


def cached_table(function: Any) -> Cached:
    return _entry(helper=function.addresses)


def room_with(data: bytes, type_: Any) -> Any:
    """The `room` of a result, with what C left there."""
    return type(room(type_)).from_buffer_copy(data)
