"""How a library is found: by the linker, or at run time with the `dynamic` feature."""

import re
from collections.abc import Set
from typing import ClassVar

from msgspec import Struct

from bindsmith.backends.naming import Scope
from bindsmith.backends.package import Package
from bindsmith.backends.rust.conditions import combine
from bindsmith.backends.rust.modules import Modules
from bindsmith.model.items import Function, Variable
from bindsmith.model.names import framework_name, is_windows_library, unused_name
from bindsmith.model.targets import ARCHITECTURES, TARGETS

_UNIX_FILE = re.compile(r"\.(so(\.[0-9]+)*|dylib|a)$")
_APPLE_FILE = re.compile(r"lib([^/]+)\.(?:dylib|a)")
_DECORATING = combine(
    "any",
    (ARCHITECTURES[t.arch].rust[0] for t in TARGETS if t.windows and t.symbol_prefix),
)


class Link(Struct, frozen=True, gc=False):
    """The ways to name a library to the linker."""

    name: str
    #: Whether `name` is the name of a file, which exists on only one kind of system.
    is_unix_file: bool
    is_windows_file: bool
    #: The framework's name, or the file's name without `lib` and its suffix, for Apple's linker.
    apple_name: str
    is_framework: bool
    #: The name of the library's DLL, if that differs from `name`.
    windows_name: str
    #: The `cfg` predicate for the targets where rustc decorates imported names by default.
    decorating: ClassVar[str] = _DECORATING

    @property
    def is_plain(self) -> bool:
        """Whether `name` is a bare name, such as `z`, which each system turns into a file name."""
        is_file = self.is_unix_file or self.is_windows_file or self.is_framework
        return bool(self.name) and not is_file

    @property
    def has_dll(self) -> bool:
        return self.is_plain or self.is_windows_file

    @property
    def elf_file(self) -> str:
        """The shared library that the linker looks for on an ELF system, if any."""
        if self.is_plain:
            return f"lib{self.name}.so"
        return self.name if self.is_unix_file and ".so" in self.name else ""


class LibraryView(Struct, frozen=True, gc=False):
    static: str
    name: str
    #: Whether `name` is opened as it is. An empty name stands for the program itself.
    is_file: bool
    soname: str
    windows_name: str
    #: The statics of the libraries to search when this one lacks a symbol.
    others: list[str]


def link_of(library: str, windows_name: str = "") -> Link:
    framework, file = framework_name(library), _APPLE_FILE.fullmatch(library)
    return Link(
        name=library,
        is_unix_file=bool(_UNIX_FILE.search(library)),
        is_windows_file=is_windows_library(library),
        apple_name=file[1] if file else framework,
        is_framework=bool(framework),
        windows_name=windows_name,
    )


def ordinal_of(item: Function | Variable, library: str) -> int | None:
    """The ordinal by which Windows imports the item, or None. Only a DLL has ordinals."""
    has_dll = library and not (_UNIX_FILE.search(library) or framework_name(library))
    return item.ordinal if type(item) is Function and has_dll else None


def _is_imported(item: Function | Variable) -> bool:
    return not (type(item) is Function and (item.inline or item.body is not None))


class Libraries:
    """The crate's libraries, and the statics in `runtime` through which they are loaded."""

    def __init__(self, package: Package, modules: Modules) -> None:
        imported: list[Variable | Function] = []
        for module in modules.children:
            imported += modules.of_kind(module, Variable)
            imported += modules.of_kind(module, Function)
        self._api = api = package.api
        used = dict.fromkeys(map(package.library_of, imported))
        declared = {package.library_of(i) for i in imported if _is_imported(i)}
        #: The entries of `libraries` that no item names.
        self._unnamed = [x.name for x in api.libraries if x.name not in declared]
        scope = Scope()
        #: Maps each library to the name of its static.
        self.statics: dict[str, str] = {}
        for library in used | dict.fromkeys(self._unnamed):
            stem = re.sub(r"[^A-Z0-9]", "_", library.upper().removesuffix(".DLL"))
            name = "LIBRARY" if library == package.api.library else f"LIBRARY_{stem}"
            self.statics[library] = scope.invent(name)
        #: The feature that links statically, or empty if no library can be static. If a module is
        #: named `static`, the feature gets another name.
        self.static_feature = ""
        if any(link_of(library).is_plain for library in self.statics):
            self.static_feature = unused_name("static", modules.items)

    def link(self, library: str) -> Link:
        return link_of(library, self._api.library_named(library).windows_name)

    def listed_links(self) -> list[Link]:
        """The entries of `libraries` in order. Empty if the `extern` blocks already say it all."""
        listed = [self.link(library.name) for library in self._api.libraries]
        return listed if len(listed) > 1 or self._unnamed else []

    def views(self, loaded: Set[str]) -> list[LibraryView]:
        views, main = [], self._api.library
        others = [name for name in self._unnamed if name != main and main in loaded]
        for link in map(self.link, sorted({*loaded, *others})):
            # A framework is a folder, which holds a library of its own name.
            name = f"{link.name}/{link.apple_name}" if link.is_framework else link.name
            view = LibraryView(
                self.statics[link.name],
                name,
                is_file=not link.is_plain,
                soname=self._api.library_named(link.name).soname,
                windows_name=link.windows_name,
                others=[self.statics[o] for o in others if link.name == main],
            )
            views.append(view)
        return views
