"""Where an instruction's bits lie, in terms that two versions of a machine share."""

from collections.abc import Iterable, Iterator, Sequence

from bindsmith.diff.words import code
from bindsmith.model.instructions import ByteOrder
from bindsmith.model.machines import Machine
from bindsmith.passes.machines.bits import Pattern, parse_word, without, word_positions
from bindsmith.passes.machines.parts import BitField, Encoding, Table

#: Each version's decoder loads a word of its own size. Here, every word has this many bytes.
_WORD_SIZE = 8


class Layout:
    """An instruction or a case. Its *positions* are those of bits in memory.

    A bit's *number* is the one that its description gives it.
    """

    def __init__(
        self, encoding: Encoding, table: Table, machine: Machine, order: ByteOrder
    ) -> None:
        self.encoding, self.node, self.name = encoding, encoding.node, encoding.name
        self._order = order
        inherited = next(
            (one.bits for one in machine.formats if one.name == self.node.format), ()
        )
        written = self.node.bits or inherited
        sizes = [len(parse_word(word)) // 8 for word in written]
        loaded = word_positions(sizes, table.word_size, machine.byte_order)
        #: By number.
        self.positions = word_positions(sizes, _WORD_SIZE, order)
        self._numbers = {at: number for number, at in enumerate(loaded)}
        self.pattern = self._moved(encoding.pattern)
        self.excluded = [self._moved(one) for one in encoding.excluded]
        self.overridden = [self._moved(one) for one in encoding.overridden]
        self.opcode = encoding.shape.size, self.pattern, encoding.subopcode
        words = self._digits(sizes) if self.node.bits and inherited else written
        #: Its pattern for a message, as it was written if it was in one piece.
        self.shown = code(", ".join(words)) if words else "of no bits"
        if encoding.subopcode is not None:
            self.shown += f" with subopcode {encoding.subopcode}"

    def numbers_of(self, field: BitField) -> list[int]:
        """From the operand's lowest bit up."""
        runs = sorted(field.runs, key=lambda run: run.to)
        return [self._numbers[r.shift + step] for r in runs for step in range(r.width)]

    def positions_of(self, field: BitField) -> tuple[int, ...]:
        return tuple(self.positions[number] for number in self.numbers_of(field))

    def words(self, among: Iterable[Pattern] = (Pattern(),)) -> Iterator[Pattern]:
        """Patterns for those of its words that match one of `among`."""
        for other in among:
            if other.meets(self.pattern):
                yield from without(self.pattern & other, self.excluded)

    def starting_with(self, byte: int) -> Pattern:
        shift = 8 * (_WORD_SIZE - 1) if self._order == "big" else 0
        return Pattern(0xFF << shift, byte << shift)

    def word_shown(self, word: int) -> str:
        """One of its words as a number, in the order of its pattern."""
        number = sum((word >> at & 1) << n for n, at in enumerate(self.positions))
        return code(f"0x{number:0{len(self.positions) // 4}x}")

    def _moved(self, pattern: Pattern) -> Pattern:
        def moved(bits: int) -> int:
            numbers = (n for at, n in self._numbers.items() if bits >> at & 1)
            return sum(1 << self.positions[number] for number in numbers)

        return Pattern(moved(pattern.mask), moved(pattern.match))

    def _digits(self, sizes: Sequence[int]) -> list[str]:
        mask, match = self.pattern.mask, self.pattern.match
        digits = (
            str(match >> at & 1) if mask >> at & 1 else "."
            for at in reversed(self.positions)
        )
        return ["".join(next(digits) for _ in range(8 * size)) for size in sizes]


def spans(numbers: Sequence[int]) -> str:
    """Numbers of bits, given from the lowest up, as in `31..25 11..7`."""
    runs: list[list[int]] = []
    for number in reversed(numbers):
        if runs and runs[-1][-1] == number + 1:
            runs[-1].append(number)
        else:
            runs.append([number])
    return " ".join(f"{run[0]}..{run[-1]}" if run[1:] else str(run[0]) for run in runs)
