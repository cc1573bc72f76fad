"""Turning assembly text into bytes."""

from __future__ import annotations

import re
from collections import ChainMap
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from difflib import get_close_matches
from typing import Any

from .errors import AssemblyError, EncodeError
from .instructions import Choice, Instruction, Machine
from .operands import Float, Integer, Vector
from .parser import HERE, SYMBOL, Parser, Sum, Written
from .storage import Fixed
from .streams import Writer

_LABEL = re.compile(rf"\s*({SYMBOL})\s*:")
_CONSTANT = re.compile(rf"\s*({SYMBOL})\s*=")
_FIRST_WORD = re.compile(r"\s*(\S+)")
#: Each directive takes signed or unsigned numbers of this many bits.
_DATA = {
    name: Vector(Integer(Fixed(n), ((-(1 << n - 1), (1 << n) - 1),)), Fixed(32), ",")
    for name, n in {".byte": 8, ".2byte": 16, ".4byte": 32, ".8byte": 64}.items()
}
_MOST_ROUNDS = 100
_LONGEST_BRANCH = 16


@dataclass
class _Line:
    number: int
    text: str
    #: The text less its comment, and where its statement starts in it.
    code: str
    start: int = 0
    labels: list[str] = field(default_factory=list)
    #: The instructions that it may be, or else its directive and numbers.
    readings: list[Written] = field(default_factory=list)
    data: tuple[Vector, list[Sum]] | None = None
    encoded: bytes = b""
    fault: AssemblyError | None = None

    def error(self, message: str, at: int) -> AssemblyError:
        return AssemblyError(message, self.number, at + 1, self.text)


def assemble(machine: Machine, text: str, address: int) -> bytes:
    lines = [
        _Line(number, line, line.partition(machine.comment)[0].rstrip())
        for number, line in enumerate(re.split(r"\r\n?|\n", text.lstrip("\ufeff")), 1)
    ]
    assembler = _Assembler(machine)
    for step in (assembler.find_labels, assembler.find_constant, assembler.parse):
        for line in lines:
            step(line)
    return assembler.lay_out(lines, address)


class _Assembler:
    def __init__(self, machine: Machine) -> None:
        self._machine = machine
        self._defined: dict[str, _Line] = {}
        self._addresses: dict[str, int] = {}
        self._constants: dict[str, Sum] = {}

    def find_labels(self, line: _Line) -> None:
        while label := _LABEL.match(line.code, line.start):
            self._define(label, line)
            self._addresses[label[1]] = 0
            line.labels.append(label[1])
            line.start = label.end()

    def find_constant(self, line: _Line) -> None:
        if constant := _CONSTANT.match(line.code, line.start):
            self._define(constant, line)
            parser = self._parser(line)
            value = parser.whole(parser.sum(constant.end()))
            if value is None:
                raise line.error(parser.complaint(), parser.furthest)
            # The constant's own line is what `here` means in it.
            own = f"line {line.number}"
            line.labels.append(own)
            labels = [(sign, own if n == HERE else n) for sign, n in value.labels]
            self._constants[constant[1]] = Sum(value.constant, tuple(labels))
            line.start = len(line.code)

    def parse(self, line: _Line) -> None:
        if not (first := _FIRST_WORD.match(line.code, line.start)):
            return
        line.start, word = first.start(1), first[1].lower()
        parser, known = self._parser(line), self._machine.instructions
        parser.mnemonic_end = first.end()
        if word in _DATA and word not in known:
            if numbers := parser.whole(parser.value(_DATA[word], first.end())):
                line.data = _DATA[word], numbers
                return
            raise line.error(parser.complaint(), parser.furthest)
        for length in range(len(word), 0, -1):
            for inst in known.get(word[:length], ()):
                if written := parser.whole(parser.record(inst, line.start + length)):
                    line.readings.append(written)
        if line.readings:
            line.readings.sort(key=_reluctance)
        elif word in known or parser.furthest >= first.end():
            raise line.error(parser.complaint(), parser.furthest)
        else:
            close = get_close_matches(word, [*known, *_DATA], n=1)
            hint = "".join(f"; did you mean `{name}`?" for name in close)
            raise line.error(f"there is no instruction `{first[1]}`{hint}", line.start)

    def lay_out(self, lines: list[_Line], origin: int) -> bytes:
        """Sizes depend on addresses, and addresses on sizes, so it goes on until both rest."""
        for _ in range(_MOST_ROUNDS):
            address, starts = origin, []
            for line in lines:
                self._addresses.update(dict.fromkeys(line.labels, address))
                starts.append(address)
                address += len(line.encoded)
            resized = [
                line
                for line, start in zip(lines, starts, strict=True)
                if self._encode_again(line, start)
            ]
            if not resized:
                if fault := next((line.fault for line in lines if line.fault), None):
                    raise fault
                return b"".join(line.encoded for line in lines)
        message = "its size and the addresses of labels keep changing each other"
        raise resized[0].error(message, resized[0].start)

    def _define(self, name: re.Match[str], line: _Line) -> None:
        if name[1] in self._defined:
            message = (
                f"`{name[1]}` is defined on line {self._defined[name[1]].number} too"
            )
            raise line.error(message, name.start(1))
        if name[1] == HERE:
            raise line.error("`.` is the address of the line itself", name.start(1))
        self._defined[name[1]] = line

    def _parser(self, line: _Line) -> Parser:
        return Parser(self._machine, line.code, self._addresses, self._constants)

    def _encode_again(self, line: _Line, address: int) -> bool:
        """Encodes a line at an address, and says whether its size changed."""
        size = len(line.encoded)
        place = _Place(self._machine, ChainMap({HERE: address}, self._addresses), size)
        line.fault, found = None, []
        if line.data:
            directive, numbers = line.data
            writer = Writer(self._machine.order, ())
            for number in numbers:
                try:
                    directive.element.write(number.value(place.addresses), writer)
                except EncodeError as error:
                    line.fault = line.error(f"a number {error}", line.start)
                    directive.element.write(0, writer)
            line.encoded = bytes(writer.data)
        for written in line.readings:
            try:
                found.append((_reluctance(written), place.encode(written)))
            except EncodeError as error:
                at = written.columns.get(error.operand, line.start)
                line.fault = line.error(str(error), at)
        if found:
            line.fault = None
            line.encoded = min(found, key=lambda one: (one[0], len(one[1])))[1]
        elif line.readings:
            # It may fit once the addresses are right, so it keeps a likely size.
            record = line.readings[0].record
            assert issubclass(record, Instruction)
            line.encoded = line.encoded or bytes(record._fixed_size or record._size)
        return len(line.encoded) != size


