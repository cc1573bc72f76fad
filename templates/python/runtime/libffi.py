"""Calls libffi directly, outside Windows, for what ctypes cannot do.

That is Microsoft's x86-64 convention, and a callback that returns a record.
"""

from __future__ import annotations

import _ctypes
import ctypes
import sys
from ctypes import c_int, c_size_t, c_uint, c_ushort, c_void_p

from .ctype import is_record
from .target import ROW

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_NATIVE, _MICROSOFT = ROW.libffi_abi, 3
_STRUCT = 13
#: More than libffi needs for an `ffi_cif` or an `ffi_closure`.
_ROOM = 128
_FLOATS = {"f": "float", "d": "double", "g": "longdouble"}

# A look-up in ctypes' own module reaches the libffi that it links, unless that is hidden.
_ffi = ctypes.CDLL(getattr(_ctypes, "__file__", None))
if not hasattr(_ffi, "ffi_prep_closure_loc"):
    _ffi = ctypes.CDLL("libffi.dylib" if sys.platform == "darwin" else "libffi.so.8")
_ffi.ffi_prep_cif.argtypes = [c_void_p, c_int, c_uint, c_void_p, c_void_p]
_ffi.ffi_prep_closure_loc.argtypes = [c_void_p] * 5
_ffi.ffi_closure_alloc.argtypes = [c_size_t, c_void_p]
_ffi.ffi_closure_alloc.restype = c_void_p
_ffi.ffi_closure_free.argtypes = [c_void_p]

#: What a signature's thunks need is never freed.
_kept: list[Any] = []
_opposite: dict[int, int] = {}


class _Type(ctypes.Structure):
    _fields_ = (
        ("size", c_size_t),
        ("alignment", c_ushort),
        ("type", c_ushort),
        ("elements", c_void_p),
    )


_HANDLER = ctypes.CFUNCTYPE(None, c_void_p, c_void_p, c_void_p, c_void_p)


def _forwarder(call: Any, opposite: dict[int, int]) -> Any:
    def forward(cif: int, result: int, arguments: int, target: int) -> None:
        call(opposite[cif], target, result, arguments)

    return _HANDLER(forward)


#: By whether the call keeps the GIL.
_FORWARD = {
    keep_gil: _forwarder(kind(None, *[c_void_p] * 4)(("ffi_call", _ffi)), _opposite)
    for keep_gil, kind in ((False, ctypes.CFUNCTYPE), (True, ctypes.PYFUNCTYPE))
}
# Objects are still released through them after this module has been emptied.
ctypes.pythonapi.Py_IncRef(ctypes.py_object((_kept, _FORWARD)))


def _keep(value: Any) -> int:
    _kept.append(value)
    return ctypes.addressof(value)


def _describe_all(types: list[Any]) -> int:
    return _keep((c_void_p * (len(types) + 1))(*map(_describe, types)))


def _describe(type_: Any) -> int:
    if is_record(type_):
        fields = [field[1] for field in type_._fields_]
        return _keep(_Type(type=_STRUCT, elements=_describe_all(fields)))
    code = getattr(type_, "_type_", None)
    if type_ is None:
        name = "void"
    elif code in _FLOATS:
        name = _FLOATS[code]
    else:
        sign = "s" if code in ("b", "c", "h", "i", "l", "q") else "u"
        name = f"{sign}int{8 * ctypes.sizeof(type_)}"
    return ctypes.addressof(_Type.in_dll(_ffi, f"ffi_type_{name}"))


class _Closure(c_void_p):
    """The address of code that calls `handler`."""

    def __init__(self, cif: int, handler: Any, data: int = 0) -> None:
        #: The gate finds a handler by its data, so even one that needs no data gets some.
        self.data = data or id(self)
        self._handler, self._free = handler, _ffi.ffi_closure_free
        self.memory = _ffi.ffi_closure_alloc(_ROOM, ctypes.byref(self))
        if not self.memory or _ffi.ffi_prep_closure_loc(
            self.memory, cif, handler, self.data, self.value
        ):
            raise OSError("libffi cannot make a closure")

    def __del__(self, is_ending: Any = sys.is_finalizing) -> None:
        # While Python exits, objects may still be released through this closure.
        if not is_ending():
            self._free(self.memory)


class Thunks:
    """The thunks of one signature."""

    def __init__(
        self, returns: Any, params: list[Any], microsoft: bool, keep_gil: bool
    ) -> None:
        self._forward = _FORWARD[keep_gil]
        self._returns, self._params = returns, params
        self._ours = self._prepare(_NATIVE)
        self._theirs = self._prepare(_MICROSOFT) if microsoft else self._ours
        _opposite[self._ours] = self._theirs
        self._made: dict[int, Any] = {}

    def _prepare(self, abi: int) -> int:
        cif = _keep((c_size_t * (_ROOM // 8))())
        types = _describe(self._returns), _describe_all(self._params)
        if _ffi.ffi_prep_cif(cif, abi, len(self._params), *types):
            raise OSError("libffi cannot make calls of this signature")
        return cif

    def to_microsoft(self, target: int) -> int:
        """An address at which ctypes can call `target`."""
        if target not in self._made:
            closure = _Closure(self._ours, self._forward, target)
            _keep(self._made.setdefault(target, closure))
        return self._made[target].value  # type: ignore[no-any-return]

    def closure(self, function: Any) -> c_void_p:
        readers = [_reader(param) for param in self._params]
        addresses, write = c_void_p * len(readers), _writer(self._returns)

        def handle(cif: int, result: int, arguments: int, data: int) -> None:
            pairs = zip(readers, addresses.from_address(arguments or 0), strict=True)
            write(result, function(*[read(address) for read, address in pairs]))

        return _Closure(self._theirs, _HANDLER(handle))


def _reader(type_: Any) -> Any:
    if issubclass(type_, ctypes._SimpleCData):
        return lambda address: type_.from_address(address).value
    return lambda address: type_.from_buffer_copy(type_.from_address(address))


def _writer(type_: Any) -> Any:
    if type_ is None:
        return lambda room, value: None
    if is_record(type_):
        size = ctypes.sizeof(type_)
        return lambda room, value: ctypes.memmove(room, ctypes.byref(value), size)
    if type_._type_ not in (*_FLOATS, "c", "u") and ctypes.sizeof(type_) < 8:
        # An integer fills its register.
        type_ = ctypes.c_ssize_t
    return lambda room, value: setattr(type_.from_address(room), "value", value)
