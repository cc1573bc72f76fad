"""Stops C from calling into an interpreter that is ending or has ended.

Every thunk is a libffi closure. Its handler is replaced by a few native instructions, which
either go on to Python or give C a fixed result, the refusal. The gate closes after Python's
`atexit` handlers. The thread that ends the interpreter still passes until that is done, since
the destructor of a handle may need a callback, as when it flushes.
"""

from __future__ import annotations

import atexit
import ctypes
import time
from ctypes import addressof, c_char_p, c_ssize_t, c_void_p, sizeof
from functools import cache

from .executable import load_code
from .gate_code import CODE
from .target import ROW

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_WORD = sizeof(c_void_p)
#: How many seconds the exit waits for the callbacks that other threads are running.
_PATIENCE = 1.0
#: Where ctypes' `CThunkObject` has its closure's address, and then its code's.
_CLOSURE_OFFSET = object.__basicsize__ + _WORD
#: An `ffi_closure` ends with its handler and that handler's data, within this many words.
_CLOSURE_WORDS = 16


class _Gate(ctypes.Structure):
    _fields_ = (
        ("is_open", c_ssize_t),
        ("calls", c_ssize_t),
        ("is_initialized", c_void_p),
        ("thread_state", c_void_p),
    )


class _Entry(ctypes.Structure):
    _fields_ = (
        ("gate", c_void_p),
        ("handler", c_void_p),
        ("data", c_void_p),
        ("refusal", c_char_p),
        ("size", c_ssize_t),
        ("room", c_ssize_t),
    )


class _Closer:
    """Closes the gate when `atexit` lets go of it, which is after the last handler."""

    _is_exiting = False

    def __call__(self) -> None:
        self._is_exiting = True

    def __del__(self) -> None:
        # A forked child may discard the handlers and carry on.
        if not self._is_exiting:
            return
        _gate.is_open = False
        # Python would stop these threads midway, while they may hold the library's locks.
        deadline = time.monotonic() + _PATIENCE
        while _gate.calls and time.monotonic() < deadline:
            time.sleep(0.001)


@cache
def _load() -> int:
    """Put the gate's code in executable memory. Gives 0 if the system allows none."""
    if not (code := bytes.fromhex(CODE.get(ROW.classifier.partition("_")[0], ""))):
        return 0
    return load_code(code)


_gate = _Gate(
    is_open=True,
    is_initialized=ctypes.cast(ctypes.pythonapi.Py_IsInitialized, c_void_p),
    thread_state=ctypes.cast(ctypes.pythonapi.PyGILState_GetThisThreadState, c_void_p),
)
# C may call until the process ends, which is after this module has been emptied.
ctypes.pythonapi.Py_IncRef(ctypes.py_object(_gate))
atexit.register(_Closer())


def guard(pointer: Any, refusal: bytes, room: int = -1) -> Any:
    """Put the gate before a function pointer that C does not have yet, and give the pointer.

    `refusal` has the bytes of the result that C gets when Python cannot run. If `room` is the
    position of an argument, they are written where that points, and it is returned.
    """
    closure, data = _closure_of(pointer)
    words = (c_void_p * _CLOSURE_WORDS).from_address(closure)
    for last in range(1, _CLOSURE_WORDS) if closure and _load() else ():
        if words[last] == data:
            handler, size = words[last - 1], len(refusal)
            pointer.entry = _Entry(addressof(_gate), handler, data, refusal, size, room)
            words[last - 1], words[last] = _load(), addressof(pointer.entry)
            break
    return pointer


def _closure_of(pointer: Any) -> tuple[int, int]:
    """The address of a function pointer's `ffi_closure`, or 0, and that of its data."""
    if isinstance(pointer, c_void_p):
        return pointer.memory, pointer.data  # type: ignore[attr-defined]
    thunk = id(pointer._objects["0"])
    closure, code = (c_void_p * 2).from_address(thunk + _CLOSURE_OFFSET)
    is_as_expected = code == c_void_p.from_buffer_copy(pointer).value
    return (closure or 0) if is_as_expected else 0, thunk
