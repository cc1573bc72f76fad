"""Python literals and docstrings, escaped so that no text can become code."""

import re
from textwrap import dedent

_STEP = "    "
_BLANK_LINE = re.compile(rf"\n{_STEP}(?!.)")
_UNSAFE = re.compile(r'\\|"(?="|$)|^"|[^\n -~]')


def quoted(value: object) -> str:
    """The ASCII literal for a string, bytes, a number, a bool or a dict of those."""
    if isinstance(value, dict):
        entries = (f"{quoted(key)}: {quoted(entry)}" for key, entry in value.items())
        return f"{{{', '.join(entries)}}}"
    if not isinstance(value, str | bytes):
        return repr(value)
    prefix = "b" if isinstance(value, bytes) else ""
    text = value.decode("latin-1") if isinstance(value, bytes) else value
    body = text.encode("unicode_escape").decode().replace('"', r"\x22")
    return f'{prefix}"{body}"'


def docstring(text: str, depth: int = 0) -> str:
    """A docstring for code that is indented `depth` levels. Empty text gives no docstring."""
    text = text.replace("\r\n", "\n").expandtabs(4).strip()
    if not text:
        return ""
    first, _, rest = _UNSAFE.sub(_escape, text).partition("\n")
    if not rest:
        return f'"""{first}"""'
    if first.endswith(":") and rest.startswith(_STEP):
        # On the first line, a heading would lose the indentation of what is under it.
        first, rest = "", f"{first}\n{rest}"
    margin = _STEP * depth
    rest = dedent("\n".join(line.rstrip() for line in rest.split("\n")))
    lines = [line and margin + line for line in rest.split("\n")]
    return "\n".join([f'"""{first.rstrip()}', *lines, f'{margin}"""'])


def _escape(match: re.Match[str]) -> str:
    character = match[0]
    if character in '\\"':
        return "\\" + character if character == "\\" else r"\x22"
    return character if character.isprintable() else ascii(character)[1:-1]


def indented(code: str) -> str:
    """Indent every line but the first by one level. Blank lines stay empty."""
    return _BLANK_LINE.sub("\n", code.replace("\n", "\n" + _STEP))
