"""Reading the literals of assembly text. Each function raises ValueError."""

from __future__ import annotations

import re
from fractions import Fraction

from .ids import NumberType

_INTEGER = re.compile(r"([-+]?)(0[xX][0-9a-fA-F]+|0[0-7]*|[1-9][0-9]{0,1300})")
_DECIMAL = re.compile(r"[-+]?((?:\d+\.?\d*|\.\d+)(?:e[-+]?\d{1,4})?)", re.ASCII)
_HEX_FLOAT = re.compile(r"[-+]?0x([0-9a-f]+)\.?([0-9a-f]*)p([-+]?[0-9]{1,5})")
_IEEE_EXPONENT_BITS = {16: 5, 32: 8, 64: 11}


def string(text: str) -> str:
    if not text.startswith('"'):
        raise ValueError(f"expected a string in quotes, found `{text}`")
    return re.sub(r"\\(.)", r"\1", text[1:-1], flags=re.DOTALL)


def integer(text: str) -> int:
    """Reads decimal, `0x` hexadecimal or `0` octal, as C does."""
    if not (found := _INTEGER.fullmatch(text)):
        raise ValueError(f"expected an integer, found `{text}`")
    digits = found[2].lower()
    base = 16 if digits.startswith("0x") else 8 if digits.startswith("0") else 10
    return int(found[1] + digits, base)


def stored(text: str, number: NumberType) -> int:
    """The bits of a literal of this type."""
    if number.category not in ("signed", "unsigned"):
        return _float(text.lower(), number)
    value = integer(text)
    # Hexadecimal spells the bits of a signed integer, its sign among them.
    if number.category == "signed" and text[:2].lower() == "0x":
        value -= (value >> number.bits - 1 == 1) << number.bits
    return number.stored(value)


def _float(text: str, number: NumberType) -> int:
    exponent_bits = number.exponent_bits
    if number.category == "float":
        exponent_bits = _IEEE_EXPONENT_BITS.get(number.bits, 0)
    if not 0 < exponent_bits < number.bits:
        raise ValueError("a float of this format is written as a raw `!word`")
    fraction_bits = number.bits - 1 - exponent_bits
    if found := _HEX_FLOAT.fullmatch(text):
        # One above the highest exponent spells an infinity or a NaN.
        scale = Fraction(2) ** (int(found[3]) - 4 * len(found[2]))
        value = int(found[1] + found[2], 16) * scale
        bits = int(_scaled(value, exponent_bits, fraction_bits))
        limit = 1 << number.bits - 1
    elif found := _DECIMAL.fullmatch(text):
        exact = _scaled(Fraction(found[1]), exponent_bits, fraction_bits)
        # A float below 32 bits is rounded to 24 bits and then cut, as other assemblers do.
        extra = 1 << max(23 - fraction_bits, 0) if number.bits < 32 else 1
        bits = round(exact * extra) // extra
        limit = _least_non_finite(exponent_bits, fraction_bits)
    else:
        raise ValueError(f"expected a float, found `{text}`")
    if bits >= limit:
        raise ValueError(f"{text} is too large for a float of {number.bits} bits")
    return text.startswith("-") << number.bits - 1 | bits


def _least_non_finite(exponent_bits: int, fraction_bits: int) -> int:
    """Formats with a short exponent have no infinity, and those below 8 bits no NaN."""
    bits = exponent_bits + fraction_bits
    if exponent_bits >= 5:
        return (1 << bits) - (1 << fraction_bits)
    return (1 << bits) - (bits >= 7)


def _scaled(value: Fraction, exponent_bits: int, fraction_bits: int) -> Fraction:
    """The bits of a float that is not negative, with what does not fit as a fraction."""
    least = 2 - (1 << exponent_bits - 1)
    exponent = value.numerator.bit_length() - value.denominator.bit_length()
    exponent -= value < Fraction(2) ** exponent
    exponent = max(exponent, least) if value else least
    significand = value * Fraction(2) ** (fraction_bits - exponent)
    return (exponent - least << fraction_bits) + significand
