"""The values of operands that are not plain numbers or strings."""

from __future__ import annotations

import enum
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar

from .facts import KINDS, Info

_T = TypeVar("_T", bound="_Named")

# Its values are integers, but `enum` wants a mix-in that is no data type.
if TYPE_CHECKING:
    _Integer = int
else:
    _Integer = object


class Bits(NamedTuple):
    """A number that no `int` or `float` gives back exactly, and its size in bytes."""

    value: int
    size: int


class Words(tuple[int, ...]):
    """The rest of an instruction, after an unknown enumerant."""


class _Named(_Integer):
    """Calling one gives an equal value that carries parameters."""

    @property
    def params(self) -> tuple[Any, ...]:
        """What follows it in an instruction. A mask's come lowest bit first."""
        params: tuple[Any, ...] = self.__dict__.get("_params", ())
        return params

    @property
    def info(self) -> Info | None:
        """Its facts, if exactly this value is known."""
        return KINDS[type(self)].enumerants.get(self)

    def __call__(self: _T, *params: Any) -> _T:
        plain = type(self)(int(self))
        if not params:
            return plain
        value = int.__new__(type(self), self)
        value.__dict__.update(plain.__dict__, _params=params)
        return value

    def __str__(self) -> str:
        return KINDS[type(self)].spell(self)

    def __format__(self, format_spec: str) -> str:
        return format(int(self), format_spec) if format_spec else str(self)

    def __repr__(self) -> str:
        params = f"({', '.join(map(repr, self.params))})" if self.params else ""
        name, owner = self.__dict__.get("_name_"), type(self).__name__
        return (f"{owner}.{name}" if name else f"{owner}({int(self)})") + params

    def __reduce_ex__(self, proto: object) -> tuple[Any, ...]:
        return _restore, (type(self), int(self), self.params)


def _restore(kind: type[_Named], value: int, params: tuple[Any, ...]) -> _Named:
    return kind(value)(*params)


class Enum(_Named, enum.IntEnum):  # type: ignore[misc]
    """An unknown value is a value too, whose `name` is None."""

    __reduce_ex__ = _Named.__reduce_ex__

    @classmethod
    def _missing_(cls, value: object) -> Any:
        if not isinstance(value, int):
            return None
        unknown = int.__new__(cls, value)
        unknown.__dict__.update(_name_=None, _value_=int(value))
        return unknown


class Opcode(Enum):
    """`str` gives the instruction's name as the set spells it."""


class Mask(_Named, enum.IntFlag):  # type: ignore[misc]
    """Join the bits first, and then give the parameters: `(A | B)(1, 2)`."""

    __reduce_ex__ = _Named.__reduce_ex__
