"""Turning assembly text into bytes."""

from __future__ import annotations

import re
from collections import ChainMap
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from difflib import get_close_matches
from typing import Any

from . import floats
from .directives import DIRECTIVES, Data, MisfitError, read_directive
from .errors import AssemblyError, EncodeError
from .expressions import HERE, Number, address_of, combined, constant
from .instructions import Machine, Pseudo, Record
from .operands import Float, Integer, Vector
from .parser import Parser, Written
from .readings import Expansion, Place, Reading, likely_size, reluctance
from .scanner import CHARACTER, STRING, SYMBOL

_LABEL = re.compile(rf"\s*({SYMBOL})\s*:")
_CONSTANT = re.compile(rf"\s*({SYMBOL})\s*=")
_MOST_ROUNDS = 100
#: After this many rounds no instruction gets shorter, which ends a back and forth.
_FREE_ROUNDS = 10

Constants = ChainMap[str, Number]


@dataclass
class _Line:
    number: int
    text: str
    #: The text less its comment, and where its statement starts in it.
    code: str
    start: int = 0
    labels: list[str] = field(default_factory=list)
    constant: tuple[str, Number] | None = None
    readings: list[Reading] = field(default_factory=list)
    encoded: bytes = b""
    fault: AssemblyError | None = None

    def error(self, message: str, at: int) -> AssemblyError:
        return AssemblyError(message, self.number, at + 1, self.text)


