"""Assembling text into a module."""

from __future__ import annotations

import re
from collections import deque
from collections.abc import Iterable, Sequence
from contextlib import suppress
from copy import copy
from functools import cache
from typing import Any

from . import literals
from .facts import IDS, Info, KindInfo, OperandInfo, SetInfo
from .ids import IdEntry, NumberType
from .reader import DecodeError, Reader
from .records import Record
from .symbols import Symbols
from .tokens import AssemblyError, Source, Token, suggestion
from .writer import Writer

_HEADER_FIELD = re.compile(r";\s*(\w+):\s*(0x[0-9a-fA-F]+|[0-9]+(?:\.[0-9]+)*)\s*")


def assemble(
    own: SetInfo,
    text: str,
    default: Record,
    header: Record | None,
    keeps_numbers: bool,
    allows_undefined: bool,
) -> bytes:
    if not isinstance(text, str):
        raise TypeError(f"the text is a str, not {type(text).__name__}")
    source = Source(text)
    assembler = _Assembler(own, source, keeps_numbers)
    body, symbols = assembler.run(), assembler.symbols
    if not allows_undefined:
        symbols.check_names()
    made = copy(header) if header else _commented_header(own, source, default)
    for name in own.encoding.id_bounds:
        # Once ids are numbered anew, the bound in a comment no longer holds.
        least = 0 if symbols.has_names and not header else getattr(made, name)
        setattr(made, name, max(least, symbols.bound))
        if symbols.bound >> 8 * own.encoding.header[made._fields.index(name)]:
            highest = symbols.first_uses[symbols.bound - 1]
            raise source.fail("no bound in the header is above this id", highest.start)
    writer = Writer(own)
    writer.header(made._values())
    return bytes(writer.data + body)


def _commented_header(own: SetInfo, source: Source, header: Record) -> Record:
    """Sets the fields that leading comments give, as in `; version: 0x10300`."""
    encoding = own.encoding
    positions = {name.lower(): n for n, name in enumerate(encoding.header_names)}
    for comment in source.heading:
        found = _HEADER_FIELD.fullmatch(comment.text)
        if not found or (position := positions.get(found[1].lower())) is None:
            continue
        parts = [int(p, 16 if "x" in p else 10) for p in found[2].split(".")]
        top = 8 * encoding.header[position]
        shifts = encoding.header_dots[position] if parts[1:] else (0,)
        fields = list(zip(parts, shifts, (top, *shifts), strict=False))
        if len(parts) != len(shifts) or any(p >> high - low for p, low, high in fields):
            reason = f"{found[2]} does not fit the header's `{found[1]}`"
            raise source.fail(reason, comment.start + found.start(2))
        setattr(header, header._fields[position], sum(p << low for p, low, _ in fields))
    return header


@cache
def _by_name(owner: SetInfo | KindInfo) -> dict[str, Info]:
    entries = owner.instructions if isinstance(owner, SetInfo) else owner.enumerants
    return {name: e for e in entries.values() for name in (e.name, *e.aliases)}


def _look_up(owner: SetInfo | KindInfo, name: str, prefix: str = "") -> Info:
    names = _by_name(owner)
    if found := names.get(prefix + name):
        return found
    what = "an instruction" if isinstance(owner, SetInfo) else "a value"
    hint = suggestion(name, (known.removeprefix(prefix) for known in names))
    raise ValueError(f"`{name}` is not {what} of {owner.name}{hint}")


def _label_instruction(own: SetInfo) -> Info | None:
    """The instruction that `name:` stands for, in a set whose only ids are labels."""
    defining = [info for info in own.instructions.values() if info.result is not None]
    is_label = len(defining) == 1 and len(defining[0].operands) == 1
    return defining[0] if is_label else None


