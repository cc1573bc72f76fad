"""The libraries that modules call, and the environment variables that override them."""

import re
from collections.abc import Iterable

from msgspec import Struct

from bindsmith.backends.naming import Scope
from bindsmith.backends.package import File, Package
from bindsmith.backends.python.passing import Passing
from bindsmith.backends.python.text import quoted
from bindsmith.model.api import Api
from bindsmith.model.items import Function, Variable

#: The name that stands for the shim of inline functions in a set of library names.
SHIM = "\0shim"


class Library(Struct, frozen=True):
    #: The library's name in the metadata. An empty name means the process itself.
    name: str
    variable: str
    soname: str
    windows_name: str
    pkg_config: str
    #: The environment variables of the libraries to search when this one lacks a symbol.
    others: list[str]


class Libraries:
    """The libraries of a package.

    They are worked out before any module is built, because the name of each library's
    environment variable depends on the other libraries.
    """

    def __init__(self, package: Package, passing: Passing) -> None:
        api, used = package.api, _in_use(package, passing)
        named = used - {SHIM} | {api.library} if SHIM in used else used
        others = _searched_after_main(package) if api.library in named else []
        variables = _environment_variables(api, sorted({*named, *others}))
        self.every = [
            Library(
                name,
                variable,
                api.library_named(name).soname,
                api.library_named(name).windows_name,
                # pkg-config takes `z>=1` for one name.
                " ".join(
                    api.library_named(name).pkg_config.replace(">=", " >= ").split()
                ),
                [variables[other] for other in others if name == api.library],
            )
            for name, variable in variables.items()
        ]
        #: Whether the wheel may hold native files, and so needs a build backend.
        self.needs_build_script = bool(variables) or package.python_extension
        self._main = f"{api.name.upper()}_LIBRARY"
        self._shim_calls: list[str] = []
        #: The expression for each library in generated code, by the library's name.
        self.expressions = {
            library: f"_rt.Library({quoted(library)}, {quoted(variable)})"
            for library, variable in variables.items()
        }
        if SHIM in used:
            called = dict.fromkeys((*_beside_shim(package), *others))
            self._shim_calls = [variables[name] for name in called if name in variables]
            variable = quoted(f"{api.name.upper()}_SHIM")
            beside = self.expressions[api.library]
            self.expressions[SHIM] = f"_rt.Shim({variable}, {beside})"

    def file(self, path: str) -> File:
        """The runtime's file that lists the libraries."""
        has_main = any(library.variable == self._main for library in self.every)
        context = {
            "libraries": self.every,
            "main": self._main if has_main else "",
            "shim_calls": self._shim_calls,
        }
        return File(path, "python/linking.py.j2", context)


def expected_symbols(package: Package, libraries: Libraries) -> dict[str, list[str]]:
    """The symbols that each library must export on every target, by its environment variable."""
    variables = {library.name: library.variable for library in libraries.every}
    symbols: dict[str, set[str]] = {}
    for item in _loaded_items(package):
        if isinstance(item, Function) and (item.inline or item.body or item.ordinal):
            continue
        if isinstance(item, Function) and item.loader:
            continue
        variable = variables.get(package.library_of(item))
        is_everywhere = len(package.targets_of(item)) == len(package.api.targets)
        if variable and item.exported and is_everywhere:
            symbols.setdefault(variable, set()).add(item.symbol or item.name)
    return {variable: sorted(symbols[variable]) for variable in sorted(symbols)}


def _searched_after_main(package: Package) -> list[str]:
    """The entries of `libraries` that no item names."""
    if not (listed := package.api.libraries):
        return []
    named = {package.api.library, *map(package.library_of, _loaded_items(package))}
    return [library.name for library in listed if library.name not in named]


def _loaded_items(package: Package) -> list[Function | Variable]:
    return [*package.of_kind(Function), *package.of_kind(Variable)]


def _beside_shim(package: Package) -> list[str]:
    """The API's own library, and then the others of each module that has inline functions."""
    functions, own = package.of_kind(Function), package.api.library
    modules = {function.module for function in functions if function.inline}
    items = _loaded_items(package)
    others = {package.library_of(item) for item in items if item.module in modules}
    return [own, *sorted(others - {own})]


def _in_use(package: Package, passing: Passing) -> set[str]:
    """The libraries that have a function or a variable that is not skipped."""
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
