"""Chooses every Rust name. Rust has one name space for types and another for values."""

import re
from collections.abc import Container, Iterable, Mapping, Sequence, Set

from bindsmith.backends.naming import Scope, claim_all, file_name
from bindsmith.backends.rust.modules import Modules, parent_of
from bindsmith.model.errors import StatusError
from bindsmith.model.items import (
    Constant,
    Enum,
    Function,
    Handle,
    Interface,
    Item,
    Variable,
)
from bindsmith.model.names import unused_name
from bindsmith.model.walk import TYPE_ITEMS, of_kinds

#: Keywords that have no `r#` form.
UNUSABLE = frozenset({"_", "self", "Self", "super", "crate"})
KEYWORDS = UNUSABLE | frozenset(
    re.findall(
        r"\w+",
        """abstract as async await become box break const continue do dyn else enum
        extern false final fn for gen if impl in let loop macro match mod move mut
        override priv pub ref return static struct trait true try type typeof unsafe
        unsized use virtual where while yield""",
    )
)
_RESERVED_TYPES = UNUSABLE | {
    *(f"{sign}{bits}" for sign in "iu" for bits in (8, 16, 32, 64, 128, "size")),
    *(
        "f32",
        "f64",
        "bool",
        "char",
        "str",
        "raw",
        "runtime",
        "optional",
        "alloc",
        "std",
    ),
}
# The runtime's macros bind `__value`, which a constant of that name would capture.
_RESERVED_VALUES = UNUSABLE | {"__value"}
_PRELUDE_PATTERNS = {"None", "Some", "Ok", "Err", "HRESULT"}


def escape(name: str) -> str:
    return f"r#{name}" if name in KEYWORDS else name


def member_names(names: Iterable[str], reserved: Set[str] = UNUSABLE) -> list[str]:
    """The Rust names of one scope's members: distinct, and with keywords escaped."""
    claimed = claim_all(names, reserved)
    return claimed if KEYWORDS.isdisjoint(claimed) else list(map(escape, claimed))


def _escaped(claimed: dict[str, str]) -> dict[str, str]:
    if KEYWORDS.isdisjoint(claimed.values()):
        return claimed
    return {wanted: escape(name) for wanted, name in claimed.items()}


class ModuleNames:
    """The names in one module. An item's definitions for different targets share a name."""

    def __init__(
        self,
        items: list[Item],
        children: list[str],
        addons: Mapping[str, Sequence[str]],
    ) -> None:
        types = of_kinds(items, TYPE_ITEMS)
        enums = of_kinds(types, [Enum])
        wanted = {item.name for item in items}
        wanted.update([member.name for enum in enums for member in enum.members])
        self._types = Scope(_RESERVED_TYPES | {*addons}, wanted)
        self._values = Scope(_RESERVED_VALUES, wanted)
        self.submodules: dict[str, str] = {}
        # Some file systems do not tell the cases apart.
        folders = {*addons}
        for child in children:
            name = self._types.claim(folder_name(child))
            while name.lower() in folders:
                name = self._types.invent(name)
            folders.add(name.lower())
            self.submodules[child] = name
        self.types: dict[str, str] = {}
        self.values: dict[str, str] = {}
        self.errors: dict[str, str] = {}
        self.vtables: dict[str, str] = {}
        self.traits: dict[str, str] = {}
        #: The enumerators that are also constants of the module, by enum name and enumerator name.
        self.enumerators: dict[str, dict[str, str]] = {}
        #: Names that a parameter or a local cannot have, as they would be patterns.
        self.patterns = {*UNUSABLE, *_PRELUDE_PATTERNS}

        for item in types:
            if item.name not in self.types:
                self.types[item.name] = escape(self._claim_type(item))
        for item in of_kinds(types, [Interface]):
            if item.name not in self.vtables:
                self.vtables[item.name] = self._types.invent(f"{item.name}_Vtbl")
                self.traits[item.name] = self._types.invent(f"{item.name}_Impl")
        for error in of_kinds(items, [StatusError]):
            if error.name not in self.errors:
                self.errors[error.name] = escape(self._claim_type(error))
        self._name_values(of_kinds(items, (Constant, Variable, Function)))
        for enum in enums:
            self._name_enumerators(enum)
        #: Each add-on's module, with the names that can be re-exported from it without a clash.
        self.addons = {
            escape(module): [escape(name) for name in names if self._offer(name)]
            for module, names in addons.items()
        }

    def _name_values(self, items: list[Item]) -> None:
        claimed = self._values.claim_each([item.name for item in items])
        # Loaded at run time, a variadic function is a static.
        self.patterns.update(
            [claimed[i.name] for i in items if type(i) is not Function or i.variadic]
        )
        self.values = _escaped(claimed)

    def _name_enumerators(self, enum: Enum) -> None:
        own, values = self.enumerators.setdefault(enum.name, {}), self.values
        claimed = self._values.claim_each(
            [
                member.name
                for member in enum.members
                if not (member.scoped or member.name in values or member.name in own)
            ]
        )
        self.patterns.update(claimed.values())
        own |= _escaped(claimed)

    def _offer(self, name: str) -> bool:
        if self.has_type(name) or self.has_value(name):
            return False
        self._types.claim(name)
        self.patterns.add(self._values.claim(name))
        return True

    def _claim_type(self, item: Item) -> str:
        name = self._types.claim(item.name)
        if type(item) in (Enum, Handle, StatusError):
            # A tuple struct is a value too: its constructor.
            while not self._values.is_free(name):
                name = self._types.invent(name)
            self.patterns.add(self._values.claim(name))
        return name

    def has_type(self, name: str) -> bool:
        return not self._types.is_free(name)

    def has_value(self, name: str) -> bool:
        return not self._values.is_free(name)

    def local(self, name: str, taken: Container[str] = ()) -> str:
        if name in self.patterns or name in taken:
            return unused_name(name, self.patterns, taken)
        return name

    def unused_value(self, name: str) -> str:
        while self.has_value(name):
            name += "_"
        return name

    def generic(self, name: str) -> str:
        while self.has_type(name):
            name += "_"
        return name


class Names:
    def __init__(self, modules: Modules, addons: Mapping[str, Sequence[str]]) -> None:
        self.of = {
            module: ModuleNames(
                modules.items.get(module, []), children, {} if module else addons
            )
            for module, children in modules.children.items()
        }
        #: The path of each module, followed by `::`. A parent comes before its children.
        self.prefixes = {"": "crate::"}
        for module in filter(None, modules.children):
            outer = self.prefixes[parent_of(module)]
            self.prefixes[module] = f"{outer}{self.module_name(module)}::"

    def module_name(self, module: str) -> str:
        return escape(self.of[parent_of(module)].submodules[module])

    def module_folder(self, module: str) -> str:
        path = self.prefixes[module].removeprefix("crate").removesuffix("::")
        return "src" + path.replace("r#", "").replace("::", "/")


def crate_name(name: str) -> str:
    taken = name in KEYWORDS or name in ("alloc", "core", "std", "test", "proc_macro")
    return name + "_" * taken


def folder_name(module: str) -> str:
    """The last part of a module's name, escaped if it clashes with a file such as `lib.rs`."""
    parent, _, name = module.rpartition(".")
    is_taken = name.lower() in (("mod",) if parent else ("lib", "main", "runtime"))
    return f"{name}_" if is_taken else file_name(name)
