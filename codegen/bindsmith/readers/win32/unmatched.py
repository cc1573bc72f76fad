"""What to convert for a pattern that matches no name of the metadata.

It may match a name that converting makes up. If not, it is an error, whose hint is chosen
among the items that were converted.
"""

from collections.abc import Sequence

from bindsmith.model.diagnostics import closest
from bindsmith.passes.patterns import literal_prefix
from bindsmith.readers.win32.gather import Gatherer
from bindsmith.readers.win32.namespaces import Namespace, Namespaces

#: Finding hints for more patterns than this takes longer than converting everything.
_MOST_HINTS = 4


def needs_every_item(patterns: Sequence[str], namespaces: Namespaces) -> bool:
    """Whether it is necessary, or quicker, to convert everything for these patterns.

    A type that the metadata lacks becomes an item only when one of its users is converted.
    """
    names = [pattern.rpartition(".")[2] for pattern in patterns]
    return len(names) > _MOST_HINTS or (bool(names) and namespaces.may_refer_to(names))


def add_near_misses(
    gatherer: Gatherer, namespaces: Sequence[Namespace], patterns: Sequence[str]
) -> None:
    """Adds the types whose nested types may match, and the items that a hint may name."""
    homes = {
        name: own for own in namespaces for name in (*own.names, *own.unicode_aliases)
    }
    for pattern in patterns:
        word = pattern.strip("*")
        hinted = closest(word, homes)
        if hinted and hinted not in homes[hinted].names:
            gatherer.add_alias(
                homes[hinted], homes[hinted].unicode_aliases.index(hinted)
            )
        module = closest(word, (own.name for own in namespaces))
        start = literal_prefix(pattern.rpartition(".")[2])
        for own in namespaces:
            is_hinted = own.name == module or own.name.lower().endswith(
                f".{word.lower()}"
            )
            for key, section in own.sections.items():
                for position, name in enumerate(section.names):
                    # A module exists only if it has an item.
                    if name == hinted or (is_hinted and position == 0):
                        gatherer.add(own, key, position)
            # The name of a nested type starts with that of its record, and `_`.
            for position, name in enumerate(own.types.names):
                if start.startswith(f"{name}_") or name.startswith(start):
                    gatherer.add(own, "Types", position)
