"""Microsoft's x86-64 convention on Linux, which ctypes cannot name but libffi can.

A thunk is entered in one convention and makes the same call in the other.
"""

from __future__ import annotations

import ctypes
from ctypes import c_int, c_size_t, c_uint, c_ushort, c_void_p

from .ctype import is_record
from .signatures import carrier

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_SYSTEM_V, _MICROSOFT = 2, 3
_STRUCT = 13
#: More than libffi needs for an `ffi_cif` or an `ffi_closure`.
_ROOM = 128
_FLOATS = {"f": "float", "d": "double", "g": "longdouble"}

_ffi = ctypes.CDLL("libffi.so.8")
_ffi.ffi_prep_cif.argtypes = [c_void_p, c_int, c_uint, c_void_p, c_void_p]
_ffi.ffi_prep_closure_loc.argtypes = [c_void_p] * 5
_ffi.ffi_closure_alloc.argtypes = [c_size_t, c_void_p]
_ffi.ffi_closure_alloc.restype = c_void_p
_ffi.ffi_call.argtypes = [c_void_p] * 4
_ffi.ffi_call.restype = None

#: Native code may hold a thunk for ever, so what one needs is never freed.
_kept: list[Any] = []
_opposite: dict[int, int] = {}


class _Type(ctypes.Structure):
    _fields_ = (
        ("size", c_size_t),
        ("alignment", c_ushort),
        ("type", c_ushort),
        ("elements", c_void_p),
    )


@ctypes.CFUNCTYPE(None, c_void_p, c_void_p, c_void_p, c_void_p)
def _forward(cif: int, result: int, arguments: int, target: int) -> None:
    _ffi.ffi_call(_opposite[cif], target, result, arguments)


def _keep(value: Any) -> int:
    _kept.append(value)
    return ctypes.addressof(value)


def _describe_all(types: list[Any]) -> int:
    return _keep((c_void_p * (len(types) + 1))(*map(_describe, types)))


def _describe(type_: Any) -> int:
    if is_record(type_):
        fields = [field[1] for field in carrier(type_)._fields_]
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


class Thunks:
    """The thunks of one signature."""

    def __init__(self, returns: Any, params: list[Any]) -> None:
        types = _describe(returns), _describe_all(params)
        ours, theirs = (_keep((c_size_t * (_ROOM // 8))()) for _ in range(2))
        for cif, abi in (ours, _SYSTEM_V), (theirs, _MICROSOFT):
            if _ffi.ffi_prep_cif(cif, abi, len(params), *types):
                raise OSError("libffi cannot call in Microsoft's convention")
        _opposite.update({ours: theirs, theirs: ours})
        self._ours, self._theirs = ours, theirs
        self._made: dict[tuple[int, int], int] = {}

    def to_microsoft(self, target: int) -> int:
        return self._thunk(self._ours, target)

    def from_microsoft(self, target: int) -> int:
        return self._thunk(self._theirs, target)

    def _thunk(self, cif: int, target: int) -> int:
        if (cif, target) not in self._made:
            code = c_size_t()
            closure = _ffi.ffi_closure_alloc(_ROOM, ctypes.byref(code))
            if not closure or _ffi.ffi_prep_closure_loc(
                closure, cif, _forward, target, code.value
            ):
                raise OSError("libffi cannot make a closure")
            self._made[cif, target] = code.value
        return self._made[cif, target]
