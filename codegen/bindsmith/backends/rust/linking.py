"""How a library is found: by the linker, or at run time with the `dynamic` feature."""

import re
from collections.abc import Iterable

from msgspec import Struct

from bindsmith.backends.naming import Scope
from bindsmith.backends.package import Package
from bindsmith.backends.rust.modules import Modules
from bindsmith.model.items import Function, Variable
from bindsmith.model.names import is_windows_library

_UNIX_FILE = re.compile(r"\.(so(\.[0-9]+)*|dylib|a)$")


class Link(Struct, frozen=True, gc=False):
    """A library as the linker is told of it."""

    name: str
    #: The name is that of a file, which only one kind of system has.
    is_unix_file: bool
    is_windows_file: bool


class LibraryView(Struct, frozen=True, gc=False):
    static: str
    name: str
    #: It is opened by just this name. An empty one stands for the program itself.
    is_file: bool


def link_of(library: str) -> Link:
    return Link(library, bool(_UNIX_FILE.search(library)), is_windows_library(library))


def ordinal_of(item: Function | Variable, library: str) -> int | None:
    """The number that Windows imports it by. That needs a DLL to ask."""
    has_dll = library and not _UNIX_FILE.search(library)
    return item.ordinal if type(item) is Function and has_dll else None


class Libraries:
    """The statics in `runtime` through which libraries are loaded at run time."""

    def __init__(self, package: Package, modules: Modules) -> None:
        imported: list[Variable | Function] = []
        for module in modules.children:
            imported += modules.of_kind(module, Variable)
            imported += modules.of_kind(module, Function)
        scope = Scope()
        #: The name of each library's.
        self.statics: dict[str, str] = {}
        for library in dict.fromkeys(map(package.library_of, imported)):
            stem = re.sub(r"[^A-Z0-9]", "_", library.upper().removesuffix(".DLL"))
            name = "LIBRARY" if library == package.api.library else f"LIBRARY_{stem}"
            self.statics[library] = scope.invent(name)

    def views(self, libraries: Iterable[str]) -> list[LibraryView]:
        views = []
        for link in map(link_of, sorted(libraries)):
            is_file = link.is_unix_file or link.is_windows_file or not link.name
            views.append(LibraryView(self.statics[link.name], link.name, is_file))
        return views
