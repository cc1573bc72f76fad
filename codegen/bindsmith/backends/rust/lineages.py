"""Each interface's bases, and the modules that its methods need, worked out once."""

from collections.abc import Iterable

from bindsmith.backends.package import Package
from bindsmith.backends.rust.features import Features
from bindsmith.backends.rust.modules import Modules
from bindsmith.model.builtins import IUNKNOWN
from bindsmith.model.items import Interface

#: An interface with more bases than this converts only to the nearest ones and to the root.
_MOST_BASES = 48


class Lineages:
    def __init__(self, package: Package, modules: Modules, features: Features) -> None:
        self._package, self._modules, self._features = package, modules, features
        self._index = package.index
        self._bases: dict[int, list[Interface]] = {}
        self._required: dict[int, frozenset[str]] = {}
        self._needs: dict[int, set[str]] = {}

    def bases(self, interface: Interface) -> list[Interface]:
        """An interface's bases, the nearest first."""
        for each, base in self._unknown(interface, self._bases.keys()):
            bases = [base, *self._bases[id(base)]] if base else []
            del bases[_MOST_BASES:-1]
            self._bases[id(each)] = bases
        return self._bases[id(interface)]

    def note_needs(self, interface: Interface, modules: set[str]) -> None:
        """Record the modules that an interface's methods need, to save planning them again."""
        self._needs[id(interface)] = modules

    def required(self, interface: Interface) -> frozenset[str]:
        """The modules that an interface's methods need, including the methods of its bases."""
        for each, base in self._unknown(interface, self._required.keys()):
            inherited = self._required[id(base)] if base else frozenset()
            self._required[id(each)] = inherited.union(self._own_needs(each))
        return self._required[id(interface)]

    def _own_needs(self, interface: Interface) -> set[str]:
        if id(interface) in self._needs:
            return self._needs[id(interface)]
        needs, home = set[str](), self._modules.home(interface)
        is_ours = interface is not IUNKNOWN and not interface.package
        for method in interface.methods if is_ours else ():
            plan = self._package.plan_of(method, interface.targets)
            needs |= self._features.missing_for(method, plan, home)
        return needs

    def _unknown(
        self, interface: Interface, known: Iterable[int]
    ) -> list[tuple[Interface, Interface | None]]:
        """The interface and those of its bases that are not in `known`.

        The root comes first, and each interface is paired with its direct base.
        """
        chain = []
        each: Interface | None = interface
        while each and id(each) not in known:
            base = each.base and self._index.item_behind(each.base, each.targets[0])
            assert base is None or isinstance(base, Interface)
            chain.append((each, base))
            each = base
        return chain[::-1]
