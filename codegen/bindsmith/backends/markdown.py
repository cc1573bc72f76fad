"""Text from metadata as Markdown in which it stays text."""

import re
import textwrap

_INLINE = re.compile(
    r"(?P<code>(?<!`)`[^`]+`(?!`))"
    r"|(?P<url>https?://[-\w@:%.+~#?&/=]*[\w/])"
    r"|[][\\`<*~|&]|(?<![^\W_])_|(?<=:)/(?=/)"
)
_STARTS_BLOCK = re.compile(r"^([0-9]+(?=[.)])|(?=[-+=#>:]))")
_PREFORMATTED = re.compile(r"^(\s|```|~~~)", re.MULTILINE)


def markdown(text: str) -> str:
    """Markdown that shows `text` as it is, with no link, HTML or doctest in it."""
    visible = "\n".join(
        line if line.isprintable() else _with_escapes(line)
        for line in map(str.rstrip, text.expandtabs(4).splitlines())
    )
    paragraphs = filter(None, re.split(r"\n\n+", visible.strip("\n")))
    return "\n\n".join(map(_paragraph, paragraphs))


def markdown_line(text: str) -> str:
    """The same on one line, for the middle of a sentence or a table's cell."""
    return _INLINE.sub(_escape, _with_escapes(" ".join(text.split())))


def _with_escapes(line: str) -> str:
    return "".join(c if c.isprintable() else ascii(c)[1:-1] for c in line)


def _paragraph(text: str) -> str:
    if _PREFORMATTED.search(text):
        fence = "`" * max(3, 1 + max(map(len, re.findall("`+", text)), default=0))
        return f"{fence}text\n{textwrap.dedent(text)}\n{fence}"
    lines = (_INLINE.sub(_escape, line) for line in text.split("\n"))
    return "\n".join(_STARTS_BLOCK.sub(r"\1\\", line) for line in lines)


def _escape(match: re.Match[str]) -> str:
    return match["code"] or (f"<{match[0]}>" if match["url"] else f"\\{match[0]}")
