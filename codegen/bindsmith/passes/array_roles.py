"""The roles that an argument can have in a checked array call, with a class for each.

`ArrayArgument` is the closed union of them, like `calls.roles.Argument`.
"""

from typing import ClassVar, final

from msgspec import Struct

from bindsmith.model.items import Function, Param
from bindsmith.model.sizes import Size
from bindsmith.model.types import Type


class _Role(Struct, frozen=True, kw_only=True):
    role: ClassVar[str]
    param: Param
    #: The type of the number, or of each element, with aliases resolved.
    element: Type

    @property
    def is_result(self) -> bool:
        """Whether the user gets something back through it."""
        return False


@final
class Value(_Role, frozen=True, kw_only=True):
    """The user passes just what C takes. `element` is the parameter's own type."""

    role = "value"


@final
class Number(_Role, frozen=True, kw_only=True):
    """The user passes a number."""

    role = "number"
    by_pointer: bool = False
    #: The size of an array refers to this parameter, so it must not be negative.
    is_named: bool = False


@final
class Dimension(_Role, frozen=True, kw_only=True):
    """The wrapper reads the number from the shape of one of the user's arrays."""

    role = "dimension"
    is_named: ClassVar[bool] = True
    #: The array's position among the arguments, and the axis. An axis of None means the total
    #: number of elements.
    source: tuple[int, int | None]
    by_pointer: bool = False


@final
class Result(_Role, frozen=True, kw_only=True):
    """An output number. The wrapper returns it, unless `is_extent` is set."""

    role = "result"
    #: The number is a dimension of a returned array, so it is not returned separately.
    is_extent: bool = False

    @property
    def is_result(self) -> bool:
        return not self.is_extent


class AnyArray(_Role, frozen=True, kw_only=True):
    """What the three roles of arrays share."""

    #: The exact shape that is required. If None, any shape with at least `size` elements will
    #: do.
    shape: tuple[Size, ...] | None = None
    size: Size = 0
    #: None if the elements are contiguous, in row-major order.
    strides: tuple[Size, ...] | None = None
    #: The array must have exactly `size` elements, since that number may come from another
    #: array.
    is_exact: bool = False
    #: The callee may write to it.
    mutable: bool = True

    @property
    def is_packed(self) -> bool:
        return self.strides is None and not self.param.offset


@final
class Array(AnyArray, frozen=True, kw_only=True):
    """The user lends an array."""

    role = "array"


@final
class Output(AnyArray, frozen=True, kw_only=True):
    """The wrapper passes a new array, which the user gets."""

    role = "output"

    @property
    def is_result(self) -> bool:
        return True


@final
class Allocated(AnyArray, frozen=True, kw_only=True):
    """The callee allocates an array and stores its address. The wrapper returns that array."""

    role = "allocated"
    #: Its destructor, if that is not C's `free`. A borrowed array is copied instead.
    free: Function | None = None
    free_takes_address: bool = False

    @property
    def is_result(self) -> bool:
        return True


ArrayArgument = Value | Number | Dimension | Result | Array | Output | Allocated
