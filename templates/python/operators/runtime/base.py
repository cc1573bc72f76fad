"""Finds the kernel for an operator and its operands, and passes it to the tensor's hook."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import Any, Generic, TypeVar

import numpy as np

from ._kernel import Kernel, ShapeError

_T_co = TypeVar("_T_co", bound=np.generic, covariant=True)


class Base(ABC, Generic[_T_co]):
    __slots__ = ()

    # This makes a NumPy scalar on the left defer to our reflected methods.
    __array_ufunc__: None = None

    @property
    @abstractmethod
    def dtype(self) -> np.dtype[_T_co]:
        """The type of the elements."""

    @abstractmethod
    def _dispatch(self, kernel: Kernel, left: Any, right: Any) -> Any:
        """The hook. One operand is `self`; the other is a tensor or a NumPy scalar.

        It returns a tensor of `kernel.result`, or raises `ShapeError`.
        """


class Tables:
    def __init__(
        self,
        types: Mapping[str, type[np.generic]],
        promotions: Mapping[str, Sequence[str]],
        operators: Mapping[str, str],
        literals: Mapping[type, str],
    ) -> None:
        dtypes = {name: np.dtype(scalar) for name, scalar in types.items()}
        self._dtypes = set(dtypes.values())
        self._literals = {literal: dtypes[name] for literal, name in literals.items()}
        results = {
            promotion: {
                (left, right): dtypes[result]
                for left, row in zip(dtypes.values(), rows, strict=True)
                for right, result in zip(dtypes.values(), row.split(), strict=True)
                if result != "-"
            }
            for promotion, rows in promotions.items()
        }
        self._results = {name: results[rule] for name, rule in operators.items()}

    def apply(self, operator: str, tensor: Base[Any], left: Any, right: Any) -> Any:
        left, right = self._operand(left), self._operand(right)
        if left is None or right is None:
            return NotImplemented
        result = self._results[operator].get((left.dtype, right.dtype))
        if result is None:
            raise TypeError(
                f"{operator} is not defined for {left.dtype}, {right.dtype}"
            )
        kernel = Kernel(operator, left.dtype, right.dtype, result)
        return tensor._dispatch(kernel, left, right)

    def equal(self, left: Base[Any], right: object) -> Any:
        if not isinstance(right, Base):
            return NotImplemented
        if not {left.dtype, right.dtype} <= self._dtypes:
            raise TypeError(f"eq is not defined for {left.dtype}, {right.dtype}")
        kernel = Kernel("eq", left.dtype, right.dtype, np.dtype(np.bool_))
        try:
            return bool(left._dispatch(kernel, left, right).all())
        except ShapeError:
            return False

    def _operand(self, value: object) -> Any:
        if isinstance(value, Base | np.generic):
            return value
        for literal, dtype in self._literals.items():
            if isinstance(value, literal):
                return dtype.type(value)
        return None
