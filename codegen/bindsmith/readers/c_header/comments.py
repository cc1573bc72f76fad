"""Doc comments as plain text, and deprecation."""

import re
from collections.abc import Iterable
from ctypes import byref
from textwrap import dedent

from bindsmith.model.diagnostics import Log
from bindsmith.model.items import Item
from bindsmith.model.walk import members_of
from bindsmith.readers.c_header.clang_enums import Availability
from bindsmith.readers.c_header.cursors import take
from bindsmith.readers.c_header.libclang import Cursor, String, clang
from bindsmith.readers.c_header.unit import HeaderFile

_COMMENT = re.compile(r"/\*[*!]?<?(.*?)\**\*/|//[/!]?<?([^\n]*)", re.DOTALL)
_MARGIN = re.compile(r"^[ \t]*\*(?=\s|$)", re.MULTILINE)
_RULE = re.compile(r"[*/]{3,}")
_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f]")
_AFTER = re.compile(rb"[ \t]*(/\*[*!]<.*?\*/|//[/!]<[^\n]*)", re.DOTALL)


def doc_of(cursor: Cursor) -> str:
    return plain_text(take(clang.Cursor_getRawCommentText(cursor)))


def warn_of_encodings(items: Iterable[Item], log: Log) -> None:
    """Warns once for each file in which documentation has bytes that are not UTF-8."""
    seen = set()
    for item in items:
        for node in (item, *members_of(item)):
            file = node.place.source if "\ufffd" in node.doc and node.place else None
            if isinstance(file, HeaderFile) and file not in seen:
                seen.add(file)
                try:
                    file.data.decode()
                except UnicodeDecodeError:
                    message = f"the comment on `{node.name}` is not UTF-8, so some letters are lost"
                    log.warn(node.place, message, "save the header as UTF-8")


def doc_of_macro(file: HeaderFile, start: int, end: int) -> str:
    """Find a macro's doc comment in the text, since clang attaches none to macros.

    `start` is the offset of the macro's name, and `end` that of the end of its definition.
    """
    if not file.has_docs:
        return ""
    data = file.data
    if after := _AFTER.match(data, end):
        return plain_text(file.text(*after.span(1)))
    first = last = data.rfind(b"\n", 0, start) + 1
    while first:
        above = data.rfind(b"\n", 0, first - 1) + 1
        line = data[above:first].strip()
        if first == last and line.endswith(b"*/"):
            first = max(0, data.rfind(b"/*", 0, first))
            if data[data.rfind(b"\n", 0, first) + 1 : first].strip(b" \t\xef\xbb\xbf"):
                return ""
            break
        if not line.lstrip(b"\xef\xbb\xbf").startswith((b"///", b"//!")):
            break
        first = above
    comment = file.text(first, last).strip()
    return plain_text(comment) if re.match(r"/(\*[*!]|/[/!])[^<]", comment) else ""


def plain_text(comments: str) -> str:
    if not comments:
        return ""
    lines: list[str] = []
    for block, line in _COMMENT.findall(
        _CONTROL.sub("", "\n".join(comments.splitlines()))
    ):
        first, _, rest = (block or line).partition("\n")
        lines.append(first.removeprefix(" ") if line else first.strip())
        if rest:
            lines += dedent(_MARGIN.sub("", rest)).split("\n")
    kept = (line.rstrip() for line in lines if not _RULE.fullmatch(line.strip()))
    return "\n".join(kept).strip()


def deprecation_of(cursor: Cursor) -> str | None:
    if clang.getCursorAvailability(cursor) != Availability.DEPRECATED:
        return None
    message = String()
    clang.getCursorPlatformAvailability(
        cursor, None, byref(message), None, None, None, 0
    )
    return take(message)
