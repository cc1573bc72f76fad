"""Features: the named parts of an API, such as its versions and extensions."""

import re
from collections.abc import Container, Iterator

from msgspec import Struct

from bindsmith.model.diagnostics import Place
from bindsmith.model.targets import TARGETS, Targets

_MAX_NESTING = 50


class Either(Struct, frozen=True):
    parts: tuple["Condition", ...]

    def __str__(self) -> str:
        return " or ".join(map(_operand_text, self.parts))


class Both(Struct, frozen=True):
    parts: tuple["Condition", ...]

    def __str__(self) -> str:
        return " and ".join(map(_operand_text, self.parts))


#: A feature's name is true if that feature is selected.
Condition = str | Either | Both
ALWAYS = Both(())


class Addition(Struct, frozen=True, kw_only=True):
    """Items that a feature provides only if other features are selected too."""

    when: Condition = ALWAYS
    provides: tuple[str, ...] = ()
    place: Place | None = None


class Feature(Struct, frozen=True, kw_only=True):
    name: str
    depends: Condition = ALWAYS
    #: The feature that this one is a part of. Excluding that feature excludes this one too.
    part_of: str = ""
    targets: Targets = TARGETS
    #: If no target has this feature, the reason. It can then only be excluded.
    unavailable: str = ""
    #: The names of its items.
    provides: tuple[str, ...] = ()
    additions: tuple[Addition, ...] = ()
    place: Place | None = None

    def names(self, chosen: Container[str] | None = None) -> Iterator[str]:
        """Yield the names of its items, given the `chosen` features.

        None means that all are chosen.
        """
        yield from self.provides
        for addition in self.additions:
            if chosen is None or holds(addition.when, chosen):
                yield from addition.provides


def holds(condition: Condition, chosen: Container[str]) -> bool:
    if isinstance(condition, str):
        return condition in chosen
    test = any if isinstance(condition, Either) else all
    return test(holds(part, chosen) for part in condition.parts)


def features_in(condition: Condition) -> list[str]:
    if isinstance(condition, str):
        return [condition]
    return [name for part in condition.parts for name in features_in(part)]


def joined(kind: type[Either] | type[Both], parts: list[Condition]) -> Condition:
    """The parts as one condition, with no needless nesting or repetition."""
    if kind is Either and ALWAYS in parts:
        return ALWAYS
    flat: list[Condition] = []
    for part in parts:
        flat += part.parts if isinstance(part, kind) else [part]
    flat = list(dict.fromkeys(flat))
    return flat[0] if len(flat) == 1 else kind(tuple(flat))


def parse_condition(text: str) -> Condition:
    """Parse feature names joined by `and`, `or` and parentheses. Raises `ValueError`."""
    tokens = re.findall(r"[()]|[^\s()]+", text)[::-1]
    try:
        condition = _expression(tokens, 0)
    except IndexError:
        raise ValueError from None
    if tokens:
        raise ValueError
    return condition


def _expression(tokens: list[str], depth: int) -> Condition:
    """Parse one expression. `tokens` is reversed, so that the next token can be popped."""
    parts, words = [_operand(tokens, depth)], set()
    while tokens and tokens[-1] in ("and", "or"):
        words.add(tokens.pop())
        parts.append(_operand(tokens, depth))
    if len(words) > 1:
        raise ValueError
    return joined(Either if "or" in words else Both, parts)


def _operand(tokens: list[str], depth: int) -> Condition:
    token = tokens.pop()
    if depth > _MAX_NESTING or token in ("and", "or", ")"):
        raise ValueError
    if token != "(":
        return token
    inner = _expression(tokens, depth + 1)
    if tokens.pop() != ")":
        raise ValueError
    return inner


def _operand_text(part: Condition) -> str:
    return part if isinstance(part, str) else f"({part})"
