"""What the views of items share."""

from collections.abc import Sequence

from bindsmith.backends.package import Addon, Package
from bindsmith.backends.python.hints import Hints
from bindsmith.backends.python.libraries import Libraries
from bindsmith.backends.python.names import Module, Names
from bindsmith.backends.python.parameters import Parameters
from bindsmith.backends.python.passing import Passing
from bindsmith.backends.python.stubs import Stub
from bindsmith.backends.python.text import quoted, wrapped
from bindsmith.backends.python.types import Types
from bindsmith.backends.skips import SkippedOn
from bindsmith.model.api import Skipped
from bindsmith.model.items import Item, Routine
from bindsmith.model.targets import TARGETS, Targets, fewest_selectors

#: A function that builds an item: its decorator, its docstring and what it returns.
Builder = tuple[str, str, str]


class Shared:
    """What all modules share. A type is spelled alike in each, and so only once."""

    def __init__(self, package: Package, addons: Sequence[Addon]) -> None:
        self.package = package
        self.names = Names(package, [name for a in addons for name in a.modules])
        self.passing = Passing(package)
        self.types = Types(package, self.names, self.passing)
        self.hints = Hints(package, self.names)
        self.parameters = Parameters(package, self.types, self.passing)
        self.libraries = Libraries(package, self.passing, self.types)
        #: Most records have the layouts of another.
        self.expectations: dict[tuple[object, ...], list[str]] = {}
        self._selectors: dict[tuple[Targets, Targets], str] = {}

    def selectors(self, targets: Targets, among: Targets = TARGETS) -> str:
        if (targets, among) not in self._selectors:
            words = fewest_selectors(targets, among)
            self._selectors[targets, among] = quoted(" ".join(words))
        return self._selectors[targets, among]


class Context:
    def __init__(self, shared: Shared, module: Module) -> None:
        self.shared, self.module = shared, module
        self.package, self.names = shared.package, shared.names
        self.types, self.hints = shared.types, shared.hints
        self.index, self.targets = self.package.index, self.package.targets_of
        self.stub = Stub()
        self.skipped: list[Skipped] = []
        #: The variable that holds each library.
        self.libraries: dict[str, str] = {}

    def on(self, targets: Targets) -> list[str]:
        """The argument that confines a definition to some targets, if one is needed."""
        among = self.package.api.targets
        if len(targets) == len(among):
            return []
        return [f"on={self.shared.selectors(targets, among)}"]

    def define(
        self, kind: str, name: str, targets: Targets, *options: str, lead: str = "@"
    ) -> str:
        on = () if targets is self.package.api.targets else self.on(targets)
        items = self.types.helper(kind), f'"{name}"', *on, *options
        return wrapped(f"{lead}_define(", items, ")")

    def library(self, name: str) -> str:
        return self.libraries.setdefault(name, f"_l{len(self.libraries)}")

    def skip(self, name: str, reason: str, targets: Targets) -> None:
        self.skipped.append(SkippedOn(name, reason, "python", targets=targets))

    def callable_on(
        self,
        routine: Routine,
        convention: str,
        targets: Targets,
        owner: Item | None = None,
    ) -> Targets:
        """Those of `targets` where it can be called. The rest are reported."""
        obstacles = self.shared.passing.obstacles(routine, convention, targets)
        if not obstacles:
            return targets
        name = f"{owner.name}.{routine.name}" if owner else routine.name
        for target, reason in obstacles.items():
            self.skip(name, reason, (target,))
        return tuple(target for target in targets if target not in obstacles)
