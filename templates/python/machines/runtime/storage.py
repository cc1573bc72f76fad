"""The ways in which an integer is stored."""

from typing import NamedTuple


class BitField(NamedTuple):
    """Each run has its lowest bit in the word, its width, and its lowest bit in the number."""

    runs: tuple[tuple[int, int, int], ...]

    def scatter(self, number: int) -> int:
        return sum((number >> to & (1 << n) - 1) << at for at, n, to in self.runs)


class Fixed(NamedTuple):
    bits: int


class Leb(NamedTuple):
    bits: int
    signed: bool = False
