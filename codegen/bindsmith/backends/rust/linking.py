"""How a library is found: by the linker, or at run time with the `dynamic` feature."""

import re
from collections.abc import Iterable
from typing import ClassVar

from msgspec import Struct

from bindsmith.backends.naming import Scope
from bindsmith.backends.package import Package
from bindsmith.backends.rust.conditions import combine
from bindsmith.backends.rust.modules import Modules
from bindsmith.model.items import Function, Variable
from bindsmith.model.names import framework_name, is_windows_library
from bindsmith.model.targets import ARCHITECTURES, TARGETS

_UNIX_FILE = re.compile(r"\.(so(\.[0-9]+)*|dylib|a)$")
_APPLE_FILE = re.compile(r"lib([^/]+)\.(?:dylib|a)")
_DECORATING = combine(
    "any",
    (ARCHITECTURES[t.arch].rust[0] for t in TARGETS if t.windows and t.symbol_prefix),
)


class Link(Struct, frozen=True, gc=False):
    """A library as the linker is told of it."""

    name: str
    #: The name is that of a file, which only one kind of system has.
    is_unix_file: bool
    is_windows_file: bool
    #: What Apple's linker calls the file, since it takes no file names; or the framework.
    apple_name: str
    is_framework: bool
    #: Where a DLL's names are decorated unless rustc is told that they are not.
    decorating: ClassVar[str] = _DECORATING


class LibraryView(Struct, frozen=True, gc=False):
    static: str
    name: str
    #: It is opened by just this name. An empty one stands for the program itself.
    is_file: bool


def link_of(library: str) -> Link:
    framework, file = framework_name(library), _APPLE_FILE.fullmatch(library)
    return Link(
        name=library,
        is_unix_file=bool(_UNIX_FILE.search(library)),
        is_windows_file=is_windows_library(library),
        apple_name=file[1] if file else framework,
        is_framework=bool(framework),
    )


def ordinal_of(item: Function | Variable, library: str) -> int | None:
    """The number that Windows imports it by. That needs a DLL to ask."""
    has_dll = library and not (_UNIX_FILE.search(library) or framework_name(library))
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
            # A framework is a folder, which holds a library of its own name.
            name = f"{link.name}/{link.apple_name}" if link.is_framework else link.name
            is_file |= link.is_framework
            views.append(LibraryView(self.statics[link.name], name, is_file))
        return views
