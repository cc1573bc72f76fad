"""Writing the metadata's text so that it stays text: literals, docs and attributes."""

from bindsmith.backends.markdown import markdown, markdown_line
from bindsmith.model.items import Node

_ESCAPES = {"\\": "\\\\", '"': '\\"', "\n": "\\n", "\r": "\\r", "\t": "\\t"}
_BYTES = [
    _ESCAPES.get(chr(byte), chr(byte) if 32 <= byte < 127 else f"\\x{byte:02x}")
    for byte in range(256)
]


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


def doc_comment(text: str, marker: str = "///") -> str:
    lines = markdown(text).splitlines()
    return "".join(f"{marker} {line}".rstrip() + "\n" for line in lines)


def attributes(node: Node, cfg: str = "", depth: int = 0, safety: str = "") -> str:
    """The lines before a declaration. What follows them is indented `depth` times."""
    lines = safety + cfg
    if node.doc:
        lines = doc_comment(node.doc) + "///\n" * bool(safety) + lines
    if node.deprecated:
        # rustdoc reads the note as Markdown too.
        note = markdown_line(node.deprecated)
        lines += f"#[deprecated(note = {string_literal(note)})]\n"
    elif node.deprecated is not None:
        lines += "#[deprecated]\n"
    return indented(lines, depth) if depth and lines else lines


def indented(lines: str, depth: int) -> str:
    return lines.replace("\n", "\n" + "    " * depth)
