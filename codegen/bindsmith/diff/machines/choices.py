"""Finding bytes that a choice's case with no bits loses to another case."""

from collections.abc import Sequence

from bindsmith.diff.machines.layouts import Layout
from bindsmith.passes.machines.bits import without
from bindsmith.passes.machines.operands import is_allowed
from bindsmith.passes.machines.parts import Fixed, Integer, Leb


def byte_taken_from_fallback(
    olds: Sequence[Layout], news: Sequence[Layout]
) -> tuple[Layout, Layout, int] | None:
    """The old case with no bits, a new case, and a first byte that passes to that."""
    fallback = next((one for one in olds if not one.positions), None)
    if fallback is None:
        return None
    known = [words for one in olds if one.positions for words in one.words()]
    starts = [byte for byte in range(256) if _may_start_with(fallback, byte)]
    for case in (one for one in news if one.positions):
        for gained in without(case.pattern, [*case.excluded, *known]):
            for byte in starts:
                if gained.meets(case.starting_with(byte)):
                    return fallback, case, byte
    return None


def _may_start_with(fallback: Layout, byte: int) -> bool:
    """It cannot if the byte is the whole of its first operand, and a reserved value."""
    match fallback.encoding.shape.trailing[0].value:
        case Integer(storage=Fixed(bits=8)) as number:
            bits = 8
        case Integer(storage=Leb()) as number if byte < 0x80:
            bits = 7
        case _:
            return True
    is_negative = number.storage.signed and byte >> bits - 1
    stored = byte - (1 << bits) if is_negative else byte
    return is_allowed(number, stored * number.scale + number.add)
