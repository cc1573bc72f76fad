"""Whole modules, and making them."""

from __future__ import annotations

from collections.abc import Iterable
from copy import copy
from typing import Any, ClassVar, Generic, Literal, TypeVar

from .disassembler import Disassembler
from .facts import SetInfo
from .reader import TRUNCATED, Reader
from .records import Instruction, InstUnknown, Record
from .writer import FAULTS, EncodeError, Writer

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
        module.header = module._open(reader)
        module.byte_order = "big" if reader.big else "little"
        while reader.position < len(reader.data):
            module.instructions.append(reader.instruction())
        return module

    def to_bytes(self) -> bytes:
        """The header and the instructions, exactly as they are. Raises EncodeError."""
        encoding, writer = self._set.encoding, Writer(self._set)
        orders = ("little", "big") if encoding.either_order else (encoding.byte_order,)
        if self.byte_order not in orders:
            raise EncodeError(f"the byte order is {' or '.join(orders)}")
        writer.big = self.byte_order == "big"
        writer.unsigned(encoding.magic_size, encoding.magic)
        try:
            for size, value in zip(encoding.header, self.header._values(), strict=True):
                writer.unsigned(size, value)
        except FAULTS as error:
            raise EncodeError(f"the header: {error}") from None
        for index, inst in enumerate(self.instructions):
            try:
                writer.instruction(inst)
            except FAULTS as error:
                raise EncodeError(
                    f"instruction {index}, {inst!r:.200}: {error}"
                ) from None
        return bytes(writer.data)

    def disassemble(self) -> str:
        """The header as comments, and then an instruction a line.

        What has no exact spelling is written `!word`, and so is all but an id after it.
        """
        reader = Disassembler(self._set, self.to_bytes())
        header = self._open(reader)
        names = self._set.encoding.header_names
        lines = [f"; {n}: {v:#x}" for n, v in zip(names, header._values(), strict=True)]
        while reader.position < len(reader.data):
            lines.append(reader.line())
        return "".join(line + "\n" for line in lines)

    def _open(self, reader: Reader) -> _H:
        encoding = self._set.encoding
        if reader.end < encoding.magic_size:
            raise reader.fail(TRUNCATED, reader.end)
        if reader.unsigned(encoding.magic_size) != encoding.magic:
            reader.position, reader.big = 0, reader.big != encoding.either_order
            if reader.unsigned(encoding.magic_size) != encoding.magic:
                raise reader.fail("the magic number is wrong", 0)
        if reader.end < encoding.header_size:
            raise reader.fail(TRUNCATED, reader.end)
        return self._header(*map(reader.unsigned, encoding.header))


class Builder(Generic[_M]):
    _module: type[_M]

    def __init__(self, module: _M | None = None) -> None:
        """Starts with what `module` has, and with ids above its own."""
        self._made = made = self._module()
        if module:
            made.header, made.byte_order = copy(module.header), module.byte_order
        bounds = [getattr(made.header, name) for name in made._set.encoding.id_bounds]
        self._next_id: int = max([1, *bounds])
        for inst in module.instructions if module else ():
            self.append(inst)

    def id(self) -> int:
        """A new id, to use before its definition."""
        self._next_id += 1
        return self._next_id - 1

    def append(self, instruction: Instruction) -> None:
        self._made.instructions.append(instruction)
        if (
            not isinstance(instruction, InstUnknown)
            and instruction._info.result is not None
        ):
            result = instruction._values()[instruction._info.result]
            self._next_id = max(self._next_id, result + 1)

    def finish(self) -> _M:
        """The module so far, with a bound above every id."""
        header = copy(self._made.header)
        for name in self._made._set.encoding.id_bounds:
            setattr(header, name, self._next_id)
        return self._module(self._made.instructions, header, self._made.byte_order)

    def _define(self, make: type[Instruction], result: int | None, *values: Any) -> int:
        result, position = self.id() if result is None else result, make._info.result
        self.append(make(*values[:position], result, *values[position:]))
        return result
