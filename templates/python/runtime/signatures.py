"""Calls C at an address, and makes addresses that C can call, in any convention."""

from __future__ import annotations

import ctypes
import sys
from _ctypes import FUNCFLAG_CDECL, FUNCFLAG_PYTHONAPI, CFuncPtr
from ctypes import c_void_p
from importlib import import_module

from .ctype import POINTERS, c_hresult, ctype, is_handle, is_record
from .gate import guard
from .target import ROW, TARGET, WINDOWS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence
    from typing import Any

#: ctypes' flags for stdcall, and for keeping the thread's last error.
_STDCALL = 0
_LAST_ERROR = 16 if sys.platform == "win32" else 8
_E_FAIL = -0x7FFFBFFB
_INTEGERS = {
    1: ctypes.c_uint8,
    2: ctypes.c_uint16,
    4: ctypes.c_uint32,
    8: ctypes.c_uint64,
}


class ByReference:
    """Marks a pointer parameter for which ctypes is passed the record, and takes its address."""

    def __init__(self, pointer: Any) -> None:
        self.pointer = pointer


def carrier(type_: Any) -> Any:
    """The type that is declared to libffi for a C type. Every pointer is a `c_void_p`."""
    if type_ is None:
        return None
    if is_handle(type_):
        return type_._storage_
    if isinstance(type_, ByReference) or issubclass(type_, POINTERS):
        return c_void_p
    return getattr(type_, "_stand_in_", None) or ctype(type_)


def _is_flat(record: Any) -> bool:
    """Whether it is a plain struct of scalars, which ctypes itself returns right."""
    scalars = (ctypes._SimpleCData, *POINTERS)
    return (
        not issubclass(record, ctypes.Union)
        and not any(hasattr(record, key) for key in ("_pack_", "_align_"))
        and all(issubclass(field[1], scalars) for field in record._fields_)
    )


def _argument_type(param: Any) -> Any:
    if isinstance(param, ByReference):
        return param.pointer
    return _ByValue(param) if hasattr(param, "_stand_in_") else carrier(param)


class _ByValue:
    """Passes a record as its stand-in."""

    def __init__(self, record: Any) -> None:
        self.from_param = record._stand_in_.from_buffer_copy


class Signature:
    """The C types of a call. The arguments of a bound function are already checked."""

    def __init__(
        self,
        returns: Any,
        params: Sequence[Any],
        convention: str = "c",
        last_error: bool = False,
        keep_gil: bool = False,
    ) -> None:
        self.returns, self.params, self._keep_gil = returns, params, keep_gil
        self._flags = _STDCALL if WINDOWS and convention != "c" else FUNCFLAG_CDECL
        self._flags |= last_error * _LAST_ERROR
        #: ctypes cannot name the convention, so calls go through a thunk.
        self._is_foreign = convention == "microsoft" and ROW.classifier == "sysv64"
        self._thunks: Any = None
        self._prototypes: dict[Any, Any] = {}

    def _prototype(self, returns: Any, params: Sequence[Any], flags: int = 0) -> Any:
        key = returns, *params, flags
        if key not in self._prototypes:
            members = {"_restype_": returns, "_argtypes_": tuple(params)}
            members["_flags_"] = self._flags | flags
            self._prototypes[key] = type("Prototype", (CFuncPtr,), members)
        return self._prototypes[key]

    def _libffi(self) -> Any:
        if self._thunks is None:
            params = [carrier(param) for param in self.params]
            self._thunks = _libffi().Thunks(
                carrier(self.returns), params, self._is_foreign, self._keep_gil
            )
        return self._thunks

    def bind(self, address: int) -> Any:
        """A function that calls the address. It returns a record, or else a carrier."""
        if self._is_foreign:
            address = self._libffi().to_microsoft(address)
        record = self.returns if is_record(self.returns) else None
        returns = record if record and _is_flat(record) else carrier(self.returns)
        flags = self._keep_gil * FUNCFLAG_PYTHONAPI
        function = self._prototype(returns, [], flags)(address)
        function.argtypes = list(map(_argument_type, self.params))
        if record and returns is not record:
            return lambda *arguments: record.from_buffer_copy(function(*arguments))
        return function

    def implement(
        self, function: Callable[..., Any], on_error: float = 0, filled: Any = None
    ) -> Any:
        """A function pointer, which is valid while it lives.

        `function` takes and gives carriers, but gives a record as it is. It must not raise.
        Once the interpreter has ended, C gets `on_error` without a call of it. `filled` is
        the type of the record that a method writes through its second argument.
        """
        returns, params = carrier(self.returns), list(map(carrier, self.params))
        if self._is_foreign or (is_record(returns) and not WINDOWS):
            pointer = self._libffi().closure(function)
        elif is_record(returns):
            return self._implement_on_windows(function, params)
        else:
            # ctypes would write only part of the register, and ARM's callers read all of it.
            if getattr(returns, "_type_", None) in tuple("bBhH?"):
                returns = ctypes.c_int32
            pointer = self._prototype(returns, params)(function)
        if filled:
            return guard(pointer, bytes(ctypes.sizeof(filled)), room=1)
        if self.returns is c_hresult:
            on_error = on_error or _E_FAIL
        return guard(pointer, _as_result(on_error, returns))

    def _implement_on_windows(self, function: Callable[..., Any], params: Any) -> Any:
        """Implement a callback that returns a record, as an integer or through a hidden pointer."""
        if ROW.classifier.startswith("aapcs64"):
            raise TypeError(f"ctypes cannot return {self.returns.__name__} on {TARGET}")
        size = ctypes.sizeof(self.returns)
        if size in _INTEGERS:
            pointer = self._prototype(_INTEGERS[size], params)(
                lambda *values: int.from_bytes(function(*values), "little")
            )
            return guard(pointer, _as_result(0, _INTEGERS[size]))
        pointer = self._prototype(c_void_p, [c_void_p, *params])(
            lambda room, *values: ctypes.memmove(room, bytes(function(*values)), size)
        )
        return guard(pointer, bytes(size), room=0)


def _as_result(number: float, type_: Any) -> bytes:
    """The bytes that libffi wants for a return value. An integer fills its register."""
    if type_ is None:
        return b""
    if is_record(type_):
        return bytes(ctypes.sizeof(type_))
    if type_._type_ in "fdg" or ctypes.sizeof(type_) > ctypes.sizeof(c_void_p):
        return bytes(type_(number))
    return bytes(ctypes.c_ssize_t(int(number)))


_imported: list[Any] = []


def _libffi() -> Any:
    # An object may be released so late that nothing can be imported.
    if not _imported:
        _imported.append(import_module(".libffi", __package__))
    return _imported[0]
