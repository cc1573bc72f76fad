"""The role of each argument of a checked array call, one class a role.

`ArrayArgument` is a closed set, as `calls.roles.Argument` is.
"""

from typing import ClassVar, final

from msgspec import Struct

from bindsmith.model.items import Function, Param
from bindsmith.model.sizes import Size
from bindsmith.model.types import Type


class _Role(Struct, frozen=True, kw_only=True):
    role: ClassVar[str]
    param: Param
    #: The number, or each element, behind any aliases.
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
    #: A size names it, so it must not be negative.
    is_named: bool = False


@final
class Dimension(_Role, frozen=True, kw_only=True):
    """The wrapper passes an extent of one of the user's arrays."""

    role = "dimension"
    is_named: ClassVar[bool] = True
    #: The array's position, and its axis or None for its number of elements.
    source: tuple[int, int | None]
    by_pointer: bool = False


@final
class Result(_Role, frozen=True, kw_only=True):
    """The wrapper passes room for a number, which the user gets unless it `is_extent`."""

    role = "result"
    #: It is an extent of an array that the user gets.
    is_extent: bool = False

    @property
    def is_result(self) -> bool:
        return not self.is_extent


class AnyArray(_Role, frozen=True, kw_only=True):
    """What the three roles of arrays share."""

    #: It has exactly this shape. Without one, it has any shape and at least `size` elements.
    shape: tuple[Size, ...] | None = None
    size: Size = 0
    #: None if the elements follow each other by rows.
    strides: tuple[Size, ...] | None = None
    #: It must have no more than `size` elements either, as another array may set that.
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
    """The wrapper passes room for the address of the callee's array, which the user gets."""

    role = "allocated"
    #: Its destructor, if that is not C's `free`. A borrowed array is copied instead.
    free: Function | None = None
    free_takes_address: bool = False

    @property
    def is_result(self) -> bool:
        return True


ArrayArgument = Value | Number | Dimension | Result | Array | Output | Allocated
