"""The Cargo features that turn modules on, and which modules need which."""

import re
from collections.abc import Callable, Iterable, Mapping, Set

from bindsmith.backends.naming import claim_all
from bindsmith.backends.rust.conditions import cfg, combine
from bindsmith.backends.rust.modules import Modules
from bindsmith.model.index import Index
from bindsmith.model.items import Interface, Item, Method
from bindsmith.model.types import Named, Type, innermost
from bindsmith.model.walk import types_of
from bindsmith.passes.calls import Call


def feature_name(module: str) -> str:
    return re.sub(r"[^A-Za-z0-9_]", "_", module)


class Features:
    def __init__(self, index: Index, modules: Modules, taken: Iterable[str]) -> None:
        self._index = index
        self._modules = modules
        named = sorted(filter(None, modules.items))
        features = claim_all(map(feature_name, named), {"default", *taken})
        self._names = dict(zip(named, features, strict=True))
        self._home_of: dict[Type, str] = {}
        self._needs = {m: self._direct_needs(m) for m in modules.children}
        self._present: dict[str, frozenset[str]] = {}

    def present_with(self, module: str) -> frozenset[str]:
        if module not in self._present:
            self._present[module] = _closure(module, self._needs.__getitem__)
        return self._present[module]

    def missing_for(self, method: Method, call: Call, module: str) -> frozenset[str]:
        """The modules that a method needs beyond those that its own turns on."""
        if not self._modules.split:
            return frozenset()
        homes = self._homes([method.returns, *[param.type for param in method.params]])
        homes += map(self._modules.home, call.closers)
        return frozenset(homes) - self.present_with(module)

    def predicate(self, modules: Iterable[str]) -> str:
        names = self._names
        return combine("all", [f'feature = "{names[m]}"' for m in sorted(modules)])

    def gates(self, called_by: Callable[[str], Set[str]]) -> dict[str, str]:
        """The `cfg` attribute of each module's items. What the root needs has none.

        `called_by` gives the modules whose functions a module's wrappers call.
        """
        gated = set(self._names)
        if gated:
            gated -= _closure("", lambda m: self._needs[m] | called_by(m))
        return {m: cfg(self.predicate([m] * (m in gated))) for m in self._needs}

    def of_manifest(
        self, called: Mapping[str, Set[str]]
    ) -> list[tuple[str, list[str]]]:
        """Each feature, with those that it turns on."""
        names = self._names
        return [
            (name, sorted(names[n] for n in (self._needs[m] | called[m]) - {"", m}))
            for m, name in names.items()
        ]

    def _homes(self, types: Iterable[Type]) -> list[str]:
        homes = []
        for type_ in types:
            if (home := self._home_of.get(type_)) is None:
                inner, home = innermost(type_), ""
                if type(inner) is Named:
                    home = self._modules.home(self._index.get(inner))
                self._home_of[type_] = home
            homes.append(home)
        return homes

    def _direct_needs(self, module: str) -> set[str]:
        if not self._modules.split:
            return set()
        items = self._modules.items.get(module, ())
        needs = self._homes({used for item in items for used in _own_types(item)})
        return {*needs, ""} - {module}


def _own_types(item: Item) -> list[Type]:
    """What an item cannot exist without. An interface can, without its methods."""
    if type(item) is Interface:
        return [item.base] if item.base else []
    return types_of(item)


def _closure(module: str, needs: Callable[[str], Set[str]]) -> frozenset[str]:
    present, pending = {module}, [module]
    while pending:
        new = needs(pending.pop()) - present
        present |= new
        pending += new
    return frozenset(present)
