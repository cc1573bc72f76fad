"""What the views of items share."""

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
    """The words by which the runtime tells these targets from the rest of `among`."""
    return " ".join(fewest_selectors(targets, among))


class Shared:
    """What all modules share. It is settled before any of them is built."""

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
        #: The views of arguments that many calls have.
        self.arguments: dict[object, Argument] = {}
        #: The view of a field of each type.
        self.fields: dict[object, FieldView] = {}
        self.is_from_the_table = cache(partial(_is_from_the_table, package.index))


def _is_from_the_table(index: Index, type_: Type) -> bool:
    """Whether the runtime needs the target's row for a type's size or alignment."""
    while type(type_ := index.underlying(type_)) is Array:
        type_ = type_.element
    return type(type_) is Vector or str(type_) in ("va_list", "i128", "u128")


class Context:
    """One module, while its views are built."""

    def __init__(self, shared: Shared, module: Module) -> None:
        self.shared, self.module = shared, module
        self.package, self.names = shared.package, shared.names
        self.types, self.hints = shared.types, shared.hints
        self.index, self.targets = self.package.index, self.package.targets_of
        self.skipped: list[Skipped] = []
        #: The views of each signature that its methods have.
        self.signatures: dict[object, tuple[Call, RawCall]] = {}
        #: What its calls add to the package's extension, if that has one.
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
        """Those of `targets` where it can be called. The rest are reported."""
        obstacles = self.shared.passing.obstacles(routine, convention, targets)
        if not obstacles:
            return targets
        name = f"{owner.name}.{routine.name}" if owner else routine.name
        for target, reason in obstacles.items():
            self.skip(name, reason, (target,))
        return tuple(target for target in targets if target not in obstacles)
