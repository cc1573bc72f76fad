"""Turns documentation into Markdown with no HTML, no doctest and no broken link.

Text that a person wrote in a description or overlay is treated as Markdown. Text from any other
source is escaped, once its Doxygen markup has been read.
"""

import re
import textwrap
import unicodedata
from functools import lru_cache

from bindsmith.backends import doxygen
from bindsmith.model.api import Api
from bindsmith.model.authors import is_hand_written
from bindsmith.model.items import Node

_CODE = r"(?P<code>(?<!`)`[^`]+`(?!`))"
_URL = r"(?P<url>https?://[-\w@:%.+~#?&/=]*[\w/])"
_MARKUP = r"[][\\`<*~|&]|(?<![^\W_])_|(?<=:)/(?=/)"
_INLINE = re.compile(f"{_CODE}|{_URL}|{_MARKUP}")
_STARTS_BLOCK = re.compile(r"^([0-9]+(?=[.)])|(?=[-+=#>:]))")
_PREFORMATTED = re.compile(r"^(\s|```|~~~)", re.MULTILINE)
#: A space at which a line may end, because what follows could not start a block.
_BETWEEN_WORDS = re.compile(
    r"(?<! ) (?![-+=#>:| ]|<(?!https?:)|```|~~~|(?:[*_]+|[0-9]+[.)])(?: |$))"
)
#: These reorder the text around them, so compilers refuse them in comments.
_BIDI_CONTROLS = "\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069"
#: A width so large that no line is ever wrapped.
ANY_WIDTH = 1 << 30


def is_text(character: str) -> bool:
    """Whether a comment may hold the character. No-break spaces, joiners and new emoji count."""
    return character.isprintable() or (
        unicodedata.category(character) in ("Zs", "Cf", "Cn", "Co")
        and character not in _BIDI_CONTROLS
    )


def doc_lines(subject: Node | Api, width: int = ANY_WIDTH, lead: str = "") -> list[str]:
    """The subject's `doc` as lines of Markdown. The first line starts with `lead`.

    Paragraphs are wrapped to `width`. Code, tables, headings and single words may exceed it.
    """
    if not is_hand_written(subject):
        blocks = doxygen.parsed(subject.doc)
        if blocks is None:
            return text_lines(subject.doc, width, lead)
        return _doxygen_lines(blocks, width, lead)
    # The parser takes a while to import, and most APIs have no use for it.
    from bindsmith.backends.markdown_rewriting import rewritten

    # Two spaces at the end of a line are a line break, so the parser must see them.
    lines = map(_with_escapes, subject.doc.expandtabs(4).splitlines())
    return [line.rstrip() for line in rewritten("\n".join(lines), width, lead)]


def _doxygen_lines(
    blocks: list[doxygen.Block], width: int, lead: str = ""
) -> list[str]:
    parts: list[list[str]] = []
    if lead and not (blocks and blocks[0].kind in ("prose", "paragraph")):
        parts, lead = [[lead]], ""
    follows_item = False
    for block in blocks:
        if block.kind == "item":
            inner = _doxygen_lines(block.children, width - len(block.text) - 1)
            lines = list_item(inner, block.text)
        elif block.kind == "code":
            lines = fenced(_visible(block.text), "text")
        elif block.kind == "heading":
            lines = [f"# {block.text}"]
        else:
            lines = text_lines(block.text, width, lead)
        if follows_item and block.kind == "item":
            parts[-1] += lines
        else:
            parts.append(lines)
        follows_item, lead = block.kind == "item", ""
    return joined(parts)


def text_lines(text: str, width: int = ANY_WIDTH, lead: str = "") -> list[str]:
    """Lines of Markdown that show `text` literally. See `doc_lines` for `width` and `lead`."""
    return list(_text_lines(text, width, lead))


@lru_cache(maxsize=4096)
def _text_lines(text: str, width: int, lead: str) -> list[str]:
    """The body of `text_lines`. It is cached, since many imported items share one text."""
    blocks = []
    for paragraph in filter(None, re.split(r"\n\n+", _visible(text).strip("\n"))):
        if _PREFORMATTED.search(paragraph):
            blocks += [[lead]] * bool(lead)
            blocks.append(fenced(textwrap.dedent(paragraph), "text"))
        else:
            lines = [within_paragraph(_escaped(each)) for each in paragraph.split("\n")]
            blocks.append(filled(lines, width, lead))
        lead = ""
    return joined(blocks)


def markdown(text: str) -> str:
    """Markdown that shows `text` as it is."""
    return "\n".join(text_lines(text))


def markdown_line(text: str) -> str:
    """Like `markdown`, but on one line, for use inside a sentence or a table cell."""
    return _escaped(_with_escapes(" ".join(text.split())))


def escaped(text: str, links_urls: bool) -> str:
    """Markdown that shows a run of words as it is, backticks included."""
    return re.sub(f"{_URL}|{_MARKUP}" if links_urls else _MARKUP, _escape, text)


def within_paragraph(line: str) -> str:
    """Escapes whatever would make a line start a list, a heading or a quotation."""
    return _STARTS_BLOCK.sub(r"\1\\", line)


def fenced(code: str, language: str) -> list[str]:
    fence = "`" * max(3, 1 + max(map(len, re.findall("`+", code)), default=0))
    return [fence + language, *code.split("\n"), fence]


def filled(lines: list[str], width: int, lead: str = "") -> list[str]:
    """Rewrap a paragraph if any of its lines is wider than `width`."""
    if lead:
        lines = [f"{lead} {lines[0]}", *lines[1:]]
    if max(map(len, lines)) <= width:
        return lines
    result: list[str] = []
    for line in lines:
        # Keep the break before a line that does not start with a letter, such as `@param`.
        continues = bool(result) and line[:1].isalpha() and result[-1][-1:] != "\\"
        for word in _BETWEEN_WORDS.split(line):
            if continues and len(result[-1]) + 1 + len(word) <= width:
                result[-1] += f" {word}"
            else:
                result.append(word)
            continues = True
    return result


def list_item(lines: list[str], marker: str = "-") -> list[str]:
    first, *rest = lines or [""]
    indent = " " * (len(marker) + 1)
    return [f"{marker} {first}".rstrip(), *(line and indent + line for line in rest)]


def joined(blocks: list[list[str]]) -> list[str]:
    """Join blocks of lines, with an empty line between them."""
    return [line for block in blocks if block for line in ("", *block)][1:]


def _visible(text: str) -> str:
    lines = map(str.rstrip, text.expandtabs(4).splitlines())
    return "\n".join(map(_with_escapes, lines))


def _with_escapes(line: str) -> str:
    if line.isprintable():
        return line
    return "".join(c if is_text(c) else ascii(c)[1:-1] for c in line)


def _escaped(text: str) -> str:
    """Like `escaped`, except that text between backticks stays code."""
    return _INLINE.sub(_escape, text)


def _escape(match: re.Match[str]) -> str:
    if match.lastgroup == "code":
        return match[0]
    return f"<{match[0]}>" if match.lastgroup == "url" else f"\\{match[0]}"
