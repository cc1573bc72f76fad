"""Text from metadata as Haskell comments and literals, safe from CPP and Haddock."""

import re

from bindsmith.model.items import Node

_MARKUP = re.compile(
    r"""[\\/'"`@<#\[]|&(?=\#)|_(?=_)|(?<=_)_|(?<=MIN)_|^[-*>=+|^$(.]|(?<=\d)[.)](?= )"""
)
_ENTITIES = re.compile(r"(?<=/)\*|\\\\$|^\{")


def printable(line: str) -> str:
    return " ".join("".join(c if c.isprintable() else " " for c in line).split())


def haddock_lines(text: str) -> list[str]:
    """Lines that Haddock shows as they were written."""
    lines = (printable(line) for line in text.strip().splitlines())
    escaped = (_MARKUP.sub(r"\\\g<0>", line) for line in lines)
    # CPP would take these for a comment or a line splice, and cabal for a block.
    return [_ENTITIES.sub(lambda m: f"&#{ord(m[0][0])};", line) for line in escaped]


def comment(text: str, indent: int = 0) -> str:
    """A Haddock comment on what follows, with its line end; or nothing."""
    return "".join(
        f"{' ' * indent}-- {'' if number else '| '}{line}".rstrip() + "\n"
        for number, line in enumerate(haddock_lines(text) if text else ())
    )


def deprecation(node: Node, name: str) -> str:
    """A pragma with its line end, or nothing."""
    if node.deprecated is None:
        return ""
    return f"{{-# DEPRECATED {name} {string_literal(node.deprecated)} #-}}\n"


def string_literal(text: str, ends: str = "\\&") -> str:
    """In ASCII. `ends` parts a numeric escape from a digit that follows it."""
    parts = []
    for character, following in zip(text, text[1:] + " ", strict=False):
        if character in '"\\':
            parts.append("\\" + character)
        elif " " <= character <= "~" and not _upsets_cpp(character, following):
            parts.append(character)
        else:
            parts.append(f"\\{ord(character)}{ends * following.isdigit()}")
    return f'"{"".join(parts)}"'


def _upsets_cpp(character: str, following: str) -> bool:
    return character == "'" or character + following in ("/*", "??")


def integer(value: int, hexadecimal: bool = False) -> str:
    """In parentheses if it is negative, so that it can be an argument."""
    if value < 0:
        return f"({value})"
    return f"{value:#x}" if value > (9 if hexadecimal else 0xFFFF) else str(value)
