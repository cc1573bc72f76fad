"""Translates Markdown to Haddock markup. No code block becomes a doctest."""

import re
from collections.abc import Sequence
from urllib.parse import quote

from markdown_it import MarkdownIt
from markdown_it.tree import SyntaxTreeNode

from bindsmith.backends.haskell.haddock import as_text, entity, escaped, printable
from bindsmith.backends.markdown import joined

_PARSER = MarkdownIt("commonmark", {"html": False}).enable("table")
_EMPHASIS = {"em": "/", "strong": "__"}
#: In bold, such a word becomes `__WORD__`, which might be one of CPP's macros.
_MACRO = re.compile(r"[A-Z][A-Z0-9_]*")


def translated(text: str, lead: str) -> list[str]:
    """Translate Markdown to lines of Haddock markup, with the markup `lead` in front."""
    nodes = SyntaxTreeNode(_PARSER.parse(text)).children
    blocks = [_block(node) for node in nodes]
    if lead and nodes and nodes[0].type == "paragraph":
        blocks[0][0] = f"{lead} {blocks[0][0]}"
    elif lead:
        blocks.insert(0, [lead])
    return joined(blocks)


def _block(node: SyntaxTreeNode) -> list[str]:
    match node.type:
        case "paragraph":
            lines = _inline(node.children).split("\n")
            return [as_text(line.strip()) for line in lines]
        case "heading":
            return [f"{'=' * int(node.tag[1])} {_line(node.children)}".rstrip()]
        case "fence" | "code_block":
            lines = node.content.expandtabs(4).splitlines()
            code = (as_text(escaped(printable(line).rstrip())) for line in lines)
            return ["@", *code, "@"] if node.content.strip() else []
        case "blockquote":
            return joined([_block(child) for child in node.children])
        case "bullet_list" | "ordered_list":
            numbered = enumerate(node.children, int(node.attrs.get("start", 1)))
            return joined(
                [_item(f"{n}." if node.tag == "ol" else "*", it) for n, it in numbered]
            )
        case "table":
            return _table(node)
        case _:
            assert node.type == "hr", node.type
            return []


def _item(marker: str, item: SyntaxTreeNode) -> list[str]:
    """A list item. Haddock needs it to start with text, and its other blocks indented by four."""
    blocks = [_block(child) for child in item.children]
    has_text = bool(blocks) and item.children[0].type == "paragraph"
    first, *rest = blocks.pop(0) if has_text else [entity("\xa0")]
    held = [[line and f"    {line}" for line in block] for block in blocks]
    return joined([[f"{marker} {first}", *(f"  {line}" for line in rest)], *held])


def _table(node: SyntaxTreeNode) -> list[str]:
    def cell(of: SyntaxTreeNode) -> str:
        # An entity is wider than its character, so it must be in place before padding.
        return re.sub(r"\||(?<=/)\*", lambda m: entity(m[0]), _line(of.children))

    rows = [
        [*map(cell, row.children)] for part in node.children for row in part.children
    ]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]

    def rule(sign: str) -> str:
        return f"+{'+'.join(sign * (width + 2) for width in widths)}+"

    lines = [rule("-")]
    for row in rows:
        lines.append(f"| {' | '.join(map(str.ljust, row, widths))} |")
        lines.append(rule("=" if row is rows[0] and rows[1:] else "-"))
    return lines


def _line(nodes: Sequence[SyntaxTreeNode]) -> str:
    return _inline(nodes).replace("\n", " ")


def _inline(nodes: Sequence[SyntaxTreeNode]) -> str:
    return "".join(map(_span, nodes))


def _span(node: SyntaxTreeNode) -> str:
    match node.type:
        case "text" | "text_special":
            return escaped(printable(node.content))
        case "code_inline":
            return f"@{escaped(printable(node.content))}@"
        case "softbreak" | "hardbreak":
            return "\n"
        case "link" if node.markup == "autolink":
            return f"<{_destination(node)}>"
        case "link" | "image":
            label = _line(node.children).replace("]", entity("]"))
            return f"{'!' * (node.type == 'image')}[{label}]({_destination(node)})"
        case "em" | "strong":
            return _emphasized(node)
        case _:
            return _inline(node.children)


def _emphasized(node: SyntaxTreeNode) -> str:
    text, mark = _line(node.children), _EMPHASIS[node.type]
    inner = {each.type for each in node.walk(include_self=False)}
    if inner & {"link", "image", node.type}:
        # A slash in a URL, or nested emphasis of the same kind, would end the emphasis early.
        return text
    if node.type == "strong":
        text = re.sub(r"^_|\\?_$", entity("_"), text)
        if _MACRO.fullmatch(text):
            text = entity(text[0]) + text[1:]
    return f"{mark}{text}{mark}"


def _destination(link: SyntaxTreeNode) -> str:
    url = str(link.attrs.get("href") or link.attrs.get("src") or "")
    return quote(url, safe="%/:?#@!$&+,;=")
