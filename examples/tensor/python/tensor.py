"""A small tensor type. All its operators are generated, and lead to `_dispatch`.

>>> counts = Tensor(np.array([[1, 2], [3, 4]], np.int32))
>>> halves = counts / np.uint8(2)
>>> halves
Tensor([[0.5, 1.0], [1.5, 2.0]], float32)
>>> 2 * halves == counts
True
"""

from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray
from tensor_ops import Kernel, ShapeError, TensorOperators

T_co = TypeVar("T_co", bound=np.generic, covariant=True)


class Tensor(TensorOperators[T_co]):
    def __init__(self, data: NDArray[T_co]) -> None:
        self.data = data

    @property
    def dtype(self) -> np.dtype[T_co]:
        return self.data.dtype

    def all(self) -> bool:
        """Whether every element is true. `==` ends with this."""
        return bool(self.data.all())

    def _dispatch(self, kernel: Kernel, left: Any, right: Any) -> "Tensor[Any]":
        """The hook. A library with a GPU would choose here where the kernel runs."""
        shapes = [x.data.shape for x in (left, right) if isinstance(x, Tensor)]
        if shapes[0] != shapes[-1]:
            raise ShapeError(f"shapes {shapes[0]} and {shapes[1]} differ")
        a, b = (x.data if isinstance(x, Tensor) else x for x in (left, right))
        return Tensor(kernel.run(a, b))

    def __repr__(self) -> str:
        return f"Tensor({self.data.tolist()}, {self.dtype})"
