"""Picking what an edit changes by its type."""

from collections.abc import Sequence
from functools import cached_property

from bindsmith.model.items import Alias, Item, Node, Routine
from bindsmith.model.overlay import Where
from bindsmith.model.types import MAX_TYPE_DEPTH, Array, Named, Pointer, Type


class TypePicker:
    """Tests nodes against a `where`. It runs before the checker, so any name may be wrong."""

    def __init__(self, items: Sequence[Item]) -> None:
        self._items = items

    def picks(self, where: Where, node: Node, owner: Node | None) -> bool:
        wanted = (where.type, where.returns)
        return all(
            found is not None and any(self._matches(found, one) for one in types)
            for types, found in zip(wanted, _types_of(node, owner), strict=True)
            if types
        )

    def _matches(self, found: Type, wanted: Type, aliases_left: int = 0) -> bool:
        """Whether the type `found` matches `wanted`.

        An alias matches its target only inside a pointer or an array. As a whole type it has a
        meaning of its own, as `gboolean` has.
        """
        match found, wanted:
            case Named(), Named() if found.name == wanted.name:
                modules = found.module, wanted.module
                return found.module == wanted.module or not all(modules)
            case Named(), _ if aliases_left:
                behind = self._aliases.get(found.name, ())
                return bool(behind) and all(
                    self._matches(one, wanted, aliases_left - 1) for one in behind
                )
            case Pointer(), Pointer() if found.const == wanted.const:
                return found.qualifiers == wanted.qualifiers and self._matches(
                    found.target, wanted.target, MAX_TYPE_DEPTH
                )
            case Array(), Array() if wanted.length in (None, found.length):
                return self._matches(found.element, wanted.element, MAX_TYPE_DEPTH)
        return found == wanted

    @cached_property
    def _aliases(self) -> dict[str, set[Type]]:
        """What each alias stands for: several types, if it differs by target."""
        aliases: dict[str, set[Type]] = {}
        for item in self._items:
            if type(item) is Alias:
                aliases.setdefault(item.name, set()).add(item.type)
        return aliases


def types_tested(where: Where, node: Node, owner: Node | None) -> list[str]:
    """The node's types that a `where` looks at, as a hint spells them."""
    tested = zip((where.type, where.returns), _types_of(node, owner), strict=True)
    return [str(found) for types, found in tested if types and found is not None]


def _types_of(node: Node, owner: Node | None) -> tuple[Type | None, Type | None]:
    """The two types of a node that a `where`'s `type` and `returns` test."""
    routine = node if isinstance(node, Routine) else owner
    returns = routine.returns if isinstance(routine, Routine) else None
    return getattr(node, "type", None), returns
