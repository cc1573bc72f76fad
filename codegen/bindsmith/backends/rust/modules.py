"""The module tree, and the Cargo features that turn its parts on."""

import re
from collections.abc import Iterable

from bindsmith.backends.naming import claim_all
from bindsmith.backends.package import Package
from bindsmith.backends.rust.conditions import cfg, combine
from bindsmith.model.builtins import IUNKNOWN
from bindsmith.model.items import Interface, Item
from bindsmith.model.types import Named
from bindsmith.model.walk import references


def parent_of(module: str) -> str:
    return module.rpartition(".")[0]


def own_references(item: Item) -> Iterable[Named]:
    """What an item cannot exist without. An interface can, without its methods."""
    if isinstance(item, Interface):
        return (item.base,) if item.base else ()
    return references(item)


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
        spelled = (re.sub(r"[^A-Za-z0-9_]", "_", module) for module in named)
        features = claim_all(spelled, {"default", *taken_features})
        self._features = dict(zip(named, features, strict=True))
        self._needs = {module: self._direct_needs(module) for module in self.children}
        self._present: dict[str, set[str]] = {}

    def home(self, item: Item) -> str:
        return item.module if self.split and item is not IUNKNOWN else ""

    def gate(self, module: str) -> str:
        """The `cfg` attribute of a module's declaration."""
        if module not in self._features or module in self._present_with(""):
            return ""
        return cfg(f'feature = "{self._features[module]}"')

    def method_predicate(self, method: Item, module: str) -> str:
        """The features that a method needs beyond those that its module turns on."""
        if not self.split:
            return ""
        missing = self._homes(references(method)) - self._present_with(module)
        return combine(
            "all", (f'feature = "{self._features[m]}"' for m in sorted(missing))
        )

    def manifest_features(self) -> list[tuple[str, list[str]]]:
        return [
            (feature, sorted(self._features[m] for m in self._needs[module] if m))
            for module, feature in self._features.items()
        ]

    def _homes(self, used: Iterable[Named]) -> set[str]:
        return {self.home(self._index.get(reference)) for reference in used}

    def _direct_needs(self, module: str) -> set[str]:
        if not self.split:
            return set()
        items = self.items.get(module, ())
        needs = self._homes({used for item in items for used in own_references(item)})
        parent = parent_of(module)
        while parent and parent not in self.items:
            parent = parent_of(parent)
        return (needs | {parent}) - {module}

    def _present_with(self, module: str) -> set[str]:
        if module not in self._present:
            present, pending = {module}, [module]
            while pending:
                new = self._needs[pending.pop()] - present
                present |= new
                pending += new
            self._present[module] = present
        return self._present[module]
