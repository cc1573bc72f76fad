"""Handles: types of their own over integers and pointers."""

from __future__ import annotations

import operator
from ctypes import c_void_p, sizeof

from .ctype import POINTERS, is_handle, is_owned, mistyped, number_in, target_of
from .lending import points_at
from .memory import loan_at
from .scalars import either_sign, within
from .sequences import span

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence
    from typing import Any, ClassVar, Self, SupportsIndex


class ShowsFields:
    """A mixin that gives a pointer the fields of its record. List it before the ctypes class."""

    __slots__ = ()

    def _has_field_(self, name: str) -> bool:
        return name in getattr(target_of(type(self)), "_shown_", ())

    def _field_(self: Any, name: str) -> Any:
        if name == "contents" or not self._has_field_(name):
            raise AttributeError(f"{type(self).__name__} has no attribute {name!r}")
        return getattr(self.contents, name)

    # This is hidden from type checkers, so that they still refuse a misspelt method.
    if not TYPE_CHECKING:
        __getattr__ = _field_

    def __setattr__(self: Any, name: str, value: Any) -> None:
        if self._has_field_(name) and not hasattr(type(self), name):
            setattr(self.contents, name, value)
        elif name == "value" and not is_owned(self) and not self._has_field_(name):
            super().__setattr__(name, number_in(type(self)._convert_(value, name)))
        else:
            hint = ": use `contents`" if self._has_field_(name) else ""
            raise AttributeError(
                f"cannot set {name!r} of a {type(self).__name__}{hint}"
            )


def _is_stored_as(value: Any, storage: Any) -> bool:
    return isinstance(value, POINTERS if storage is c_void_p else storage)


def _passes_for(kind: Any, wanted: Any) -> bool:
    seen: set[Any] = set()
    found = set(kind._usable_as_())
    while found and wanted not in found:
        seen |= found
        found = {other for each in found for other in each._usable_as_()} - seen
    return bool(found)


def _on_number(operation: Any) -> Callable[[Any, SupportsIndex], Any]:
    return lambda handle, other: operation(int(handle), operator.index(other))


class Handle(ShowsFields):
    """The base of a handle's class. The ctypes class that stores it comes second.

    A handle equals its number, and is false if it is invalid. Only one that is `Owned`
    can be closed or detached.
    """

    __slots__ = ()
    _is_handle_: ClassVar[bool] = True
    _storage_: ClassVar[Any]
    #: The values that stand for no handle.
    _invalid_: ClassVar[Sequence[int]] = (0,)

    def __init_subclass__(cls) -> None:
        if Handle in cls.__bases__:
            cls._storage_ = cls.__bases__[-1]

    def __init__(self, value: Any = 0) -> None:
        """Make a handle from a number, or convert a handle of another type."""
        if isinstance(value, POINTERS) or value is None:
            value = number_in(value)
        limits = either_sign(8 * sizeof(self._storage_))
        self._storage_.__init__(self, within(value, *limits, type(self).__name__))

    @staticmethod
    def _target_() -> Any:
        """The type that the handle points at, if it is a typed pointer."""

    @staticmethod
    def _usable_as_() -> Sequence[Any]:
        """The handles that it is accepted as. It is also accepted as whatever they are."""
        return ()

    @classmethod
    def _convert_(cls, value: Any, name: str) -> Any:
        if is_owned(value):
            value._require_open_(name)
        if isinstance(value, cls):
            return value
        if not cls._takes_(value):
            raise mistyped(name, cls.__name__, value)
        if is_owned(value) and _is_stored_as(value, cls._storage_):
            return value
        if isinstance(value, POINTERS) or value is None:
            return cls(value)
        return cls(within(value, *either_sign(8 * sizeof(cls._storage_)), name))

    @classmethod
    def _takes_(cls, value: Any) -> bool:
        kind, target = type(value), target_of(cls)
        if is_handle(kind):
            return _passes_for(kind, cls)
        if isinstance(value, POINTERS):
            return issubclass(cls, c_void_p) and (
                not target or points_at(value, target)
            )
        return value is None or kind is cls._storage_ or hasattr(value, "__index__")

    @property
    def contents(self) -> Any:
        """What it points at."""
        if (target := target_of(type(self))) is None:
            raise TypeError(f"a {type(self).__name__} points at no known type")
        return span(target, int(self), loan_at(0, self)).contents

    def __index__(self) -> int:
        return number_in(self)

    def __bytes__(self: Any) -> bytes:
        return bytes(memoryview(self))

    def __bool__(self) -> bool:
        return all(self != invalid for invalid in self._invalid_)

    def __eq__(self, other: object) -> bool:
        if isinstance(other, int):
            least, greatest = either_sign(8 * sizeof(self._storage_))
            stored = number_in(self._storage_(other))
            return least <= other <= greatest and stored == number_in(self)
        if is_handle(type(other)) and self._takes_or_is_(other):
            return number_in(self) == number_in(other)
        return NotImplemented

    def _takes_or_is_(self, other: Any) -> bool:
        kind: Any = next(c for c in type(self).__mro__ if Handle in c.__bases__)
        return isinstance(other, kind) or kind._takes_(other)

    def __hash__(self) -> int:
        return hash(number_in(self))

    # A handle is often a number to its user too, as in `if descriptor < 0`.
    __lt__, __le__ = _on_number(operator.lt), _on_number(operator.le)
    __gt__, __ge__ = _on_number(operator.gt), _on_number(operator.ge)
    __add__ = __radd__ = _on_number(operator.add)
    __and__ = __rand__ = _on_number(operator.and_)
    __or__ = __ror__ = _on_number(operator.or_)
    __sub__ = _on_number(operator.sub)

    def __format__(self, spec: str) -> str:
        return format(int(self), spec) if spec else repr(self)

    def __repr__(self) -> str:
        number = number_in(self)
        shown = hex(number) if isinstance(self, c_void_p) else number
        return f"{type(self).__name__}({shown})"

    def __reduce__(self) -> Any:
        return type(self), (int(self),)

    def close(self) -> None:
        """Free it now. Doing so again does nothing."""
        if not is_owned(self):
            raise TypeError(f"this {type(self).__name__} is not owned")
        self.close()  # That of `Owned`, which comes first in an owner's class.

    def detach(self) -> Self:
        """Give it up, so that it is the caller's to free."""
        raise TypeError(f"this {type(self).__name__} is not owned")

    def __enter__(self) -> Self:
        if not is_owned(self):
            raise TypeError(f"this {type(self).__name__} is not owned")
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()
