"""The Cargo features that turn modules on, and which modules need which."""

import re
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence, Set
from functools import cache, partial

from msgspec import Struct

from bindsmith.backends.naming import claim_all
from bindsmith.backends.rust.conditions import combine
from bindsmith.backends.rust.feature_limit import MAX_FEATURES, modules_without_features
from bindsmith.backends.rust.modules import Modules
from bindsmith.model.errors import StatusError
from bindsmith.model.index import Index
from bindsmith.model.items import Constant, Handle, Interface, Method, Record
from bindsmith.model.types import Named, Type, innermost
from bindsmith.model.walk import types_of
from bindsmith.passes.calls.call_plan import CallPlan
from bindsmith.passes.calls.holders import functions_of


def feature_name(module: str) -> str:
    return re.sub(r"[^A-Za-z0-9_]", "_", module)


class Featureless(Struct, frozen=True):
    """A module with no feature of its own."""

    path: str
    #: The module is compiled when all of these features are on.
    features: list[str]


class Features:
    """The features of a crate's modules. `taken` lists the crate's other features."""

    def __init__(self, index: Index, modules: Modules, taken: Sequence[str]) -> None:
        self._index = index
        self._modules = modules
        named = sorted(filter(None, modules.items))
        features = claim_all(map(feature_name, named), {"default", *taken})
        self._names = dict(zip(named, features, strict=True))
        self._home = cache(self._home_of)
        self._needs = {m: self._direct_needs(m) for m in modules.children}
        room = MAX_FEATURES - len({*taken})
        #: Each module that has no feature, with the modules that it needs.
        self._featureless = {
            module: self._needs[module]
            for module in sorted(modules_without_features(modules, self._needs, room))
        }
        #: The modules that a module's feature turns on.
        self.present_with = cache(partial(_closure, needs=self._needs.__getitem__))

    def missing_for(self, method: Method, plan: CallPlan, module: str) -> set[str]:
        """The modules that a method needs and that its own module's feature does not enable."""
        if not self._modules.split:
            return set()
        homes = {self._home(method.returns)}
        for param in method.params:
            homes.add(self._home(param.type))
        for item in plan.needs:
            homes.add(self._modules.home(item))
        return homes - self.present_with(module)

    def predicate(self, modules: Collection[str]) -> str:
        """The `cfg` predicate that is true when all of these modules are compiled."""
        if not modules:
            return ""
        return combine("all", [f'feature = "{n}"' for n in self.turning_on(modules)])

    def turning_on(self, modules: Iterable[str]) -> list[str]:
        """The features that together turn these modules on."""
        needs = self._featureless
        if needs:
            reached = (_closure(m, lambda m: needs.get(m, set())) for m in modules)
            modules = {m for some in reached for m in some if m not in needs}
        return [self._names[module] for module in sorted(modules) if module]

    def featureless(self) -> list[Featureless]:
        return [
            Featureless(module.replace(".", "::"), self.turning_on([module]))
            for module in self._featureless
        ]

    def gates(self, called_by: Callable[[str], Set[str]]) -> dict[str, str]:
        """The `cfg` predicate of each module's items. A module that the root needs is always on.

        `called_by` returns the modules whose functions a module's wrappers call.
        """
        for module in self._featureless:
            self._featureless[module] = self._needs[module] | called_by(module)
        gated = set(self._names)
        if gated:
            gated -= _closure("", lambda m: self._needs[m] | called_by(m))
        return {m: self.predicate([m] * (m in gated)) for m in self._needs}

    def of_manifest(self, called: Mapping[str, Set[str]]) -> dict[str, list[str]]:
        """The `[features]` table: each feature, with the features that it enables."""
        return {
            name: sorted({*self.turning_on(self._needs[m] | called[m])} - {name})
            for m, name in self._names.items()
            if m not in self._featureless
        }

    def _home_of(self, type_: Type) -> str:
        inner = innermost(type_)
        return (
            self._modules.home(self._index.get(inner)) if type(inner) is Named else ""
        )

    def _direct_needs(self, module: str) -> set[str]:
        """The modules that a module's items use.

        Methods do not count, as each has its own `cfg`.
        """
        if not self._modules.split:
            return set()
        used: set[Type] = set()
        called: set[str] = set()
        for item in self._modules.items.get(module, ()):
            if type(item) is Constant:
                used.add(item.type)
            elif type(item) is not Interface:
                used.update(types_of(item))
            elif item.base:
                used.add(item.base)
            if type(item) is Record or type(item) is Handle:
                called.update(map(self._modules.home, functions_of(item, self._index)))
            if type(item) is StatusError and item.os_error:
                functions = self._index.functions_meant(item.os_error, item)
                called.update(map(self._modules.home, functions))
        return {*map(self._home, used), *called, ""} - {module}


def _closure(module: str, needs: Callable[[str], Set[str]]) -> frozenset[str]:
    present, pending = {module}, [module]
    while pending:
        new = needs(pending.pop()) - present
        present |= new
        pending += new
    return frozenset(present)
