"""What instructions and the cases of choices have in common: operands, bytes and text."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar

from .errors import DecodeError, EncodeError
from .operands import Integer, Operand
from .storage import BitField
from .streams import ByteOrder, Reader, Writer


class Machine:
    """What the description says of the machine as a whole."""

    #: Reads one instruction. The generated decoder sets it.
    decode: Callable[[Reader], Instruction]

    def __init__(
        self,
        order: ByteOrder,
        least_size: int,
        comment: str,
        hex_prefix: str,
        here: str,
        modifiers: Mapping[str, Callable[[int], int]],
    ) -> None:
        self.order, self.least_size = order, least_size
        self.comment, self.hex_prefix, self.here = comment, hex_prefix, here
        self.modifiers = modifiers
        self.instructions: dict[str, list[type[Instruction]]] = {}
        self.pseudos: dict[str, list[type[Pseudo]]] = {}


class Record:
    """Fixed bits with operands."""

    __slots__ = ()
    __match_args__: ClassVar[tuple[str, ...]] = ()
    #: The bytes of the word that `_bits` is about, and how many of them are its own.
    _word_size: ClassVar[int]
    _size: ClassVar[int]
    _bits: ClassVar[int]
    _subopcode: ClassVar[int | None] = None
    #: Masks and values of the words that are another instruction's.
    _overridden: ClassVar[tuple[tuple[int, int], ...]] = ()
    _text: ClassVar[tuple[str | Operand, ...]] = ()

    @classmethod
    def _operands(cls) -> list[Operand]:
        return [piece for piece in cls._text if isinstance(piece, Operand)]

    def _write(self, writer: Writer) -> None:
        word, trailing = self._bits, []
        try:
            for operand in self._operands():
                kind = operand.value
                if isinstance(kind, Integer) and isinstance(kind.storage, BitField):
                    word |= kind.storage.scatter(
                        kind.stored(getattr(self, operand.name))
                    )
                else:
                    trailing.append(operand)
            writer.data += word.to_bytes(self._word_size, writer.order)[: self._size]
            if self._subopcode is not None:
                writer.leb(self._subopcode, 32)
            for operand in sorted(trailing, key=lambda operand: operand.turn):
                operand.value.write(getattr(self, operand.name), writer)
        except EncodeError as cause:
            raise _misfit(operand, self._title(), cause) from None
        if any(word & mask == bits for mask, bits in self._overridden):
            raise EncodeError(
                f"with these operands, {self._title()} has the bytes of another instruction"
            )

    def _title(self) -> str:
        return type(self).__name__

    def _show(self, inst: Instruction, label: str = "") -> str:
        """`label` is printed in place of a branch target."""
        text = ""
        for piece in self._text:
            if isinstance(piece, str):
                text += piece
                continue
            if self._hides(piece):
                continue
            value = getattr(self, piece.name)
            if label and isinstance(piece.value, Integer) and piece.value.target:
                text += piece.lead + label + piece.trail
            else:
                shown = piece.value.show(value, inst)
                plus = "+" if piece.plus and value >= 0 else ""
                text += shown and piece.lead + plus + shown + piece.trail
        return text

    def _hides(self, operand: Operand) -> bool:
        return bool(operand.hidden_by) and all(
            getattr(self, one.name) == one.default
            for one in self._operands()
            if one.name in operand.hidden_by
        )

    def __eq__(self, other: object) -> bool:
        names = self.__match_args__
        return type(other) is type(self) and all(
            _same(getattr(self, name), getattr(other, name)) for name in names
        )

    def __repr__(self) -> str:
        operands = (f"{n}={getattr(self, n)!r}" for n in self.__match_args__)
        return f"{type(self).__name__}({', '.join(operands)})"


def _misfit(operand: Operand, owner: str, cause: EncodeError) -> EncodeError:
    error = EncodeError(f"`{operand.name}` of {owner} {cause}")
    error.operand = operand.name
    return error


def _same(one: Any, other: Any) -> bool:
    """Whether two operands are equal. A NaN is, to another NaN."""
    if isinstance(one, list | tuple) and isinstance(other, list | tuple):
        return len(one) == len(other) and all(map(_same, one, other))
    return bool(one == other or (one != one and other != other))


class Case(Record):
    """One shape of an operand that has several."""

    __slots__ = ()


@dataclass(frozen=True)
class Choice:
    base: type[Case]
    cases: tuple[type[Case], ...]
    read: Callable[[Reader], Case]

    def write(self, value: Any, writer: Writer) -> None:
        if not isinstance(value, self.base):
            raise EncodeError(f"must be a {self.base.__name__}, and is {value!r}")
        start = len(writer.data)
        try:
            value._write(writer)
        except EncodeError as error:
            raise EncodeError(f"does not fit: {error}") from None
        if not value._size and not self._reads_back(value, writer, start):
            raise EncodeError(f"is {value!r}, whose bytes are another case's")

    def _reads_back(self, value: Case, writer: Writer, start: int) -> bool:
        reader = Reader(memoryview(writer.data[start:]), 0, writer.order, 0)
        try:
            return isinstance(value, type(self.read(reader)))
        except DecodeError:
            return False

    def show(self, value: Case, inst: Instruction) -> str:
        return value._show(inst) if isinstance(value, self.base) else repr(value)


class Pseudo(Record):
    """A pseudo-instruction. Only the assembler knows it, and makes no object of it."""

    __slots__ = ()
    _machine: ClassVar[Machine]
    #: Each line that it stands for has text and the names of operands, in turn.
    _means: ClassVar[tuple[tuple[str, ...], ...]]
    mnemonic: ClassVar[str]

    def __init_subclass__(cls) -> None:
        cls._machine.pseudos.setdefault(cls.mnemonic.lower(), []).append(cls)

    @classmethod
    def _check(cls, values: Mapping[str, Any]) -> None:
        """Raises `EncodeError` if an operand does not fit."""
        for operand in cls._operands():
            try:
                operand.value.write(values[operand.name], Writer("little", ()))
            except EncodeError as cause:
                raise _misfit(operand, cls.mnemonic, cause) from None


class Instruction(Record):
    """An instruction. `bytes(inst)` encodes it, and `str(inst)` is its assembly text."""

    #: A decoded instruction keeps the widths of its LEB128 numbers if any is padded.
    __slots__ = ("_widths",)
    _widths: Sequence[int]
    _machine: ClassVar[Machine]
    #: Its size in bytes, if that never changes.
    _fixed_size: ClassVar[int] = 0
    mnemonic: ClassVar[str]

    def __init_subclass__(cls) -> None:
        if "_bits" in vars(cls):
            cls._machine.instructions.setdefault(cls.mnemonic.lower(), []).append(cls)

    @property
    def size(self) -> int:
        """How many bytes it takes."""
        return self._fixed_size or len(bytes(self))

    def branch_target(self, address: int) -> int | None:
        """Where it branches to if it lies at `address`, or None if no operand says."""
        for operand in self._operands():
            if isinstance(operand.value, Integer) and operand.value.target:
                value: int = getattr(self, operand.name)
                if operand.value.target == "address":
                    return value
                return (
                    address + value + self.size * (operand.value.target == "from_end")
                )
        return None

    def __bytes__(self) -> bytes:
        writer = Writer(self._machine.order, getattr(self, "_widths", ()))
        self._write(writer)
        return bytes(writer.data)

    def __str__(self) -> str:
        return self.mnemonic + self._show(self)

    def _title(self) -> str:
        return self.mnemonic
