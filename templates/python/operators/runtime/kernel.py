"""Kernels: one operator on one pair of element types, computed with NumPy."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

_UFUNCS: dict[str, np.ufunc] = {
    "add": np.add,
    "sub": np.subtract,
    "mul": np.multiply,
    "div": np.divide,
    "rem": np.fmod,
    "bit_and": np.bitwise_and,
    "bit_or": np.bitwise_or,
    "bit_xor": np.bitwise_xor,
    "shl": np.left_shift,
    "shr": np.right_shift,
}


class ShapeError(ValueError):
    """The hook raises this for shapes that do not go together. `==` is then false."""


class Kernel(NamedTuple):
    """An operator with its types. It is named as in the metadata: `add`, `bit_and`, `eq`."""

    operator: str
    left: np.dtype[Any]
    right: np.dtype[Any]
    result: np.dtype[Any]

    def run(self, left: ArrayLike, right: ArrayLike) -> NDArray[Any]:
        """Compute a new array. The operands broadcast, and no value causes a warning."""
        a, b = np.asarray(left, self.left), np.asarray(right, self.right)
        with np.errstate(all="ignore"):
            if self.operator == "eq":
                return np.asarray(_equal(a, b))
            if self.result.kind == "b":
                return np.asarray(_apply(self.operator, a, b, np.dtype(np.uint8)) != 0)
            return np.asarray(_apply(self.operator, a, b, self.result))


def _apply(
    operator: str, a: NDArray[Any], b: NDArray[Any], dtype: np.dtype[Any]
) -> Any:
    if operator == "div" and dtype.kind != "f":
        a, b = a.astype(dtype), b.astype(dtype)
        return (a - np.fmod(a, b)) // b
    return _UFUNCS[operator](a, b, dtype=dtype, casting="unsafe")


def _equal(a: NDArray[Any], b: NDArray[Any]) -> Any:
    whole, other = (b, a) if a.dtype.kind == "f" else (a, b)
    if whole.dtype.kind not in "iu" or other.dtype.kind != "f":
        return a == b
    # NumPy would round an integer of 64 bits to a float.
    other = other.astype(np.float64)
    fits = other < float(np.iinfo(whole.dtype).max + 1)
    return (whole == other) & fits & (whole == other.astype(whole.dtype))
