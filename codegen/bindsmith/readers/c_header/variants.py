"""Joining what was read for each target into one set of items."""

from collections.abc import Mapping, Sequence
from typing import TypeVar

from msgspec.structs import replace

from bindsmith.model.api import Skipped
from bindsmith.model.items import Item, Node
from bindsmith.model.targets import Target, said_of
from bindsmith.model.walk import members_attribute, members_of

N = TypeVar("N", bound=Node)


def join_targets(read: Mapping[Target, Sequence[Item]]) -> tuple[Item, ...]:
    """Merge the targets' items. An item that is the same on all of them names no targets."""
    if len(read) == 1:
        return tuple(*read.values())
    found: dict[str, tuple[Item, list[Target]]] = {}
    for target, items in read.items():
        for item in items:
            # Compare by `repr`, so that a NaN equals itself and zero differs from minus zero.
            found.setdefault(repr(_placeless(item)), (item, []))[1].append(target)
    return tuple(
        item if len(targets) == len(read) else replace(item, targets=tuple(targets))
        for item, targets in found.values()
    )


def join_skipped(read: Mapping[Target, Sequence[Skipped]]) -> list[Skipped]:
    """Merge the targets' skips. A reason names its targets, unless it applies to all."""
    found: dict[Skipped, dict[Target, None]] = {}
    for target, own in read.items():
        for skipped in own:
            found.setdefault(skipped, {})[target] = None
    joined = []
    for skipped, targets in found.items():
        if len(targets) < len(read):
            reason = said_of(skipped.reason, targets, tuple(read))
            skipped = replace(skipped, reason=reason)
        joined.append(skipped)
    return joined


def _placeless(node: N) -> N:
    attribute = members_attribute(node)
    members = {attribute: tuple(map(_placeless, members_of(node)))} if attribute else {}
    return replace(node, place=None, **members)
