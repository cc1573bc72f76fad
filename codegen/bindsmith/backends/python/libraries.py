"""The libraries that modules call, and the environment variables that override them."""

import re
from collections.abc import Iterable

from bindsmith.backends.naming import Scope
from bindsmith.backends.package import Package
from bindsmith.backends.python.passing import Passing
from bindsmith.backends.python.text import quoted
from bindsmith.model.api import Api
from bindsmith.model.items import Function, Variable

#: Stands for the library of the inline functions, among the names of the others.
SHIM = "\0shim"


class Libraries:
    """Settled before any module is built, as each variable's name depends on the rest."""

    def __init__(self, package: Package, passing: Passing) -> None:
        api, used = package.api, _in_use(package, passing)
        named = used - {SHIM} | {api.library} if SHIM in used else used
        #: Both by the library's name.
        self.variables = _environment_variables(api, sorted(named))
        self.expressions = {
            library: f"_rt.Library({quoted(library)}, {quoted(variable)})"
            for library, variable in self.variables.items()
        }
        if SHIM in used:
            variable = quoted(f"{api.name.upper()}_SHIM")
            beside = self.expressions[api.library]
            self.expressions[SHIM] = f"_rt.Shim({variable}, {beside})"


def _in_use(package: Package, passing: Passing) -> set[str]:
    """Those with a function or a variable that is not skipped."""
    variables = package.of_kind(Variable)
    used = {package.library_of(each) for each in variables if not each.thread_local}
    for function in package.of_kind(Function):
        library = SHIM if function.inline else package.library_of(function)
        if library not in used and function.body is None:
            targets = package.targets_of(function)
            obstacles = passing.obstacles(function, function.convention, targets)
            if len(obstacles) < len(targets):
                used.add(library)
    return used


def _environment_variables(api: Api, libraries: Iterable[str]) -> dict[str, str]:
    stems = {library: _stem(library) for library in libraries}
    namesakes = [library for library in stems if stems[library] == api.name.upper()]
    if api.library in stems and (api.library or not namesakes):
        main = api.library
    else:
        main = next(iter(namesakes or (stems if len(stems) == 1 else ())), "")
    base, scope = f"{api.name.upper()}_LIBRARY", Scope()
    return {
        library: base if library == main else scope.claim(f"{base}_{stem}")
        for library, stem in stems.items()
    }


def _stem(library: str) -> str:
    file = re.split(r"[/\\]", library)[-1]
    shared = re.fullmatch(r"(?:lib)?(.+?)\.(?:so|dylib)(?:\.\d+)*", file)
    stem = shared[1] if shared else re.sub(r"\.[A-Za-z]{3}$", "", file)
    return re.sub(r"[^A-Z0-9]", "_", stem.upper()) or "PROCESS"