class _Assembler:
    def __init__(self, own: SetInfo, source: Source, keeps_numbers: bool) -> None:
        self._set, self._source, self._writer = own, source, Writer(own)
        self._label = _label_instruction(own)
        self.symbols = Symbols(source, keeps_numbers, self._label is not None)
        self._tokens = deque(source.tokens)
        #: The token that was taken last, which an error points at.
        self._last = Token("", 0, True)
        #: The instruction being read, its result, and the type or set that it follows.
        self._name = ""
        self._result: Token | None = None
        self._subject: IdEntry = None
        self._subject_id = 0
        #: After a raw word, the instruction's operands no longer follow its description.
        self._raw = False

    def run(self) -> bytearray:
        body = bytearray()
        while self._tokens:
            self._writer.data = bytearray()
            try:
                self._statement()
            except AssemblyError:
                raise
            except ValueError as error:
                raise self._source.fail(str(error), self._last.start) from None
            body += self._writer.data
        return body

    def _statement(self) -> None:
        self._raw, self._result = False, None
        if self._tokens[0].text.startswith("!"):
            self._raw_word(self._take())
            return self._raw_operands()
        first = self._take()
        if self._label and first.text.endswith(":"):
            self._result = first._replace(text=first.text[:-1])
            if self._tokens:
                self._tokens[0] = self._tokens[0]._replace(starts_line=True)
            return self._instruction(self._label, first)
        if self._tokens and self._tokens[0].text == "=":
            self._result = first
            self._take()
            if not self._tokens:
                raise ValueError("an instruction is missing after `=`")
            first = self._take()
        if first.text == f"{self._set.prefix}Unknown" and self._peek() == "(":
            return self._unknown(first)
        self._instruction(_look_up(self._set, first.text), first)

    def _instruction(self, info: Info, mnemonic: Token) -> None:
        self._name, writer = info.name, self._writer
        if self._result and info.result is None:
            self._last = self._result
            raise ValueError(f"`{info.name}` has no result")
        if not self._result and info.result is not None:
            raise ValueError(f"`{info.name}` needs a result: `%name = {info.name}`")
        values: list[Any] = []
        for position, operand in enumerate(info.operands):
            values.append(self._operand(operand))
            if position == info.subject:
                self._subject = writer.ids.entries.get(values[-1])
                self._subject_id = values[-1]
        if not self._raw:
            writer.ids.record(info, values)
        else:
            self._raw_operands()
        if self._has_operand() and not self._peek().startswith("!"):
            extra = self._take().text
            raise ValueError(f"`{info.name}` has no operand left for `{extra}`")
        if self._raw:
            self._record_raw(info)
        self._last = mnemonic
        writer.prepend_head(info.value)

    def _unknown(self, mnemonic: Token) -> None:
        """Reads `OpUnknown(opcode, words)` and the raw words after it."""
        numbers = []
        for wanted in ("(", "", ",", "", ")"):
            if not self._tokens or (self._take().text != wanted and wanted):
                raise ValueError(f"expected `{mnemonic.text}(opcode, words)`")
            if not wanted:
                numbers.append(literals.integer(self._last.text))
        if self._result:
            self._last = self._result
            raise ValueError(f"`{mnemonic.text}` takes its result as an operand")
        self._raw_operands()
        if info := self._set.instructions.get(numbers[0]):
            self._record_raw(info)
        self._last = mnemonic
        self._writer.prepend_head(numbers[0])
        if (words := len(self._writer.data) // self._set.encoding.word) != numbers[1]:
            raise ValueError(f"the instruction has {words} words, not {numbers[1]}")

    def _record_raw(self, info: Info) -> None:
        """Records the result of an instruction with raw words, if it decodes."""
        reader = Reader(self._set, bytes(self._writer.data))
        reader.ids = self._writer.ids
        with suppress(DecodeError):
            reader.operands(info)

    def _operands(self, operands: Sequence[OperandInfo]) -> None:
        for operand in operands:
            if operand.kind.category not in ("result", "result_type"):
                self._operand(operand)

    def _operand(self, operand: OperandInfo) -> Any:
        """Writes an operand as often as the text has it, and returns its last value."""
        name, kind, quantifier = operand
        if kind.category == "result" and self._result:
            last, self._last = self._last, self._result
            id = self.symbols.define(self._result)
            self._writer.unsigned(kind.size, id)
            self._last = last
            return id
        if quantifier == "one" and not self._raw and not self._has_operand():
            reason = f"`{self._name}` is missing its operand `{name}`"
            raise self._source.fail(reason, self._last.end)
        value = None
        while not self._raw and self._has_operand():
            value = self._one(kind)
            if quantifier != "many":
                break
        return value

    def _one(self, kind: KindInfo) -> Any:
        category, writer = kind.category, self._writer
        if category == "tuple":
            return self._operands(kind.parts)
        token = self._take()
        text = token.text
        value: int | str
        if text.startswith("!"):
            self._raw = True
            return self._raw_word(token)
        if category in IDS:
            value = self.symbols.use(token)
            writer.unsigned(kind.size, value)
        elif category == "string":
            value = literals.string(text)
            writer.text(value)
        elif category in ("enum", "mask", "opcode", "extended_opcode"):
            value = self._named(kind, text)
        else:
            number: IdEntry = NumberType(category, 8 * kind.size, kind.size)
            number = self._subject if category == "typed_number" else number
            if not isinstance(number, NumberType):
                self.symbols.check_name(self._subject_id)
                raise ValueError(f"no number type is declared for `{text}` before it")
            value = literals.stored(text, number)
            writer.unsigned(number.size, value)
        return value

    def _named(self, kind: KindInfo, text: str) -> int:
        """Writes an enumerant, a mask or an opcode, and then the operands that it has."""
        entries: Iterable[Info | None]
        if kind.category == "opcode":
            entries = [entry := _look_up(self._set, text, self._set.prefix)]
            value = entry.value
        elif kind.category != "extended_opcode":
            value = 0
            for name in text.split("|") if kind.category == "mask" else [text]:
                value |= _look_up(kind, name).value
            entries = kind.entries_of(value)
        elif text.isdigit():
            # A number is followed by plain ids, as it is in a set that is not known.
            value, entries = literals.integer(text), []
        elif isinstance(self._subject, SetInfo):
            entries = [entry := _look_up(self._subject, text)]
            value = entry.value
        else:
            self.symbols.check_name(self._subject_id)
            raise ValueError(f"`{text}` needs a known set that is imported before it")
        self._writer.unsigned(kind.size, value)
        for each in entries:
            self._operands(each.operands if each else ())
        return value

    def _raw_operands(self) -> None:
        while self._has_operand():
            self._raw_word(self._take())

    def _raw_word(self, token: Token) -> None:
        """Writes an operand by its spelling alone."""
        text, encoding = token.text, self._set.encoding
        if text.startswith('"'):
            self._writer.text(literals.string(text))
        elif text[0] not in "!+-0123456789":
            self._writer.unsigned(encoding.id_size, self.symbols.use_raw(token))
        else:
            is_float = "." in text and text[0] != "!"
            category = (
                "float" if is_float else "signed" if text[0] == "-" else "unsigned"
            )
            size = 4 if is_float else encoding.word
            number = NumberType(category, 8 * size, size)
            self._writer.unsigned(size, literals.stored(text.removeprefix("!"), number))

    def _take(self) -> Token:
        self._last = self._tokens.popleft()
        return self._last

    def _peek(self) -> str:
        return self._tokens[0].text if self._tokens else ""

    def _has_operand(self) -> bool:
        """Whether a token is left that does not start the next instruction."""
        tokens, prefix = self._tokens, self._set.prefix
        if not tokens or (len(tokens) > 1 and tokens[1].text in ("=", "(")):
            return False
        text, _, starts_line = tokens[0]
        if self._label and text.endswith(":"):
            return False
        if not prefix:
            return not starts_line
        is_known = text in _by_name(self._set)
        rest = text.removeprefix(prefix)
        return not is_known and not (
            starts_line and rest != text and rest[:1].isupper()
        )
