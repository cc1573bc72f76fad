"""Reads the common Doxygen commands in an imported comment.

The result is a tree of plain text, in which code is between backticks. An unknown command stays
as it was written.
"""

import re
from textwrap import dedent
from typing import Literal

from msgspec import Struct

#: The commands that start a paragraph, and the words that replace them.
_LEADS = {
    **dict.fromkeys(("brief", "short", "details"), ""),
    **dict.fromkeys(("see", "sa"), "See also:"),
    **dict.fromkeys(("remark", "remarks", "note"), "Note:"),
    "pre": "Precondition:",
    "post": "Postcondition:",
    "todo": "To do:",
    **{
        name: f"{name.capitalize()}:"
        for name in ("attention", "author", "bug", "deprecated", "since", "warning")
    },
}
_COMMAND = r"(?<![^\s(>])[@\\]"
_NAME = r"[A-Za-z_]\w*(?:(?:\.|::|->)\w+)*(?:\(\))?"
_WORD = r"[^\s\\`]*[^\s\\`.,;:!?()](?:\(\))?"
_QUOTED = r"(?P<quoted>`[^`]+`)"
#: These start with `#` too, but are directives and colours.
_NO_LINK = (
    r"(?:define|undef|include|if|ifn?def|elif|else|endif|pragma|error|line"
    r"|[0-9A-Fa-f]{6}|[0-9A-Fa-f]{8})\b"
)
_STRUCTURE = re.compile(
    "|".join(
        (
            r"(?P<fence>^[ \t]*```[^`\n]*\n(?P<fenced>(?s:.*?))^[ \t]*```+)",
            rf"(?P<code>(?:{_COMMAND}(?:code(?:\{{[.\w]*\}})?|verbatim)(?!\w)|<pre>)"
            r"(?P<source>(?s:.*?))(?:[@\\]end(?:code|verbatim)|</pre>))",
            _QUOTED,
            rf"(?P<param>{_COMMAND}param *(?:\[(?P<way>[a-z, ]*)\])?\s+(?P<name>[\w.,]+):?)",
            rf"(?P<retval>{_COMMAND}retval\s+(?P<value>[^\s`]+))",
            rf"(?P<result>{_COMMAND}(?:returns?|result)\b:?)",
            rf"(?P<lead>{_COMMAND}(?P<command>{'|'.join(_LEADS)})(?![\w.]):?)",
            rf"(?P<par>{_COMMAND}par\b(?P<title>.*))",
            rf"(?P<group>{_COMMAND}(?:(?:in|addto|def)group\b.*|[{{}}]))",
            rf"(?P<bullet>{_COMMAND}(?:li|arg)\b)",
            r"(?P<open><[uo]l>)|(?P<close></[uo]l>)|(?P<item><li>)",
            r"(?P<gap>\n[ \t]*(?=\n)|</?p>|<br ?/?>|</li>)",
            r"(?P<dash>^[ \t]*(?:-#?|\*) )",
        )
    ),
    re.MULTILINE,
)
_INLINE = re.compile(
    "|".join(
        (
            _QUOTED,
            rf'{_COMMAND}ref\s+{_NAME}\s+"(?P<label>[^"\n]+)"',
            rf"{_COMMAND}ref\s+(?P<code_ref>{_NAME})",
            rf"{_COMMAND}[acp]\s+#?(?P<code_word>{_WORD})",
            rf"{_COMMAND}(?:b|e|em)\s+(?=\w)",
            rf"(?<![^\s(|>])(?:#(?!{_NO_LINK})|::)(?P<code_link>{_NAME})",
            r"<(?:code|tt)>(?P<code_tag>[^<`]+)</(?:code|tt)>",
            r"<(?:b|i|em|strong)>(?P<stressed>[^<]+)</(?:b|i|em|strong)>",
            r'<a href="(?P<url>[^"]+)">(?P<anchor>[^<]+)</a>',
        )
    )
)
_MAY_HAVE_MARKUP = re.compile(r"[@\\#<]|::")


class Block(Struct):
    """A part of a comment. `prose` is text outside any command, and has indented lines."""

    kind: Literal["prose", "paragraph", "heading", "code", "item"]
    #: For an item, this is its bullet or its number.
    text: str
    children: list["Block"] = []


def parsed(comment: str) -> list[Block] | None:
    """The blocks of a comment, or None if it has no Doxygen markup."""
    if not _MAY_HAVE_MARKUP.search(comment):
        return None
    kinds = {match.lastgroup for match in _STRUCTURE.finditer(comment)}
    if kinds <= {"fence", "quoted", "gap", "dash"} and _inline(comment) == comment:
        return None
    return _Parser().blocks(comment)


def plain_text(comment: str) -> str:
    """A comment with its Doxygen markup turned into plain text."""
    blocks = parsed(comment)
    return comment if blocks is None else "\n".join(_plain_lines(blocks))


