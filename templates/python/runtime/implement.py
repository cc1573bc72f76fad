"""The COM object behind a Python object that subclasses interfaces.

The object has a face for each interface: a vtable pointer, followed by a pointer back to the
Python object. While native code holds any references, they count as one Python reference.
"""

from __future__ import annotations

import ctypes
import sys
from _thread import RLock
from ctypes import c_void_p, py_object

from .callback_errors import defer
from .callbacks import Results
from .com import ADD_REF, QUERY, RELEASE
from .ctype import number_in
from .errors import E_NOINTERFACE, E_NOTIMPL, E_POINTER, ComError
from .upcalls import serve

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_WORD = ctypes.sizeof(c_void_p)
_PYTHON = ctypes.PYFUNCTYPE(None, py_object)
_pin = _PYTHON(("Py_IncRef", ctypes.pythonapi))
_unpin = _PYTHON(("Py_DecRef", ctypes.pythonapi))
# A collection may release an object while this is held.
_lock = RLock()


class _Unimplemented:
    """A stand-in for the vtable, which raises if a method that the subclass lacks is called."""

    def __getitem__(self, slot: int) -> int:
        raise ComError(E_NOTIMPL)


def expose(self: Any) -> None:
    cls = type(self)
    generated = [
        b for b in cls.__mro__ if "_natives_" in vars(b) and b.__base__ is not object
    ]
    leaves = [g for g in generated if not any(g in o.__mro__[1:] for o in generated)]
    # The first interface with a reference count is the object's identity.
    leaves.sort(key=lambda leaf: not hasattr(leaf, "_is_unknown_"))
    words = [word for leaf in leaves for word in (_vtable(leaf), id(self))]
    memory = (c_void_p * len(words))(*words)
    faces: dict[type, int] = {}
    iids: dict[bytes, int] = {}
    for position, leaf in enumerate(leaves):
        this = ctypes.addressof(memory) + 2 * _WORD * position
        for base in leaf.__mro__:
            faces.setdefault(base, this)
            if hasattr(base, "_is_unknown_") and hasattr(base, "IID"):
                iids.setdefault(bytes(base.IID), this)
    cls._vtable = _Unimplemented()
    this = ctypes.addressof(memory)
    vars(self).update(_this=this, _faces_=faces, _native_=_Native(memory, iids))


class _Native:
    def __init__(self, memory: Any, iids: dict[bytes, int]) -> None:
        self.memory, self.iids, self.count = memory, iids, 0
        self.results = Results()


def object_at(this: int) -> Any:
    return py_object.from_address(this + _WORD).value


def _query(this: int, iid: int | None, room: int | None) -> int:
    if not room:
        return E_POINTER
    found = iid and object_at(this)._native_.iids.get(ctypes.string_at(iid, 16))
    c_void_p.from_address(room).value = found
    if not found:
        return E_NOINTERFACE if iid else E_POINTER
    _count(this, 1)
    return 0


def _count(this: int, change: int) -> int:
    self = object_at(this)
    with _lock:
        before: int = self._native_.count
        if before + change < 0:
            defer(ValueError(f"{self!r} was released once too often"))
            return 0
        self._native_.count = before + change
        if not before:
            _pin(self)
        elif not before + change:
            _unpin(self)
    return before + change


def _unknown() -> list[Any]:
    # By then this module may have been emptied.
    is_ending = sys.is_finalizing
    return [
        QUERY.signature.implement(_query, on_error=E_NOINTERFACE),
        ADD_REF.signature.implement(lambda this: _count(this, 1)),
        RELEASE.signature.implement(
            lambda this: 1 if is_ending() else _count(this, -1)
        ),
    ]


def _vtable(interface: Any) -> int:
    with _lock:
        if "_served_" not in vars(interface):
            functions = _functions(interface)
            table = (c_void_p * len(functions))(*map(number_in, functions))
            interface._served_ = table, functions
            # Native code may call until the process ends.
            _pin(interface._served_)
        return ctypes.addressof(interface._served_[0])


def _functions(interface: Any) -> list[Any]:
    slots: dict[int, Any] = {}
    for owner in interface.__mro__:
        if "_is_unknown_" in vars(owner):
            slots.update(enumerate(_unknown()))
            continue
        for name, method in vars(owner).get("_natives_", {}).items():
            slots[method.slot] = serve(method, owner.__name__, name, object_at)
    if len(slots) < interface._slots_:
        raise TypeError(
            f"{interface.__name__} cannot be implemented: it has a skipped method"
        )
    return [slots[slot] for slot in range(interface._slots_)]
