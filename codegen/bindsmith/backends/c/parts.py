"""Splits the types of many modules into headers whose includes form no cycle.

Usually all of a module's types are in one header, called a part. If modules need each other's
types, each is cut into as many layers as it takes to break the cycle.
"""

from collections.abc import Iterable
from itertools import chain

from bindsmith.backends.c.names import TAGGED, is_defined_elsewhere
from bindsmith.backends.package import Package
from bindsmith.model.items import Alias, Constant, Handle, Interface, Item
from bindsmith.model.types import Named, innermost
from bindsmith.model.walk import of_kinds
from bindsmith.passes.order import dependencies_first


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
        #: The module that represents its strongly connected component.
        self.cycle: _Module | None = None


class Parts:
    def __init__(
        self,
        ordered: list[Item],
        prerequisites: dict[int, list[Item]],
        package: Package,
    ) -> None:
        """`ordered` has every type in declaration order. `prerequisites` is keyed by their `id`."""
        self._package, self._index = package, package.index
        elsewhere = {id(item) for item in ordered if is_defined_elsewhere(item)}
        ordered = [item for item in ordered if id(item) not in elsewhere]
        needs = {
            id(item): [n for n in prerequisites[id(item)] if id(n) not in elsewhere]
            for item in ordered
        }
        modules = _module_graph(ordered, needs)
        parts: dict[tuple[str, int], Part] = {}
        self._part_of: dict[int, Part] = {}
        for item in ordered:
            own = modules[item.module]
            needed = {
                p: None for n in needs[id(item)] if (p := self._part_of.get(id(n)))
            }
            layers = [
                part.layer + (other.rank > own.rank)
                for part in needed
                if (other := modules[part.module]).cycle is own.cycle
            ]
            key = item.module, max(layers, default=0)
            part = parts.get(key) or parts.setdefault(key, Part(*key))
            part.items.append(item)
            needed.pop(part, None)
            part.needs |= needed
            self._part_of[id(item)] = part
        self._by_module: dict[str, list[Part]] = {}
        for key in sorted(parts):
            self._by_module.setdefault(key[0], []).append(parts[key])

    def of_module(self, module: str) -> list[Part]:
        return self._by_module.get(module, [])

    def pointed_at(self, part: Part) -> list[Item]:
        """The types that a part must forward-declare."""
        named = self._references(part.items)
        used = [found for name in named for found in self._index.definitions(name)]
        return list({id(i): i for i in of_kinds(part.items + used, TAGGED)}.values())

    def completing(self, items: list[Item]) -> set[Part]:
        """The parts that define `items`, and those that define the types that `items` refer to."""
        parts = {self._part_of[id(item)] for item in items if id(item) in self._part_of}
        pending = self._references(items)
        bases = {
            id(base): base
            for item in items
            if type(item) is Interface
            for base in self._index.lineage(item)[:-1]
        }
        pending += self._references(bases.values())
        seen = set(pending)
        while pending:
            for found in self._index.definitions(pending.pop()):
                if id(found) in self._part_of:
                    parts.add(self._part_of[id(found)])
                if type(found) is Alias or type(found) is Handle:
                    behind = innermost(found.type)
                    if isinstance(behind, Named) and behind not in seen:
                        seen.add(behind)
                        pending.append(behind)
        return parts

    def _references(self, items: Iterable[Item]) -> list[Named]:
        types_of = self._package.types_of
        types = ((i.type,) if type(i) is Constant else types_of(i) for i in items)
        inner = dict.fromkeys(map(innermost, dict.fromkeys(chain.from_iterable(types))))
        return [type_ for type_ in inner if type(type_) is Named]


def _module_graph(
    items: list[Item], needs: dict[int, list[Item]]
) -> dict[str, _Module]:
    modules = {name: _Module() for name in sorted({item.module for item in items})}
    for item in items:
        own = modules[item.module].needs
        for other in needs[id(item)]:
            own[modules[other.module]] = None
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
