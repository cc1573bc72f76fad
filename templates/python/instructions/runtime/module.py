"""A module as a header and a flat list of instructions."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any, ClassVar, Generic, Literal, TypeVar

from .disassembler import Disassembler
from .facts import SetInfo
from .reader import Reader
from .records import Instruction, Record
from .writer import EncodeError, Writer

_H = TypeVar("_H", bound=Record)
_M = TypeVar("_M", bound="Module[Any]")


class Module(Generic[_H]):
    _set: ClassVar[SetInfo]
    _header: type[_H]

    def __init__(
        self,
        instructions: Iterable[Instruction] = (),
        header: _H | None = None,
        byte_order: Literal["little", "big"] | None = None,
    ) -> None:
        self.instructions = list(instructions)
        self.header = header or self._header()
        self.byte_order = byte_order or self._set.encoding.byte_order

    @classmethod
    def from_bytes(cls: type[_M], data: bytes | bytearray | memoryview) -> _M:
        """Raises DecodeError if the module is cut short or malformed."""
        reader = Reader(cls._set, bytes(memoryview(data)))
        module = cls()
        module.header = module._header(*reader.header())
        module.byte_order = "big" if reader.big else "little"
        while reader.position < len(reader.data):
            module.instructions.append(reader.instruction())
        return module

    @classmethod
    def _check_argument(cls, module: object) -> None:
        if module is not None and not isinstance(module, cls):
            raise TypeError(
                f"expected a Module, not {type(module).__name__}: "
                "write `Module.from_bytes(data)` or `Module(header=header)`"
            )

    def to_bytes(self) -> bytes:
        """The header and the instructions, exactly as they are. Raises EncodeError."""
        encoding, writer = self._set.encoding, Writer(self._set)
        orders = ("little", "big") if encoding.either_order else (encoding.byte_order,)
        if self.byte_order not in orders:
            raise EncodeError(f"the byte order is {' or '.join(orders)}")
        writer.big = self.byte_order == "big"
        writer.header(self.header._values())
        for index, inst in enumerate(self.instructions):
            writer.numbered_instruction(index, inst)
        return bytes(writer.data)

    def disassemble(self) -> str:
        """Returns the header as comments, and then one instruction on each line.

        An operand with no exact spelling is written as raw `!word`s, as are the literals
        after it.
        """
        reader = Disassembler(self._set, self.to_bytes())
        header = reader.header()
        names = self._set.encoding.header_names
        lines = [f"; {n}: {v:#x}" for n, v in zip(names, header, strict=True)]
        while reader.position < len(reader.data):
            lines.append(reader.line())
        return "".join(line + "\n" for line in lines)
