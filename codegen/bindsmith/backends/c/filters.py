"""The filters of C's templates: lists, and comments and literals that escape any text."""

import re
from collections.abc import Sequence
from textwrap import dedent

from bindsmith.backends.markdown import is_text

#: A list that is wider than this gets one item on each line.
_SHORT_LIST = 50
_COMMENT_SYNTAX = re.compile(r"\*(?=/)|/(?=\*)|\?\?(?=[/=()'<>!-])")
_NOT_PLAIN = re.compile(r'[^ -~]|["\\]|(?<=\?)\?')
_ESCAPES = {"\n": r"\n", "\r": r"\r", "\t": r"\t", '"': r"\"", "\\": r"\\", "?": r"\?"}


def comment(text: str, indent: int = 0) -> str:
    """A documentation comment that starts `indent` columns in."""
    lines = [_comment_line(line) for line in _trimmed(text).splitlines()]
    if len(lines) == 1:
        return f"/** {lines[0]} */"
    rows = ["/**", *(f" * {line}".rstrip() for line in lines), " */"]
    return f"\n{' ' * indent}".join(rows)


def _trimmed(text: str) -> str:
    """Drops blank lines around a text. A first line of indented code stays indented."""
    return dedent(text).lstrip("\n").rstrip()


def _comment_line(line: str) -> str:
    line = line.expandtabs(4).rstrip()
    if not line.isprintable():
        line = "".join(c if is_text(c) else f"<U+{ord(c):04X}>" for c in line)
    return _COMMENT_SYNTAX.sub(r"\g<0> ", line)


def literal(text: str | bytes, prefix: str = "") -> str:
    """A string literal in ASCII. With no prefix, its bytes are UTF-8 under any compiler."""
    if isinstance(text, str) and not prefix:
        text = text.encode(errors="surrogatepass")
    if isinstance(text, bytes):
        text = text.decode("latin-1")

    def escape(match: re.Match[str]) -> str:
        code = ord(match[0])
        if code < 0x100:
            return _ESCAPES.get(match[0]) or f"\\{code:03o}"
        if 0xD800 <= code < 0xE000:
            # A hexadecimal escape would swallow the digits that follow it.
            return f'\\x{code:x}" {prefix}"'
        return f"\\u{code:04x}" if code < 0x10000 else f"\\U{code:08x}"

    return f'{prefix}"{_NOT_PLAIN.sub(escape, text)}"'


def deprecation(reason: str | None) -> str:
    """An attribute to put after a declarator, or nothing."""
    if reason is None:
        return ""
    # Clang takes no numeric escape here, and a message needs no control characters.
    shown = (c if c.isprintable() else " " for c in reason)
    return f' BINDSMITH_DEPRECATED("{_NOT_PLAIN.sub(_in_message, "".join(shown))}")'


def _in_message(match: re.Match[str]) -> str:
    return _ESCAPES.get(match[0]) or f"\\U{ord(match[0]):08x}"


def listed(items: Sequence[str], indent: int = 0, line_end: str = "") -> str:
    """Join items for the inside of parentheses, on a line that is indented `indent` columns."""
    flat = ", ".join(items)
    if len(flat) <= _SHORT_LIST or len(items) == 1:
        return flat
    line = f"{line_end}\n{' ' * indent}    "
    return line + f",{line}".join(items)


def listed_after_comma(items: Sequence[str], indent: int) -> str:
    """Like `listed`, but with a leading comma and line continuations, for use in a macro."""
    if not items:
        return ""
    flat = ", ".join(items)
    inside = listed(items, indent, line_end=" \\")
    return f", {flat}" if inside == flat else f",{inside}"


def chained(conditions: Sequence[str], operator: str) -> str:
    """Join conditions with `&&` or `||`. Three or more get a line each."""
    return (f" {operator}\n    " if conditions[2:] else f" {operator} ").join(
        conditions
    )


FILTERS = {
    "chained": chained,
    "comment": comment,
    "deprecation": deprecation,
    "listed": listed,
    "listed_after_comma": listed_after_comma,
    "literal": literal,
}
