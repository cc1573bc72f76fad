"""Typed instructions."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, ClassVar, TypeVar

from .facts import Info, SetInfo
from .values import Opcode

if TYPE_CHECKING:
    from typing_extensions import dataclass_transform
else:

    def dataclass_transform():
        return lambda cls: cls


_T = TypeVar("_T", bound="Instruction")


@dataclass_transform()
class Record:
    """Like a dataclass, which would take too long to make for every instruction."""

    _fields: ClassVar[tuple[str, ...]] = ()

    def __init_subclass__(cls) -> None:
        own = (
            n for n, hint in cls.__annotations__.items() if "ClassVar[" not in str(hint)
        )
        cls._fields += tuple(own)
        cls.__match_args__ = cls._fields  # type: ignore[attr-defined, misc]

    def __init__(self, /, *values: Any, **named: Any) -> None:
        cls, fields = type(self), self._fields
        given = dict(zip(fields, values, strict=False), **named)
        if len(given) != len(values) + len(named) or not named.keys() <= set(fields):
            raise TypeError(f"{cls.__name__} takes ({', '.join(fields)}), each once")
        for field in fields:
            if field not in given and not hasattr(cls, field):
                raise TypeError(f"{cls.__name__} needs `{field}`")
        self.__dict__.update(given)

    def _values(self) -> list[Any]:
        return [getattr(self, field) for field in self._fields]

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Record) or type(other) is not type(self):
            return NotImplemented
        return bool(_comparable(self._values()) == _comparable(other._values()))

    def __repr__(self) -> str:
        fields = (f"{field}={getattr(self, field)!r}" for field in self._fields)
        return f"{type(self).__name__}({', '.join(fields)})"


def _comparable(value: Any) -> Any:
    if isinstance(value, list | tuple):
        return [_comparable(item) for item in value]
    params = getattr(value, "params", ())
    return (value, _comparable(params)) if params else value


class Instruction(Record):
    """Its fields are its operands. `code` is its opcode."""

    code: ClassVar[Opcode]
    _info: ClassVar[Info]
    _set: ClassVar[SetInfo]

    @classmethod
    def from_operands(cls: type[_T], data: bytes) -> _T:
        """Decodes the bytes after the opcode, outside any module."""
        from .reader import Reader

        reader = Reader(cls._set.base, data)
        values = reader.operands(cls._info, lenient=cls._set.base is not cls._set)
        if values is None:
            raise reader.fail("an unknown value hides the operands after it", 0)
        return cls(*values)

    def extended(self) -> Instruction | None:
        """The typed instruction of an extended set that this one invokes, if any."""
        from .writer import Writer

        *_, code, rest = None, None, *self._values()
        info = code.info if isinstance(code, Opcode) else None
        if info is None or info.type._set.base is info.type._set:
            return None
        writer = Writer(self._set)
        writer.operand(self._info.operands[-1], rest)
        typed: Instruction = info.type.from_operands(bytes(writer.data))
        return typed


class InstUnknown(Instruction):
    """Its opcode is unknown, or an unknown value hides some of its operands."""

    code: Opcode  # type: ignore[misc]
    words: Sequence[int] = ()
