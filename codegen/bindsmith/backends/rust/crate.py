"""What the views share: the whole crate, and one module of it with its spellings."""

from collections.abc import Sequence
from typing import TypeVar

from bindsmith.backends.package import Addon, Package
from bindsmith.backends.rust.abi import Abi
from bindsmith.backends.rust.conditions import cfg, predicate
from bindsmith.backends.rust.linking import Libraries
from bindsmith.backends.rust.modules import Modules
from bindsmith.backends.rust.names import Names
from bindsmith.backends.rust.presence import Presence
from bindsmith.backends.rust.runtime import FEATURES, Runtime
from bindsmith.backends.rust.shapes import Shapes
from bindsmith.backends.rust.types import Speller
from bindsmith.model.api import Skipped
from bindsmith.model.items import Item
from bindsmith.model.targets import Targets, fewest_selectors

T = TypeVar("T", bound=Item)


class Crate:
    def __init__(self, package: Package, addons: Sequence[Addon] = ()) -> None:
        self.package = package
        #: The features that are on by default.
        self.defaults = sorted({name for addon in addons for name in addon.features})
        self.modules = Modules(package, (*self.defaults, *FEATURES))
        offered = {m: names for addon in addons for m, names in addon.modules.items()}
        self.names = Names(self.modules, offered)
        self.runtime = Runtime(self.names.of[""], package.api.com)
        self.libraries = Libraries(package.api.library)
        self.presence = Presence(package)
        self.shapes = Shapes(package, self.presence)
        self.abi = Abi(package, self.presence, self.shapes)
        self.skipped: list[Skipped] = []
        for item, targets, missing in self.presence.lost:
            self.skip(item.name, f"`{missing}` is not defined", targets, ())

    def skip(self, name: str, reason: str, targets: Targets, among: Targets) -> None:
        """Report that `name`, which is meant for `among`, is left out of `targets`."""
        if targets != among:
            where = fewest_selectors(targets, self.package.api.targets)
            reason = f"on {', '.join(where)}, {reason}"
        self.skipped.append(Skipped(name, reason, "rust"))


class Unit:
    """One Rust module."""

    def __init__(self, crate: Crate, module: str) -> None:
        self.crate = crate
        self.module = module
        self.index = crate.package.index
        self.names = crate.names.of[module]
        self.spell = Speller(
            self.index, crate.modules, crate.names, crate.runtime, module
        )
        self._items: dict[type, list[Item]] = {}
        for item in crate.modules.items.get(module, ()):
            self._items.setdefault(type(item), []).append(item)

    def each(self, kind: type[T]) -> list[tuple[T, Targets]]:
        """The module's items of a kind, with the targets that have them."""
        targets_of = self.crate.presence.of
        return [
            (item, targets)
            for item in self._items.get(kind, ())
            if isinstance(item, kind) and (targets := targets_of(item))
        ]

    def cfg(self, targets: Targets) -> str:
        every = self.crate.package.api.targets
        return "" if targets is every else cfg(predicate(targets, every))
