"""Patterns of bits, and sets of numbers."""

import re
from collections.abc import Iterable, Iterator, Sequence

from msgspec import Struct

from bindsmith.model.instructions import ByteOrder

#: Sorted ranges that do not touch, each with its lowest and highest number.
Ranges = tuple[tuple[int, int], ...]

_SPAN = re.compile(r"([0-9]{1,3})(?:\.\.([0-9]{1,3}))?")


class Fault(Exception):
    """A mistake in a description. Whoever knows its place reports it."""

    def __init__(self, key: str, message: str, hint: str = "") -> None:
        self.key, self.message, self.hint = key, message, hint


class Pattern(Struct, frozen=True):
    """The words for which `word & mask == match`."""

    mask: int = 0
    match: int = 0

    def meets(self, other: "Pattern") -> bool:
        return not (self.match ^ other.match) & self.mask & other.mask

    def __and__(self, other: "Pattern") -> "Pattern":
        return Pattern(self.mask | other.mask, self.match | other.match)


def without(pattern: Pattern, excluded: Sequence[Pattern]) -> Iterator[Pattern]:
    """Patterns for the words that match `pattern` and none of `excluded`."""
    pending = [(pattern, excluded)]
    while pending:
        pattern, excluded = pending.pop()
        excluded = [other for other in excluded if other.meets(pattern)]
        open_bits = [other.mask & ~pattern.mask for other in excluded]
        if not excluded:
            yield pattern
        elif all(open_bits):
            bit = 1 << min(open_bits, key=int.bit_count).bit_length() - 1
            pending += [(pattern & Pattern(bit, v), excluded) for v in (bit, 0)]


class Run(Struct, frozen=True):
    """`width` bits that start at bit `shift` of the word, and at bit `to` of a number."""

    shift: int
    width: int
    to: int = 0

    @property
    def ones(self) -> int:
        return (1 << self.width) - 1


def runs_of(positions: Sequence[int]) -> tuple[Run, ...]:
    """The runs of a number whose bit `i` is the word's bit `positions[i]`."""
    runs: list[Run] = []
    for to, shift in enumerate(positions):
        if runs and runs[-1].shift + runs[-1].width == shift:
            runs[-1] = Run(runs[-1].shift, runs[-1].width + 1, runs[-1].to)
        else:
            runs.append(Run(shift, 1, to))
    return tuple(runs)


def scatter(number: int, runs: Iterable[Run]) -> int:
    return sum((number >> run.to & run.ones) << run.shift for run in runs)


def parse_word(text: str) -> str:
    """A word's bits as `0`, `1` and `.`, the highest first."""
    digits = re.sub(r"[\s_]", "", text)
    if re.fullmatch(r"0[xX][0-9a-fA-F.]+", digits):
        digits = "".join(
            "...." if d == "." else f"{int(d, 16):04b}" for d in digits[2:]
        )
    digits = digits.removeprefix("0b")
    if not re.fullmatch(r"[01.]+", digits):
        hint = (
            "write 0100.... or 0x4., with dots for operands; several words are a list"
        )
        raise Fault("bits", f"`{text}` is not a pattern of bits", hint)
    if len(digits) % 8:
        hint = "write every bit of whole bytes; after 0x, a digit or a dot is four bits"
        count = f"{len(digits)} bit{'s' * (len(digits) > 1)}"
        raise Fault("bits", f"`{text}` has {count}", hint)
    return digits


def parse_field(text: str) -> list[int]:
    """The numbers of the bits in `31..25 11..7`, from the operand's lowest bit up."""
    numbers: list[int] = []
    for part in text.replace(",", " ").split() or [""]:
        span = _SPAN.fullmatch(part)
        if not span or int(span[1]) < int(span[2] or 0):
            hint = "write the highest bit first, as in 11..7, or 31 7 30..25 for pieces"
            raise Fault("bits", f"`{part}` is not a range of bits", hint)
        numbers += range(int(span[1]), int(span[2] or span[1]) - 1, -1)
    if len(set(numbers)) < len(numbers):
        raise Fault("bits", f"`{text}` has a bit twice", "list each bit once")
    return numbers[::-1]


def word_positions(sizes: Sequence[int], word_size: int, order: ByteOrder) -> list[int]:
    """Where each bit of a pattern, the last first, lies in the word that decoders load.

    The pattern has words of these `sizes`. Decoders load the first `word_size` bytes of
    an instruction as one number.
    """
    addresses: list[int] = []
    for size in sizes:
        own = range(len(addresses), len(addresses) + size)
        addresses += own if order == "big" else reversed(own)
    if order == "big":
        addresses = [word_size - 1 - address for address in addresses]
    return [8 * byte + bit for byte in reversed(addresses) for bit in range(8)]


def fixed_bits(digits: str, positions: Sequence[int]) -> Pattern:
    bits = list(zip(reversed(digits), positions, strict=True))
    return Pattern(
        sum(1 << at for digit, at in bits if digit != "."),
        sum(1 << at for digit, at in bits if digit == "1"),
    )


def merged(ranges: Iterable[tuple[int, int]]) -> Ranges:
    result: list[tuple[int, int]] = []
    for low, high in sorted(ranges):
        if result and low <= result[-1][1] + 1:
            result[-1] = result[-1][0], max(high, result[-1][1])
        elif low <= high:
            result.append((low, high))
    return tuple(result)


def less(ranges: Ranges, removed: Iterable[tuple[int, int]]) -> Ranges:
    for first, last in removed:
        ranges = tuple(
            (start, end)
            for low, high in ranges
            for start, end in ((low, min(high, first - 1)), (max(low, last + 1), high))
            if start <= end
        )
    return ranges


def covering(low: int, high: int, runs: Sequence[Run]) -> Iterator[Pattern]:
    """Patterns for the words whose field, in these runs, is from `low` to `high`."""
    while low <= high:
        size = 1 << (high - low + 1).bit_length() - 1
        size = min(size, low & -low or size)
        yield Pattern(scatter(-size, runs), scatter(low, runs))
        low += size
