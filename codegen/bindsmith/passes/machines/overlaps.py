"""Making sure that no word is two instructions."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import combinations

from msgspec.structs import replace

from bindsmith.model.diagnostics import Log, did_you_mean
from bindsmith.model.instructions import ByteOrder
from bindsmith.passes.machines.bits import Pattern, without
from bindsmith.passes.machines.operands import is_allowed
from bindsmith.passes.machines.parts import (
    Encoding,
    Fixed,
    Float,
    Integer,
    Leb,
    Operand,
)


def with_overrides(encodings: Sequence[Encoding], log: Log) -> list[Encoding]:
    """Takes from each instruction the words of those that override it."""
    by_name = {encoding.name: encoding for encoding in encodings}
    lost: dict[str, list[Pattern]] = defaultdict(list)
    for winner in encodings:
        for name in winner.node.overrides:
            loser, place = by_name.get(name), winner.node.at("overrides")
            if loser is None or loser is winner:
                hint = did_you_mean(
                    name, by_name.keys() - {winner.name}, "name another"
                )
                log.error(place, f"there is no other `{name}` to override", hint)
            elif winner.name in loser.node.overrides:
                message = f"`{winner.name}` and `{name}` override each other"
                log.error(place, message, "keep it on the special case")
            elif winner.subopcode is not None or winner.shape.size != loser.shape.size:
                hint = "both need `bits` of one width, and no subopcode"
                log.error(place, f"`{winner.name}` cannot override `{name}`", hint)
            elif _common_word(winner, loser) is None:
                log.error(place, f"no word matches `{name}` too", "remove it")
            else:
                lost[name] += without(winner.pattern, winner.excluded)
    return [
        replace(one, excluded=(*one.excluded, *own), overridden=tuple(own))
        for one in encodings
        for own in [lost[one.name]]
    ]


def check_overlaps(
    encodings: Sequence[Encoding], word_size: int, order: ByteOrder, log: Log
) -> None:
    for encoding in encodings:
        if next(without(encoding.pattern, encoding.excluded), None) is None:
            message = f"every word of `{encoding.name}` is overridden"
            log.error(encoding.node.at_name(), message, "remove it")
    reported = set()
    for first, second in _rivals(encodings):
        word = _common_word(first, second)
        if word is None or second.name in reported:
            continue
        reported.add(second.name)
        size = max(first.shape.size, second.shape.size)
        data = word.to_bytes(word_size, order)[:size]
        shown = f"0x{int.from_bytes(data, order):0{2 * size}x}"
        shown += f" (bytes {data.hex(' ')})" if size > 1 else ""
        if first.subopcode is not None and first.subopcode == second.subopcode:
            shown += f" with subopcode {first.subopcode}"
        log.error(
            second.node.at_name(),
            f"`{second.name}` overlaps `{first.name}`: {shown} matches both",
            "change a fixed bit, make an operand's value `reserved`,"
            " or give the special case `overrides`",
        )


def check_fallback(
    fallback: Encoding,
    cases: Sequence[Encoding],
    word_size: int,
    order: ByteOrder,
    log: Log,
) -> None:
    """The bytes after the case with no `bits` must not be able to make it another case."""
    least = sum(map(_least_size, fallback.shape.trailing))
    shift = 8 * (word_size - 1) if order == "big" else 0
    for case in cases:
        tested = case.pattern.mask
        for pattern in case.excluded:
            tested |= pattern.mask
        # This many bytes decide whether the case matches.
        deciding = len(tested.to_bytes(word_size, order).rstrip(b"\0"))
        for byte in range(256 if deciding > least else 0):
            start = Pattern(0xFF << shift, byte << shift)
            size = _least_size_from(fallback.shape.trailing[0], byte, least)
            if size and size < deciding and case.pattern.meets(start):
                log.error(
                    case.node.at_name(),
                    f"`{fallback.name}` may start with {byte:#04x}, and the bytes"
                    f" after it would then make it `{case.name}`",
                    f"give `{fallback.name}` `bits`, or make that value `reserved`",
                )
                break


def _least_size(operand: Operand) -> int:
    value = operand.value
    stored = value.storage if isinstance(value, Integer) else value
    return stored.bits // 8 if isinstance(stored, Fixed | Float) else 1


def _least_size_from(first: Operand, byte: int, least: int) -> int | None:
    """The fewest bytes of a case that starts with `byte`, or None if it never does."""
    number = first.value
    if not isinstance(number, Integer) or _least_size(first) > 1:
        return least
    bits = 7 if isinstance(number.storage, Leb) else 8
    if byte >> bits:
        return least + 1
    stored = byte - (number.storage.signed and byte >> bits - 1) * (1 << bits)
    return least if is_allowed(number, stored * number.scale + number.add) else None


def _rivals(encodings: Sequence[Encoding]) -> Iterator[tuple[Encoding, Encoding]]:
    """Pairs that may overlap. Bits that all fix tell most apart, which saves time."""
    pending = [list(encodings)]
    while pending:
        group = pending.pop()
        common = -1
        for encoding in group:
            common &= encoding.pattern.mask
        same_prefix = len({(one.pattern, one.subopcode is None) for one in group}) == 1
        parts = defaultdict(list)
        for one in group:
            parts[one.pattern.match & common, same_prefix and one.subopcode].append(one)
        if len(parts) > 1:
            pending += parts.values()
        else:
            yield from combinations(group, 2)


def _common_word(first: Encoding, second: Encoding) -> int | None:
    subopcodes = {first.subopcode, second.subopcode} - {None}
    if len(subopcodes) == 2 and first.pattern == second.pattern:
        return None
    if not first.pattern.meets(second.pattern):
        return None
    both = without(first.pattern & second.pattern, first.excluded + second.excluded)
    return next((pattern.match for pattern in both), None)
