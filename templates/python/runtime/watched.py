"""Views of records and arrays inside an `Owned`, which refuse all use once it is freed."""

from __future__ import annotations

import ctypes
from functools import lru_cache

from .ctype import RECORDS, is_handle
from .exports import Exported
from .memory import owned_behind, require_open

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

_VIEWS = (*RECORDS, ctypes.Array, ctypes._SimpleCData)
#: The check itself reads these.
_UNCHECKED = ("__class__", "_b_base_")


class _Watched(Exported):
    """The mixin that checks each use of a view. List it before the view's own class."""

    __slots__ = ()
    _is_watched_ = True

    def _check_(self) -> None:
        require_open(self, f"this {type(self).__name__}")

    def __getattribute__(self, name: str) -> Any:
        if name in _UNCHECKED:
            return super().__getattribute__(name)
        _Watched._check_(self)
        return watch(super().__getattribute__(name))

    def __setattr__(self, name: str, value: Any) -> None:
        _Watched._check_(self)
        super().__setattr__(name, value)

    def __bytes__(self: Any) -> bytes:
        _Watched._check_(self)
        return ctypes.string_at(ctypes.addressof(self), ctypes.sizeof(self))

    def __copy__(self: Any) -> Any:
        _Watched._check_(self)
        plain: Any = type(self).__bases__[1]
        return plain.from_buffer_copy(self)

    def __reduce__(self) -> Any:
        return self.__copy__().__reduce__()

    def __repr__(self) -> str:
        try:
            _Watched._check_(self)
        except ValueError:
            return f"<{type(self).__name__} in memory that is freed>"
        return super().__repr__()


class _WatchedArray(_Watched):
    __slots__ = ()

    def __getitem__(self, key: Any) -> Any:
        _Watched._check_(self)
        return watch_each(super().__getitem__(key))  # type: ignore[misc]

    def __setitem__(self, key: Any, value: Any) -> None:
        _Watched._check_(self)
        super().__setitem__(key, value)  # type: ignore[misc]

    def __iter__(self: Any) -> Iterator[Any]:
        return map(self.__getitem__, range(len(self)))


@lru_cache(maxsize=1024)
def _watched_class(plain: Any) -> Any:
    checks = _WatchedArray if issubclass(plain, ctypes.Array) else _Watched
    return type(plain)(plain.__name__, (checks, plain), {"__slots__": ()})


def watch(value: Any) -> Any:
    """Return the value. If it is a view into an `Owned`, each use of it is checked from now on."""
    kind = type(value)
    if (
        issubclass(kind, _VIEWS)
        and value._b_base_ is not None
        and not (issubclass(kind, _Watched) or is_handle(kind))
        and owned_behind(value) is not None
    ):
        value.__class__ = _watched_class(kind)
    return value


def watch_each(value: Any) -> Any:
    """As `watch`, for an element or a slice."""
    return list(map(watch, value)) if type(value) is list else watch(value)
