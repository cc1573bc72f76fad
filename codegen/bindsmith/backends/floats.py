"""Floats as they are best written."""

from ctypes import c_float


def shortest_f32(value: float) -> float:
    """The number of fewest digits that is the same finite `f32`."""
    exact = c_float(value).value
    rounded = (float(f"{exact:.{digits}g}") for digits in range(1, 10))
    return next(each for each in rounded if c_float(each).value == exact)
