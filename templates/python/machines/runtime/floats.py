"""Floats as bits and as text. Nothing is rounded twice, and a NaN keeps its payload."""

import math
import re
import struct
from fractions import Fraction

TEXT = re.compile(
    r"""(?P<sign>[-+]?) (?:
        (?P<inf>inf) | (?P<nan>nan) (?: :0x (?P<payload>[0-9a-f]{1,16}) )?
      | 0x (?P<whole>[0-9a-f]+) (?: \. (?P<part>[0-9a-f]*) )? (?: p (?P<power>[-+]?[0-9]{1,4}) )?
      | (?P<decimal> [0-9]{1,999} (?: \.[0-9]{0,999} )? (?: e[-+]?[0-9]{1,4} )? )
    ) (?![\w.])""",
    re.VERBOSE | re.IGNORECASE,
)


def _layout(width: int) -> tuple[int, int]:
    """The bits of the fraction, and the bias of the exponent."""
    return (23, 127) if width == 32 else (52, 1023)


def from_bits(bits: int, width: int) -> float:
    if width == 32 and bits >> 23 & 0xFF == 0xFF:
        # The processor would make a signalling NaN quiet while it widens it.
        bits, width = bits >> 31 << 63 | 0x7FF << 52 | (bits & 0x7FFFFF) << 29, 64
    data = bits.to_bytes(width // 8, "little")
    value: float = struct.unpack("<f" if width == 32 else "<d", data)[0]
    return value


def to_bits(value: float, width: int) -> int:
    """Raises `OverflowError` if the number is too large."""
    if width == 32 and math.isnan(value):
        bits = to_bits(value, 64)
        return bits >> 63 << 31 | 0xFF << 23 | (bits >> 29 & 0x7FFFFF or 1 << 22)
    return int.from_bytes(struct.pack("<f" if width == 32 else "<d", value), "little")


def to_text(value: float, width: int) -> str:
    digits, _ = _layout(width)
    bits = to_bits(value, width)
    sign, payload = "-" * (bits >> width - 1), bits & (1 << digits) - 1
    if math.isnan(value):
        return f"{sign}nan" + f":{payload:#x}" * (payload != 1 << digits - 1)
    if math.isinf(value):
        return f"{sign}inf"
    fraction, exponent = math.frexp(abs(from_bits(bits, width)))
    whole = (2 * fraction).hex().partition("p")[0].rstrip("0").rstrip(".")
    return f"{sign}{whole}p{exponent - 1 if fraction else 0:+}"


def from_text(match: re.Match[str], width: int) -> float:
    """The value of a match of `TEXT`. Raises `OverflowError` if it does not fit."""
    digits, bias = _layout(width)
    infinity = 2 * bias + 1 << digits
    if match["inf"]:
        bits = infinity
    elif match["nan"]:
        payload = int(match["payload"], 16) if match["payload"] else 1 << digits - 1
        if not 0 < payload < 1 << digits:
            raise OverflowError
        bits = infinity | payload
    else:
        bits = _nearest(_exact(match), digits, bias)
        if bits >= infinity:
            raise OverflowError
    return from_bits(bits | (match["sign"] == "-") << width - 1, width)


def _exact(match: re.Match[str]) -> Fraction:
    if match["decimal"]:
        return Fraction(match["decimal"])
    part = match["part"] or ""
    power = int(match["power"] or 0) - 4 * len(part)
    return int(match["whole"] + part, 16) * Fraction(2) ** power


def _nearest(number: Fraction, digits: int, bias: int) -> int:
    exponent = number.numerator.bit_length() - number.denominator.bit_length()
    exponent -= number < Fraction(2) ** exponent
    exponent = max(exponent, 1 - bias) if number else 1 - bias
    # The leading 1 of a normal number carries into the exponent's field.
    significand = round(number / Fraction(2) ** (exponent - digits))
    return (exponent + bias - 1 << digits) + significand
