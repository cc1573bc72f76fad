"""What the views of one module's items share."""

from collections.abc import Sequence

from msgspec import Struct

from bindsmith.backends.package import Addon, Package
from bindsmith.backends.python.hints import Hints
from bindsmith.backends.python.names import Module, Names
from bindsmith.backends.python.passing import Passing
from bindsmith.backends.python.text import Code, call, fit, quoted
from bindsmith.backends.python.types import Types
from bindsmith.model.api import Skipped
from bindsmith.model.items import Item, Routine
from bindsmith.model.targets import TARGETS, Targets, fewest_selectors


class StubClass(Struct):
    header: str
    doc: str
    members: list[str]


class StubFunction(Struct):
    text: str
    has_body: bool


class Stub:
    """A module's declarations. Of a name's definitions, the first is declared."""

    def __init__(self) -> None:
        self.doc = ""
        self.imports: list[str] = []
        self.variables: list[str] = []
        self.classes: list[StubClass] = []
        self.functions: list[StubFunction] = []
        self.raw_functions: list[str] = []
        self._declared: set[str] = set()

    def is_new(self, name: str) -> bool:
        is_new = name not in self._declared
        self._declared.add(name)
        return is_new


class Shared:
    """What all modules share."""

    def __init__(self, package: Package, addons: Sequence[Addon]) -> None:
        self.package = package
        self.names = Names(package, [name for a in addons for name in a.modules])
        self.passing = Passing(package)
        self.skipped: list[Skipped] = []
        self._selectors: dict[tuple[Targets, Targets], str] = {}
        self._raw_classes: dict[tuple[str, str], str] = {}

    def selectors(self, targets: Targets, among: Targets = TARGETS) -> str:
        if (targets, among) not in self._selectors:
            words = fewest_selectors(targets, among)
            self._selectors[targets, among] = quoted(" ".join(words))
        return self._selectors[targets, among]

    def raw_class(self, item: Item) -> str:
        """The name of the stubs' class for an interface's raw methods."""
        key = item.module, item.name
        if key not in self._raw_classes:
            scope = self.names.home(item).scope
            self._raw_classes[key] = scope.invent(f"_Raw_{item.name}")
        return self._raw_classes[key]


class Context:
    def __init__(self, shared: Shared, module: Module) -> None:
        self.shared, self.module = shared, module
        self.package, self.names = shared.package, shared.names
        self.index = self.package.index
        self.types = Types(self.package, self.names, module)
        self.hints = Hints(self.package, self.names, module)
        self.stub = Stub()
        #: The variable that holds each library.
        self.libraries: dict[str, str] = {}

    def targets(self, item: Item) -> Targets:
        if item.targets is TARGETS:
            return self.package.api.targets
        return self.package.targets_of(item)

    def on(self, targets: Targets) -> list[Code]:
        """The argument that confines a definition to some targets, if one is needed."""
        among = self.package.api.targets
        if len(targets) == len(among):
            return []
        return [f"on={self.shared.selectors(targets, among)}"]

    def define(
        self, kind: str, name: str, targets: Targets, *options: Code, lead: str = "@"
    ) -> str:
        head = self.types.helper(kind), quoted(name)
        return fit(call(f"{lead}_define", *head, *self.on(targets), *options))

    def library(self, name: str) -> str:
        return self.libraries.setdefault(name, f"_l{len(self.libraries)}")

    def skip(self, name: str, reason: str) -> None:
        self.shared.skipped.append(Skipped(name, reason, "python"))

    def callable_on(
        self, routine: Routine, name: str, convention: str, targets: Targets
    ) -> Targets:
        """Those of `targets` where it can be called. The rest are reported."""
        obstacles = self.shared.passing.obstacles(routine, convention, targets)
        if not obstacles:
            return targets
        among = self.package.api.targets
        reasons = []
        for reason in dict.fromkeys(obstacles.values()):
            where = tuple(t for t in targets if obstacles.get(t) == reason)
            words = ", ".join(fewest_selectors(where, among))
            reasons.append(reason if where == targets else f"{reason} (on {words})")
        self.skip(name, "; ".join(reasons))
        return tuple(target for target in targets if target not in obstacles)
