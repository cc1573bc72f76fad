"""The C name of everything at file scope."""

from collections.abc import Iterable

from bindsmith.backends.c.reserved import GLOBALS, OUR_WORDS, WINDOWS_MACROS, Reserved
from bindsmith.backends.naming import Scope
from bindsmith.backends.package import Package
from bindsmith.model.builtins import IUNKNOWN
from bindsmith.model.items import (
    Alias,
    Callback,
    Constant,
    Enum,
    Enumerator,
    Function,
    Handle,
    Interface,
    Item,
    Opaque,
    Record,
    Variable,
)
from bindsmith.model.targets import TARGETS
from bindsmith.model.types import GUID, HRESULT, Named
from bindsmith.model.walk import of_kinds

TAGGED: tuple[type[Item], ...] = (Record, Opaque, Interface)

_RUNTIME_TYPES = {GUID: "GUID", HRESULT: "HRESULT"}
_UNKNOWN_NAMES = (
    *("IUnknown", "IUnknownVtbl", "IID_IUnknown"),
    *(f"IUnknown_{method.name}" for method in IUNKNOWN.methods),
)


def is_defined_elsewhere(item: Item) -> bool:
    """Whether the runtime, or another package's header, has this very definition."""
    if item.package:
        return True
    if type(item) is Alias:
        return (item.type, item.name) in _RUNTIME_TYPES.items()
    return item is IUNKNOWN


def needs_unknown(package: Package) -> bool:
    found = package.index.get(Named(IUNKNOWN.name))
    return package.has_interfaces and found is IUNKNOWN


def keyword_of(item: Item) -> str:
    return "union" if type(item) is Record and item.union else "struct"


class Names:
    """The definitions of one name for several targets share their C name."""

    def __init__(self, package: Package) -> None:
        items = [
            item
            for item in package.api.items
            if type(item) is not Alias or not is_defined_elsewhere(item)
        ]
        runtime = {n for p, n in _RUNTIME_TYPES.items() if p in package.primitives}
        runtime.update(_UNKNOWN_NAMES if needs_unknown(package) else ())
        runtime.update(item.name for item in package.foreign_items)
        enums = of_kinds(items, (Enum,))
        wanted = [item.name for item in items]
        wanted += [m.name for enum in enums for m in enum.members if not m.scoped]
        reserved = Reserved(GLOBALS, runtime)
        self._scope = Scope(reserved, wanted)
        self._types: dict[tuple[str, str], str] = {}
        self._values: dict[tuple[str, str], str] = {}
        self._enumerators: dict[tuple[str, str, str], str] = {}
        self._invented: dict[tuple[str, str, str], str] = {}
        #: The modules and names of records whose name is a value's: they get no typedef.
        #: Those of another package may have none.
        self._tag_only = {
            (i.module, i.name) for i in package.foreign_items if type(i) in TAGGED
        }

        self._claim(of_kinds(items, (Enum, Alias, Handle, Callback)), self._types)
        self._claim(of_kinds(items, (Function, Variable, Constant)), self._values)
        self._claim_enumerators(enums)
        values_names = {*self._values.values(), *self._enumerators.values()}
        self._claim_tags(of_kinds(items, TAGGED), values_names)

        #: Every name by which a type is spelled, which a member may hide.
        self.types = {*self._types.values(), *runtime}
        self._members = _member_names(items) | OUR_WORDS | self.types
        self.reserved_for_members = Reserved()
        self.reserved_for_params = Reserved(self.types, values_names, WINDOWS_MACROS)

    def of_type(self, item: Item) -> str:
        return self._types.get((item.module, item.name), item.name)

    def of_value(self, item: Item) -> str:
        return self._values[item.module, item.name]

    def of_enumerator(self, enum: Enum, member: Enumerator) -> str:
        return self._enumerators[enum.module, enum.name, member.name]

    def has_typedef(self, item: Item) -> bool:
        return (item.module, item.name) not in self._tag_only

    def may_be_macro(self, name: str) -> bool:
        """Whether no field, method or tag has this name, escaped or not."""
        members = self._members
        return name not in members and (
            name[-1] != "_" or name.rstrip("_") not in members
        )

    def invent(self, owner: Item, name: str) -> str:
        key = owner.module, owner.name, name
        if key not in self._invented:
            self._invented[key] = self._scope.invent(name)
        return self._invented[key]

    def invent_all(self, names: list[str], owner: Item) -> list[str]:
        if owner.targets is TARGETS:
            return list(map(self._scope.invent, names))
        return [self.invent(owner, name) for name in names]

    def _claim(self, items: Iterable[Item], names: dict[tuple[str, str], str]) -> None:
        for item in items:
            if (key := (item.module, item.name)) not in names:
                names[key] = self._scope.claim(item.name)

    def _claim_enumerators(self, enums: list[Enum]) -> None:
        values = set(self._values.values())
        for enum in enums:
            for member in enum.members:
                key = enum.module, enum.name, member.name
                if key in self._enumerators:
                    continue
                if member.scoped or member.name in values:
                    name = self._scope.invent(f"{enum.name}_{member.name}")
                else:
                    name = self._scope.claim(member.name)
                self._enumerators[key] = name
                values.add(name)

    def _claim_tags(self, items: Iterable[Item], values: set[str]) -> None:
        tags = set()
        for item in items:
            key = item.module, item.name
            if key in self._types:
                continue
            if item.name in values and item.name not in tags:
                self._tag_only.add(key)
                self._types[key] = item.name
            else:
                self._types[key] = self._scope.claim(item.name)
            tags.add(item.name)


def _member_names(items: Iterable[Item]) -> set[str]:
    names: set[str] = set()
    for item in items:
        if type(item) is Record:
            names.update([field.name for field in item.fields])
        elif type(item) is Interface:
            names.update([method.name for method in item.methods])
    return names | {name.rstrip("_") for name in names if name.endswith("_")}