def assemble(machine: Machine, text: str, address: int) -> bytes:
    if not isinstance(text, str):
        raise TypeError(f"assembly text must be a str, not {type(text).__name__}")
    # A comment does not start within quotes.
    tokens = re.compile(
        rf"(?i:\.asci[iz])\s*{STRING}|{CHARACTER}|({re.escape(machine.comment)}.*)"
    )
    lines = [
        _Line(number, line, tokens.sub(lambda m: "" if m[1] else m[0], line).rstrip())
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
        #: The address of each label, and the value of each constant that was read.
        self._addresses: dict[str, int] = {}
        self._constants: Constants = ChainMap()

    def find_labels(self, line: _Line) -> None:
        while (label := _LABEL.match(line.code, line.start)) and not self._has_mnemonic(
            line
        ):
            self._define(label, line)
            self._addresses[label[1]] = 0
            line.labels.append(label[1])
            line.start = label.end()

    def find_constant(self, line: _Line) -> None:
        if (name := _CONSTANT.match(line.code, line.start)) and not self._has_mnemonic(
            line
        ):
            self._define(name, line)
            parser = self._parser(line.code, self._constants)
            value = parser.whole(parser.formula(name.end()))
            if value is None:
                raise line.error(parser.complaint(), parser.furthest)
            self._constants[name[1]] = self._symbol(name[1], value, line)
            line.start = len(line.code)

    def parse(self, line: _Line) -> None:
        parser = self._parser(line.code, self._constants)
        line.start = parser.skip(line.start)
        if line.start == len(line.code):
            return
        line.readings = self._readings(parser, line.start)
        word = _first_word(line.code, line.start)
        for written in self._matches(parser, line.start, self._machine.pseudos):
            line.readings.append(self._expansion(written, line))
        line.readings.sort(key=reluctance)
        if line.readings:
            return
        known = [*self._machine.instructions, *self._machine.pseudos, *DIRECTIVES]
        if word.lower() in known or parser.furthest >= line.start + len(word):
            raise line.error(parser.complaint(), parser.furthest)
        close = _closest(word.lower(), known)
        message = f"there is no instruction `{word}`"
        message += "".join(f"; did you mean `{name}`?" for name in close)
        if word.startswith("."):
            message = f"there is no directive `{word}`; use {', '.join(DIRECTIVES)}"
        raise line.error(message, line.start)

    def lay_out(self, lines: list[_Line], origin: int) -> bytes:
        """Sizes depend on addresses, and addresses on sizes, so it goes on until both rest."""
        for turn in range(_MOST_ROUNDS):
            address, starts = origin, []
            for line in lines:
                self._addresses.update(dict.fromkeys(line.labels, address))
                starts.append(address)
                # Padding follows its address at once, or each would take another round.
                if line.readings and not likely_size(line.readings[0]):
                    self._encode_again(line, address)
                address += len(line.encoded)
            placed = list(zip(lines, starts, strict=True))
            for line, start in placed:
                self._work_out(line, start)
            resized = [
                line
                for line, start in placed
                if self._encode_again(line, start, turn < _FREE_ROUNDS)
            ]
            if not resized:
                if fault := next((line.fault for line in lines if line.fault), None):
                    raise fault
                return b"".join(line.encoded for line in lines)
        message = "its size and the addresses of labels keep changing each other"
        raise resized[0].error(message, resized[0].start)

    def _has_mnemonic(self, line: _Line) -> bool:
        """Whether what looks like a label or a constant is a mnemonic, such as Forth's `d=`."""
        word = _first_word(line.code, line.start).lower()
        is_known = word in self._machine.instructions or word in self._machine.pseudos
        return is_known and (":" in word or "=" in word)

    def _symbol(self, name: str, value: Number, line: _Line) -> Number:
        """What a constant's name stands for. With labels, each round works it out anew."""
        line.constant, self._addresses[name] = (name, value), 0
        if value.has_labels:
            return address_of(name)._replace(weight=value.weight)
        self._work_out(line, 0)
        if line.fault:
            raise line.fault
        return constant(self._addresses[name])

    def _work_out(self, line: _Line, address: int) -> None:
        if line.constant:
            name, value = line.constant
            try:
                self._addresses[name] = value.value(self._seen_from(address))
                line.fault = None
            except EncodeError as error:
                line.fault = line.error(str(error), line.code.index("=") + 1)

    def _seen_from(self, address: int) -> Mapping[str, int]:
        return ChainMap({HERE: address}, self._addresses)

    def _define(self, name: re.Match[str], line: _Line) -> None:
        if name[1] in self._defined:
            message = (
                f"`{name[1]}` is defined on line {self._defined[name[1]].number} too"
            )
            raise line.error(message, name.start(1))
        if name[1] == HERE:
            raise line.error("`.` is the address of the line itself", name.start(1))
        self._defined[name[1]] = line

    def _parser(self, code: str, constants: Constants) -> Parser:
        return Parser(self._machine, code, self._addresses, constants)

    def _readings(self, parser: Parser, start: int) -> list[Reading]:
        """The directive, or the real instructions, that a statement may be."""
        word = _first_word(parser.text, start).lower()
        if word in DIRECTIVES and word not in self._machine.instructions:
            data = read_directive(word, parser, start + len(word))
            return [data] if data else []
        return [*self._matches(parser, start, self._machine.instructions)]

    def _matches(
        self, parser: Parser, start: int, known: Mapping[str, Sequence[type[Record]]]
    ) -> list[Written]:
        """A suffix may follow the mnemonic, so each start of the first word is tried."""
        word = _first_word(parser.text, start).lower()
        parser.mnemonic_end = start + len(word)
        return [
            written
            for length in range(len(word), 0, -1)
            for record in known.get(word[:length], ())
            if (written := parser.whole(parser.record(record, start + length)))
        ]

    def _expansion(self, written: Written, line: _Line) -> Expansion:
        pseudo, lines = written.record, []
        assert issubclass(pseudo, Pseudo)
        kinds = {operand.name: operand.value for operand in pseudo._operands()}
        constants = self._constants.new_child()
        for pieces in pseudo._means:
            is_data = _first_word(pieces[0], 0).lower() in DIRECTIVES
            code = "".join(
                (
                    self._spelled(kinds[p], written.operands[p], constants, is_data)
                    if at % 2
                    else p
                )
                for at, p in enumerate(pieces)
            )
            parser = self._parser(code, constants)
            lines.append(sorted(self._readings(parser, 0), key=reluctance))
            if not lines[-1]:
                means = "".join(
                    f"{{{p}}}" if at % 2 else p for at, p in enumerate(pieces)
                )
                message = f"{pseudo.mnemonic} stands for `{means}`, which is wrong"
                raise line.error(f"{message}: {parser.complaint()}", line.start)
        return Expansion(written, lines)

    def _spelled(
        self, kind: Any, given: Any, constants: Constants, is_data: bool
    ) -> str:
        """Text for an operand of a pseudo-instruction. A number becomes a new constant."""
        if isinstance(kind, Vector):
            elements = (self._spelled(kind.element, x, constants, False) for x in given)
            return (", " if is_data else kind.separator).join(elements)
        if isinstance(kind, Float):
            return floats.to_text(given, kind.bits)
        assert isinstance(kind, Integer)
        is_distance = not self._machine.here
        if not isinstance(given, Number):
            if kind.names and given in kind.names:
                return str(kind.names[given])
            given, is_distance = constant(1 << given if kind.log2 else given), True
        if kind.target == "from_start" and is_distance and not given.weight:
            given = combined(address_of(HERE), "+", given)
        elif kind.any_sign:
            given = given.through(kind.with_own_sign)._replace(digits=given.digits)
        name = f"..operand.{len(constants.maps[0])}"
        constants[name] = given
        return name

    def _encode_again(self, line: _Line, address: int, may_shrink: bool = True) -> bool:
        """Encodes a line at an address, and says whether its size changed."""
        if not line.readings:
            return False
        size, last = len(line.encoded), line.readings[-1]
        place = Place(self._machine, self._seen_from(address), address, size)
        try:
            line.encoded = place.best(line.readings, 0 if may_shrink else size)
            line.fault = None
        except EncodeError as error:
            if isinstance(last, Data):
                at = error.at if isinstance(error, MisfitError) else line.start
            else:
                written = last.written if isinstance(last, Expansion) else last
                at = written.columns.get(error.operand, line.start)
            line.fault = line.error(str(error), at)
            line.encoded = line.encoded or bytes(likely_size(line.readings[0]))
        return len(line.encoded) != size


def _first_word(code: str, start: int) -> str:
    return "".join(code[start:].split(maxsplit=1)[:1])


def _closest(word: str, known: list[str]) -> list[str]:
    """The known word that `word` most likely misspells, if any is close."""
    # difflib counts two swapped letters as two mistakes, so they are tried first.
    swaps = (
        word[:n] + word[n + 1] + word[n] + word[n + 2 :] for n in range(len(word) - 1)
    )
    return [each for each in swaps if each in known][:1] or get_close_matches(
        word, known, n=1
    )
