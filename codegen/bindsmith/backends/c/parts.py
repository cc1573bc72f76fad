"""Splitting the types of many modules into headers that include each other in no cycle.

A module's types are one part, unless modules need each other: then each is cut into as
many layers as it takes.
"""

from collections.abc import Iterator

from bindsmith.backends.c.names import Tagged, is_defined_elsewhere
from bindsmith.model.index import Index
from bindsmith.model.items import Alias, Handle, Interface, Item
from bindsmith.model.types import Named, innermost
from bindsmith.model.walk import references
from bindsmith.passes.order import dependencies_first, prerequisites


class Part:
    def __init__(self, module: str, layer: int) -> None:
        self.module = module
        self.layer = layer
        self.items: list[Item] = []
        self.needs: dict[Part, None] = {}


class _Module:
    def __init__(self) -> None:
        self.needs: dict[_Module, None] = {}
        self.users: list[_Module] = []
        self.rank = 0
        #: One member stands for each set of modules that need each other.
        self.cycle: _Module | None = None


class Parts:
    def __init__(self, ordered: list[Item], index: Index) -> None:
        """`ordered` has every type, in declaration order."""
        self._index = index
        ordered = [item for item in ordered if not is_defined_elsewhere(item)]
        needs = {id(item): list(self._prerequisites(item)) for item in ordered}
        modules = _module_graph(ordered, needs)
        parts: dict[tuple[str, int], Part] = {}
        self._part_of: dict[int, Part] = {}
        for item in ordered:
            own = modules[item.module]
            needed = [p for n in needs[id(item)] if (p := self._part_of.get(id(n)))]
            layers = [
                part.layer + (other.rank > own.rank)
                for part in needed
                if (other := modules[part.module]).cycle is own.cycle
            ]
            key = item.module, max(layers, default=0)
            part = parts.get(key) or parts.setdefault(key, Part(*key))
            part.items.append(item)
            part.needs.update((other, None) for other in needed if other is not part)
            self._part_of[id(item)] = part
        self.all = [parts[key] for key in sorted(parts)]

    def pointed_at(self, part: Part) -> list[Item]:
        """What a part declares ahead of its definitions."""
        named = dict.fromkeys(n for item in part.items for n in references(item))
        used = [found for name in named for found in self._index.definitions(name)]
        return [item for item in part.items + used if isinstance(item, Tagged)]

    def completing(self, items: list[Item]) -> set[Part]:
        """The parts that define `items`, and every type that a user of them meets."""
        parts = {self._part_of[id(item)] for item in items if id(item) in self._part_of}
        pending = list({name for item in items for name in references(item)})
        bases = {
            id(base): base
            for item in items
            if isinstance(item, Interface)
            for base in self._index.lineage(item)[:-1]
        }
        pending += {name for base in bases.values() for name in references(base)}
        seen = set(pending)
        while pending:
            for found in self._index.definitions(pending.pop()):
                if id(found) in self._part_of:
                    parts.add(self._part_of[id(found)])
                if isinstance(found, Alias | Handle):
                    behind = innermost(found.type)
                    if isinstance(behind, Named) and behind not in seen:
                        seen.add(behind)
                        pending.append(behind)
        return parts

    def _prerequisites(self, item: Item) -> Iterator[Item]:
        return (
            n for n in prerequisites(item, self._index) if not is_defined_elsewhere(n)
        )


def _module_graph(
    items: list[Item], needs: dict[int, list[Item]]
) -> dict[str, _Module]:
    modules = {name: _Module() for name in sorted({item.module for item in items})}
    for item in items:
        modules[item.module].needs.update(
            (modules[needed.module], None) for needed in needs[id(item)]
        )
    ordered = dependencies_first(modules.values(), lambda module: module.needs)
    for rank, module in enumerate(ordered):
        module.rank = rank
        for needed in module.needs:
            needed.users.append(module)
    # Kosaraju's strongly connected components.
    for root in reversed(ordered):
        pending = [root]
        while pending:
            module = pending.pop()
            if module.cycle is None:
                module.cycle = root
                pending += module.users
    return modules