def _plain_lines(blocks: list[Block]) -> list[str]:
    lines: list[str] = []
    previous = None
    for block in blocks:
        own = block.text.split("\n")
        if block.kind == "item":
            first, *rest = _plain_lines(block.children) or [""]
            indent = " " * (len(block.text) + 1)
            own = [f"{block.text} {first}", *(indent + line for line in rest)]
        elif block.kind == "code":
            own = [f"    {line}" for line in own]
        elif block.kind == "heading":
            own = [f"{block.text}:"]
        if previous and previous != "heading" and block.kind != "item":
            lines.append("")
        lines += map(str.rstrip, own)
        previous = block.kind
    return lines


def _inline(text: str) -> str:
    return _INLINE.sub(_replacement, text)


def _replacement(match: re.Match[str]) -> str:
    if not (kind := match.lastgroup):
        return ""
    if kind == "anchor":
        return f"{match[kind]} ({match['url']})"
    if kind == "stressed":
        return _inline(match[kind])
    return f"`{match[kind]}`" if kind.startswith("code") else match[kind]


class _List(Struct):
    """An HTML list that is still open."""

    parent: list[Block]
    #: The number of its last item, or None if it has bullets.
    number: int | None


class _Parser:
    def __init__(self) -> None:
        self._body: list[Block] = []
        self._params: list[Block] = []
        self._result: list[Block] = []
        #: Where the current command's blocks go, and where the next block goes.
        self._section = self._place = self._body
        self._lists: list[_List] = []
        self._text = ""
        self._is_prose = True

    def blocks(self, comment: str) -> list[Block]:
        end = 0
        for match in _STRUCTURE.finditer(comment):
            self._text += comment[end : match.start()]
            end = match.end()
            kind = match.lastgroup
            if kind == "quoted" or (kind == "dash" and self._is_prose):
                self._text += match[0]
            else:
                self._end_paragraph()
                self._read(match)
        self._text += comment[end:]
        self._end_paragraph()
        # A wrapper may take and return other things, so the headings say that these are C's.
        sections = {"Parameters in C": self._params, "Result in C": self._result}
        for heading, blocks in sections.items():
            self._body += [Block("heading", heading), *blocks] if blocks else []
        return self._body

    def _read(self, match: re.Match[str]) -> None:
        match match.lastgroup:
            case "fence" | "code":
                code = dedent(match["fenced"] or match["source"] or "").strip("\n")
                self._place += [Block("code", code.rstrip())] if code.strip() else []
            case "param":
                way = f" ({match['way']})" if match["way"] else ""
                self._start(self._params, f"`{match['name']}`{way}:", is_item=True)
            case "retval":
                value = match["value"].removeprefix("#")
                self._start(self._result, f"`{value}`:", is_item=True)
            case "result":
                self._start(self._result, "")
            case "lead":
                self._start(self._body, _LEADS[match["command"]])
            case "par":
                title = match["title"].strip().removesuffix(":")
                self._start(self._body, title and f"{title}:")
            case "open":
                self._lists.append(_List(self._place, 0 if "o" in match[0] else None))
                self._is_prose = False
            case "close" if self._lists:
                self._place = self._lists.pop().parent
            case "item" if self._lists:
                innermost = self._lists[-1]
                if innermost.number is not None:
                    innermost.number += 1
                marker = f"{innermost.number}." if innermost.number else "-"
                self._add_item(innermost.parent, marker)
            case "item" | "bullet" | "dash":
                self._add_item(self._lists[-1].parent if self._lists else self._section)
            case "gap" if not self._lists and match[0].isspace():
                self._section = self._place = self._body
                self._is_prose = True

    def _start(self, section: list[Block], lead: str, is_item: bool = False) -> None:
        self._place, self._lists, self._is_prose = section, [], False
        if is_item:
            self._add_item(section)
        self._section, self._text = self._place, f"{lead} "

    def _add_item(self, parent: list[Block], marker: str = "-") -> None:
        parent.append(Block("item", marker, []))
        self._place, self._is_prose = parent[-1].children, False

    def _end_paragraph(self) -> None:
        text, self._text = self._text, ""
        if not text.strip():
            return
        # One stray space, as a tab after the comment's margin leaves, is no layout.
        if not (self._is_prose and re.search(r"^(  |\t)", text, re.MULTILINE)):
            lines = (" ".join(line.split()) for line in _inline(text).split("\n"))
            self._place.append(Block("paragraph", "\n".join(filter(None, lines))))
        elif text.lstrip("\n").startswith(("    ", "\t")):
            self._place.append(Block("code", dedent(text).strip("\n").rstrip()))
        else:
            self._place.append(Block("prose", _inline(text).strip()))
