"""Arrays that the callee allocates."""

from __future__ import annotations

import ctypes
import sys
from functools import cache

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from .arrays import ArrayParam, Numbers


@cache
def _c_free() -> Any:
    runtime = ctypes.CDLL("ucrtbase" if sys.platform == "win32" else None)
    return ctypes.CFUNCTYPE(None, ctypes.c_void_p)(("free", runtime))


class Allocation:
    """Memory that the callee allocates, which is freed when its last view is gone.

    This object is made before the call, so that no later error can leak the memory. `free` is
    the `Function` that frees it, and by default C's `free`. A `borrowed` array is copied.
    """

    __slots__ = ("__array_interface__", "_free", "start")
    __array_interface__: dict[str, object]

    def __init__(
        self, free: Any = None, by_address: bool = False, borrowed: bool = False
    ) -> None:
        self.start = ctypes.c_void_p()
        self._free: Callable[[int], None] | None = None
        if not borrowed:
            self._free = free.destructor(by_address).free if free else _c_free()

    def array(
        self, param: ArrayParam, shape: Numbers, strides: Numbers | None = None
    ) -> Any:
        span = param.span(shape, strides)
        if 0 in shape:
            return param.numpy.empty(shape, param.dtype)
        if not self.start:
            raise MemoryError(f"{param.subject} is null, and has the shape {shape}")
        self.__array_interface__ = {
            "version": 3,
            "typestr": "|u1",
            "shape": (span,),
            "data": (self.start.value, False),
        }
        array = param.view(param.numpy.asarray(self), shape, strides)
        return array if self._free else array.copy()

    def __del__(self) -> None:
        if self.start.value and self._free:
            self._free(self.start.value)

    def __reduce__(self) -> Any:
        raise TypeError("a copy would free the memory again: copy the array")
