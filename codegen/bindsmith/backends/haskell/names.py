"""Haskell's names for an API's items. docs/haskell.md states the rule."""

import re
from collections.abc import Iterable, Sequence
from typing import TypeVar

from bindsmith.backends.naming import Scope, file_name
from bindsmith.model.api import Api
from bindsmith.model.items import (
    Alias,
    Constant,
    Enum,
    Enumerator,
    Field,
    Function,
    Item,
    Record,
    TypeItem,
    Variable,
)

K = TypeVar("K")

KEYWORDS = frozenset(
    {
        *("_", "case", "class", "data", "default", "deriving", "do", "else", "forall"),
        *("foreign", "if", "import", "in", "infix", "infixl", "infixr", "instance"),
        *("let", "mdo", "module", "newtype", "of", "pattern", "proc", "rec", "then"),
        *("type", "where", "static", "family", "role"),
    }
)
#: The types and classes that generated code names without a qualifier.
RESERVED_TYPES = frozenset(
    {
        *(f"{kind}{bits}" for kind in ("Int", "Word") for bits in (8, 16, 32, 64, 128)),
        *("CBool", "CChar", "CWchar", "CLong", "CULong", "CSize", "CIntPtr"),
        *("Float", "Double", "Complex", "String", "Bool", "IO", "Ptr", "FunPtr"),
        *("CArray", "CVector", "CLongDouble", "CVaList", "CGuid"),
        *("Eq", "Ord", "Show", "Storable", "Bits", "FiniteBits", "Semigroup", "Monoid"),
    }
)
#: The runtime's constructors and values that a package offers.
RESERVED_PATTERNS = frozenset(
    {"CArray", "CVector", "CLongDouble", "CVaList", "CGuid", "Int128", "Word128"}
)
RESERVED_VALUES = KEYWORDS | {"zeroed"}
#: The modules that generated code imports, the qualifier `R`, and a program's `Main`.
_RESERVED_MODULES = (
    *("Main", "Prelude", "R", "Foreign", "Foreign.C.Types", "Foreign.Storable"),
    *("Data.Bits", "Data.Complex", "Data.Int", "Data.List", "Data.Proxy", "Data.Word"),
    *("GHC.Ptr", "GHC.TypeLits", "System.IO.Unsafe", "Text.Printf"),
)


def upper(name: str, stem: str = "C") -> str:
    return name[0].upper() + name[1:] if name[0].isalpha() else stem + name


def lower(name: str) -> str:
    return name[0].lower() + name[1:]


def prefix_of(api: Api) -> str:
    return api.haskell_prefix or upper(api.name)


class ModuleNames:
    """Assigns module names. Modules are files, so no two names may differ only in case."""

    def __init__(self, taken: Iterable[str] = ()) -> None:
        self._taken = {name.lower() for name in (*_RESERVED_MODULES, *taken)}

    def claim(self, *parts: str) -> str:
        words = re.findall(r"[A-Za-z0-9_']+", ".".join(parts))
        name = ".".join(file_name(upper(word)) for word in words)
        while name.lower() in self._taken:
            name += "_"
        self._taken.add(name.lower())
        return name


def assign(
    scope: Scope,
    wanted: Iterable[tuple[K, str, str]],
    reserved: frozenset[str] = frozenset(),
) -> dict[K, str]:
    """Assign a free name for each (key, name in the metadata, valid name).

    Names that needed no change are assigned first.
    """
    names: dict[K, str] = {}
    for key, written, valid in sorted(wanted, key=lambda each: each[1] != each[2]):
        if key not in names:
            if written == valid and valid not in reserved:
                names[key] = scope.claim(valid)
            else:
                names[key] = scope.invent(valid + "_" * (valid in reserved))
    return names


def own_members(
    names: Sequence[str], stem: str, taken: Iterable[str]
) -> dict[str, str]:
    """Names for enumerators that live only in their type's module."""
    scope = Scope(set(taken), names)
    return assign(scope, ((name, name, upper(name, stem)) for name in names))


class Names:
    """Assigns names in one namespace, so that the root module can re-export everything."""

    def __init__(self, api: Api) -> None:
        self._name_types_and_patterns(api.items)
        self._name_values(api.items)

    def of(self, item: Item) -> str:
        key = item.module, item.name
        if isinstance(item, Function | Variable):
            return self._values[key]
        return (self._constants if isinstance(item, Constant) else self._types)[key]

    def constructor(self, item: Item) -> str:
        """The name of the constructor of a record, a handle or an enum."""
        is_mask = isinstance(item, Enum) and item.flags
        return self._bits[item.module, item.name] if is_mask else self.of(item)

    def synonym(self, alias: Alias, enum: Enum) -> str:
        """The constructor that the enum would have under the alias's name."""
        return self._bits[alias.module, alias.name] if enum.flags else self.of(alias)

    def field(self, record: Record, field: Field) -> str:
        return self._fields[record.module, record.name, field.name]

    def enumerators(self, enum: Enum) -> dict[str, str]:
        """The pattern for each enumerator, in the enum's own module."""
        shared = {
            m.name: self._enumerators[enum.module, enum.name, m.name]
            for m in enum.members
            if self.is_at_root(enum, m)
        }
        rest = [m.name for m in enum.members if m.name not in shared]
        taken = (self.of(enum), self.constructor(enum), *shared.values())
        return shared | own_members(rest, self.of(enum), taken)

    def is_at_root(self, enum: Enum, member: Enumerator) -> bool:
        return not member.scoped and (enum.module, member.name) not in self._constants

    def _name_types_and_patterns(self, items: Sequence[Item]) -> None:
        enums = [item for item in items if isinstance(item, Enum)]
        written = [item.name for item in items if isinstance(item, Constant | TypeItem)]
        written += [m.name for enum in enums for m in enum.members if not m.scoped]
        scope = Scope((), written)

        def of_kind(kinds: list[Item]) -> list[tuple[tuple[str, str], str, str]]:
            return [((i.module, i.name), i.name, upper(i.name)) for i in kinds]

        types = of_kind([item for item in items if isinstance(item, TypeItem)])
        self._types = assign(scope, types, RESERVED_TYPES)
        constants = of_kind([item for item in items if isinstance(item, Constant)])
        self._constants = assign(scope, constants, RESERVED_PATTERNS)
        members = (
            ((enum.module, enum.name, m.name), m.name, upper(m.name, self.of(enum)))
            for enum in enums
            for m in enum.members
            if self.is_at_root(enum, m)
        )
        self._enumerators = assign(scope, members, RESERVED_PATTERNS)
        with_bits: list[Item] = [enum for enum in enums if enum.flags]
        with_bits += [item for item in items if type(item) is Alias and item.synonym]
        masks = (((e.module, e.name), "", f"{self.of(e)}Bits") for e in with_bits)
        self._bits = assign(scope, masks, RESERVED_TYPES)

    def _name_values(self, items: Sequence[Item]) -> None:
        imports = [item for item in items if isinstance(item, Function | Variable)]
        scope = Scope(RESERVED_VALUES, (item.name for item in imports))
        values = (((i.module, i.name), i.name, lower(i.name)) for i in imports)
        self._values = assign(scope, values)
        fields = (
            ((item.module, item.name, f.name), "", f"{lower(self.of(item))}_{f.name}")
            for item in items
            if isinstance(item, Record)
            for f in item.fields
        )
        self._fields = assign(scope, fields)
