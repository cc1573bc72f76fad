"""Parsing numbers, booleans and GUIDs.

Each `ValueError` has a message that serves as a hint.
"""

import re

_GUID = re.compile(r"[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}")
_LEADING_ZERO = re.compile(r"[-+]?0+[1-9][0-9]*")
_TRUTHS = {
    "true": True,
    "yes": True,
    "on": True,
    "false": False,
    "no": False,
    "off": False,
}


def parse_integer(raw: object) -> int:
    if isinstance(raw, int) and not isinstance(raw, bool):
        return raw
    if isinstance(raw, str) and raw.isascii():
        if _LEADING_ZERO.fullmatch(raw):
            raise ValueError("a leading 0 could mean octal: drop it, or write 0o")
        try:
            # Some JSON writers add `.0` to every number.
            return int(raw.removesuffix(".0"), 0)
        except ValueError:
            pass
    raise ValueError("write it as 42, -1, 0x2A, 0o52 or 0b101010")


def parse_float(raw: object) -> float:
    if isinstance(raw, float):
        return raw
    text = str(raw).lower().replace(".inf", "inf").replace(".nan", "nan")
    try:
        value = float.fromhex(text) if "0x" in text else float(text)
    except (ValueError, OverflowError):
        raise ValueError("write it as 1.5, 1e-3, 0x1.8p3, .inf or .nan") from None
    if abs(value) == float("inf") and "inf" not in text:
        raise ValueError("it is too large; for infinity, write .inf")
    return value


def parse_boolean(raw: object) -> bool:
    if str(raw).lower() not in _TRUTHS:
        raise ValueError("write true or false")
    return _TRUTHS[str(raw).lower()]


def parse_guid(raw: object) -> str:
    """Normalise a GUID to lower case with hyphens.

    YAML reads an unquoted `{...}` as a mapping with one key, so that is accepted too.
    """
    if isinstance(raw, dict) and list(raw.values()) == [None]:
        (raw,) = raw
    text = str(raw).strip().lower()
    if text.startswith("{") and text.endswith("}"):
        text = text[1:-1]
    if not _GUID.fullmatch(text):
        raise ValueError(
            "write 32 hex digits as 8-4-4-4-12, like 5b1e0c52-7d3a-4f60-9a41-0c2f6e8d7b13"
        )
    return text
