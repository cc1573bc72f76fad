"""Keeps an `Owned` from being freed under a `memoryview` or a NumPy array of its memory."""

from __future__ import annotations

import ctypes
import sys
from ctypes import c_char_p, c_int, c_uint, c_void_p, py_object
from functools import lru_cache

from .memory import owned_behind, require_open
from .resources import Hold

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


@lru_cache(maxsize=1024)
def _twin_class(kind: Any) -> Any:
    plain = next(each for each in kind.__mro__ if not issubclass(each, Exported))
    return type(plain)(plain.__name__, (plain,), {})


def _twin_of(view: Any) -> Any:
    """A new view of the same memory, which holds the `Owned` until its one buffer is released."""
    twin = _twin_class(view.__class__).from_address(ctypes.addressof(view))
    vars(twin)["_held_"] = view, Hold(owned_behind(view)._resource_)
    require_open(view, f"this {type(view).__name__}")
    return twin


def _class_with_buffer_slots() -> Any:
    """What `__buffer__` does from Python 3.12 on, made through the C API."""

    class Slot(ctypes.Structure):
        _fields_ = (("slot", c_int), ("function", c_void_p))

    class Spec(ctypes.Structure):
        _fields_ = (
            *(("name", c_char_p), ("basicsize", c_int), ("itemsize", c_int)),
            *(("flags", c_uint), ("slots", ctypes.POINTER(Slot))),
        )

    getter = ctypes.PYFUNCTYPE(c_int, py_object, c_void_p, c_int)
    get_buffer = getter(("PyObject_GetBuffer", ctypes.pythonapi))

    def get(view: Any, buffer: int, flags: int) -> Any:
        try:
            return get_buffer(_twin_of(view), buffer, flags)
        except BaseException:
            # A thunk cannot pass the exception on, so Python raises SystemError instead.
            return -1

    def release(view: int, buffer: int) -> None:
        """Do nothing. The buffer belongs to the twin, so Python releases that."""

    thunks = getter(get), ctypes.PYFUNCTYPE(None, c_void_p, c_void_p)(release)
    bf_getbuffer, bf_releasebuffer, tpflags_basetype = 1, 2, 1 << 10
    slots = (Slot * 3)(
        Slot(bf_getbuffer, ctypes.cast(thunks[0], c_void_p)),
        Slot(bf_releasebuffer, ctypes.cast(thunks[1], c_void_p)),
    )
    spec = Spec(f"{__name__}.Exported".encode(), 0, 0, tpflags_basetype, slots)
    # The class refers to these, and may outlast this module.
    ctypes.pythonapi.Py_IncRef(py_object((spec, thunks)))
    make = ctypes.PYFUNCTYPE(py_object, c_void_p)(("PyType_FromSpec", ctypes.pythonapi))
    return make(ctypes.addressof(spec))


class Exported:
    """A mixin for a view into an `Owned`. List it before the view's own class."""

    __slots__ = ()

    def __buffer__(self, flags: int) -> memoryview:
        return memoryview(_twin_of(self))

    def __release_buffer__(self, buffer: memoryview) -> None:
        """NumPy holds on to a buffer only if its class has a way to release it."""


if not TYPE_CHECKING and sys.version_info < (3, 12):
    Exported = _class_with_buffer_slots()
