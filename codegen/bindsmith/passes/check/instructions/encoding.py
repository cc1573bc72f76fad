"""An encoding describes bytes that can be read back."""

from collections.abc import Iterable
from itertools import pairwise

from bindsmith.model.diagnostics import Log, Place
from bindsmith.model.instructions import Encoding, Scalar, size_of
from bindsmith.model.items import Node
from bindsmith.passes.check.names import report_repeat


def check_encoding(encoding: Encoding, log: Log) -> bool:
    """Whether the rest of the set can be checked against it."""

    def at(key: str) -> Place | None:
        return encoding.place and encoding.place.at(key)

    if encoding.word not in (1, 2, 4):
        log.error(at("word"), "a word has 1, 2 or 4 bytes", "count bytes, not bits")
        return False
    opcode, length = encoding.opcode_bits, encoding.length_bits
    if not 0 <= opcode <= 16 or length < 0 or (length and not opcode):
        log.error(at("opcode_bits"), "an opcode has 1 to 16 bits", "change this")
        return False
    if opcode + length not in (0, 8, 16, 32) or (opcode + length) % (8 * encoding.word):
        log.error(
            at("opcode_bits"),
            f"the opcode and the length take {opcode + length} bits",
            "together they fill whole words, and 8, 16 or 32 bits",
        )
        return False
    if encoding.magic is not None:
        _check_number(encoding.magic, encoding.magic_type, encoding, at("magic"), log)
    if encoding.either_order and not _shows_order(encoding):
        log.error(
            at("either_order"),
            "nothing tells a module's byte order",
            "give a `magic` that reads differently in the two orders",
        )
    check_members(encoding.header, log)
    for field in encoding.header:
        _check_number(field.default, field.type, encoding, field.at_name(), log)
        bits = 8 * size_of(field.type, encoding)
        if not all(0 <= low < high for high, low in pairwise((bits, *field.dotted))):
            hint = f"list bits below {bits}, the highest first"
            log.error(field.at("dotted"), "the parts do not fit the field", hint)
    return True


def check_members(members: Iterable[Node], log: Log) -> None:
    seen: dict[str, Node] = {}
    for member in members:
        if not (member.name.isidentifier() and member.name.isascii()):
            log.error(
                member.at_name(),
                f"the name {member.name!r:.80} is not an identifier".replace("'", "`"),
                "use ASCII letters, digits and `_`, and do not start with a digit",
            )
        if seen.setdefault(member.name, member) is not member:
            report_repeat(member, seen[member.name], log)


def check_whole_words(
    scalar: Scalar | None, encoding: Encoding, place: Place | None, log: Log
) -> None:
    if size_of(scalar, encoding) % encoding.word:
        hint = f"a word has {encoding.word} bytes; use a wider type"
        log.error(place, f"`{scalar}` is less than a word", hint)


def _check_number(
    value: int, scalar: Scalar, encoding: Encoding, place: Place | None, log: Log
) -> None:
    check_whole_words(scalar, encoding, place, log)
    if scalar[0] != "u":
        log.error(place, f"`{scalar}` is not unsigned", "use u8, u16, u32 or u64")
    elif not 0 <= value < 1 << int(scalar[1:]):
        log.error(place, f"{value} does not fit `{scalar}`", "use a wider type")


def _shows_order(encoding: Encoding) -> bool:
    if encoding.magic is None:
        return False
    size = size_of(encoding.magic_type, encoding)
    data = (encoding.magic % (1 << 8 * size)).to_bytes(size, "little")
    step = encoding.word if encoding.low_word_first else size
    return any(
        data[i : i + step] != data[i : i + step][::-1] for i in range(0, size, step)
    )
