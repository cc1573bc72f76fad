"""Arrays and pointers whose elements are checked, and keep alive what they point at."""

from __future__ import annotations

import ctypes
from ctypes import addressof, sizeof
from functools import lru_cache
from operator import index
from weakref import WeakValueDictionary

from . import values
from .ctype import alignment, number_in, pointer_at, sized
from .exports import Exported
from .memory import (
    USUAL_ALIGNMENT,
    allocate,
    copy_into,
    keep,
    owned_behind,
    owner_behind,
    owner_of,
    require_open,
    table_of,
)
from .watched import watch, watch_each

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

_arrays: WeakValueDictionary[tuple[Any, int], Any] = WeakValueDictionary()
_spans: dict[Any, Any] = {}
_CONTENTS = vars(ctypes._Pointer)["contents"]


class _Elements:
    """The mixin that indexes arrays and spans. List it before the ctypes class."""

    __slots__ = ()
    _type_: Any

    def _bound_(self) -> int | None:
        raise NotImplementedError

    def _place_(self, position: int) -> tuple[Any, int]:
        """The owner and the address of an element."""
        raise NotImplementedError

    def _positions_(self, key: slice) -> range:
        if (count := self._bound_()) is not None:
            return range(*key.indices(count))
        if key.stop is None:
            raise ValueError("this pointer has no length, so a slice needs a stop")
        return range(key.start or 0, key.stop, key.step or 1)

    def _position_(self, key: Any) -> int:
        position, count = index(key), self._bound_()
        if count is None:
            return position
        if not -count <= position < count:
            raise IndexError(
                f"index {position} is out of range for a length of {count}"
            )
        return position % count

    def __getitem__(self, key: Any) -> Any:
        plain = super().__getitem__  # type: ignore[misc]
        if not isinstance(key, slice):
            position = self._position_(key)
            if values.is_reference(self._type_):
                return values.load(self._type_, *self._place_(position))
            return plain(position)
        positions = self._positions_(key)
        if values.is_reference(self._type_) or positions.step < 0:
            items = [self[position] for position in positions]
            empty = plain(slice(0, 0))
            return items if isinstance(empty, list) else empty.join(items)
        if positions:
            self._place_(0)  # ctypes does not check a slice of a null pointer.
        return plain(slice(positions.start, positions.stop, positions.step))

    def __setitem__(self, key: Any, value: Any) -> None:
        if not isinstance(key, slice):
            position = self._position_(key)
            name = f"element {position}"
            values.store(self._type_, *self._place_(position), value, name)
            return
        positions = self._positions_(key)
        if len(value) != len(positions):
            raise ValueError(
                f"the slice has {len(positions)} elements, not {len(value)}"
            )
        # The new elements may be views of the old ones.
        copies = values.convert(value, array(self._type_, len(value)), "elements")
        if copies is value:
            copies = values.convert(list(value), type(copies), "elements")
        for source, position in enumerate(positions):
            address = addressof(copies) + source * sizeof(self._type_)
            if values.is_reference(self._type_):
                kept = values.kept_at(copies, address)
                owner, location = self._place_(position)
                ctypes.memmove(location, address, sizeof(self._type_))
                keep(owner, location, kept)
            else:
                self[position] = copies[source]


class Array(_Elements):
    __slots__ = ()
    _length_: int

    def __new__(cls, *elements: Any) -> Any:
        if (align := alignment(cls)) > USUAL_ALIGNMENT:
            return allocate(cls, sizeof(cls), align)  # type: ignore[arg-type]
        return super().__new__(cls)

    def _bound_(self) -> int:
        return self._length_

    def _place_(self: Any, position: int) -> tuple[Any, int]:
        return owner_of(self), addressof(self) + position * sizeof(self._type_)

    def __iter__(self) -> Iterator[Any]:
        reader: Any = (
            self if values.is_reference(self._type_) else super(_Elements, self)
        )
        return map(reader.__getitem__, range(self._bound_()))

    def __eq__(self: Any, other: object) -> bool:
        if isinstance(other, (list, tuple, ctypes.Array)):
            return len(self) == len(other) and list(self) == list(other)
        if isinstance(other, (bytes, bytearray)) and sizeof(self._type_) == 1:
            return bytes(self) == other
        return NotImplemented

    def __copy__(self: Any) -> Any:
        copy = values.new(array(self._type_, self._length_))
        copy_into(copy, addressof(copy), self)
        return copy

    def __deepcopy__(self, memo: object) -> Any:
        """Copy the array but share what it points at, as for a record."""
        return self.__copy__()


class MakesArrays:
    """For a metaclass: `Type * length` is an array whose elements are checked."""

    def __mul__(cls, length: int) -> Any:
        return array(cls, length)

    __rmul__ = __mul__


class CopiesTargets:
    """For a metaclass: a copy is aligned, and keeps alive what its source points at."""

    def from_buffer_copy(cls: Any, source: Any, offset: int = 0) -> Any:
        copy = super().from_buffer_copy(source, offset)  # type: ignore[misc]
        if isinstance(source, cls) and not offset:
            copy = values.new(cls)
            copy_into(copy, addressof(copy), source)
        return copy.__copy__() if addressof(copy) % alignment(cls) else copy


