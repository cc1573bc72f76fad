"""Putting names and values into messages."""

import re
from collections.abc import Sequence

from bindsmith.model.items import Enum, Item, Record

_MOST_NAMES = 6
_LONGEST = 200
# Control characters, line separators, bidirectional overrides and lone surrogates.
_CONTROLS = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


def code(value: object) -> str:
    """Put a value between backticks, on one line.

    Backticks and control characters in it are replaced.
    """
    text = str(value)
    if len(text) > _LONGEST:
        text = text[:_LONGEST] + "..."
    if not text.isprintable():
        text = _CONTROLS.sub(lambda found: repr(found[0])[1:-1], text)
    return "`" + (text.replace("`", "'") or " ") + "`"


def literal(value: object) -> str:
    if isinstance(value, int) and not isinstance(value, bool) and value > 0xFFFF:
        return f"`{value:#x}`"
    return code(repr(value))


def joined(phrases: Sequence[str]) -> str:
    if len(phrases) < 2:
        return "".join(phrases)
    return f"{', '.join(phrases[:-1])} and {phrases[-1]}"


def listed(names: Sequence[str]) -> str:
    shown = [code(name) for name in names[:_MOST_NAMES]]
    more = len(names) - len(shown)
    return joined([*shown, f"{more} more"] if more else shown)


def kind_of(item: Item) -> str:
    if isinstance(item, Record):
        return "union" if item.union else "struct"
    return "flag set" if isinstance(item, Enum) and item.flags else item.kind


def a(noun: str) -> str:
    return f"{'an' if noun[0] in 'aeio' else 'a'} {noun}"
