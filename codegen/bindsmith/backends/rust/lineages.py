"""What interfaces inherit, worked out once for each however long the chain."""

from collections.abc import Iterable

from bindsmith.model.index import Index
from bindsmith.model.items import Interface

#: Beyond so many, an interface converts only to its nearest bases and its root.
_MOST_BASES = 48


class Lineages:
    def __init__(self, index: Index) -> None:
        self._index = index
        self._bases: dict[int, list[Interface]] = {}
        self._own: dict[int, set[str]] = {}
        self._required: dict[int, frozenset[str]] = {}

    def bases(self, interface: Interface) -> list[Interface]:
        """The nearest first."""
        for each, base in self._unknown(interface, self._bases.keys()):
            bases = [base, *self._bases[id(base)]] if base else []
            del bases[_MOST_BASES:-1]
            self._bases[id(each)] = bases
        return self._bases[id(interface)]

    def require(self, interface: Interface, modules: Iterable[str]) -> None:
        """Notes modules that one of its methods needs."""
        self._own.setdefault(id(interface), set()).update(modules)

    def required(self, interface: Interface) -> frozenset[str]:
        """The modules that were noted for it and its bases."""
        for each, base in self._unknown(interface, self._required.keys()):
            inherited = self._required[id(base)] if base else frozenset()
            self._required[id(each)] = inherited.union(self._own.get(id(each), ()))
        return self._required[id(interface)]

    def _unknown(
        self, interface: Interface, known: Iterable[int]
    ) -> list[tuple[Interface, Interface | None]]:
        """It and its bases as far as they are not known, the root first, with their bases."""
        chain = []
        each: Interface | None = interface
        while each and id(each) not in known:
            base = each.base and self._index.item_behind(each.base, each.targets[0])
            assert base is None or isinstance(base, Interface)
            chain.append((each, base))
            each = base
        return chain[::-1]
