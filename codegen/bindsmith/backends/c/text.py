"""Text from the metadata, as comments and string literals in which it stays text."""

import re

_COMMENT_SYNTAX = re.compile(r"\*(?=/)|/(?=\*)|\?\?(?=[/=()'<>!-])")
_NOT_PLAIN = re.compile(r'[^ -~]|["\\]|(?<=\?)\?')
_ESCAPES = {"\n": r"\n", "\r": r"\r", "\t": r"\t", '"': r"\"", "\\": r"\\", "?": r"\?"}


def comment(text: str, indent: str = "") -> str:
    """Whole lines, or nothing."""
    if not text or text.isspace():
        return ""
    lines = [_comment_line(line) for line in text.strip().splitlines()]
    if len(lines) == 1:
        return f"{indent}/** {lines[0]} */\n"
    body = "".join(f"{indent} * {line}".rstrip() + "\n" for line in lines)
    return f"{indent}/**\n{body}{indent} */\n"


def _comment_line(line: str) -> str:
    line = line.expandtabs(4).rstrip()
    if not line.isprintable():
        line = "".join(c if c.isprintable() else f"<U+{ord(c):04X}>" for c in line)
    return _COMMENT_SYNTAX.sub(r"\g<0> ", line)


def literal(text: str | bytes, prefix: str = "") -> str:
    """In ASCII. Without a prefix, the text is UTF-8 whatever the compiler's own set."""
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
