"""How a library is found: by the linker, or at run time with the `dynamic` feature."""

import re
from collections.abc import Iterable
from functools import cache

from bindsmith.backends.naming import Scope
from bindsmith.backends.package import Package
from bindsmith.backends.rust.modules import Modules
from bindsmith.backends.rust.text import string_literal
from bindsmith.model.items import Function, Variable
from bindsmith.model.names import is_windows_library

_UNIX_FILE = re.compile(r"\.(so(\.[0-9]+)*|dylib|a)$")


@cache
def link_attributes(library: str) -> tuple[str, ...]:
    if not library:
        return ()
    name = f"name = {string_literal(library)}"
    verbatim = ', modifiers = "+verbatim"'
    if _UNIX_FILE.search(library):
        return (f"#[cfg_attr(not(windows), link({name}{verbatim}))]",)
    is_file = is_windows_library(library)
    windows = f'{name}, kind = "raw-dylib"{verbatim * is_file}'
    x86 = 'target_arch = "x86"'
    links = (
        f"#[cfg_attr(all(windows, not({x86})), link({windows}))]",
        f'#[cfg_attr(all(windows, {x86}), link({windows}, import_name_type = "undecorated"))]',
    )
    return links if is_file else (*links, f"#[cfg_attr(not(windows), link({name}))]")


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

    def definitions(self, libraries: Iterable[str]) -> list[tuple[str, str]]:
        """Each static's name and value."""
        views = []
        for library in sorted(libraries):
            name = self.statics[library]
            is_file = _UNIX_FILE.search(library) or is_windows_library(library)
            how = "named" if library and not is_file else "file"
            views.append((name, f"Library::{how}({string_literal(library)})"))
        return views
