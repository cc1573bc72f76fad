"""Python source, broken into lines as black would leave it.

What does not fit gets one item a line and a trailing comma, which black respects.
"""

import re
from collections.abc import Sequence
from textwrap import dedent

WIDTH = 88
STEP = "    "


class Group:
    """`head` ends in an opening bracket, and `tail` starts with the closing one."""

    __slots__ = ("flat", "head", "items", "tail")

    def __init__(self, head: str, items: Sequence["Code"], tail: str) -> None:
        self.head, self.items, self.tail = head, items, tail
        self.flat: str = head + ", ".join(map(str, items)) + tail

    def __str__(self) -> str:
        return self.flat


class Annotated:
    """`name: hint`, or with another `joint`, `name = hint`."""

    __slots__ = ("flat", "hint", "lead", "tail")

    def __init__(self, name: str, hint: "Code", tail: str = "", joint: str = ": "):
        self.lead, self.hint, self.tail = name + joint, hint, tail
        self.flat: str = f"{self.lead}{hint}{tail}"

    def __str__(self) -> str:
        return self.flat


Code = str | Group | Annotated


def call(function: str, *items: Code) -> Group:
    return Group(function + "(", items, ")")


def subscript(generic: str, *items: Code) -> Group:
    return Group(generic + "[", items, "]")


def listed(items: Sequence[Code]) -> Group:
    return Group("[", items, "]")


def prefixed(prefix: str, code: Code) -> Code:
    if isinstance(code, Group):
        return Group(prefix + code.head, code.items, code.tail)
    return f"{prefix}{code}"


def fit(code: Code, depth: int = 0, after: str = "") -> str:
    """Code that starts `depth` levels in. Its first line comes without indentation."""
    if isinstance(code, str):
        return code + after
    if 4 * depth + len(code.flat) + len(after) <= WIDTH:
        return code.flat + after
    outer = "\n" + STEP * depth
    inner = outer + STEP
    if isinstance(code, Annotated):
        after = code.tail + after
        if isinstance(code.hint, Group):
            return fit(prefixed(code.lead, code.hint), depth, after)
        if "." not in str(code.hint) and len(inner) - 1 + len(str(code.hint)) > WIDTH:
            return f"{code.lead}{code.hint}{after}"
        return f"{code.lead}({inner}{code.hint}{outer}){after}"
    if not code.items:
        return code.flat + after
    is_subscript = code.tail[0] == "]" and code.head[-2:-1].isalnum()
    comma = "" if is_subscript and len(code.items) == 1 else ","
    body = "".join(inner + fit(item, depth + 1, comma) for item in code.items)
    return f"{code.head}{body}{outer}{code.tail}{after}"


def quoted(text: str | bytes) -> str:
    """An ASCII literal, in the quotes that need fewer escapes."""
    if isinstance(text, str) and text.isidentifier() and text.isascii():
        return f'"{text}"'
    prefix, text = (
        ("", text) if isinstance(text, str) else ("b", text.decode("latin-1"))
    )
    body = text.encode("unicode_escape").decode()
    return prefix + '"' + body.replace('"', r"\x22") + '"'


def literal(value: object) -> Code:
    if isinstance(value, str | bytes):
        return quoted(value)
    return repr(value).replace("e+", "e")


_UNSAFE = re.compile(r'\\|"(?="|$)|^"|[^\n -~]')


def _escape(match: re.Match[str]) -> str:
    character = match[0]
    if character in '\\"':
        return "\\" + character if character == "\\" else r"\x22"
    return character if character.isprintable() else ascii(character)[1:-1]


def docstring(text: str, depth: int, deprecated: str | None = None) -> str:
    """A docstring that starts `depth` levels in, or nothing if there is no text."""
    if deprecated is not None:
        text = f"{text}\n\nDeprecated. {deprecated}"
    text = text.replace("\r\n", "\n").expandtabs(4).strip()
    if not text:
        return ""
    first, _, rest = _UNSAFE.sub(_escape, text).partition("\n")
    if not rest:
        return f'"""{first}"""'
    margin = STEP * depth
    rest = dedent("\n".join(line.rstrip() for line in rest.split("\n")))
    lines = [line and margin + line for line in rest.split("\n")]
    return "\n".join([f'"""{first.rstrip()}', *lines, f'{margin}"""'])


def remark(text: str, deprecated: str | None) -> str:
    """The docstring that follows a variable, on one line."""
    if deprecated is not None:
        text = f"{text} Deprecated. {deprecated}"
    return docstring(" ".join(text.split()), 0) if text else ""
