"""Checking, writing and printing operands."""

from __future__ import annotations

import operator
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import Enum, IntEnum
from typing import TYPE_CHECKING, Any, Literal

from . import floats
from .errors import EncodeError
from .storage import BitField, Fixed, Leb
from .streams import Writer

if TYPE_CHECKING:
    from .instructions import Choice, Instruction


class Named(IntEnum):
    """A register or another named value, which prints as assembly text spells it."""

    _spelling: str

    def __str__(self) -> str:
        return self._spelling

    def __format__(self, spec: str) -> str:
        return format(int(self), spec) if spec else self._spelling


class Names(dict[int, Any]):
    """The members of an enum by value. A value with no name stands for itself."""

    def __init__(
        self, enum: type[Named], is_open: bool, values: Mapping[str, int]
    ) -> None:
        self.enum, self.is_open = enum, is_open
        self.by_spelling = {name.lower(): enum(value) for name, value in values.items()}
        self.longest = max(map(len, values))
        for spelling, value in reversed(list(values.items())):
            self[value] = enum(value)
            self[value]._spelling = spelling

    def __missing__(self, value: int) -> int:
        return value


@dataclass(frozen=True, eq=False)
class Integer:
    """Its value is the stored number, times `scale`, plus `add`."""

    storage: BitField | Fixed | Leb
    allowed: tuple[tuple[int, int], ...]
    scale: int = 1
    add: int = 0
    names: Names | None = None
    target: Literal["address", "from_start", "from_end"] | None = None
    hex: int = 0
    log2: bool = False
    #: If not 0, the assembler takes this many bits as a signed or an unsigned number.
    any_sign: int = 0

    def with_own_sign(self, value: int) -> int:
        """The allowed value that has the same bits, or else `value`."""
        size = 1 << self.any_sign
        if self.any_sign and -size // 2 <= value < size:
            for same in (value - size, value + size):
                if self._allows(same):
                    return same
        return value

    def _allows(self, number: int) -> bool:
        return any(low <= number <= high for low, high in self.allowed)

    def stored(self, value: Any) -> int:
        is_foreign = isinstance(value, Enum) and (
            not isinstance(value, self.names.enum)
            if self.names
            else isinstance(value, Named)
        )
        if is_foreign or not hasattr(value, "__index__"):
            wanted = self.names.enum.__name__ if self.names else "an integer"
            raise EncodeError(f"must be {wanted}, and is {value!r}")
        number = operator.index(value)
        stored, rest = divmod(number - self.add, self.scale)
        if rest or not self._allows(number):
            raise EncodeError(f"must be {self._wanted()}, and is {self._plain(number)}")
        return stored

    def write(self, value: Any, writer: Writer) -> None:
        """A bit-field is only checked, since the pattern has its bits."""
        stored = self.stored(value)
        if isinstance(self.storage, Leb):
            writer.leb(stored, *self.storage)
        elif isinstance(self.storage, Fixed):
            writer.fixed(stored, self.storage.bits)

    def show(self, value: Any, inst: Instruction) -> str:
        machine = inst._machine
        if self.names and value in self.names:
            return str(self.names[value])
        if self.log2:
            return str(1 << value) if 0 <= value < 128 else f"2**{value}"
        if machine.here and self.target in ("from_start", "from_end"):
            return f"{machine.here}{inst.branch_target(0):+}"
        if self.hex:
            return f"{'-' * (value < 0)}{machine.hex_prefix}{abs(value):0{self.hex}x}"
        return str(int(value))

    def _plain(self, number: int) -> str:
        return str(self.names[number] if self.names else number)

    def _wanted(self) -> str:
        ranges = [
            f"from {self._plain(a)} to {self._plain(b)}" if a < b else self._plain(a)
            for a, b in self.allowed
        ]
        steps = f" in steps of {self.scale}" * (self.scale > 1)
        return " or ".join(ranges[:8] + ["..."] * (len(ranges) > 8)) + steps


@dataclass(frozen=True)
class Float:
    bits: int

    def write(self, value: Any, writer: Writer) -> None:
        if not hasattr(value, "__float__"):
            raise EncodeError(f"must be a number, and is {value!r}")
        try:
            writer.fixed(floats.to_bits(float(value), self.bits), self.bits)
        except OverflowError:
            raise EncodeError(f"is too large for {self.bits} bits") from None

    def show(self, value: Any, inst: Instruction) -> str:
        return floats.to_text(float(value), self.bits)


@dataclass(frozen=True)
class Vector:
    element: Integer | Float | Choice
    #: Its length, or how the length before it is stored.
    count: int | Fixed | Leb
    separator: str = " "

    def write(self, value: Any, writer: Writer) -> None:
        if isinstance(value, str) or not isinstance(value, Sequence):
            raise EncodeError(f"must be a list, and is {value!r}")
        count, length = self.count, len(value)
        if isinstance(count, int):
            if length != count:
                raise EncodeError(f"must have {count} elements, and has {length}")
        elif length >> count.bits:
            raise EncodeError(f"must have fewer than {1 << count.bits} elements")
        else:
            Integer(count, ((0, length),)).write(length, writer)
        for element in value:
            self.element.write(element, writer)

    def show(self, value: Any, inst: Instruction) -> str:
        return self.separator.join(self.element.show(one, inst) for one in value)


@dataclass(frozen=True)
class Operand:
    name: str
    value: Integer | Float | Choice | Vector
    #: Its place among the operands that follow the fixed bits.
    turn: int = 0
    #: The text before it, which is left out with it.
    lead: str = ""
    #: After `lead`, a `+` is printed unless the number is negative.
    plus: bool = False
    #: The text after it, which is left out with it.
    trail: str = ""
    default: int | None = None
    #: Text leaves it out while the operands with these names all have their defaults.
    hidden_by: tuple[str, ...] = ()
