"""Keeps lines of Rust within 100 columns.

A template writes each declaration or statement on one line, and the functions here mark its lists
and strings with control characters. `lay_out` then breaks the lines and removes the marks. In a
line that is too long, a list gets one item on each line, with a trailing comma. A line with no list
is wrapped like prose. Plain comments and unmarked literals are never broken.
"""

import re
from collections.abc import Container, Iterable
from functools import lru_cache

WIDTH = 100
INDENT = "    "
#: The start of a list, the space between two of its items, and its end.
_OPEN, _GAP, _CLOSE = "\x01", "\x02", "\x03"
#: Both ends of the contents of a string literal.
_QUOTE = "\x04"
#: A line break. The new line gets the same indentation as the current one.
NEXT_LINE = "\x05"
#: The place before a method of a chain, which gets its own line if the chain is too long.
_LINK = "\x06"
#: For `bytes.translate`, which is quick whatever characters the text has.
_GAP_TO_SPACE = bytes.maketrans(_GAP.encode(), b" ")
_INVISIBLE = f"{_OPEN}{_CLOSE}{_QUOTE}{_LINK}".encode()

ESCAPES = {"\\": "\\\\", '"': '\\"', "\n": "\\n", "\r": "\\r", "\t": "\\t"}
_QUOTED = re.compile(f"{_QUOTE}([^{_QUOTE}]*){_QUOTE}")
_WITH_QUOTES = re.compile(f'"?{_QUOTED.pattern}"?')
#: A string literal or a comment. A quote without a partner takes the rest of the line.
_UNBREAKABLE = re.compile(r"""'\\?"'|r(#+)".*?"\1|"(?:\\.|[^"\\])*"?|//.*""")
#: A character that a string literal may have to escape.
_UNUSUAL = re.compile(r'[^ -~]|["\\]')
#: The start of a literal's contents, up to the last whole character or escape.
_WHOLE_CHARACTERS = re.compile(r"(?:[^\\]+|\\u\{\w+\}|\\x..|\\[^ux])*")
#: The start of some text, up to where its last word begins.
_BEFORE_LAST_WORD = re.compile(".* (?=[^ ])")
#: The places where a line with no list may be broken, best first.
_BREAK_POINTS = [
    re.compile(pattern)
    for pattern in (
        " =>? ",
        ": ",
        " ",
        r"(?<=[\w>])(?=::)|(?<=[\w)])(?=\.[^\W\d])|[(<\[]",
    )
]


def listed(items: Iterable[object]) -> str:
    """Items with commas between them. The caller puts brackets around."""
    text = f",{_GAP}".join(map(str, items))
    return text and f"{_OPEN}{text}{_CLOSE}"


def in_quotes(contents: str) -> str:
    """Mark the escaped contents of a string literal, so that a backslash may continue the line."""
    return f"{_QUOTE}{contents}{_QUOTE}"


def string_contents(text: str) -> str:
    """Escape and mark text, to go between the quotes of a string literal."""
    return in_quotes(_UNUSUAL.sub(_escaped, text))


def _escaped(match: re.Match[str]) -> str:
    c = match[0]
    return ESCAPES.get(c) or (c if c.isprintable() else f"\\u{{{ord(c):x}}}")


def chained(receiver: str, *calls: str) -> str:
    """An expression, and the methods that are called on it in turn."""
    return f"{_LINK}.".join((receiver, *calls))


def lay_out(text: str, kept: Container[str] = ()) -> str:
    """Break the long lines of a file, and remove all marks.

    A line that is in `kept`, ignoring its indentation, is never broken.
    """
    lines = text.split("\n")
    for number, line in enumerate(lines):
        if len(line) > WIDTH or NEXT_LINE in line:
            code = line.lstrip(" ")
            if code and code not in kept:
                lines[number] = _stacked(line[: -len(code)], code.split(NEXT_LINE))
    return "\n".join(lines).encode().translate(_GAP_TO_SPACE, _INVISIBLE).decode()


def _stacked(indent: str, lines: list[str]) -> str:
    """Put the lines one below the other, each indented and broken to fit."""
    room, fitted = WIDTH - len(indent), []
    for line in lines:
        fitted.append(indent + line if len(line) <= room else _fitted(indent, line))
    return "\n".join(fitted)


def _width(code: str) -> int:
    """The columns that code takes once its marks are gone."""
    return len(code.encode().translate(None, _INVISIBLE).decode())


