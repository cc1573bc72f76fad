"""Giving an item a definition for each thing that its types may mean.

A name may be text of one width on Windows and of another on Linux, or a pointer here and
a record there. No one wrapper or accessor serves both. So whatever mentions such a name
is defined once for each meaning, and its references say on which target to read them.
"""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator, Sequence
from functools import partial
from itertools import chain, islice

from msgspec.structs import replace

from bindsmith.model.api import Api
from bindsmith.model.index import Index
from bindsmith.model.items import Alias, Handle, Item, Record, TypeItem
from bindsmith.model.targets import Target, Targets, group_targets
from bindsmith.model.types import PRIMITIVES, Named
from bindsmith.model.walk import map_references, of_kinds, references
from bindsmith.passes.calls.pointees import has_fixed_size

Items = tuple[Item, ...]

# Unlike bytes and characters, these are all handled alike, through the name of the type.
_WIDE_INTEGERS = {
    PRIMITIVES[name]
    for name in ("i32", "i64", "isize", "long", "u32", "u64", "usize", "ulong")
}


class Splitter:
    """With `exact`, even integers of two sizes are two meanings."""

    def __init__(self, index: Index, targets: Targets, *, exact: bool = False) -> None:
        self._index, self._exact = index, exact
        varying = list(self._varying())
        #: Whether any name means more than one thing.
        self.is_needed = bool(varying)
        self._unsettled = _with_names_for_them(varying, index) if varying else set()

        def meanings(target: Target) -> Hashable:
            return tuple(
                tuple(self._meaning(item) for item in found if target in item.targets)
                for found in varying
            )

        self._groups = list(group_targets(targets, meanings).values())

    def parts(self, item: Item) -> list[Item]:
        """The item alone, if it mentions no such name."""
        if item.addon or not any(map(self._is_unsettled, references(item))):
            return [item]
        parts = []
        for group in self._groups:
            if targets := tuple(target for target in group if target in item.targets):
                own = map_references(item, partial(self._pinned, targets[0]))
                parts.append(replace(own, targets=targets))
        return parts or [item]

    def apply(self, items: Items, change: Callable[[Items], Items]) -> Items:
        """Has `change` map the parts one to one. Only those that come to differ stay apart."""
        split = [self.parts(item) for item in items]
        changed = iter(change(tuple(chain.from_iterable(split))))
        joined: list[Item] = []
        for item, parts in zip(items, split, strict=True):
            own = list(islice(changed, len(parts)))
            joined += own if parts[0] is item else _rejoined(own, item.targets)
        return tuple(joined)

    def _is_unsettled(self, reference: Named) -> bool:
        return id(self._index.get(reference)) in self._unsettled

    def _pinned(self, target: Target, reference: Named) -> Named:
        is_unsettled = self._is_unsettled(reference)
        return replace(reference, on=target) if is_unsettled else reference

    def _varying(self) -> Iterator[Sequence[TypeItem]]:
        """The definitions of each name that means more than one thing."""
        for name in self._index.types.keys() - self._index.unique.keys():
            for module in {item.module for item in self._index.types[name]}:
                own = self._index.definitions(Named(name, module))
                if len(set(map(self._meaning, own))) > 1:
                    yield own

    def _meaning(self, item: TypeItem) -> Hashable:
        if isinstance(item, Alias | Handle):
            behind = self._index.unalias(item.type, item.targets[0])
            is_any_integer = behind in _WIDE_INTEGERS and not self._exact
            return item.kind, None if is_any_integer else item.type
        if isinstance(item, Record):
            own = Named(item.name, item.module, on=item.targets[0])
            return item.kind, has_fixed_size(own, self._index)
        return item.kind


def split_by_meaning(api: Api, index: Index) -> Api:
    """`api` itself if no name varies so."""
    splitter = Splitter(index, api.targets)
    if not splitter.is_needed:
        return api
    return replace(api, items=tuple(p for i in api.items for p in splitter.parts(i)))


def _rejoined(parts: Sequence[Item], targets: Targets) -> list[Item]:
    """With plain references again, and as one item for `targets` if they are alike."""
    plain = [map_references(part, lambda r: replace(r, on=None)) for part in parts]
    first, *others = (replace(part, targets=targets) for part in plain)
    return [first] if all(other == first for other in others) else plain


def _with_names_for_them(varying: list[Sequence[TypeItem]], index: Index) -> set[int]:
    """By identity, these definitions, and the aliases and handles that lead to them."""
    users: dict[int, list[TypeItem]] = defaultdict(list)
    types = (item for found in index.types.values() for item in found)
    for user in of_kinds(types, (Alias, Handle)):
        for reference in references(user):
            users[id(index.get(reference))] += index.definitions(
                Named(user.name, user.module)
            )
    reached = [item for found in varying for item in found]
    for item in reached:
        reached += users.pop(id(item), ())
    return set(map(id, reached))
