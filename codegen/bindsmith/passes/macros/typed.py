"""The typed form of a body on one target. Each value has a type, and each conversion is explicit.

Back ends only print these nodes, and need none of C's rules.
"""

from collections.abc import Iterator
from typing import Literal

from msgspec import Struct
from msgspec.structs import astuple

from bindsmith.model.items import Constant, Enum, Enumerator, Field, Function, Record
from bindsmith.model.types import Type

Kind = Literal["void", "bool", "integer", "float", "pointer", "callback", "record"]


class ValueType(Struct, frozen=True):
    declared: Type
    #: The type behind aliases, handles and enums.
    behind: Type
    kind: Kind
    bits: int = 0
    is_signed: bool = False

    @property
    def is_integer(self) -> bool:
        return self.kind in ("bool", "integer")

    @property
    def is_address(self) -> bool:
        return self.kind in ("pointer", "callback")

    @property
    def limits(self) -> range:
        least = -(1 << self.bits - 1) if self.is_signed else 0
        return range(least, least + (1 << self.bits))

    def holds(self, other: "ValueType") -> bool:
        """Whether this type can hold every integer or address of the other type."""
        return other.limits[0] in self.limits and other.limits[-1] in self.limits

    def wrapped(self, value: int) -> int:
        return (value - self.limits.start) % (1 << self.bits) + self.limits.start


class Value(Struct, frozen=True):
    type: ValueType


class Integer(Value, frozen=True):
    """An integer that fits its type.

    With an address type it means null, and with `void` it does nothing.
    """

    value: int
    is_hex: bool = False


class Float(Value, frozen=True):
    value: float


class String(Value, frozen=True):
    value: bytes


class Argument(Value, frozen=True):
    position: int


class NamedInteger(Value, frozen=True):
    """A constant, or an enumerator of an enum."""

    item: Constant | Enum
    enumerator: Enumerator | None
    value: int


class Size(Value, frozen=True):
    of: Type
    value: int


class Invoke(Value, frozen=True):
    function: Function
    arguments: tuple["Typed", ...]


class Convert(Value, frozen=True):
    operand: "Typed"


class Prefix(Value, frozen=True):
    """`-` and `~` take an integer of the result's type, and `!` takes a bool."""

    operator: str
    operand: "Typed"


class Infix(Value, frozen=True):
    """A binary operator. A comparison gives a bool.

    Both operands have the same type, except that the count of a shift is a `u32`. They are
    bools for `&&` and `||`, and integers otherwise.
    """

    operator: str
    left: "Typed"
    right: "Typed"


class Choice(Value, frozen=True):
    condition: "Typed"
    then: "Typed"
    otherwise: "Typed"


class Then(Value, frozen=True):
    """C's comma. `first` is void."""

    first: "Typed"
    second: "Typed"


class Offset(Value, frozen=True):
    """A pointer, moved by `count` elements of `stride` bytes. The count is an `isize`."""

    pointer: "Typed"
    count: "Typed"
    stride: int


class Load(Value, frozen=True):
    """A read through a pointer: of the whole value, or of its field at `offset`."""

    pointer: "Typed"
    record: Record | None = None
    field: Field | None = None
    offset: int = 0


class Store(Value, frozen=True):
    """An assignment. Its value is the value that it stores."""

    place: Load
    value: "Typed"


Typed = (
    Integer
    | Float
    | String
    | Argument
    | NamedInteger
    | Size
    | Invoke
    | Convert
    | Prefix
    | Infix
    | Choice
    | Then
    | Offset
    | Load
    | Store
)


def nodes_of(typed: Value) -> Iterator[Value]:
    yield typed
    for part in typed.arguments if type(typed) is Invoke else astuple(typed):
        if isinstance(part, Value):
            yield from nodes_of(part)


def statements_of(typed: Typed) -> list[Typed]:
    """The parts of a comma expression, in order, without those that do nothing."""
    if type(typed) is Then:
        return statements_of(typed.first) + statements_of(typed.second)
    return [] if type(typed) is Integer and typed.type.kind == "void" else [typed]
