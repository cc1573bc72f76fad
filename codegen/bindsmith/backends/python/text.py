"""Python source, broken into lines as black would leave it.

What does not fit gets one item a line and a trailing comma, which black respects.
"""

import re
from collections.abc import Sequence
from functools import lru_cache
from textwrap import dedent
from typing import final

from msgspec import Struct

WIDTH = 88
STEP = "    "
_BREAKS = ["\n" + STEP * depth for depth in range(4)]


@final
class Group(Struct, gc=False):
    """`head` ends in an opening bracket, and `tail` starts with the closing one."""

    head: str
    items: Sequence["Code"]
    tail: str
    #: All of it on one line.
    flat: str

    def __str__(self) -> str:
        return self.flat


@final
class Annotated:
    """`name: hint`, or with another `joint`, `name = hint`."""

    __slots__ = ("flat", "hint", "lead", "tail")

    def __init__(self, name: str, hint: "Code", tail: str = "", joint: str = ": "):
        self.lead, self.hint, self.tail = name + joint, hint, tail
        self.flat: str = f"{self.lead}{hint}{tail}"

    def __str__(self) -> str:
        return self.flat


Code = str | Group | Annotated


def group(head: str, items: Sequence[Code], tail: str) -> Group:
    flats = []
    for item in items:
        flats.append(item if isinstance(item, str) else item.flat)
    return Group(head, items, tail, f"{head}{', '.join(flats)}{tail}")


def call(function: str, *items: Code) -> Group:
    return group(function + "(", items, ")")


def subscript(generic: str, *items: Code) -> Group:
    return group(generic + "[", items, "]")


def listed(items: Sequence[Code]) -> Group:
    return group("[", items, "]")


def prefixed(prefix: str, code: Code) -> Code:
    if type(code) is Group:
        return Group(prefix + code.head, code.items, code.tail, prefix + code.flat)
    return f"{prefix}{code}"


def wrapped(
    head: str, items: Sequence[str], tail: str, depth: int = 0, after: str = ""
) -> str:
    """As `fit` gives a call or a display, for items that are ready, and quicker.

    `after` only counts towards the width.
    """
    flat = f"{head}{', '.join(items)}{tail}"
    if 4 * depth + len(flat) + len(after) <= WIDTH:
        return flat
    inner = _BREAKS[depth + 1]
    return f"{head}{inner}{(',' + inner).join(items)},{_BREAKS[depth]}{tail}"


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
        if type(code.hint) is Group:
            start = 4 * depth + len(code.lead)
            if start + len(code.hint.head) > WIDTH > start and code.lead[0] != ")":
                inside = fit(code.hint, depth + 1)
                if max(map(len, f"{inner}{inside}".split("\n"))) <= WIDTH:
                    return f"{code.lead}({inner}{inside}{outer}){after}"
            return fit(prefixed(code.lead, code.hint), depth, after)
        if "." not in str(code.hint) and len(inner) - 1 + len(str(code.hint)) > WIDTH:
            return f"{code.lead}{code.hint}{after}"
        return f"{code.lead}({inner}{code.hint}{outer}){after}"
    if not code.items:
        return code.flat + after
    is_subscript = code.tail[0] == "]" and code.head[-2:-1].isalnum()
    comma = "" if is_subscript and len(code.items) == 1 else ","
    lines = [
        item if type(item) is str else fit(item, depth + 1, comma).removesuffix(comma)
        for item in code.items
    ]
    body = (comma + inner).join(lines)
    return f"{code.head}{inner}{body}{comma}{outer}{code.tail}{after}"


def declared(name: str, hint: Code, depth: int = 0) -> str:
    flat = f"{name}: {hint if isinstance(hint, str) else hint.flat}"
    return flat if 4 * depth + len(flat) <= WIDTH else fit(Annotated(name, hint), depth)


def all_declared(names: list[str], hint: str, depth: int = 0) -> str:
    """Several names of one type, a line each."""
    if 4 * depth + max(map(len, names)) + len(": ") + len(hint) > WIDTH:
        return _BREAKS[depth].join([declared(name, hint, depth) for name in names])
    return f": {hint}{_BREAKS[depth]}".join(names) + f": {hint}"


def parameter(name: str, hint: Code, depth: int, default: str = "") -> str:
    """For a `signature` at that depth."""
    flat = f"{name}: {hint if isinstance(hint, str) else hint.flat}{default}"
    if 4 * depth + len(flat) < WIDTH - 4:
        return flat
    return fit(Annotated(name, hint, default + ","), depth + 1)[:-1]


def class_header(name: str, base: Code) -> str:
    flat = f"class {name}({base}):"
    return flat if len(flat) <= WIDTH else fit(group(f"class {name}(", [base], "):"))


def signature(
    name: str, params: list[str], returns: Code, depth: int, doc: str = ""
) -> str:
    """A `def` for a stub.

    One with a docstring ends in a blank line, unless it is the last and that is trimmed.
    """
    end, body = (":", f"{_BREAKS[depth + 1]}{doc}\n") if doc else (": ...", "")
    closing = f") -> {returns if isinstance(returns, str) else returns.flat}{end}"
    flat = f"def {name}({', '.join(params)}{closing}"
    room = WIDTH - 4 * depth
    if len(flat) <= room:
        return flat + body
    margin, inner = _BREAKS[depth], _BREAKS[depth + 1]
    if not params:
        inside = fit(returns, depth + 1)
        if ",\n" in inside:
            return fit(Annotated(f"def {name}()", returns, end, " -> "), depth) + body
        return f"def {name}() -> ({inner}{inside}{margin}){end}{body}"
    if len(closing) > room:
        closing = fit(Annotated(")", returns, end, " -> "), depth)
    return f"def {name}({inner}{(',' + inner).join(params)},{margin}{closing}{body}"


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


@lru_cache  # Items that have no text get one of a few.
def docstring(text: str, depth: int, deprecated: str | None = None) -> str:
    """A docstring that starts `depth` levels in, or nothing if there is no text."""
    if deprecated is not None:
        text = f"{text}\n\nDeprecated. {deprecated}"
    elif not text:
        return ""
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