def _fitted(indent: str, code: str, is_continued: bool = False) -> str:
    """One line of code, indented, and broken into several if it is too long."""
    room = WIDTH - len(indent)
    if len(code) <= room or _width(code) <= room:
        return indent + code
    if code.startswith(("///", "//!")):
        return _doc_attribute(indent, code)
    if _LINK in code:
        return _fitted_chain(indent, *code.split(_LINK))
    head, has_list, rest = code.partition(_OPEN)
    if has_list and len(head) <= room:
        items, tail = _split_list(rest)
        inside = _stacked(indent + INDENT, items)
        return f"{indent}{head.rstrip()}\n{inside}\n{_fitted(indent, tail.lstrip())}"
    first, second = _split_text(code, room) or _split_code(code, len(head), room)
    if not second:
        return indent + code
    deeper = indent if is_continued else indent + INDENT
    return f"{indent}{first}\n{_fitted(deeper, second, is_continued=True)}"


@lru_cache(maxsize=4096)
def _doc_attribute(indent: str, comment: str) -> str:
    """Write a doc comment as `#[doc = "..."]`, which can break a link or a table row safely.

    It is cached because a function's link is repeated above each of its declarations.
    """
    text = string_contents(comment[len("///") :].removeprefix(" "))
    code = f'#{"!" * comment.startswith("//!")}[doc = "{text}"]'
    return _fitted(indent, code)


def _fitted_chain(indent: str, receiver: str, *calls: str) -> str:
    """Put each call of a chain on its own line, indented as rustfmt would."""
    head = _fitted(indent, receiver)
    if not head.endswith(f"\n{indent})"):
        indent += INDENT
    return f"{head}\n{_stacked(indent, list(calls))}"


def _split_list(code: str) -> tuple[list[str], str]:
    """Split code that starts inside a list into the list's items, with commas, and the rest."""
    body, _, tail = code.partition(_CLOSE)
    if _OPEN not in body:
        return f"{body},".split(_GAP), tail
    while _is_open(body) and tail:
        more, _, tail = tail.partition(_CLOSE)
        body += _CLOSE + more
    whole: list[str] = []
    for item in f"{body},".split(_GAP):
        if whole and _is_open(whole[-1]):
            whole[-1] += _GAP + item
        else:
            whole.append(item)
    return whole, tail


def _is_open(code: str) -> bool:
    return code.count(_OPEN) > code.count(_CLOSE)


def _split_text(code: str, room: int) -> tuple[str, str] | None:
    """Breaks a string literal that starts on this line and is too long for the next one."""
    for literal in _QUOTED.finditer(code) if _QUOTE in code else ():
        fits = room - literal.start() - len("\\")
        is_long = len(code) - literal.start() > room - len(INDENT) - len('c"')
        if (
            is_long
            and len(literal[1]) > fits - len('"]);')
            and fits > len(r"\u{10ffff}")
        ):
            if not (length := _fitting_length(literal[1], fits)):
                continue
            end = literal.start(1) + length
            # Rust skips the spaces that follow the backslash.
            rest = f"\\x20{code[end + 1 :]}" if code[end] == " " else code[end:]
            return f"{code[:end]}\\", _QUOTE + rest
    return None


def _fitting_length(contents: str, room: int) -> int:
    """How many characters of a literal fit on the line, ending after a word if possible."""
    characters = _WHOLE_CHARACTERS.match(contents, 0, min(room, len(contents) - 1))
    length = characters.end() if characters else 0
    words = _BEFORE_LAST_WORD.match(contents, 0, length + 1)
    return words.end() if words else length


def _split_code(code: str, limit: int, room: int) -> tuple[str, str]:
    """Break code at the best place before `limit`, or at the first place if none fits."""
    bare = code[:limit]
    if _QUOTE in bare:
        bare = _WITH_QUOTES.sub(_masked, bare)
    if "//" in bare or '"' in bare:
        bare = _UNBREAKABLE.sub(_masked, bare)
    breaks = []
    for pattern in _BREAK_POINTS:
        ends = [match.end() for match in pattern.finditer(bare)]
        if fitting := [end for end in ends if end - (bare[end - 1] == " ") <= room]:
            breaks = fitting[-1:]
            break
        breaks += ends
    end = min(breaks, default=len(code))
    return code[:end].rstrip(), code[end:]


def _masked(match: re.Match[str]) -> str:
    return "0" * len(match[0])
