"""The text of docstrings, with sections for parameters and results."""

from collections.abc import Mapping
from textwrap import dedent

from bindsmith.backends.doxygen import plain_text
from bindsmith.model.authors import is_hand_written
from bindsmith.model.items import Item, Method, Node


def doc_of(node: Node) -> str:
    """An item's doc, followed by its link and any note of deprecation."""
    doc = node.doc.strip()
    if doc and not is_hand_written(node):
        doc = plain_text(doc)
    # Methods that differ only in their links share a view, so theirs are added later.
    if isinstance(node, Item) and not isinstance(node, Method):
        doc = with_link(doc, node.url)
    if node.deprecated is None:
        return doc
    return f"{doc}\n\nDeprecated. {node.deprecated}".strip()


def with_link(doc: str, url: str) -> str:
    return with_sections(doc, {}) + "\n\n" * bool(doc) + f"See {url}" if url else doc


def with_sections(doc: str, sections: Mapping[str, Mapping[str, str]]) -> str:
    """Append each section that has entries. An entry maps a name to its doc, which may be empty."""
    first, _, rest = doc.partition("\n")
    paragraphs = [f"{first}\n{dedent(rest)}".strip()] if doc else []
    for title, entries in sections.items():
        if entries:
            lines = [f"    {_entry(name, text)}" for name, text in entries.items()]
            paragraphs.append("\n".join([f"{title}:", *lines]))
    return "\n\n".join(paragraphs)


def _entry(name: str, doc: str) -> str:
    return f"{name}: {doc}".replace("\n", "\n        ") if doc else name
