"""The state that the views of a package, and of a module, are built from."""

from collections.abc import Sequence
from functools import cache, partial
from typing import TYPE_CHECKING

from bindsmith.backends.package import Addon, Package
from bindsmith.backends.python.destructors import Destructors
from bindsmith.backends.python.extension.bridges import BridgedPassing
from bindsmith.backends.python.extension.views import Collected
from bindsmith.backends.python.hints import Hints
from bindsmith.backends.python.libraries import Libraries
from bindsmith.backends.python.names import Module, Names
from bindsmith.backends.python.passing import Passing
from bindsmith.backends.python.types import Types
from bindsmith.backends.python.views import Argument, Call, RawCall
from bindsmith.backends.skips import SkippedOn
from bindsmith.model.api import Skipped
from bindsmith.model.index import Index
from bindsmith.model.items import Item, Routine
from bindsmith.model.targets import TARGETS, Targets, fewest_selectors
from bindsmith.model.types import Array, Type, Vector

if TYPE_CHECKING:
    from bindsmith.backends.python.fields import FieldView


@cache
def selectors(targets: Targets, among: Targets = TARGETS) -> str:
    """The target selectors that pick `targets` out of `among` at run time."""
    return " ".join(fewest_selectors(targets, among))


class Shared:
    """The state that all modules share. It is computed before any module is built."""

    def __init__(self, package: Package, addons: Sequence[Addon]) -> None:
        self.package = package
        self.names = Names(package, [name for a in addons for name in a.modules])
        self.passing = (BridgedPassing if package.python_extension else Passing)(
            package
        )
        self.types = Types(package, self.names, self.passing)
        self.hints = Hints(package, self.names)
        self.libraries = Libraries(package, self.passing)
        self.destructors = Destructors(package)
        #: A cache of the views of arguments, since many calls have the same ones.
        self.arguments: dict[object, Argument] = {}
        #: A cache of the views of fields, by type.
        self.fields: dict[object, FieldView] = {}
        self.needs_target_table = cache(partial(_needs_target_table, package.index))


def _needs_target_table(index: Index, type_: Type) -> bool:
    """Whether the runtime must look up a type's size or alignment in its table of targets."""
    while type(type_ := index.underlying(type_)) is Array:
        type_ = type_.element
    return type(type_) is Vector or str(type_) in ("va_list", "i128", "u128")


class Context:
    """The state of one module while its views are built."""

    def __init__(self, shared: Shared, module: Module) -> None:
        self.shared, self.module = shared, module
        self.package, self.names = shared.package, shared.names
        self.types, self.hints = shared.types, shared.hints
        self.index, self.targets = self.package.index, self.package.targets_of
        self.skipped: list[Skipped] = []
        #: A cache of the views of methods, by signature.
        self.signatures: dict[object, tuple[Call, RawCall]] = {}
        #: What the module's calls add to the package's C extension, if there is one.
        self.extension = Collected()

    def skip(self, name: str, reason: str, targets: Targets) -> None:
        self.skipped.append(SkippedOn(name, reason, "python", targets=targets))

    def callable_on(
        self,
        routine: Routine,
        convention: str,
        targets: Targets,
        owner: Item | None = None,
    ) -> Targets:
        """The targets on which a routine can be called. It is reported as skipped on the rest."""
        obstacles = self.shared.passing.obstacles(routine, convention, targets)
        if not obstacles:
            return targets
        name = f"{owner.name}.{routine.name}" if owner else routine.name
        for target, reason in obstacles.items():
            self.skip(name, reason, (target,))
        return tuple(target for target in targets if target not in obstacles)
