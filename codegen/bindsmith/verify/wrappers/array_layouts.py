"""Choosing values for an array function's size parameters, and computing the arrays' layouts.

Sizes are evaluated here from the metadata, independently of the back ends.
"""

import math
import random
from collections.abc import Mapping, Sequence

from msgspec import Struct

from bindsmith.model.arrays import sizes_of
from bindsmith.model.items import Param
from bindsmith.model.sizes import Operation, Size, factors, names_in
from bindsmith.verify.wrappers.contracts import Undrivable

_MOST_ELEMENTS = 1 << 26
#: These fit every integer type, and rarely make two sizes equal.
_CANDIDATES = range(2, 128)
_ATTEMPTS = 400


class Layout(Struct, frozen=True):
    """An array's layout, counted in elements."""

    shape: tuple[int, ...]
    strides: tuple[int, ...]
    offset: int

    @property
    def is_empty(self) -> bool:
        return 0 in self.shape

    @property
    def _reaches(self) -> list[int]:
        """How far the last element of each axis is from its first."""
        axes = zip(self.shape, self.strides, strict=True)
        return [] if self.is_empty else [(n - 1) * stride for n, stride in axes]

    @property
    def span(self) -> int:
        """The number of elements from the pointer to the end of the last element."""
        forward = sum(reach for reach in self._reaches if reach > 0)
        return self.offset + forward + (not self.is_empty)

    @property
    def is_possible(self) -> bool:
        lowest = self.offset + sum(reach for reach in self._reaches if reach < 0)
        return min(self.shape, default=0) >= 0 <= lowest and self.span <= _MOST_ELEMENTS

    @property
    def is_typical(self) -> bool:
        """Whether it is not empty, and has room for its elements not to overlap."""
        return not self.is_empty and self.span - self.offset >= math.prod(self.shape)


def size_of(param: Param) -> Size | None:
    """The number of elements, for an array that has no shape."""
    return param.length if param.size is None else param.size


def _names_of(param: Param) -> list[str]:
    sizes = [size_of(param) or 0, *(s for own in sizes_of(param).values() for s in own)]
    return [name for size in sizes for name in names_in(size)]


def layout_of(param: Param, numbers: Mapping[str, int], is_result: bool) -> Layout:
    """Compute an array's layout. A result with only a `size` has the size's factors as
    its shape.

    It may raise `ZeroDivisionError`.
    """
    extents = param.shape or ()
    if (size := size_of(param)) is not None:
        extents = factors(size) if is_result else (size,)
    shape = tuple(_evaluate(extent, numbers) for extent in extents)
    strides = [math.prod(shape[axis + 1 :]) for axis in range(len(shape))]
    if param.strides is not None:
        strides = [_evaluate(stride, numbers) for stride in param.strides]
    return Layout(shape, tuple(strides), param.offset)


def choose_numbers(arrays: Sequence[tuple[Param, bool]]) -> dict[str, int]:
    """Choose small, distinct values for the size parameters.

    Each array is paired with whether it is a result.
    """
    names = list(dict.fromkeys(n for param, _ in arrays for n in _names_of(param)))
    dice, possible = random.Random(0), None
    for attempt in range(_ATTEMPTS if names else 1):
        candidates = _CANDIDATES[: len(names) + 4 + attempt // 3]
        values = dice.sample(candidates, min(len(names), len(candidates)))
        numbers = dict(zip(names, values * len(names), strict=False))
        if (layouts := possible_layouts(arrays, numbers)) is not None:
            if all(layout.is_typical for layout in layouts):
                return numbers
            possible = numbers if possible is None else possible
    if possible is None:
        raise Undrivable(
            f"no small numbers give each array from 0 to {_MOST_ELEMENTS:,} elements"
        )
    return possible


def possible_layouts(
    arrays: Sequence[tuple[Param, bool]], numbers: Mapping[str, int]
) -> list[Layout] | None:
    """The layouts of the arrays, or None if these numbers make one of them impossible."""
    try:
        layouts = [layout_of(param, numbers, is_result) for param, is_result in arrays]
    except ZeroDivisionError:
        return None
    return layouts if all(layout.is_possible for layout in layouts) else None


def _evaluate(size: Size, numbers: Mapping[str, int]) -> int:
    if not isinstance(size, Operation):
        return numbers[size] if isinstance(size, str) else size
    left, right = _evaluate(size.left, numbers), _evaluate(size.right, numbers)
    if size.operator == "/":
        return abs(left) // abs(right) * (1 if (left < 0) == (right < 0) else -1)
    return {"+": left + right, "-": left - right, "*": left * right}[size.operator]
