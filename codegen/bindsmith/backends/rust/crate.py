"""The state that views share: `Crate` for the whole crate, and `Unit` for one module."""

from collections.abc import Sequence
from itertools import chain
from typing import TypeVar

from bindsmith.backends.package import Addon, Package
from bindsmith.backends.rust.abi import Abi
from bindsmith.backends.rust.conditions import predicate
from bindsmith.backends.rust.dependencies import Dependencies
from bindsmith.backends.rust.derives import Derives
from bindsmith.backends.rust.features import Features
from bindsmith.backends.rust.lineages import Lineages
from bindsmith.backends.rust.linking import Libraries
from bindsmith.backends.rust.modules import Modules
from bindsmith.backends.rust.names import Names
from bindsmith.backends.rust.runtime import FEATURES, Runtime
from bindsmith.backends.rust.shapes import Shapes
from bindsmith.backends.rust.types import Speller
from bindsmith.backends.skips import SkippedOn
from bindsmith.model.api import Skipped
from bindsmith.model.items import Function, Interface, Item, Routine
from bindsmith.model.targets import Targets
from bindsmith.passes.calls.call_plan import CallPlan
from bindsmith.passes.calls.closures import closure_destructors, keeps_closures

T = TypeVar("T", bound=Item)


class Crate:
    """What is known of the whole crate.

    Modules are built in any order and process, so they may change nothing here but caches.
    """

    def __init__(self, package: Package, addons: Sequence[Addon] = ()) -> None:
        self.package = package
        #: The features that are on by default.
        self.defaults = sorted({name for addon in addons for name in addon.features})
        self.modules = Modules(package.api)
        self.libraries = Libraries(package, self.modules)
        taken = [*self.defaults, *FEATURES]
        taken += [] if package.api.origin else ["export"]
        taken += ["default"] if self.defaults else []
        taken += filter(None, [self.libraries.static_feature])
        self.features = Features(package.index, self.modules, taken)
        offered = {m: names for addon in addons for m, names in addon.modules.items()}
        self.names = Names(self.modules, offered)
        self.dependencies = Dependencies(package)
        self.lineages = Lineages(package, self.modules, self.features)
        self.shapes = Shapes(package)
        self.derives = Derives(package)
        self.abi = Abi(package, self.shapes)
        methods = (m for i in package.of_kind(Interface) for m in i.methods)
        routines = chain(package.of_kind(Function), methods)
        #: If so, safe code may hand the library an object that safe code implements.
        self.has_safe_calls = not package.raw and any(r.safe for r in routines)
        #: If so, any call may run a stored closure, and has to resume that closure's panic.
        self.keeps_closures = not package.raw and any(
            map(keeps_closures, package.of_kind(Function))
        )
        self.closure_destructors: set[str] = set()
        if self.keeps_closures:
            functions = package.of_kind(Function)
            self.closure_destructors = closure_destructors(functions, package.index)

    def is_safe(self, routine: Routine, plan: CallPlan) -> bool:
        return not self.package.raw and self.package.safety.of_call(routine, plan)


class Unit:
    """One Rust module."""

    def __init__(self, crate: Crate, module: str) -> None:
        self.crate = crate
        self.module = module
        self.index = crate.package.index
        self.names = crate.names.of[module]
        self.runtime = Runtime(
            crate.names.of[""], crate.package.api.com, crate.dependencies.shared
        )
        self.spell = Speller(
            self.index,
            crate.modules,
            crate.names,
            self.runtime,
            crate.dependencies,
            module,
        )
        self.skipped: list[Skipped] = []

    def skip(self, name: str, reason: str, targets: Targets) -> None:
        self.skipped.append(SkippedOn(name, reason, "rust", targets=targets))

    def each(self, kind: type[T]) -> list[tuple[T, Targets]]:
        """The module's items of a kind, with the targets that have them."""
        items = self.crate.modules.of_kind(self.module, kind)
        return [(item, self.crate.package.targets_of(item)) for item in items]

    def cfg(self, targets: Targets) -> str:
        """The predicate for an item that only these targets have."""
        every = self.crate.package.api.targets
        return "" if targets is every else predicate(targets, every)
