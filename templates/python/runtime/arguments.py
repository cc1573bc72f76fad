"""The roles of parameters that stand alone."""

from __future__ import annotations

import ctypes
import os
from ctypes import c_char_p, c_void_p, c_wchar_p

from .convert import BY_REFERENCE, boxed, converter, pointing, several, untyped
from .ctype import (
    ctype,
    is_pointer,
    is_record,
    pointer,
    pointer_at,
    unboxed,
    without_cells,
)
from .text import encode, read_text
from .wrappers import Role

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from .wrappers import Source

_NONE = type(None)


def _lent(value: Any) -> Any:
    """For a `void*`. An object needs no reference for the length of a call."""
    return value if hasattr(value, "_as_parameter_") else untyped(value)


class Value(Role):
    """Passed as it is, though a pointer takes whatever can be pointed at."""

    def __init__(
        self, name: str, type_: Any, optional: bool = False, const: bool = False
    ) -> None:
        self.name, self.ctype, self.optional, self.const = name, type_, optional, const

    def write(self, source: Source, position: int) -> None:
        name = self.name
        source.params.append((name, self.optional))
        ready, convert = self._conversion()
        if convert:
            kinds = source.known(frozenset((_NONE, self.ctype, *ready)))
            converted = f"{source.known(convert)}({name})"
            choice = f"{name} if {name}.__class__ in {kinds} else {converted}"
            # In a variable, so that it outlives a result which points into it.
            name = f"_{position}"
            source.before.append(f"{name} = {choice}")
        source.passed.append(name)

    def _conversion(self) -> tuple[tuple[type, ...], Callable[[Any], Any] | None]:
        """The kinds of value that ctypes takes as they are, and what converts others."""
        if is_pointer(self.ctype):
            target = self.ctype._type_
            ready = (BY_REFERENCE, target) if is_record(target) else (BY_REFERENCE,)
            return ready if without_cells(target) is target else (), self._pointing
        if self.ctype is c_void_p:
            return (int, bytes, str, BY_REFERENCE), _lent
        if self.ctype in (c_char_p, c_wchar_p):
            return (bytes if self.ctype is c_char_p else str,), converter(self.ctype)
        return (), None

    def _pointing(self, value: Any) -> Any:
        return pointing(self.ctype._type_, value, self.const)

    def receive(self, value: Any, call: Any) -> Any:
        if not is_pointer(self.ctype):
            return value
        target = self.ctype._type_
        if value and is_record(target) and ctypes.sizeof(target):
            return target.from_address(value)
        return pointer_at(self.ctype, value) if value else None


class Reference(Value):
    """One value by its address. Unless it is `mutable`, a Python value will do."""

    def __init__(
        self, name: str, type_: Any, optional: bool = False, mutable: bool = False
    ) -> None:
        super().__init__(name, pointer(type_), optional, const=not mutable)
        self._type = type_

    def _pointing(self, value: Any) -> Any:
        if self.const and isinstance(value, (int, float)):
            value = boxed(self._type, value)
        return super()._pointing(value)

    def receive(self, value: Any, call: Any) -> Any:
        if not value:
            return call.absent(self)
        box = ctype(self._type).from_address(value)
        return unboxed(self._type, box) if self.const else box


class Text(Value):
    """Ends in NUL. A number passes as an address, as some APIs name things so."""

    def __init__(self, name: str, unit: Any, optional: bool = False) -> None:
        super().__init__(name, pointer(unit), optional, const=True)

    def _pointing(self, value: Any) -> Any:
        unit = self.ctype._type_
        if isinstance(value, os.PathLike):
            value = os.fspath(value)
        if isinstance(value, int):
            return pointer_at(self.ctype, value)
        if not isinstance(value, str):
            return super()._pointing(value)
        if "\0" in value:
            raise ValueError(f"{self.name} has a NUL in it")
        if unit is ctypes.c_char:
            return encode(value, unit)
        return c_wchar_p(value) if unit is ctypes.c_wchar else several(unit, value)[0]

    def receive(self, value: Any, call: Any) -> Any:
        return read_text(value, self.ctype._type_)


class Zero(Role):
    """Reserved."""

    is_taken = False

    def __init__(self, name: str, type_: Any) -> None:
        self.name, self.ctype = name, type_

    def write(self, source: Source, position: int) -> None:
        source.passed.append(source.known(ctype(self.ctype)()))
