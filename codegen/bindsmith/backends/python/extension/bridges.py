"""Which calls Python can make, once the extension bridges those that ctypes cannot."""

from bindsmith.backends.package import Package
from bindsmith.backends.python.extension.c_types import CTypes
from bindsmith.backends.python.extension.views import NotCompiled
from bindsmith.backends.python.passing import Passing
from bindsmith.model.items import Callback, Function, Routine
from bindsmith.model.targets import Target, Targets


class BridgedPassing(Passing):
    """Like `Passing`, but also allows the calls that a bridge can make.

    A bridge is a C function that takes each record by its address, and makes the real call.
    """

    def __init__(self, package: Package) -> None:
        super().__init__(package)
        self.c_types = CTypes(package)

    def obstacles(
        self, routine: Routine, convention: str, targets: Targets
    ) -> dict[Target, str]:
        found = super().obstacles(routine, convention, targets)
        bridged = self.bridged_on(routine, convention, targets) if found else ()
        return {target: why for target, why in found.items() if target not in bridged}

    def bridged_on(
        self, routine: Routine, convention: str, targets: Targets
    ) -> Targets:
        """The targets on which ctypes cannot make the call, and a bridge can."""
        if type(routine) is Callback:
            return ()
        if type(routine) is Function and (routine.variadic or routine.body is not None):
            return ()
        found = super().obstacles(routine, convention, targets)
        return tuple(t for t in found if self._has_prototype(routine, convention, t))

    def _has_prototype(self, routine: Routine, convention: str, target: Target) -> bool:
        try:
            self.c_types.prototype(routine, convention, target)
        except NotCompiled:
            return False
        return True
