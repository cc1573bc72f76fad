"""Writing instructions."""

from __future__ import annotations

import operator
import struct
from collections import deque
from collections.abc import Collection, Iterable, Sequence
from typing import Any

from .facts import IDS, Info, KindInfo, OperandInfo, SetInfo
from .ids import IdEntry, IdTable, NumberType
from .reader import DecodeError, Reader
from .records import Instruction, InstUnknown
from .values import Bits, Enum, Mask, Opcode, Words

FAULTS = (TypeError, ValueError, OverflowError, struct.error)


class EncodeError(ValueError):
    """An instruction or a header field has no encoding."""


class Writer:
    def __init__(self, own: SetInfo) -> None:
        self.set, self.encoding, self.data = own, own.encoding, bytearray()
        self.big = own.encoding.byte_order == "big"
        self.ids = IdTable(own)
        self._subject: IdEntry = None
        #: An optional operand was left out, so nothing may follow.
        self._closed = False
        #: The operands of an extended instruction are declared as ids, whatever they are.
        self.ids_may_be_literals = False

    def unsigned(self, size: int, value: int) -> None:
        if not 0 <= operator.index(value) < 1 << 8 * size:
            raise ValueError(f"{value} is not unsigned with {8 * size} bits")
        data = operator.index(value).to_bytes(size, "little")
        self._append(self.encoding.swapped(data) if self.big else data)

    def _append(self, data: bytes) -> None:
        if self._closed:
            raise ValueError("an operand follows one that was left out")
        self.data += data

    def header(self, values: Sequence[int]) -> None:
        self.unsigned(self.encoding.magic_size, self.encoding.magic)
        try:
            for size, value in zip(self.encoding.header, values, strict=True):
                self.unsigned(size, value)
        except FAULTS as error:
            raise EncodeError(f"the header: {error}") from None

    def numbered_instruction(self, index: int, inst: Instruction) -> None:
        """Writes an instruction, or raises an EncodeError that says which it is."""
        try:
            self.instruction(inst)
        except FAULTS as error:
            reason = f"instruction {index}, {inst!r:.200}: {error}"
            if isinstance(inst, Instruction):
                reason = inst._located(reason)
            raise EncodeError(reason) from None

    def instruction(self, inst: Instruction) -> None:
        earlier, self.data = self.data, bytearray()
        if isinstance(inst, InstUnknown):
            self._unknown(inst)
        elif getattr(inst, "_set", None) is self.set:
            info, values = inst._info, inst._values()
            if info.subject is not None:
                self._subject = self.ids.entries.get(values[info.subject])
            self.ids_may_be_literals = info.invokes
            for operand, value in zip(info.operands, values, strict=True):
                self.operand(operand, value)
            if info.invokes and isinstance(self._subject, SetInfo):
                self._check_invocation(info, values[-2], self._subject)
            self.ids.record(info, values)
        else:
            raise TypeError(f"it is not an instruction of {self.set.name}")
        self.prepend_head(inst.code)
        earlier += self.data
        self.data = earlier

    def prepend_head(self, code: int) -> None:
        """Puts an opcode and a length before `data`, which holds the operands."""
        encoding, operands = self.encoding, self.data
        self.data, self._closed = bytearray(), False
        words = (
            (encoding.head_size + len(operands)) // encoding.word * encoding.has_length
        )
        if words > encoding.max_words:
            raise ValueError(f"it has more than {encoding.max_words} words")
        if int(code) >> encoding.opcode_bits:
            raise ValueError(f"an opcode has {encoding.opcode_bits} bits")
        head = code << encoding.opcode_shift | words << encoding.length_shift
        self.unsigned(encoding.head_size, head)
        self.data += operands

    def _check_invocation(self, info: Info, code: int, imported: SetInfo) -> None:
        """Checks the opcode and the operands of the extended instruction just written."""
        if isinstance(code, Opcode) and not isinstance(code, imported.codes):
            raise TypeError(f"{code!r} is from another set than {imported.name}")
        reader = Reader(self.set, bytes(self.data))
        reader.big, reader.ids = self.big, self.ids.readonly()
        try:
            reader.operands(info)
        except DecodeError as error:
            raise ValueError(f"in `{imported.codes(code)}`, {error.reason}") from None

    def _unknown(self, inst: InstUnknown) -> None:
        self._words(inst.words)
        if info := self.set.instructions.get(inst.code):
            reader = Reader(self.set, bytes(self.data))
            reader.big, reader.ids = self.big, self.ids
            reader.operands(info)

    def operand(self, operand: OperandInfo, value: Any) -> None:
        if operand.quantifier == "many":
            if not isinstance(value, Iterable):
                raise TypeError(f"`{operand.name}` is a list, not {value!r:.80}")
            for item in value:
                self._one(operand.kind, item)
        elif value is None and operand.quantifier == "optional":
            self._closed = True
        elif value is None and not self._closed:
            raise ValueError(f"`{operand.name}` is missing")
        elif value is not None:
            self._one(operand.kind, value)

    def _one(self, kind: KindInfo, value: Any) -> None:
        category = kind.category
        if isinstance(value, Words):
            self._words(value)
        elif category == "tuple":
            if not isinstance(value, Collection) or len(value) != len(kind.parts):
                raise TypeError(f"{value!r:.80} is not a tuple of {len(kind.parts)}")
            for part, item in zip(kind.parts, value, strict=True):
                self.operand(part, item)
        elif category == "string":
            if not isinstance(value, str):
                raise TypeError(f"{value!r:.80} is not a string")
            self.text(value)
        elif category in ("typed_number", "signed", "float"):
            own = NumberType(category, 8 * kind.size, kind.size)
            self._number(self._subject if category == "typed_number" else own, value)
        else:
            if type(value) not in (int, kind.type):
                self._check_integer(kind, value)
            self.unsigned(kind.size, value)
            params = deque(getattr(value, "params", ()))
            if kind.has_params or params:
                self._params(kind, value, params)

    def _check_integer(self, kind: KindInfo, value: Any) -> None:
        """Raises TypeError unless a value of another type can stand for this kind."""
        if kind.type is not int:
            raise TypeError(f"{value!r} is not a {kind.name}")
        is_id = kind.category in IDS
        if not hasattr(value, "__index__"):
            raise TypeError(f"{value!r:.80} is not an {'id' if is_id else 'integer'}")
        if is_id and isinstance(value, Enum | Mask) and not self.ids_may_be_literals:
            raise TypeError(f"{value!r} is not an id; give the id of a constant")

    def _params(self, kind: KindInfo, value: int, given: deque[Any]) -> None:
        for entry in kind.entries_of(value):
            if entry is None and self.encoding.has_length:
                break
            for operand in entry.operands if entry else ():
                if operand.kind.category in ("result", "result_type"):
                    continue
                if operand.quantifier == "many":
                    while given:
                        self._one(operand.kind, given.popleft())
                else:
                    self.operand(operand, given.popleft() if given else None)
        if given and isinstance(given[0], Words):
            self._words(given.popleft())
        if given:
            raise ValueError(f"{value!r} has too many parameters")

    def _words(self, words: Sequence[int]) -> None:
        for word in words:
            self.unsigned(self.encoding.word, word)
        self._closed = True

    def _number(self, number: IdEntry, value: Any) -> None:
        known = number if isinstance(number, NumberType) else None
        if not isinstance(value, Bits):
            if known is None:
                raise ValueError(
                    "its number's type is not declared before it as an integer or a float; "
                    "for raw bits, give `Bits`"
                )
            value = Bits(known.stored(value), known.size)
        elif known.size != value.size if known else value.size % self.encoding.word:
            raise ValueError(f"{value!r} has the wrong size")
        self.unsigned(value.size, value.value)

    def text(self, text: str) -> None:
        data, word = str.encode(text, errors="surrogateescape"), self.encoding.word
        if 0 in data:
            raise ValueError("a string cannot hold NUL")
        data += bytes(word - len(data) % word)
        self._append(self.encoding.swapped(data, True) if self.big else data)
