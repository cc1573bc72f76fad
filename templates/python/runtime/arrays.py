"""The roles of NumPy arrays, which go to and from the callee with no copy.

NumPy is imported at the first checked call, so that raw ones do without it.
"""

from __future__ import annotations

import ctypes
from functools import cached_property, lru_cache
from importlib import import_module
from math import prod

from .array_numbers import size_code, size_words
from .ctype import pointer
from .wrappers import Role

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Mapping, Sequence
    from typing import Any

    from .wrappers import Source

    Numbers = tuple[int, ...]


@lru_cache
def _in_bytes(strides: Numbers, width: int) -> Numbers:
    return tuple(stride * width for stride in strides)


class NumPyRole(Role):
    """Strides and the offset count elements. `half`: the elements are float16."""

    def __init__(
        self,
        name: str,
        type_: Any,
        shape: Sequence[Any] | None = None,
        strides: Sequence[Any] | None = None,
        offset: int = 0,
        half: bool = False,
    ) -> None:
        self.name, self.ctype, self.element = name, pointer(type_), type_
        self.shape, self.strides, self._half = shape, strides, half
        self.width = ctypes.sizeof(type_)
        self.lead = offset * self.width

    @cached_property
    def numpy(self) -> Any:
        return import_module("numpy")

    @cached_property
    def dtype(self) -> Any:
        return self.numpy.dtype("float16" if self._half else self.element)

    def layout(self, source: Source) -> str:
        """Code for the shape, and for the strides or None."""
        self.subject = f"{source.title}: `{self.name}`"
        shape, strides = (
            sizes
            and "".join(f"{size_code(size, source, self.subject)}, " for size in sizes)
            for sizes in (self.shape, self.strides)
        )
        return f"({shape or ''}), {f'({strides})' if strides else None}"

    def span(self, shape: Numbers, strides: Numbers | None) -> int:
        """How many bytes lie from the pointer to the end of the last element."""
        if min(shape, default=0) < 0:
            raise ValueError(f"{self.subject} cannot have the shape {shape}")
        if strides is None or 0 in shape:
            return self.lead + prod(shape) * self.width
        steps = [(n - 1) * stride for n, stride in zip(shape, strides, strict=True)]
        if self.lead + sum(step for step in steps if step < 0) * self.width < 0:
            raise ValueError(f"{self.subject} cannot have the strides {strides}")
        return self.lead + (1 + sum(step for step in steps if step > 0)) * self.width

    def view(self, memory: Any, shape: Numbers, strides: Numbers | None) -> Any:
        steps = strides and _in_bytes(strides, self.width)
        return self.numpy.ndarray(shape, self.dtype, memory, self.lead, steps)


class NumPyArgument(NumPyRole):
    """It has a `shape`, or any shape and at least `size` elements.

    `tells` has the parameters that it sets: each to an axis, or with None to its size.
    An `output` is returned, and made unless the user passes one.
    """

    def __init__(
        self,
        name: str,
        type_: Any,
        size: Any = 0,
        exact: bool = False,
        mutable: bool = False,
        output: bool = False,
        tells: Mapping[str, int | None] | None = None,
        **layout: Any,
    ) -> None:
        super().__init__(name, type_, **layout)
        self._size, self._exact, self._tells = size, exact, tells or {}
        self._mutable, self._output = mutable or output, output

    def write(self, source: Source, position: int) -> None:
        name, layout = self.name, self.layout(source)
        source.params.append((name, self._output))
        if self._output:
            source.late.append(f"{name} = {source.known(self._made)}({name}, {layout})")
            source.results.append((name, True))
        else:
            source.before.append(f"{source.known(self._check)}({name})")
        for told, axis in self._tells.items():
            extent = "size" if axis is None else f"shape[{axis}]"
            source.before.append(f"{told} = {name}.{extent}")
        if self.shape is None:
            size = size_code(self._size, source, self.subject)
            test = f"{source.known(self._sized)}({name}, {size})"
        else:
            test = f"{source.known(self._shaped)}({name}, {layout})"
        source.late.append(f"_{position} = {test}")
        source.passed.append(f"_{position}")

    def _made(self, array: Any, shape: Numbers, strides: Numbers | None) -> Any:
        if array is not None:
            self._check(array)
            return array
        count = self.span(shape, strides) // self.width
        if strides is None and not self.lead:
            return self.numpy.zeros(shape, self.dtype)
        return self.view(self.numpy.zeros(count, self.dtype), shape, strides)

    def _check(self, array: Any) -> None:
        is_array = isinstance(array, self.numpy.ndarray)
        if not is_array or array.dtype != self.dtype:
            found = f"one of {array.dtype}" if is_array else type(array).__name__
            wanted = f"a NumPy array of {self.dtype}"
            raise TypeError(f"{self.subject} must be {wanted}, not {found}")
        flags = array.flags
        if self._mutable and not flags.writeable:
            raise ValueError(f"{self.subject} must be writable, and is read-only")
        if not flags.aligned:
            raise ValueError(f"{self.subject} must be aligned to its elements")
        if self.shape and array.ndim != len(self.shape):
            raise self._misshapen(array, f"({', '.join(map(size_words, self.shape))})")

    def _misshapen(self, array: Any, wanted: object) -> ValueError:
        message = f"must have the shape {wanted}, not {array.shape}"
        return ValueError(f"{self.subject} {message}")

    def _shaped(self, array: Any, shape: Numbers, strides: Numbers | None) -> Any:
        if array.shape != shape and (shape or array.size != 1):
            raise self._misshapen(array, shape)
        if strides is None:
            return self._in_a_row(array)
        wanted = _in_bytes(strides, self.width)
        if array.strides != wanted and array.size:
            # No step is ever taken along an axis of one element.
            axes = zip(shape, array.strides, wanted, strict=True)
            if any(extent > 1 and one != other for extent, one, other in axes):
                message = f"must have the strides {wanted}, not {array.strides}"
                raise ValueError(f"{self.subject} {message}")
        return self.element.from_address(array.ctypes.data - self.lead)

    def _sized(self, array: Any, size: int) -> Any:
        if size < 0:
            message = f"cannot have {size_words(self._size)} = {size} elements"
            raise ValueError(f"{self.subject} {message}")
        if array.size < size or (self._exact and array.size != size):
            how = "" if self._exact else "at least "
            words = "" if self._size == size else f"{size_words(self._size)} = "
            message = f"must have {how}{words}{size} elements, not {array.size}"
            raise ValueError(f"{self.subject} {message}")
        return self._in_a_row(array)

    def _in_a_row(self, array: Any) -> Any:
        flags = array.flags
        if not flags.c_contiguous:
            message = f"must be C-contiguous, and has the strides {array.strides}"
            raise ValueError(f"{self.subject} {message}")
        if flags.writeable and array.size and not self.lead:
            # Several times as quick as `array.ctypes`.
            return self.element.from_buffer(array)
        return self.element.from_address(array.ctypes.data - self.lead)
