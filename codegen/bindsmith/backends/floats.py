"""Finds the shortest way to write a float."""

from ctypes import c_float


def shortest_f32(value: float) -> float:
    """The number with the fewest digits that rounds to the same finite `f32` as `value`."""
    exact = c_float(value).value
    rounded = (float(f"{exact:.{digits}g}") for digits in range(1, 10))
    return next(each for each in rounded if c_float(each).value == exact)
