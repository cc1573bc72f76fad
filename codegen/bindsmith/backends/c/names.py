"""The C name of everything at file scope."""

from collections import Counter
from collections.abc import Iterable
from itertools import filterfalse

from bindsmith.backends.c.reserved import (
    GLOBALS,
    OUR_WORDS,
    WINDOWS_MACROS,
    reserved_with,
)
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
from bindsmith.model.types import GUID, HRESULT, Named
from bindsmith.model.walk import TYPE_ITEMS, of_kinds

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
    """Assigns the names at file scope. An item has the same name on all its targets."""

    def __init__(self, package: Package) -> None:
        items = [
            item
            for item in package.api.items
            if type(item) is not Alias or not is_defined_elsewhere(item)
        ]
        runtime = {n for p, n in _RUNTIME_TYPES.items() if p in package.primitives}
        runtime.update(_UNKNOWN_NAMES if needs_unknown(package) else ())
        runtime.update(item.name for item in package.foreign_items)
        declared = [item for item in items if type(item) is not Constant]
        enums = of_kinds(declared, (Enum,))
        enumerators = [m.name for enum in enums for m in enum.members if not m.scoped]
        wanted = Counter([item.name for item in items] + enumerators)
        reserved = reserved_with(GLOBALS, runtime)
        self._scope = Scope(reserved, wanted)
        #: The names that clash. Only these may be renamed, so the tables below hold no
        #: others.
        self._contested = reserved.among(wanted).union(
            [name for name, count in wanted.items() if count > 1]
        )
        self._types: dict[tuple[str, str], str] = {}
        self._values: dict[tuple[str, str], str] = {}
        self._enumerators: dict[tuple[str, str, str], str] = {}
        #: The library's symbols, which an object of the header must not define.
        self.symbols = {
            i.symbol or i.name for i in items if isinstance(i, Function | Variable)
        }
        self._invented: dict[tuple[str, str, str], str] = {}
        #: The records that get no typedef, because a value has their name. Another package's
        #: records are included, since they might have none.
        self._tag_only = {
            (i.module, i.name) for i in package.foreign_items if type(i) in TAGGED
        }

        contested = [item for item in items if item.name in self._contested]
        self._claim(of_kinds(contested, (Enum, Alias, Handle, Callback)), self._types)
        self._claim(of_kinds(contested, (Function, Variable, Constant)), self._values)
        self._claim_enumerators(enums)
        values = {*self._values.values(), *self._enumerators.values()}
        self._claim_tags(of_kinds(contested, TAGGED), values)

        types = {item.name for item in of_kinds(declared, TYPE_ITEMS)}
        #: Every type's name. In C++, a member with one of these names hides the type.
        self.types = (types - self._contested).union(self._types.values(), runtime)
        self._members = _member_names(declared) | OUR_WORDS | self.types
        self._has_machines = "machines" in package.addon_items
        self.reserved_for_members = reserved_with()
        self.reserved_for_params = reserved_with(
            filterfalse(self._contested.__contains__, wanted),
            self.types,
            values,
            WINDOWS_MACROS,
        )

    def of_type(self, item: Item) -> str:
        if item.name not in self._contested:
            return item.name
        return self._types.get((item.module, item.name), item.name)

    def of_value(self, item: Item) -> str:
        if item.name not in self._contested:
            return item.name
        return self._values[item.module, item.name]

    def of_enumerator(self, enum: Enum, member: Enumerator) -> str:
        if member.name not in self._contested and not member.scoped:
            return member.name
        return self._enumerators[enum.module, enum.name, member.name]

    def has_typedef(self, item: Item) -> bool:
        return (item.module, item.name) not in self._tag_only

    def may_be_macro(self, name: str) -> bool:
        """Whether no field, method or tag has this name, escaped or not."""
        if self._has_machines and name.islower() and name[-1] != "_":
            # A machine's operands, members and local variables are all in lower case.
            return False
        members = self._members
        return name not in members and (
            name[-1] != "_" or name.rstrip("_") not in members
        )

    def invent(self, owner: Item, name: str) -> str:
        """A free name for something that is generated for `owner`. Asking again gives the
        same name.

        Whoever asks first gets `name` itself. So the first request must come before the work
        is split into batches, which may run in any order.
        """
        key = owner.module, owner.name, name
        if key not in self._invented:
            self._invented[key] = self._scope.invent(name)
        return self._invented[key]

    def _claim(self, items: Iterable[Item], names: dict[tuple[str, str], str]) -> None:
        for item in items:
            if (key := (item.module, item.name)) not in names:
                names[key] = self._scope.claim(item.name)

    def _claim_enumerators(self, enums: list[Enum]) -> None:
        values = set(self._values.values())
        for enum in enums:
            for member in enum.members:
                if member.name not in self._contested and not member.scoped:
                    continue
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