_ArrayType: Any = type(
    "_ArrayType", (MakesArrays, CopiesTargets, type(ctypes.Array)), {}
)


def array(element: Any, length: int) -> Any:
    """The type of an array. It is a subclass of ctypes' own."""
    key = sized(element), length
    if (known := _arrays.get(key)) is None:
        plain = _plain_array(*key)
        members = {"_type_": key[0], "_length_": length, "__slots__": ()}
        known = _arrays[key] = _ArrayType(plain.__name__, (Array, plain), members)
    return known


def _plain_array(element: Any, length: int) -> Any:
    """ctypes' own `element * length`, bypassing any metaclass that redefines `*`."""
    metaclass: Any = next(m for m in type(element).__mro__ if m.__module__ == "_ctypes")
    return metaclass.__mul__(element, length)


class Span(_Elements):
    """A pointer that keeps its target alive. Where its length is known, it is a sequence."""

    __slots__ = ()
    _loan_: Any = None
    _count_: int | None = None

    def _bound_(self) -> int | None:
        require_open(self._loan_, "this pointer")
        return self._count_

    def _place_(self, position: int) -> tuple[Any, int]:
        if not (start := number_in(self)):
            raise ValueError("NULL pointer access")
        address = start + position * sizeof(self._type_)
        return owner_behind(self, address), address

    @property
    def contents(self) -> Any:
        """What it points at."""
        require_open(self, "this pointer")
        return watch(_CONTENTS.__get__(self))

    @contents.setter
    def contents(self, value: Any) -> None:
        _CONTENTS.__set__(self, value)

    def __getitem__(self, key: Any) -> Any:
        return watch_each(super().__getitem__(key))

    def __len__(self) -> int:
        if self._count_ is None:
            raise TypeError(
                "this pointer has no length: take a slice, such as [:count]"
            )
        return self._count_

    def __bool__(self) -> bool:
        return bool(number_in(self))

    def __iter__(self) -> Iterator[Any]:
        return map(self.__getitem__, range(len(self)))

    def __eq__(self, other: object) -> bool:
        if self._count_ is not None and isinstance(other, (list, tuple, Span)):
            return list(self) == list(other)
        if isinstance(other, ctypes._Pointer):
            return number_in(self) == number_in(other)
        return NotImplemented

    def __bytes__(self: Any) -> bytes:
        """The bytes of its elements if it has a length, and otherwise those of its address."""
        if (count := self._bound_()) is None:
            return bytes(memoryview(self))
        return ctypes.string_at(number_in(self), count * sizeof(self._type_))

    def __repr__(self) -> str:
        length = "" if self._count_ is None else f" of length {self._count_}"
        return f"<{type(self).__name__}{length} to {number_in(self):#x}>"


def span_type(element: Any) -> Any:
    """The `Span` that is a subclass of ctypes' pointer to this type."""
    if element not in _spans:
        plain: Any = ctypes.POINTER(element)
        made = type(plain)(plain.__name__, (Span, plain), {"_type_": element})
        _spans.setdefault(element, made)
    return _spans[element]


def span(element: Any, address: int, loan: Any, count: int | None = None) -> Any:
    made = pointer_at(span_type(element), address)
    if loan is not None:
        # ctypes carries this table along if it copies the pointer itself.
        made._loan_ = table_of(made)["loan"] = loan
    if count is not None:
        made._count_ = count
    return made


class _Numbers(Array):
    """The numbers that a pointer with a length points at.

    It is an array because the buffer of a pointer is its address, which `bytes`, NumPy
    and a file's `write` would take for the data.
    """

    __slots__ = ()
    _loan_: Any = None

    def _bound_(self) -> int:
        require_open(self._loan_, "this array")
        return self._length_

    def _place_(self: Any, position: int) -> tuple[Any, int]:
        return None, addressof(self) + position * sizeof(self._type_)

    @property
    def contents(self: Any) -> Any:
        """The first element, as a pointer gives it."""
        self._bound_()
        return span(self._type_, addressof(self), self._loan_).contents

    def __bool__(self: Any) -> bool:
        return bool(addressof(self))

    def __bytes__(self: Any) -> bytes:
        self._bound_()
        return ctypes.string_at(addressof(self), sizeof(self))

    def __repr__(self: Any) -> str:
        return f"<{type(self).__name__} at {addressof(self):#x}>"


@lru_cache(maxsize=256)
def _numbers_type(element: Any, count: int) -> Any:
    members = {"_type_": element, "_length_": count}
    name = f"{element.__name__}_Array_{count}"
    return type(ctypes.Array)(name, (_Numbers, ctypes.Array), members)  # type: ignore[misc]


@lru_cache(maxsize=256)
def _exported_type(plain: Any) -> Any:
    return type(plain)(plain.__name__, (Exported, plain), {})


def sequence(element: Any, address: int, loan: Any, count: int) -> Any:
    """The elements behind a pointer that has a length."""
    if values.is_reference(element) or not issubclass(element, ctypes._SimpleCData):
        return span(element, address, loan, count)
    kind = _numbers_type(element, count)
    if owned_behind(loan) is not None:
        kind = _exported_type(kind)
    made = kind.from_address(address)
    made._loan_ = loan
    return made
