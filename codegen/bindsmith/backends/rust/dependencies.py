"""The other generated crates whose types this one uses."""

from itertools import accumulate

from bindsmith.backends.package import Package
from bindsmith.backends.rust.features import feature_name
from bindsmith.backends.rust.names import ModuleNames, crate_name, escape, folder_name
from bindsmith.model.builtins import IUNKNOWN
from bindsmith.model.items import Interface, Item
from bindsmith.model.types import GUID, HRESULT, Named, innermost
from bindsmith.model.walk import types_of

_COM_PIECES = ("com", "guid", "hresult", "object")


class Dependencies:
    def __init__(self, package: Package) -> None:
        by_home: dict[str, list[Item]] = {}
        for item in package.foreign_items:
            by_home.setdefault(item.package, []).append(item)
        #: Maps each value of `Item.package` to its Rust path, which ends in `::`, and its names.
        self.homes = {
            home: (_path(home), ModuleNames(items, [], {}))
            for home, items in by_home.items()
        }
        #: Maps each package's name to the Cargo features that its types need.
        self.features: dict[str, set[str]] = {}
        #: The packages that have interfaces.
        self.with_com: set[str] = set()
        #: Maps each piece of the runtime that another crate is known to have to that crate's name.
        self.shared: dict[str, str] = {}
        for home, items in sorted(by_home.items()):
            name, _, module = home.partition(".")
            self.features.setdefault(name, set()).update(
                [feature_name(module)] * bool(module)
            )
            used = {innermost(type_) for item in items for type_ in types_of(item)}
            has_unknown = any(
                type(t) is Named and t.name == IUNKNOWN.name for t in used
            )
            if has_unknown or any(type(item) is Interface for item in items):
                self.with_com.add(name)
            for type_ in used & {GUID, HRESULT}:
                self.shared.setdefault(str(type_), crate_name(name))
        if self.with_com:
            self.shared |= dict.fromkeys(_COM_PIECES, crate_name(min(self.with_com)))


def _path(home: str) -> str:
    name, *modules = home.split(".")
    nested = accumulate(modules, lambda outer, inner: f"{outer}.{inner}")
    parts = [crate_name(name), *(escape(folder_name(module)) for module in nested)]
    return f"::{'::'.join(parts)}::"
