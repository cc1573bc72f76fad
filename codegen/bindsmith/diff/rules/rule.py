"""What a rule is."""

from typing import Literal

from msgspec import Struct

Level = Literal["abi", "source", "compatible"]
Bump = Literal["major", "minor", "patch", "none"]

#: The worst first.
LEVELS: tuple[Level, ...] = ("abi", "source", "compatible")
BUMPS: tuple[Bump, ...] = ("major", "minor", "patch", "none")
LANGUAGES = ("rust", "c", "python", "haskell")


class Rule(Struct, frozen=True, eq=False):
    """An id is public, and so never changes its meaning or its level."""

    id: str
    level: Level
    #: What happened, in a line.
    summary: str
    #: Whom it affects, and what to do about it.
    advice: str
    bump: Bump = "major"
    #: Where programs stop compiling, unless a change knows better.
    languages: tuple[str, ...] = ()
    #: On a type, it also changes whatever is built from that type.
    spreads: bool = False


RULES: dict[str, Rule] = {}


def define(rule: Rule) -> Rule:
    RULES[rule.id] = rule
    return rule