def _reluctance(written: Written) -> tuple[int, int]:
    """Of the readings that fit, the shortest is taken, unless this speaks against it.

    A word of the syntax comes before a label of that name. `$0010` asks for an operand
    that prints four digits.
    """
    sums = [
        (number, operand.value)
        for operand in written.record._operands()
        if isinstance(number := written.operands[operand.name], Sum)
        and isinstance(operand.value, Integer)
    ]
    return (
        sum(bool(number.labels) for number, _ in sums),
        sum(0 < kind.hex < number.digits for number, kind in sums),
    )


@dataclass
class _Place:
    """Where a line lies for now, which gives its labels their values."""

    machine: Machine
    addresses: Mapping[str, int]
    size: int

    def encode(self, written: Written) -> bytes:
        """A distance from the instruction's end depends on its size, which is searched for."""
        record = written.record
        if any(
            getattr(o.value, "target", "") == "from_end" for o in record._operands()
        ):
            for size in range(record._size, record._size + _LONGEST_BRANCH):
                with suppress(EncodeError):
                    data = bytes(replace(self, size=size).build(written))
                    if len(data) == size:
                        return data
        return bytes(self.build(written))

    def build(self, written: Written) -> Any:
        operands = {}
        for operand in written.record._operands():
            try:
                given = written.operands[operand.name]
                operands[operand.name] = self._value(operand.value, given)
            except EncodeError as error:
                error.operand = operand.name
                raise
        return written.record(**operands)

    def _value(self, kind: Integer | Float | Choice | Vector, given: Any) -> Any:
        if isinstance(kind, Vector):
            return [self._value(kind.element, element) for element in given]
        if isinstance(given, Written):
            return self.build(given)
        if not isinstance(given, Sum) or not isinstance(kind, Integer):
            return given
        value = given.value(self.addresses)
        if kind.log2:
            if value.bit_count() != 1 or value < 0:
                raise EncodeError(f"{value} is not a power of two")
            return value.bit_length() - 1
        is_distance = kind.target in ("from_start", "from_end")
        if is_distance and (given.is_address or self.machine.here):
            return (
                value - self.addresses[HERE] - self.size * (kind.target == "from_end")
            )
        return value
