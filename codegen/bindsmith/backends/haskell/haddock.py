"""Turns documentation into Haddock markup that CPP and cabal leave unchanged.

What a person wrote is Markdown, and is translated. Imported text is shown as it is.
"""

import re

from bindsmith.backends.doxygen import plain_text
from bindsmith.backends.markdown import is_text
from bindsmith.model.api import Api
from bindsmith.model.authors import is_hand_written
from bindsmith.model.items import Node

#: Lines of markup.
Doc = tuple[str, ...]

_MARKUP = re.compile(
    r"""[\\/"`@<#\[]|&(?=\#)|_(?=_)|(?<=_)_|(?<=MIN)_"""
    # An apostrophe within a word quotes no identifier.
    r"|(?<![a-z])'|'(?![a-z]+(?![\w'.]))"
)
#: This matches what would start a list, a heading, a table, a doctest or a special comment.
_STARTS_BLOCK = re.compile(r"^( *(?:\d+(?=[.)] )|prop(?=>)|(?=[-*>=+|^$.])))")
#: These need character entities. CPP would see a comment or a line splice, cabal a block, and
#: Haddock a numbered item.
_ENTITIES = re.compile(r"(?<=/)\*|\\\\$|^ *\{|^ *\((?=\d+\))")


def doc_of(subject: Node | Api, lead: str = "") -> Doc:
    """The markup for a subject's `doc`, with the plain text `lead` in front."""
    if not subject.doc.strip():
        return ()
    if not is_hand_written(subject):
        lines = f"{lead} {plain_text(subject.doc.strip())}".splitlines()
        lines = [" ".join(printable(line).split()) for line in lines]
        return tuple(cpp_safe(as_text(escaped(line))) for line in lines)
    # The parser takes a while to import, and most APIs have no use for it.
    from bindsmith.backends.haskell.haddock_from_markdown import translated

    return tuple(map(cpp_safe, translated(subject.doc, escaped(lead))))


def printable(text: str) -> str:
    return "".join(c if is_text(c) else " " for c in text)


def escaped(text: str) -> str:
    """Escape text so that Haddock shows it literally."""
    return _MARKUP.sub(r"\\\g<0>", text)


def as_text(line: str) -> str:
    """Escapes whatever would make a line start a block."""
    return _STARTS_BLOCK.sub(r"\1\\", line)


def entity(character: str) -> str:
    return f"&#{ord(character)};"


def cpp_safe(line: str) -> str:
    def replaced(match: re.Match[str]) -> str:
        found = match[0].lstrip()
        return match[0].removesuffix(found) + entity(found[0])

    return _ENTITIES.sub(replaced, line)
