"""Python source, broken into lines as black would leave it.

What does not fit gets one item a line and a trailing comma, which black respects.
"""

import re
from collections.abc import Sequence
from operator import add, attrgetter
from textwrap import dedent

WIDTH = 88
STEP = "    "
_BREAKS = ["\n" + STEP * depth for depth in range(3)]
_FLAT = attrgetter("flat")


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


class Hinted:
    """What follows a name in a declaration: `flat` is `: hint = default`."""

    __slots__ = ("default", "flat", "hint")

    def __init__(self, hint: Code, default: str = "") -> None:
        self.hint, self.default = hint, default
        self.flat = f": {hint}{default}" if hint else ""

    def after(self, name: str, depth: int, comma: str = "") -> str:
        if 4 * depth + len(name) + len(self.flat) + len(comma) <= WIDTH:
            return name + self.flat + comma
        return fit(Annotated(name, self.hint, self.default + comma), depth)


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
    flat = f"{name}: {hint}"
    return flat if 4 * depth + len(flat) <= WIDTH else fit(Annotated(name, hint), depth)


def class_header(name: str, base: Code) -> str:
    flat = f"class {name}({base}):"
    return flat if len(flat) <= WIDTH else fit(Group(f"class {name}(", [base], "):"))


def signature(
    name: str,
    first: list[str],
    names: list[str],
    hints: list[Hinted],
    last: list[str],
    returns: Code,
    depth: int,
    doc: str = "",
) -> str:
    """A `def` for a stub. The parameters in `first` and `last` are ready.

    One with a docstring ends in a blank line, unless the template trims that.
    """
    margin, inner = _BREAKS[depth], _BREAKS[depth + 1]
    end, body = (":", f"{inner}{doc}\n") if doc else (": ...", "")
    lines = [*first, *map(add, names, map(_FLAT, hints)), *last]
    flat = f"def {name}({', '.join(lines)}) -> {returns}{end}"
    room = WIDTH - 4 * depth
    if len(flat) <= room:
        return flat + body
    if not lines:
        inside = fit(returns, depth + 1)
        if ",\n" in inside:
            return fit(Annotated(f"def {name}()", returns, end, " -> "), depth) + body
        return f"def {name}() -> ({inner}{inside}{margin}){end}{body}"
    if max(map(len, lines)) + 5 > room:
        pairs = zip(names, hints, strict=True)
        lines = first + [h.after(n, depth + 1, ",")[:-1] for n, h in pairs] + last
    closing = f") -> {returns}{end}"
    if len(closing) > room:
        closing = fit(Annotated(")", returns, end, " -> "), depth)
    return f"def {name}({inner}{(',' + inner).join(lines)},{margin}{closing}{body}"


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
