"""Parses a user's Markdown, and rewrites it in a form that documentation tools accept.

HTML, and brackets that are not a link, become plain text. All code is fenced, and none is marked as
Rust. The lines of a list item get the same indentation.
"""

import re
from collections.abc import Sequence

from markdown_it import MarkdownIt
from markdown_it.tree import SyntaxTreeNode

from bindsmith.backends.markdown import (
    escaped,
    fenced,
    filled,
    joined,
    list_item,
    within_paragraph,
)

_PARSER = MarkdownIt("commonmark", {"html": False}).enable(["table", "strikethrough"])
_LANGUAGE = re.compile(r"[a-z][a-z0-9+]*")
#: Rustdoc tests a block with such a language, or takes the word for a misspelt option.
_DOCTEST = re.compile(
    r"rust.*|rs|custom|ignore.*|edition.*|e[0-9]{4}"
    r"|norun|shouldpanic|compilefail|testharness|standalone.*"
)
_EMPHASIS = {"em": "*", "strong": "**", "s": "~~"}
_ALIGNMENTS = {"left": ":--", "center": ":-:", "right": "--:", "": "---"}


def rewritten(text: str, width: int, lead: str) -> list[str]:
    nodes = SyntaxTreeNode(_PARSER.parse(text)).children
    if nodes and nodes[0].type == "paragraph":
        first, nodes = _paragraph(nodes[0], width, lead), nodes[1:]
    else:
        first = [lead] if lead and nodes else []
    return joined([first, *(_block(node, width) for node in nodes)])


def _block(node: SyntaxTreeNode, width: int) -> list[str]:
    match node.type:
        case "paragraph":
            return _paragraph(node, width)
        case "heading":
            title = _inline(node.children).replace("\\\n", " ").replace("\n", " ")
            return [f"{'#' * int(node.tag[1])} {re.sub('#$', '&#35;', title)}".rstrip()]
        case "fence" | "code_block":
            language = re.split(r"[\s,]", node.info.strip().lower())[0]
            if not _LANGUAGE.fullmatch(language) or _DOCTEST.fullmatch(language):
                language = "text"
            return fenced(node.content.removesuffix("\n"), language)
        case "blockquote":
            lines = joined([_block(child, width - 2) for child in node.children])
            return [f"> {line}".rstrip() for line in lines or [""]]
        case "bullet_list" | "ordered_list":
            return _list(node, width)
        case "table":
            return _table(node)
        case _:
            assert node.type == "hr", node.type
            return ["___"]


def _paragraph(node: SyntaxTreeNode, width: int, lead: str = "") -> list[str]:
    lines = _inline(node.children).split("\n")
    return filled([within_paragraph(line.strip()) for line in lines], width, lead)


def _list(node: SyntaxTreeNode, width: int) -> list[str]:
    parts = [part for item in node.children for part in item.children]
    is_loose = any(part.type == "paragraph" and not part.hidden for part in parts)

    def stacked(blocks: list[list[str]]) -> list[str]:
        return joined(blocks) if is_loose else [x for block in blocks for x in block]

    items = []
    for number, item in enumerate(node.children, int(node.attrs.get("start", 1))):
        marker = f"{number}{node.markup}" if node.tag == "ol" else node.markup
        blocks = [_block(part, width - len(marker) - 1) for part in item.children]
        items.append(list_item(stacked(blocks), marker))
    return stacked(items)


def _table(node: SyntaxTreeNode) -> list[str]:
    rows = [row.children for section in node.children for row in section.children]
    cells = [[_inline(cell.children, in_table=True) for cell in row] for row in rows]
    styles = (str(cell.attrs.get("style", "")) for cell in rows[0])
    cells.insert(
        1, [_ALIGNMENTS[style.removeprefix("text-align:")] for style in styles]
    )
    return [f"| {' | '.join(row)} |" for row in cells]


def _inline(
    nodes: Sequence[SyntaxTreeNode], in_table: bool = False, in_link: bool = False
) -> str:
    text = ""
    for node in nodes:
        match node.type:
            case "text" | "text_special":
                plain = escaped(node.content, links_urls=not in_link)
                text += "".join(c if c.isprintable() else f"&#{ord(c)};" for c in plain)
            case "code_inline":
                code = node.content.replace("|", "\\|") if in_table else node.content
                pad = " " if code[0] in "` " or code[-1] == "`" else ""
                text += f"{node.markup}{pad}{code}{pad}{node.markup}"
            case "softbreak":
                text += "\n"
            case "hardbreak":
                text += "\\\n"
            case "link" if node.markup == "autolink":
                url = str(node.attrs["href"])
                text += f"<{url.removeprefix('mailto:') if '@' in url else url}>"
            case "link" | "image":
                label = _inline(node.children, in_table, in_link=True)
                text = re.sub("!$", r"\\!", text) + "!" * (node.type == "image")
                text += f"[{label}]({_destination(node)})"
            case _:
                mark = _EMPHASIS.get(node.type, "")
                text += mark + _inline(node.children, in_table, in_link) + mark
    return text


def _destination(link: SyntaxTreeNode) -> str:
    url = str(link.attrs.get("href") or link.attrs.get("src") or "")
    url = url.replace("(", "%28").replace(")", "%29")
    if not re.match(r"#|.*/|[a-z]+:[^:]", url):
        # Without a slash, rustdoc would look for an item of that name.
        url = f"./{url}"
    title = " ".join(str(link.attrs.get("title", "")).split())
    title = escaped(title, links_urls=False).replace('"', '\\"')
    return f'{url} "{title}"' if title else url
