"""Keeps lines within 100 columns.

A template writes a declaration or a statement on one line, and the functions here mark its
lists and its text with control characters. `lay_out` removes the marks. In a line that is
too long, a list prints one item a line with a trailing comma. What has no list goes on in
the next line, as prose does.
"""

import re
from collections.abc import Iterable

WIDTH = 100
INDENT = "    "
#: The start of a list, the space between two of its items, and its end.
_OPEN, _GAP, _CLOSE = "\x01", "\x02", "\x03"
#: Both ends of the contents of a string literal.
_QUOTE = "\x04"
#: A new line that is indented as this one is.
NEXT_LINE = "\x05"

_QUOTED = re.compile(f"{_QUOTE}([^{_QUOTE}]*){_QUOTE}")
_CHARACTER = re.compile(r"\\u\{\w+\}|\\x..|\\.|.")
_DOC = re.compile("//([/!]) ?")
#: Where a line with no list may end, the best place first.
_SEAMS = [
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
    """The escaped contents of a string literal, which may go on after a backslash."""
    return f"{_QUOTE}{contents}{_QUOTE}"


def lay_out(text: str) -> str:
    lines = text.split("\n")
    for number, line in enumerate(lines):
        if len(line) > WIDTH or NEXT_LINE in line:
            code = line.lstrip(" ")
            lines[number] = _stacked(line[: -len(code)], code.split(NEXT_LINE))
    text = "\n".join(lines).replace(_GAP, " ")
    return text.replace(_OPEN, "").replace(_CLOSE, "").replace(_QUOTE, "")


def _stacked(indent: str, lines: list[str]) -> str:
    room = WIDTH - len(indent)
    return "\n".join(
        [
            indent + line if len(line) <= room else _fitted(indent, line)
            for line in lines
        ]
    )


def _width(code: str) -> int:
    return len(code) - code.count(_OPEN) - code.count(_CLOSE) - code.count(_QUOTE)


def _fitted(indent: str, code: str, is_continued: bool = False) -> str:
    room = WIDTH - len(indent)
    if len(code) <= room or _width(code) <= room:
        return indent + code
    if doc := _DOC.match(code):
        # A row of a table or a line of code cannot be broken, but a literal can.
        text = in_quotes(code[doc.end() :].replace("\\", "\\\\").replace('"', '\\"'))
        return _fitted(indent, f'#{"!" * (doc[1] == "!")}[doc = "{text}"]')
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


def _split_list(code: str) -> tuple[list[str], str]:
    """The items of the list that `code` is in, each with its comma, and what follows it."""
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
    for literal in _QUOTED.finditer(code):
        fits = room - literal.start() - len("\\")
        is_long = len(code) - literal.start() > room - len(INDENT) - len('c"')
        if (
            is_long
            and len(literal[1]) > fits - len('"]);')
            and fits > len(r"\u{10ffff}")
        ):
            ends = [c.end() for c in _CHARACTER.finditer(literal[1], 0, fits + 10)]
            ends = [end for end in ends if end <= fits and end < len(literal[1])]
            words = [
                end for end in ends if literal[1][end - 1] == " " != literal[1][end]
            ]
            if not ends:
                continue
            end = literal.start(1) + (words or ends)[-1]
            # Rust skips the spaces that follow the backslash.
            rest = re.sub("^ ", r"\\x20", code[end:])
            return f"{code[:end]}\\", _QUOTE + rest
    return None


def _split_code(code: str, limit: int, room: int) -> tuple[str, str]:
    """Breaks code before `limit`. With no seam that fits, it takes the first."""
    bare = _QUOTED.sub(lambda literal: "0" * len(literal[0]), code[:limit])
    seams = []
    for pattern in _SEAMS:
        ends = [seam.end() for seam in pattern.finditer(bare)]
        if fitting := [end for end in ends if end - (bare[end - 1] == " ") <= room]:
            seams = fitting[-1:]
            break
        seams += ends
    end = min(seams, default=len(code))
    return code[:end].rstrip(), code[end:]
