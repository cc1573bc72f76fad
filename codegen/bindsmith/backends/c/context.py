"""The state that all of a package's views share."""

from bindsmith.backends.c.conditions import condition
from bindsmith.backends.c.names import Names
from bindsmith.backends.c.types import Types
from bindsmith.backends.package import Package
from bindsmith.backends.skips import SkippedOn
from bindsmith.model.api import Skipped
from bindsmith.model.items import Item
from bindsmith.model.targets import Targets
from bindsmith.model.types import Type


class Context:
    def __init__(self, package: Package) -> None:
        self.package = package
        self.index = package.index
        self.names = Names(package)
        self.types = Types(self.index, self.names)
        self.skipped: list[Skipped] = []

    def condition(self, targets: Targets) -> str:
        return condition(targets, self.package.api.targets)

    def condition_of(self, item: Item) -> str:
        return self.condition(item.targets)

    def varies(self, type_: Type) -> bool:
        """Whether a type's definition may differ between targets."""
        return not self.index.is_uniform(type_)

    def skip(self, name: str, reason: str, item: Item) -> None:
        """Report an item as skipped. `name` is the item's name, or that of one of its members."""
        targets = self.package.targets_of(item)
        self.skipped.append(SkippedOn(name, reason, "c", targets=targets))
