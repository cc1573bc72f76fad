"""The checks of NumPy arrays, which go to and from the callee with no copy.

NumPy is imported at the first checked call, so that raw ones do without it.
"""

from __future__ import annotations

import ctypes
from functools import cached_property
from importlib import import_module
from itertools import combinations
from math import prod
from operator import index

from .memory import Loan
from .scalars import FLOAT_CODES, limits

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    Numbers = tuple[int, ...]


class RangeError(OverflowError, ValueError):
    """A number does not fit its type, or is a size and is negative."""


def array_number(value: Any, type_: Any, subject: str, is_size: bool = False) -> Any:
    """Convert one number to this type. `subject` names the function and the argument."""
    number, is_truth = value, type_ is ctypes.c_bool
    if hasattr(value, "__len__"):
        # A NumPy array has its own element type, which must match exactly.
        is_typed = hasattr(value, "dtype") and value.dtype == type_._type_
        number = value.item() if is_typed and value.size == 1 else None
    elif is_truth and hasattr(value, "dtype"):
        number = value.item()
    is_float = type_._type_ in FLOAT_CODES
    try:
        number = float(number) if is_float else index(number)
    except TypeError:
        found = type(value).__name__
        if hasattr(value, "dtype") and hasattr(value, "__len__"):
            found = f"an array of {value.dtype} with the shape {value.shape}"
        wanted = f"one {'number' if is_float else 'integer'} ({type_.__name__})"
        raise TypeError(f"{subject} must be {wanted}, not {found}") from None
    if is_float:
        return number
    least, greatest = (0, 1) if is_truth else limits(type_)
    least = 0 if is_size else least
    if not least <= number <= greatest:
        raise RangeError(f"{subject} must be from {least} to {greatest}, not {number}")
    return number


class ArrayParam:
    """An array parameter. `subject` names the function and the argument.

    `extents` says in words what its shape or its size is. Strides and `offset` count
    elements, and `half` says that those are float16.
    """

    def __init__(
        self,
        subject: str,
        element: Any,
        extents: str,
        axes: int = 0,
        offset: int = 0,
        half: bool = False,
        written: bool = False,
    ) -> None:
        self.subject, self._element, self._half = subject, element, half
        self._extents, self._axes, self.is_written = extents, axes, written
        self._width = ctypes.sizeof(element)
        self._lead = offset * self._width

    @cached_property
    def numpy(self) -> Any:
        return import_module("numpy")

    @cached_property
    def dtype(self) -> Any:
        return self.numpy.dtype("float16" if self._half else self._element)

    def quotient(self, left: int, right: int) -> int:
        """Divide within a size expression, truncating as C does."""
        if right == 0:
            raise ValueError(f"{self.subject} has a size that divides by zero")
        return left // right if (left < 0) == (right < 0) else -(-left // right)

    def check(self, array: Any) -> None:
        """Check everything about an array except its extents and strides."""
        is_array = isinstance(array, self.numpy.ndarray)
        if not is_array or array.dtype != self.dtype:
            found = f"one of {array.dtype}" if is_array else type(array).__name__
            wanted = f"a NumPy array of {self.dtype}"
            raise TypeError(f"{self.subject} must be {wanted}, not {found}")
        flags = array.flags
        if self.is_written and not flags.writeable:
            raise ValueError(f"{self.subject} must be writable, and is read-only")
        if not flags.aligned:
            raise ValueError(f"{self.subject} must be aligned to its elements")
        if self._axes and array.ndim != self._axes:
            raise self._misshapen(array, self._extents)

    def output(self, array: Any, shape: Numbers, strides: Numbers | None = None) -> Any:
        """The array that the user passed, or else a new one."""
        if array is not None:
            self.check(array)
            return array
        count = self.span(shape, strides) // self._width
        if strides is None and not self._lead:
            return self.numpy.zeros(shape, self.dtype)
        return self.view(self.numpy.zeros(count, self.dtype), shape, strides)

    def shaped(self, array: Any, shape: Numbers, strides: Numbers | None = None) -> Any:
        """The address of an array that must have this shape and these strides."""
        if array.shape != shape and (shape or array.size != 1):
            raise self._misshapen(array, shape)
        if strides is None:
            return self._in_a_row(array)
        wanted = self._in_bytes(strides)
        if array.strides != wanted and array.size:
            # No step is ever taken along an axis of one element.
            axes = zip(shape, array.strides, wanted, strict=True)
            if any(extent > 1 and one != other for extent, one, other in axes):
                message = f"must have the strides {wanted}, not {array.strides}"
                raise ValueError(f"{self.subject} {message}")
        return array.ctypes.data - self._lead

    def sized(self, array: Any, size: int, exact: bool = False) -> Any:
        """The address of an array of any shape, with at least `size` elements."""
        words = "" if self._extents == str(size) else f"{self._extents} = "
        if size < 0:
            raise ValueError(f"{self.subject} cannot have {words}{size} elements")
        if array.size < size or (exact and array.size != size):
            how = "" if exact else "at least "
            message = f"must have {how}{words}{size} elements, not {array.size}"
            raise ValueError(f"{self.subject} {message}")
        return self._in_a_row(array)

    def span(self, shape: Numbers, strides: Numbers | None) -> int:
        """How many bytes lie from the pointer to the end of the last element."""
        if min(shape, default=0) < 0:
            raise ValueError(f"{self.subject} cannot have the shape {shape}")
        if strides is None or 0 in shape:
            return self._lead + prod(shape) * self._width
        steps = [(n - 1) * stride for n, stride in zip(shape, strides, strict=True)]
        if self._lead + sum(step for step in steps if step < 0) * self._width < 0:
            raise ValueError(f"{self.subject} cannot have the strides {strides}")
        return self._lead + (1 + sum(step for step in steps if step > 0)) * self._width

    def view(self, memory: Any, shape: Numbers, strides: Numbers | None) -> Any:
        steps = strides and self._in_bytes(strides)
        return self.numpy.ndarray(shape, self.dtype, memory, self._lead, steps)

    def _in_bytes(self, strides: Numbers) -> Numbers:
        return tuple([stride * self._width for stride in strides])

    def _misshapen(self, array: Any, wanted: object) -> ValueError:
        message = f"must have the shape {wanted}, not {array.shape}"
        return ValueError(f"{self.subject} {message}")

    def _in_a_row(self, array: Any) -> Any:
        flags = array.flags
        if not flags.c_contiguous:
            message = f"must be C-contiguous, and has the strides {array.strides}"
            raise ValueError(f"{self.subject} {message}")
        if flags.writeable and not self._lead:
            # This is several times as quick as `array.ctypes`.
            return Loan.from_buffer(array)
        return array.ctypes.data - self._lead


def require_arrays_apart(arrays: dict[ArrayParam, Any]) -> None:
    """Refuse arrays that share memory, where the callee writes to one of them."""
    for one, other in combinations(arrays, 2):
        if one.is_written or other.is_written:
            first, second = arrays[one], arrays[other]
            is_own = first.base is None and second.base is None and first is not second
            if not is_own and one.numpy.shares_memory(first, second):
                written, read = (one, other) if one.is_written else (other, one)
                name = read.subject.rpartition(" ")[2]
                raise ValueError(
                    f"{written.subject} is written to, and overlaps {name}"
                )
