"""The roles of the numbers in a checked array call, and the sizes that they make."""

from __future__ import annotations

import ctypes
from operator import index

from .ctype import pointer
from .wrappers import Role

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from .wrappers import Source


def _quotient(left: int, right: int, subject: str) -> int:
    """As in C."""
    if right == 0:
        raise ValueError(f"{subject} has a size that divides by zero")
    return left // right if (left < 0) == (right < 0) else -(-left // right)


def size_code(size: Any, source: Source, subject: str) -> str:
    """A size is a number, a parameter's name, or `[left, operator, right]`."""
    if not isinstance(size, list):
        return str(size)
    left, right = (size_code(side, source, subject) for side in size[::2])
    if size[1] == "/":
        return f"{source.known(_quotient)}({left}, {right}, {subject!r})"
    return f"({left} {size[1]} {right})"


def size_words(size: Any, is_inner: bool = False) -> str:
    if not isinstance(size, list):
        return str(size)
    words = f"{size_words(size[0], True)} {size[1]} {size_words(size[2], True)}"
    return f"({words})" if is_inner else words


class CheckedNumber(Role):
    """One that a size names is `natural`. One that an array tells is `told`."""

    def __init__(
        self,
        name: str,
        type_: Any,
        by_pointer: bool = False,
        natural: bool = False,
        told: bool = False,
    ) -> None:
        self.name, self._type, self._told = name, type_, told
        self.ctype = pointer(type_) if by_pointer else type_
        self._is_float = type_ in (ctypes.c_float, ctypes.c_double)
        bits = 1 if type_ is ctypes.c_bool else 8 * ctypes.sizeof(type_)
        is_signed = type_(-1).value < 0
        self._end = 1 << (bits - is_signed)
        self._start = -self._end if is_signed and not natural else 0

    def write(self, source: Source, position: int) -> None:
        name, self._title = self.name, source.title
        is_ready = f"{name}.__class__ is {source.known(float)}"
        if not self._is_float:
            is_ready = f"{name}.__class__ is {source.known(int)}"
            is_ready += f" and {self._start} <= {name} < {self._end}"
        step = f"if not ({is_ready}): {name} = {source.known(self._convert)}({name})"
        if self._told:
            source.late.insert(0, step)
        else:
            source.params.append((name, False))
            source.before.append(step)
        is_boxed = self.ctype is not self._type
        source.passed.append(
            f"{source.known(self._type)}({name})" if is_boxed else name
        )

    def _convert(self, value: Any) -> Any:
        number = value
        if hasattr(value, "__len__"):
            # A NumPy array has the type, so it must be the right one.
            is_typed = hasattr(value, "dtype") and value.dtype == self._type._type_
            number = value.item() if is_typed and value.size == 1 else None
        elif self._type is ctypes.c_bool and hasattr(value, "dtype"):
            number = value.item()
        try:
            number = float(number) if self._is_float else index(number)
        except TypeError:
            raise self._mistyped(value) from None
        if self._is_float or self._start <= number < self._end:
            return number
        raise ValueError(
            f"{self._title}: `{self.name}` must be from {self._start} to"
            f" {self._end - 1}, not {number}"
        )

    def _mistyped(self, value: Any) -> TypeError:
        found = type(value).__name__
        if hasattr(value, "dtype") and hasattr(value, "__len__"):
            found = f"an array of {value.dtype} with the shape {value.shape}"
        kind = "number" if self._is_float else "integer"
        wanted = f"one {kind} ({self._type.__name__})"
        return TypeError(f"{self._title}: `{self.name}` must be {wanted}, not {found}")


class NumberResult(Role):
    """An `extent` of an array that the user gets is not given again."""

    def __init__(self, name: str, type_: Any, extent: bool = False) -> None:
        self.name, self.ctype, self._extent = name, pointer(type_), extent

    def write(self, source: Source, position: int) -> None:
        source.before.append(f"_{position} = {source.known(self.ctype._type_)}()")
        source.passed.append(f"_{position}")
        source.after.insert(0, f"{self.name} = _{position}.value")
        if not self._extent:
            source.results.append((self.name, True))
