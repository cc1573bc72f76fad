"""Writing the metadata's text so that it stays text: literals, docs and attributes."""

import re
import textwrap

from bindsmith.model.items import Node

_ESCAPES = {"\\": "\\\\", '"': '\\"', "\n": "\\n", "\r": "\\r", "\t": "\\t"}
_BYTES = [
    _ESCAPES.get(chr(byte), chr(byte) if 32 <= byte < 127 else f"\\x{byte:02x}")
    for byte in range(256)
]
_INLINE = re.compile(
    r"(?P<code>(?<!`)`[^`]+`(?!`))"
    r"|(?P<url>https?://[-\w@:%.+~#?&/=]*[\w/])"
    r"|[][\\`<*~|&]|(?<![^\W_])_|(?<=:)/(?=/)"
)
_STARTS_BLOCK = re.compile(r"^([0-9]+(?=[.)])|(?=[-+=#>:]))")
_PREFORMATTED = re.compile(r"^(\s|```|~~~)", re.MULTILINE)


def string_literal(text: str) -> str:
    if text.isidentifier() and text.isascii():
        return f'"{text}"'
    characters = (
        _ESCAPES.get(c) or (c if c.isprintable() else f"\\u{{{ord(c):x}}}")
        for c in text
    )
    return f'"{"".join(characters)}"'


def bytes_literal(data: bytes) -> str:
    """What follows the `b` or `c` prefix."""
    return f'"{data.decode("latin-1").translate(_BYTES)}"'


def toml_string(text: str) -> str:
    characters = (
        _ESCAPES.get(c) or (c if c.isprintable() else f"\\U{ord(c):08x}") for c in text
    )
    return f'"{"".join(characters)}"'


def markdown(text: str) -> str:
    """Markdown that shows `text` as it is, with no link, HTML or doctest in it."""
    visible = "\n".join(
        line if line.isprintable() else _with_escapes(line)
        for line in map(str.rstrip, text.expandtabs(4).splitlines())
    )
    paragraphs = filter(None, re.split(r"\n\n+", visible.strip("\n")))
    return "\n\n".join(map(_paragraph, paragraphs))


def _with_escapes(line: str) -> str:
    return "".join(c if c.isprintable() else ascii(c)[1:-1] for c in line)


def doc_comment(text: str, marker: str = "///") -> str:
    lines = markdown(text).splitlines()
    return "".join(f"{marker} {line}".rstrip() + "\n" for line in lines)


def _paragraph(text: str) -> str:
    if _PREFORMATTED.search(text):
        fence = "`" * max(3, 1 + max(map(len, re.findall("`+", text)), default=0))
        return f"{fence}text\n{textwrap.dedent(text)}\n{fence}"
    lines = (_INLINE.sub(_escape, line) for line in text.split("\n"))
    return "\n".join(_STARTS_BLOCK.sub(r"\1\\", line) for line in lines)


def _escape(match: re.Match[str]) -> str:
    return match["code"] or (f"<{match[0]}>" if match["url"] else f"\\{match[0]}")


def attributes(node: Node, cfg: str = "", depth: int = 0) -> str:
    """The lines before a declaration. What follows them is indented `depth` times."""
    if not cfg and not node.doc and node.deprecated is None:
        return ""
    lines = cfg
    if node.doc:
        lines = doc_comment(node.doc) + lines
    if node.deprecated:
        # rustdoc reads the note as Markdown too.
        note = _INLINE.sub(_escape, " ".join(node.deprecated.split()))
        lines += f"#[deprecated(note = {string_literal(note)})]\n"
    elif node.deprecated is not None:
        lines += "#[deprecated]\n"
    return indented(lines, depth) if depth and lines else lines


def indented(lines: str, depth: int) -> str:
    return lines.replace("\n", "\n" + "    " * depth)
