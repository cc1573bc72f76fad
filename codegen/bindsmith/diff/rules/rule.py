"""The type of a rule, and the table of all rules."""

from typing import Literal

from msgspec import Struct

Level = Literal["abi", "source", "compatible"]
Bump = Literal["major", "minor", "patch", "none"]

#: Levels and bumps are ordered from the most severe.
LEVELS: tuple[Level, ...] = ("abi", "source", "compatible")
BUMPS: tuple[Bump, ...] = ("major", "minor", "patch", "none")
LANGUAGES = ("rust", "c", "python", "haskell")


class Rule(Struct, frozen=True, eq=False):
    """A kind of change. Users name its id in waivers, so its meaning and level are fixed."""

    id: str
    level: Level
    #: What happened, in a line.
    summary: str
    #: Whom it affects, and what to do about it.
    advice: str
    bump: Bump = "major"
    #: The languages in which programs stop compiling. A finding may override them.
    languages: tuple[str, ...] = ()
    #: Whether such a change to a type also affects the items that use the type.
    spreads: bool = False


RULES: dict[str, Rule] = {}


def define(rule: Rule) -> Rule:
    RULES[rule.id] = rule
    return rule
