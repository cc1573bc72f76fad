"""The module tree, and the Cargo features that turn its parts on."""

import re
from collections.abc import Iterable, Mapping

from bindsmith.backends.naming import claim_all
from bindsmith.backends.package import Package
from bindsmith.backends.rust.conditions import cfg, combine
from bindsmith.model.builtins import IUNKNOWN
from bindsmith.model.items import Interface, Item, Method
from bindsmith.model.types import Named, Type, innermost
from bindsmith.model.walk import types_of
from bindsmith.passes.calls import Call


def parent_of(module: str) -> str:
    return module.rpartition(".")[0]


def feature_name(module: str) -> str:
    return re.sub(r"[^A-Za-z0-9_]", "_", module)


class Modules:
    """The root is "". It holds everything if the API has only one module."""

    def __init__(self, package: Package, taken_features: Iterable[str] = ()) -> None:
        self._index = package.index
        self.split = len(package.api.modules) > 1
        self.items: dict[str, list[Item]] = {}
        for item in package.api.items:
            self.items.setdefault(self.home(item), []).append(item)

        self.children: dict[str, list[str]] = {"": []}
        for module in sorted(self.items):
            parts = module.split(".") if module else []
            for path in (".".join(parts[: end + 1]) for end in range(len(parts))):
                if path not in self.children:
                    self.children[path] = []
                    self.children[parent_of(path)].append(path)

        named = sorted(filter(None, self.items))
        spelled = map(feature_name, named)
        features = claim_all(spelled, {"default", *taken_features})
        self._features = dict(zip(named, features, strict=True))
        self._home_of: dict[Type, str] = {}
        self._needs = {module: self._direct_needs(module) for module in self.children}
        #: With the modules of the functions that close what calls give.
        self._all_needs = {module: set(needs) for module, needs in self._needs.items()}
        self._present: dict[str, frozenset[str]] = {}

    def home(self, item: Item) -> str:
        is_own = self.split and item is not IUNKNOWN and not item.package
        return item.module if is_own else ""

    def present_with(self, module: str) -> frozenset[str]:
        if module not in self._present:
            self._present[module] = _closure(module, self._needs)
        return self._present[module]

    def missing_for(self, method: Method, call: Call, module: str) -> frozenset[str]:
        """The modules that a method needs beyond those that its own turns on."""
        if not self.split:
            return frozenset()
        homes = self._homes([method.returns, *[param.type for param in method.params]])
        homes += map(self.home, call.closers)
        return frozenset(homes) - self.present_with(module)

    def require_closers(self, closers: Iterable[Item], module: str) -> None:
        self._all_needs[module].update({*map(self.home, closers)} - {module})

    def predicate(self, modules: Iterable[str]) -> str:
        return combine(
            "all", [f'feature = "{self._features[m]}"' for m in sorted(modules)]
        )

    def gates(self) -> dict[str, str]:
        """The `cfg` attribute of each module's items, once all are spelled."""
        gated = self._features.keys() - _closure("", self._all_needs)
        return {m: cfg(self.predicate([m] * (m in gated))) for m in self.children}

    def manifest_features(self) -> list[tuple[str, list[str]]]:
        return [
            (feature, sorted(self._features[m] for m in self._all_needs[module] if m))
            for module, feature in self._features.items()
        ]

    def _homes(self, types: Iterable[Type]) -> list[str]:
        homes = []
        for type_ in types:
            if (home := self._home_of.get(type_)) is None:
                inner = innermost(type_)
                home = self.home(self._index.get(inner)) if type(inner) is Named else ""
                self._home_of[type_] = home
            homes.append(home)
        return homes

    def _direct_needs(self, module: str) -> set[str]:
        if not self.split:
            return set()
        items = self.items.get(module, ())
        needs = self._homes({used for item in items for used in _own_types(item)})
        return {*needs, ""} - {module}


def _own_types(item: Item) -> list[Type]:
    """What an item cannot exist without. An interface can, without its methods."""
    if type(item) is Interface:
        return [item.base] if item.base else []
    return types_of(item)


def _closure(module: str, needs: Mapping[str, set[str]]) -> frozenset[str]:
    present, pending = {module}, [module]
    while pending:
        new = needs[pending.pop()] - present
        present |= new
        pending += new
    return frozenset(present)
