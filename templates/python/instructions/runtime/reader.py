"""Reading instructions within bounds."""

from __future__ import annotations

import struct
from collections.abc import Sequence
from typing import Any

from .facts import IDS, Info, KindInfo, OperandInfo, SetInfo
from .ids import IdEntry, IdTable, NumberType
from .records import Instruction, InstUnknown
from .values import Bits, Words

TRUNCATED = "the module is cut short"
ID_FORMATS = {1: "B", 2: "H", 4: "I"}
_RESULTS = ("result", "result_type")
_NEED_CONTEXT = ("opcode", "extended_opcode", "typed_number")


class DecodeError(ValueError):
    """A fault in a module. `offset` is in bytes from its start."""

    def __init__(self, reason: str, offset: int) -> None:
        super().__init__(reason, offset)
        self.reason, self.offset = reason, offset

    def __str__(self) -> str:
        return f"at byte {self.offset}: {self.reason}"


class Reader:
    def __init__(self, own: SetInfo, data: bytes) -> None:
        self.set, self.encoding, self.data = own, own.encoding, data
        self.big = own.encoding.byte_order == "big"
        self.position, self.end = 0, len(data)
        self.ids = IdTable(own)
        #: The type or the set that decides how the instruction's operands are read.
        self.subject: IdEntry = None
        #: An enumerant was unknown, so words may be left over.
        self._unknown = False
        #: The rest was kept as raw words, so operands may be missing.
        self._lost = False
        #: Raw words took the place of a required operand.
        self._hidden = False
        self._embedded = False

    def fail(self, reason: str, offset: int | None = None) -> DecodeError:
        return DecodeError(reason, self.position if offset is None else offset)

    def found(self, kind: KindInfo | None, value: Any, start: int) -> None:
        """Is called for each operand, for a subclass. Unknown words have no kind."""

    def unsigned(self, size: int) -> int:
        data = self._take(size)
        return int.from_bytes(
            self.encoding.swapped(data) if self.big else data, "little"
        )

    def words(self, start: int, end: int) -> Words:
        size = self.encoding.word
        layout = f"{'>' if self.big else '<'}{(end - start) // size}{ID_FORMATS[size]}"
        return Words(struct.unpack_from(layout, self.data, start))

    def header(self) -> list[int]:
        """Reads the magic number, which tells the byte order, and the header's fields."""
        encoding = self.encoding
        if self.end < encoding.magic_size:
            raise self.fail(TRUNCATED, self.end)
        if self.unsigned(encoding.magic_size) != encoding.magic:
            self.position, self.big = 0, self.big != encoding.either_order
            if self.unsigned(encoding.magic_size) != encoding.magic:
                raise self.fail("the magic number is wrong", 0)
        if self.end < encoding.header_size:
            raise self.fail(TRUNCATED, self.end)
        return [self.unsigned(size) for size in encoding.header]

    def head(self) -> tuple[int, int]:
        """Reads an instruction's opcode and its length in words."""
        encoding, self.end = self.encoding, len(self.data)
        if self.position + encoding.head_size > self.end:
            raise self.fail(TRUNCATED)
        head = self.unsigned(encoding.head_size)
        code = head >> encoding.opcode_shift & (1 << encoding.opcode_bits) - 1
        return code, head >> encoding.length_shift & encoding.max_words

    def instruction(self) -> Instruction:
        inst = self._instruction()
        if self.big != (self.encoding.byte_order == "big"):
            inst._swapped = True
        if self.subject and (subject := inst._subject_id()) is not None:
            inst._remember(subject, self.subject)
        return inst

    def _instruction(self) -> Instruction:
        encoding, start = self.encoding, self.position
        code, words = self.head()
        info, first = self.set.instructions.get(code), self.position
        if encoding.has_length:
            self.end = start + words * encoding.word
            if self.end < first:
                raise self.fail("an instruction is shorter than its opcode", start)
            if self.end > len(self.data):
                raise self.fail(TRUNCATED, start)
        elif info is None:
            raise self.fail("an opcode is unknown, and so is its length", start)
        if info is None:
            self._rest_as_words()
        elif (values := self.operands(info)) is not None:
            typed: Instruction = object.__new__(info.type)
            typed.__dict__.update(zip(typed._fields, values, strict=True))
            return typed
        return InstUnknown(self.set.codes(code), self.words(first, self.end))

    def operands(self, info: Info, lenient: bool = False) -> list[Any] | None:
        """The value of each operand, or None if an unknown value hides some."""
        self._unknown = self._lost = self._hidden = self._embedded = False
        values = self.leading_ids(info)
        self.subject = (
            None if info.subject is None else self.ids.entries.get(values[info.subject])
        )
        for operand in info.operands[len(values) :]:
            values.append(self._operand(operand))
        if self.position < self.end and self.encoding.has_length and not lenient:
            if not self._unknown:
                raise self.fail("an instruction has too many operands")
            self._rest_as_words()
            self._hidden = True
        self.ids.record(info, values)
        return None if self._hidden else values

    def leading_ids(self, info: Info) -> list[Any]:
        count, size, start = info.leading_ids, self.encoding.id_size, self.position
        if start + count * size > self.end or size != self.encoding.word:
            return [self.unsigned(size) for _ in range(count)]
        self.position += count * size
        return list(self.words(start, self.position))

    def _operand(self, operand: OperandInfo) -> Any:
        _, kind, quantifier = operand
        if quantifier == "many":
            values = []
            while self.position < self.end:
                values.append(self._one(kind))
            return tuple(values)
        if self.position < self.end or (quantifier == "one" and not self._lost):
            return self._one(kind)
        self._hidden |= quantifier == "one"
        return None

    def _one(self, kind: KindInfo) -> Any:
        category, start = kind.category, self.position
        if category == "tuple":
            return tuple(map(self._operand, kind.parts))
        if self._embedded and category in _NEED_CONTEXT:
            self._hidden = True
            return self._rest_as_words()
        if category == "string":
            value: Any = self._text()
        elif category == "typed_number":
            value = self._number()
        else:
            value = self.unsigned(kind.size)
            if category in ("signed", "float"):
                value = NumberType(category, 8 * kind.size, kind.size).value_of(value)
            elif category == "extended_opcode":
                return self._extended(kind, value, start)
            elif category not in IDS:
                value = kind.type(value)
        self.found(kind, value, start)
        if kind.has_params:
            return value(*self._params(kind, value))
        if category in ("enum", "mask") and not kind.knows(value):
            self._unknown = True
        return value

    def _params(self, kind: KindInfo, value: int) -> list[Any]:
        self._embedded |= kind.category == "opcode"
        hidden, params = self._hidden, []
        for entry in kind.entries_of(value):
            if entry:
                params += self._flat(entry.operands)
            elif self.encoding.has_length and (rest := self._rest_as_words()):
                params.append(rest)
        # The parameters keep whatever was taken as it is.
        self._hidden = hidden
        return params

    def _flat(self, operands: Sequence[OperandInfo]) -> list[Any]:
        values: list[Any] = []
        for operand in operands:
            if operand.kind.category not in _RESULTS:
                value = self._operand(operand)
                values += value if operand.quantifier == "many" else [value]
        return [value for value in values if value not in (None, ())]

    def _extended(self, kind: KindInfo, opcode: int, start: int) -> Any:
        """Checks the operands, which are then read again as the ids that are declared."""
        code = (
            self.subject.codes(opcode) if isinstance(self.subject, SetInfo) else opcode
        )
        self.found(kind, code, start)
        if info := getattr(code, "info", None):
            first = self.position
            self._flat(info.operands)
            self.read_again(first)
        return code

    def read_again(self, start: int) -> None:
        self.position = start

    def _text(self) -> str:
        start, word = self.position, self.encoding.word
        self._take(word)
        nul = self.data.find(0, start, self.end)
        if nul >= 0:
            self.position = start
            data = self._take(((nul - start) // word + 1) * word)
            data = (self.encoding.swapped(data, True) if self.big else data).rstrip(
                b"\0"
            )
        if nul < 0 or 0 in data:
            raise self.fail("a string does not end in NULs", start)
        return data.decode(errors="surrogateescape")

    def _number(self) -> int | float | Bits:
        """A number of an unknown type takes all that is left."""
        if isinstance(self.subject, NumberType):
            return self.subject.value_of(self.unsigned(self.subject.size))
        self._lost = True
        size = max(self.end - self.position, self.encoding.word)
        return Bits(self.unsigned(size), size)

    def _rest_as_words(self) -> Words:
        start, self.position, self._lost = self.position, self.end, True
        words = self.words(start, self.end)
        self.found(None, words, start)
        return words

    def _take(self, size: int) -> bytes:
        start = self.position
        if start + size > self.end:
            has_length = self.encoding.has_length
            raise self.fail("an operand is missing" if has_length else TRUNCATED)
        self.position += size
        return self.data[start : self.position]
