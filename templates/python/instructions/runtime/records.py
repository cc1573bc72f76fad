"""Typed instructions."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, ClassVar, TypeVar, cast

from .facts import SETS, Info, SetInfo
from .values import Opcode

if TYPE_CHECKING:
    from typing_extensions import dataclass_transform

    from .ids import IdEntry, NumberType
else:

    def dataclass_transform():
        return lambda cls: cls


_T = TypeVar("_T", bound="Instruction")


@dataclass_transform()
class Record:
    """Has fields as a dataclass does. Real ones would make the import slow."""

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
        for field, value in given.items():
            # An iterator would be empty the second time that it is read.
            self.__dict__[field] = tuple(value) if hasattr(value, "__next__") else value

    def _values(self) -> list[Any]:
        return [getattr(self, field) for field in self._fields]

    def _class(self) -> Any:
        return type(self)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Record) or other._class() is not self._class():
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


class _Length:
    """Acts as a property, but an operand that is called `size` hides it."""

    def __get__(self, inst: Instruction | None, owner: type) -> int:
        if inst is None:
            raise AttributeError("a class has no size")
        return len(bytes(inst))


class _SizeOperand:
    """The operand that is called `size`, even where that name gives the length."""

    def __get__(self, inst: Instruction | None, owner: type) -> Any:
        if inst is None:
            return self
        if "size" not in inst.__dict__:
            # The operand was left out, so the class has its default.
            return inst._info.type.size
        return inst.__dict__["size"]

    def __set__(self, inst: Instruction, value: Any) -> None:
        inst.__dict__["size"] = value


class Instruction(Record):
    """Its fields are its operands, `code` is its opcode, and `size` is its length in bytes.

    `bytes(inst)` encodes it, and `str(inst)` is its line of assembly. An operand that
    is called `size` is always `size_`, and is `size` too unless `decode` returned it.
    """

    code: ClassVar[Opcode]
    _info: ClassVar[Info]
    _set: ClassVar[SetInfo]
    size = cast(Any, _Length())
    if TYPE_CHECKING:
        size_ = cast(Any, None)
    #: The id that decides how operands are read, with its type or the index of its set.
    _context = cast("tuple[int, NumberType | int] | None", None)
    #: It was decoded from the other byte order.
    _swapped = False
    #: The file and the line that asked a builder for it.
    _call = cast("tuple[str, int] | None", None)

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        if "size" in cls.__annotations__:
            setattr(cls, cls._size_alias(), _SizeOperand())

    @classmethod
    def _size_alias(cls) -> str:
        """The second name of the operand `size`: `size_`, unless an operand has that."""
        name = "size_"
        while name in cls._fields:
            name += "_"
        return name

    def __bytes__(self) -> bytes:
        from .single import encode

        return encode(self)

    def __str__(self) -> str:
        from .single import text

        return text(self)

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

        if (info := self._invoked()) is None:
            return None
        writer = Writer(self._set)
        writer.ids_may_be_literals = True
        writer.operand(self._info.operands[-1], self._values()[-1])
        typed: Instruction = info.type.from_operands(bytes(writer.data))
        return typed

    def _located(self, message: str) -> str:
        """Starts a message with the place of the builder's call, if there was one."""
        return f"{self._call[0]}:{self._call[1]}: {message}" if self._call else message

    def _class(self) -> Any:
        return self._typed_info() or type(self)

    def _typed_info(self) -> Info | None:
        """The facts that its fields follow. `InstUnknown` has none."""
        return getattr(self, "_info", None)

    def _base_set(self) -> SetInfo:
        # Each base set has a runtime of its own, so any set leads to it.
        return SETS[0].base

    def _is_big(self) -> bool:
        return (self._base_set().encoding.byte_order == "big") != self._swapped

    def _field(self, position: int | None) -> Any:
        return None if position is None else getattr(self, self._fields[position])

    def _result_id(self) -> int | None:
        info = self._typed_info()
        return cast("int | None", info and self._field(info.result))

    def _subject_id(self) -> int | None:
        info = self._typed_info()
        return cast("int | None", info and self._field(info.subject))

    def _invoked(self) -> Info | None:
        """The facts of the extended instruction that it invokes."""
        code = self._field(-2) if len(self._fields) > 1 else None
        info = code.info if isinstance(code, Opcode) else None
        return info if info and info.type._set.base is not info.type._set else None

    def _remember(self, subject: int, entry: IdEntry) -> None:
        """Keeps what it needs from its module to be encoded alone."""
        if isinstance(entry, SetInfo):
            self._context = subject, entry.base.extended.index(entry)
        elif entry:
            self._context = subject, entry


class InstUnknown(Instruction):
    """Its opcode is unknown, or an unknown value hides some of its operands."""

    code: Opcode  # type: ignore[misc]
    words: Sequence[int] = ()
