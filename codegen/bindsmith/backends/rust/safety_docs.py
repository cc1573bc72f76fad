"""The `# Safety` sections of `unsafe` functions and traits."""

import textwrap
from collections.abc import Sequence

from bindsmith.model.items import Routine

#: What is left of 100 columns after the deepest indentation and `/// `.
_WIDTH = 88

UNCOUNTED_OBJECT = "The object counts no references, so it must still be alive."


def call_safety(routine: Routine, obligations: Sequence[str]) -> str:
    lead = "Follow the library's own rules for this call."
    if routine.safe is None:
        lead = "Nobody has vouched for this call, so follow the library's own rules for it."
    return safety_section(lead, obligations)


def safety_section(lead: str, obligations: Sequence[str] = ()) -> str:
    """Doc comment lines. The text is Markdown."""
    lines = ["# Safety", "", *_wrapped(lead, "")]
    if obligations:
        lines.append("")
    for obligation in obligations:
        lines += _wrapped(f"- {obligation}", "  ")
    return "".join([f"/// {line}\n" if line else "///\n" for line in lines])


def _wrapped(text: str, indent: str) -> list[str]:
    if len(text) <= _WIDTH:
        return [text]
    return textwrap.wrap(
        text,
        _WIDTH,
        subsequent_indent=indent,
        break_long_words=False,
        break_on_hyphens=False,
    )
