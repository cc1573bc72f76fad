"""A library's variables, as ctypes objects whose `value` is checked as a field is."""

from __future__ import annotations

import ctypes
from ctypes import addressof, c_void_p
from functools import cache

from .ctype import POINTERS, sized
from .values import load, store

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from .library import Library


class _Variable:
    """The mixin for a number, a handle, a pointer or a callback. List it before ctypes' class."""

    __slots__ = ()
    _is_variable_ = True

    def __setattr__(self: Any, name: str, value: Any) -> None:
        if name == "value" and self._is_const_:
            raise AttributeError(f"{self._symbol_} is constant")
        if name == "value":
            store(self._declared_, None, addressof(self), value, self._symbol_)
        elif name == "contents" and isinstance(self, ctypes._Pointer):
            self.value = value
        elif hasattr(self, "_has_field_"):
            super().__setattr__(name, value)
        else:
            raise AttributeError(f"cannot set {name!r} of {self._symbol_}: set `value`")

    def __repr__(self: Any) -> str:
        # The text that a pointer points at may be anything.
        is_pointer = isinstance(self, POINTERS)
        shown = hex(c_void_p.from_buffer(self).value or 0) if is_pointer else self.value
        return f"<variable {self._symbol_}: {shown}>"


@cache
def _variable_class(declared: Any) -> Any:
    stored = sized(declared)
    members = {
        key: getattr(stored, key)
        for key in ("_type_", "_flags_")
        if hasattr(stored, key)
    }
    members["_declared_"] = declared
    if not hasattr(stored, "value"):
        members["value"] = property(lambda self: load(declared, None, addressof(self)))
    return type(stored)(stored.__name__, (_Variable, stored), members)


def variable(library: Library, symbol: str, type_: Any, is_const: bool = False) -> Any:
    """The ctypes object in the library. An array of no known length is a pointer."""
    stored, address = sized(type_), library.address(symbol)
    if issubclass(stored, (ctypes._SimpleCData, *POINTERS)):
        made = _variable_class(type_).from_address(address)
        vars(made).update(_symbol_=symbol, _is_const_=is_const)
        return made
    if getattr(stored, "_length_", None) != 0:
        return stored.from_address(address)
    if stored._type_ is ctypes.c_char:
        return ctypes.c_char_p(address)
    return ctypes.cast(address, ctypes.POINTER(stored._type_))
