"""Puts items back in the order in which a person wrote them."""

from collections.abc import Sequence

from bindsmith.model.api import Api
from bindsmith.model.items import Item

#: A description lists these in sections of their own, apart from the rest of their kind.
_SUBKINDS = ("nested", "union", "flags")


def in_written_order(api: Api) -> Sequence[Item]:
    """The items of each kind in the description's order, with those of included files first.

    An imported API stays sorted by name, so that reordering its source changes nothing.
    """
    if api.origin:
        return api.items
    main = api.places.get("")

    def position(item: Item) -> tuple[object, ...]:
        kind = item.kind, *(getattr(item, each, False) for each in _SUBKINDS)
        if not item.place or item.package:
            return item.module, kind, 2
        source = item.place.source
        is_main = bool(main and main.source is source)
        return (
            item.module,
            kind,
            is_main,
            source.name,
            source.locate(item.place.steps, True),
        )

    return sorted(api.items, key=position)
