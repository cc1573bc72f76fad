"""One way to read a statement, and the bytes that it gives once labels have addresses."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any

from .directives import Data
from .errors import EncodeError
from .expressions import Addresses, Number
from .instructions import Choice, Instruction, Machine, Pseudo
from .operands import Float, Integer, Vector
from .parser import Written

_LONGEST_BRANCH = 16


@dataclass
class Expansion:
    """A pseudo-instruction, and the ways to read each line that it stands for."""

    written: Written
    lines: list[list[Reading]]


Reading = Written | Data | Expansion


def reluctance(reading: Reading) -> tuple[int, int]:
    """Of the readings that fit, the shortest is taken, unless this speaks against it.

    A word of the syntax comes before a label of that name. `$0010` asks for an operand
    that prints four digits.
    """
    if isinstance(reading, Data):
        return 0, 0
    written = reading.written if isinstance(reading, Expansion) else reading
    numbers = [
        (number, operand.value)
        for operand in written.record._operands()
        if isinstance(number := written.operands[operand.name], Number)
        and isinstance(operand.value, Integer)
    ]
    return (
        sum(number.has_labels for number, _ in numbers),
        sum(0 < kind.hex < number.digits for number, kind in numbers),
    )


def likely_size(reading: Reading) -> int:
    """The size to keep for a line that may fit once the addresses are right."""
    if isinstance(reading, Data):
        return reading.likely_size
    if isinstance(reading, Expansion):
        return sum(likely_size(line[0]) for line in reading.lines)
    assert issubclass(reading.record, Instruction)
    return reading.record._fixed_size or reading.record._size


@dataclass
class Place:
    """Where a statement lies for now, and the size that it is taken to have.

    Within a pseudo-instruction, `address` moves on, and `addresses[HERE]` does not.
    """

    machine: Machine
    addresses: Addresses
    address: int
    size: int

    def best(self, readings: Sequence[Reading], least: int = 0) -> bytes:
        """Encodes the best reading that fits, or raises the last one's `EncodeError`.

        One of fewer than `least` bytes is the last resort.
        """
        found = []
        for reading in readings:
            try:
                found.append((reluctance(reading), self._encode(reading)))
            except EncodeError:
                if not found and reading is readings[-1]:
                    raise
        return min(found, key=lambda one: (one[0], len(one[1]) < least, len(one[1])))[1]

    def _encode(self, reading: Reading) -> bytes:
        if isinstance(reading, Data):
            return reading.encode(self.addresses, self.address)
        if isinstance(reading, Expansion):
            return self._expand(reading)
        record = reading.record
        # A distance from the instruction's end depends on its size, which is searched for.
        if any(
            getattr(o.value, "target", "") == "from_end" for o in record._operands()
        ):
            for size in range(record._size, record._size + _LONGEST_BRANCH):
                with suppress(EncodeError):
                    data = bytes(replace(self, size=size)._build(reading))
                    if len(data) == size:
                        return data
        return bytes(self._build(reading))

    def _expand(self, expansion: Expansion) -> bytes:
        pseudo = expansion.written.record
        assert issubclass(pseudo, Pseudo)
        data, fault = b"", None
        try:
            for line in expansion.lines:
                data += replace(self, address=self.address + len(data)).best(line)
        except EncodeError as error:
            fault = EncodeError(f"in what {pseudo.mnemonic} stands for, {error}")
        # The pseudo-instruction's own operands give the better message.
        place = replace(self, size=self.size if fault else len(data))
        pseudo._check(place._operands(expansion.written))
        if fault:
            raise fault
        return data

    def _build(self, written: Written) -> Any:
        return written.record(**self._operands(written))

    def _operands(self, written: Written) -> dict[str, Any]:
        operands = {}
        for operand in written.record._operands():
            try:
                given = written.operands[operand.name]
                operands[operand.name] = self._value(operand.value, given)
            except EncodeError as error:
                error.operand = operand.name
                raise
        return operands

    def _value(self, kind: Integer | Float | Choice | Vector, given: Any) -> Any:
        if isinstance(kind, Vector):
            return [self._value(kind.element, element) for element in given]
        if isinstance(given, Written):
            return self._build(given)
        if not isinstance(given, Number) or not isinstance(kind, Integer):
            return given
        value = given.value(self.addresses)
        if kind.log2:
            if value.bit_count() != 1 or value < 0:
                raise EncodeError(f"{value} is not a power of two")
            return value.bit_length() - 1
        is_distance = kind.target in ("from_start", "from_end")
        if is_distance and (given.weight or self.machine.here):
            return value - self.address - self.size * (kind.target == "from_end")
        return kind.with_own_sign(value)
