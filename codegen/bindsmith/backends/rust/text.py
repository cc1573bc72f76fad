"""Escapes text from the metadata as Rust literals."""

from bindsmith.backends.rust.lines import ESCAPES, in_quotes, string_contents

_BYTES = [
    ESCAPES.get(chr(byte), chr(byte) if 32 <= byte < 127 else f"\\x{byte:02x}")
    for byte in range(256)
]


def string_literal(text: str) -> str:
    return f'"{string_contents(text)}"'


def bytes_literal(data: bytes) -> str:
    """A quoted byte string, without its `b` or `c` prefix."""
    return f'"{in_quotes(data.decode("latin-1").translate(_BYTES))}"'
