"""Documentation, as lines of Markdown, and the other attributes of a declaration."""

from collections.abc import Iterable, Sequence
from functools import cache, lru_cache
from operator import attrgetter
from typing import Literal

from msgspec import Struct

from bindsmith.backends.markdown import (
    doc_lines,
    filled,
    joined,
    list_item,
    markdown_line,
)
from bindsmith.model.items import Node, Routine

#: What is left of 100 columns after the deepest indentation and `/// `.
DOC_WIDTH = 88
_DOC = attrgetter("doc")
UNCOUNTED_OBJECT = "The object counts no references, so it must still be alive."

#: Whether the user passes an argument, the wrapper does, or the user gets it back.
Usage = Literal["passed", "implied", "result"]


class Attributes(Struct, frozen=True, gc=False):
    """The doc comment and attributes above a declaration."""

    doc: Sequence[str] = ()
    #: Its `cfg` predicate. Empty if it exists on every target.
    cfg: str = ""
    #: The deprecation note, which may be empty. None if it is not deprecated.
    deprecated: str | None = None


_NO_ATTRIBUTES = Attributes()


def attributes(
    node: Node, cfg: str = "", *sections: list[str], has_link: bool = True
) -> Attributes:
    """The node's documentation, followed by `sections`, and its `cfg` and deprecation."""
    url = getattr(node, "url", "") if has_link else ""
    if not (node.doc or url or cfg or sections) and node.deprecated is None:
        return _NO_ATTRIBUTES
    lines = doc_lines(node, DOC_WIDTH) if node.doc else []
    if url:
        lines = [*lines, "", f"See <{url}>."] if lines else [f"See <{url}>."]
    for section in filter(None, sections):
        lines = _merged(lines, section) if lines else section
    # Rustdoc reads the note as Markdown too.
    note = node.deprecated and markdown_line(node.deprecated)
    return Attributes(lines, cfg, note)


def _merged(lines: list[str], section: list[str]) -> list[str]:
    """Append a section to a doc. Parts that have the same heading are merged."""
    if not any(line.startswith("# ") for line in set(lines).intersection(section)):
        return [*lines, "", *section]
    merged: dict[str, list[str]] = {}
    for part in (lines, section):
        heading, fence = "", ""
        for line in (*part, ""):
            if not fence and line.startswith("# "):
                heading = line
                if heading in merged:
                    merged[heading].pop()
                    continue
            elif not fence and line.startswith("```"):
                fence = line[: len(line) - len(line.lstrip("`"))]
            elif line == fence:
                fence = ""
            merged.setdefault(heading, []).append(line)
    return [line for part in merged.values() for line in part][:-1]


def parameter_sections(routine: Routine, usages: Iterable[Usage] = ()) -> list[str]:
    """Lists the documented parameters. Without `usages`, the user passes them all."""
    if not any(map(_DOC, routine.params)):
        return []
    known = dict(enumerate(usages))
    sections: dict[str, list[str]] = {"# Parameters": [], "# Returns": []}
    for position, param in enumerate(routine.params):
        usage = known.get(position, "passed")
        lead = f"`{param.name}`{' (implied)' * (usage == 'implied')}:"
        heading = "# Returns" if usage == "result" else "# Parameters"
        sections[heading] += documented_parameter(param, lead)
    return joined(
        [[heading, "", *items] for heading, items in sections.items() if items]
    )


def documented_parameter(node: Node, lead: str) -> list[str]:
    """The Markdown list item for one parameter, or nothing if it has no documentation."""
    return list_item(doc_lines(node, DOC_WIDTH - 2, lead)) if node.doc.strip() else []


def call_safety(routine: Routine, obligations: Sequence[str]) -> list[str]:
    """The `# Safety` section of a call."""
    lead = "Follow the library's own rules for this call."
    if routine.safe is None:
        lead = "Nobody has vouched for this call, so follow the library's own rules for it."
    return safety_section(lead, obligations)


def safety_section(lead: str, obligations: Sequence[str] = ()) -> list[str]:
    """A `# Safety` section: a paragraph, and a list of obligations. Both are Markdown."""
    lines = ["# Safety", "", *_paragraph(lead)]
    if obligations:
        lines.append("")
    for obligation in obligations:
        lines += _obligation_item(obligation)
    return lines


@cache
def _paragraph(text: str) -> list[str]:
    return filled([text], DOC_WIDTH)


@lru_cache(maxsize=4096)
def _obligation_item(obligation: str) -> list[str]:
    return list_item(filled([obligation], DOC_WIDTH - 2))
