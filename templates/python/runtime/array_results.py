"""Arrays that the callee allocates."""

from __future__ import annotations

import ctypes
import sys
from functools import cached_property

from .arrays import NumPyRole
from .ctype import address_of, pointer
from .signatures import Signature

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from .wrappers import Source


class _Memory:
    """The base of an array and of all its views. It is freed after the last of them."""

    __slots__ = ("__array_interface__", "free", "start")
    __array_interface__: dict[str, object]

    def __init__(self, start: Any, free: Any) -> None:
        self.start, self.free = start, free

    def __del__(self) -> None:
        if self.start and self.free:
            self.free(self.start)

    def __reduce__(self) -> Any:
        raise TypeError("a copy would free the memory again: copy the array")


class NumPyResult(NumPyRole):
    """`free` is the function that frees it, if not C's. A `borrowed` one is copied.

    With `by_address`, `free` takes the address of the pointer.
    """

    def __init__(
        self,
        name: str,
        type_: Any,
        free: Any = None,
        borrowed: bool = False,
        by_address: bool = False,
        **layout: Any,
    ) -> None:
        super().__init__(name, type_, **layout)
        self._start, self.ctype = self.ctype, pointer(self.ctype)
        self._function, self._borrowed, self._by_address = free, borrowed, by_address

    def write(self, source: Source, position: int) -> None:
        # Owned before the call, so that no error after it can leak the memory.
        source.before.append(f"_{position} = {source.known(self._room)}()")
        source.passed.append(f"_{position}.start")
        array = f"{source.known(self._array)}(_{position}, {self.layout(source)})"
        source.results.append((array, False))

    @cached_property
    def _free(self) -> Any:
        if self._borrowed:
            return None
        if self._function:
            native = self._function._native_
            signature = Signature(native.returns, [ctypes.c_void_p], native.convention)
            free = signature.bind(native.address())
            return (
                (lambda start: free(ctypes.byref(start))) if self._by_address else free
            )
        runtime = ctypes.CDLL("ucrtbase" if sys.platform == "win32" else None)
        return ctypes.CFUNCTYPE(None, ctypes.c_void_p)(("free", runtime))

    def _room(self) -> _Memory:
        return _Memory(self._start(), self._free)

    def _array(self, memory: _Memory, shape: Any, strides: Any) -> Any:
        span = self.span(shape, strides)
        if 0 in shape:
            return self.numpy.empty(shape, self.dtype)
        if not memory.start:
            raise MemoryError(f"{self.subject} is null, and has the shape {shape}")
        memory.__array_interface__ = {
            "version": 3,
            "typestr": "|u1",
            "shape": (span,),
            "data": (address_of(memory.start), False),
        }
        array = self.view(self.numpy.asarray(memory), shape, strides)
        return array.copy() if self._borrowed else array
