"""The targets on which each item exists: its own, less those that lack what it uses."""

from collections.abc import Iterable

from bindsmith.backends.package import Package
from bindsmith.model.items import Interface, Item, TypeItem
from bindsmith.model.targets import Targets
from bindsmith.model.types import Named
from bindsmith.model.walk import references


def own_references(item: Item) -> Iterable[Named]:
    """What an item cannot exist without. An interface can, without its methods."""
    if isinstance(item, Interface):
        return (item.base,) if item.base else ()
    return references(item)


class Presence:
    def __init__(self, package: Package) -> None:
        self._package = package
        self._all = package.api.targets
        self._clipped: dict[Targets, Targets] = {}
        self._narrowed: dict[int, Targets] = {}
        #: The items that lost targets, and a type that each of them lacks there.
        self.lost: list[tuple[Item, Targets, str]] = []
        #: Names of types that some target may lack.
        self.partial = {
            item.name
            for item in package.api.items
            if isinstance(item, TypeItem) and self.of(item) != self._all
        }
        if self.partial:
            self._narrow()

    def of(self, item: Item) -> Targets:
        if self._narrowed and id(item) in self._narrowed:
            return self._narrowed[id(item)]
        if item.targets is self._all:
            return self._all
        if (targets := self._clipped.get(item.targets)) is None:
            targets = self._clipped[item.targets] = self._package.targets_of(item)
        return targets

    def of_type(self, reference: Named) -> Targets:
        if reference.name not in self.partial:
            return self._all
        found = self._package.index.definitions(reference)
        return tuple(t for t in self._all if any(t in self.of(item) for item in found))

    def _narrow(self) -> None:
        users: dict[str, list[tuple[Item, Named]]] = {}
        for item in self._package.api.items:
            for used in own_references(item):
                users.setdefault(used.name, []).append((item, used))
        pending = sorted(self.partial)
        while pending:
            for item, used in users.get(pending.pop(), ()):
                present = self.of_type(used)
                if lost := tuple(t for t in self.of(item) if t not in present):
                    kept = tuple(t for t in self.of(item) if t in present)
                    self._narrowed[id(item)] = kept
                    self.lost.append((item, lost, used.name))
                    self.partial.add(item.name)
                    pending.append(item.name)
