"""Limits on the depth of base interfaces and anonymous members, which every language must flatten."""

from collections.abc import Container, Sequence

from bindsmith.model.diagnostics import Log
from bindsmith.model.index import Index
from bindsmith.model.items import Interface, Item, Record
from bindsmith.model.types import Named, Type

MAX_BASES = 256
MAX_ANONYMOUS_DEPTH = 64


def check_depths(
    types: Sequence[Item], index: Index, broken: Container[str], log: Log
) -> None:
    """Report a chain that is too deep.

    In `types`, each type must follow the types that it holds.
    """
    depths: dict[str, int] = {}
    inner: list[Type]
    for item in types:
        if type(item) is Interface and item.base:
            inner, limit, what = [item.base], MAX_BASES, "bases"
        elif type(item) is Record and (
            held := [f.type for f in item.fields if f.anonymous and f.bits is None]
        ):
            inner, limit, what = (
                held,
                MAX_ANONYMOUS_DEPTH,
                "levels of anonymous members",
            )
        else:
            continue
        sound = (t for t in inner if type(t) is Named and t.name not in broken)
        behind = filter(None, map(index.item_behind, sound))
        depth = 1 + max((depths.get(other.name, 0) for other in behind), default=0)
        depths[item.name] = depth
        if depth > limit:
            message = f"`{item.name}` has more than {limit} {what}"
            log.error(item.at_name(), message, "shorten the chain")
            log.stop_on_errors()
