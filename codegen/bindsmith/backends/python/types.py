"""Types as ctypes expressions."""

from bindsmith.backends.package import Package
from bindsmith.backends.python.names import Names
from bindsmith.backends.python.passing import Passing
from bindsmith.backends.python.text import Code, call, group
from bindsmith.model.builtins import IUNKNOWN
from bindsmith.model.index import Index
from bindsmith.model.items import Alias, Handle, Interface, Item, Opaque, Record
from bindsmith.model.types import (
    COMPLEX,
    VA_LIST,
    VOID,
    Array,
    Named,
    Pointer,
    Primitive,
    Qualifiers,
    Type,
    Vector,
)

#: The primitives that ctypes has.
SIMPLE = {
    **{f"i{bits}": f"c_int{bits}" for bits in (8, 16, 32, 64)},
    **{f"u{bits}": f"c_uint{bits}" for bits in (8, 16, 32, 64)},
    **{name: f"c_{name}" for name in ("long", "ulong", "char", "wchar", "bool")},
    "isize": "c_ssize_t",
    "usize": "c_size_t",
    "char16": "c_uint16",
    "char32": "c_uint32",
    "f32": "c_float",
    "f64": "c_double",
    "longdouble": "c_longdouble",
    "hresult": "c_int32",
}
#: Those that the runtime adds.
ADDED = {
    "i128": "c_int128",
    "u128": "c_uint128",
    **{name: name.replace("complex_f", "c_complex") for name in COMPLEX},
    "va_list": "va_list",
    "guid": "GUID",
}
TEXT_POINTERS: dict[Type, str] = {
    Primitive("char"): "_c.c_char_p",
    Primitive("wchar"): "_c.c_wchar_p",
}
ADDRESS = "_c.c_void_p"
NO_ATOMICS = "ctypes has no atomic operations, so it has only unsynchronized access"


def is_deep(type_: Type, index: Index) -> bool:
    """Whether it nests too far to be written out, as a chain of aliases may."""
    for _ in range(8):
        if type(type_) is Pointer:
            type_ = index.underlying(type_.target)
        elif type(type_) is Array:
            type_ = index.underlying(type_.element)
        else:
            return False
    return True


def cell_for(type_: Type, own: Qualifiers, index: Index) -> str:
    """`volatile` or `atomic`, if a value of this type, or each element, needs that cell."""
    qualifiers = index.qualifiers(type_, own)
    if not qualifiers or index.unalias(type_) == VOID:
        return ""
    if isinstance(index.item_behind(type_), Opaque | Interface):
        return ""
    return "atomic" if "atomic" in qualifiers else "volatile"


class Types:
    """Spells types, and notes what the runtime then needs to have."""

    def __init__(self, package: Package, names: Names, passing: Passing) -> None:
        self._package, self._index = package, package.index
        self._names, self._passing = names, passing
        self._spelled: dict[Type, Code] = {}
        self._plain: dict[Type, Type] = {}
        #: For what others work out from a type alone.
        self.memo: dict[Type, Code] = {}
        self.runtime: set[str] = set()

    def helper(self, name: str) -> str:
        self.runtime.add(name)
        return f"_rt.{name}"

    def item(self, item: Item) -> str:
        if item is IUNKNOWN:
            return self.helper(item.name)
        return f"{self._names.home(item).alias}.{self._names.of(item)}"

    def plain(self, type_: Type) -> Type:
        """The type behind aliases and handles, as far as all targets agree."""
        chain = []
        while type(type_) is Named and type_ not in self._plain:
            chain.append(type_)
            first, *others = self._index.definitions(type_)
            if others or not (type(first) is Alias or type(first) is Handle):
                break
            type_ = first.type
        type_ = self._plain.get(type_, type_)
        for link in chain:
            self._plain[link] = type_
        return type_

    def spell(self, type_: Type) -> Code:
        if type_ not in self._spelled:
            self._spelled[type_] = self._spell(self.plain(type_))
        return self._spelled[type_]

    def qualified(self, type_: Type, own: Qualifiers) -> Code:
        """As it is stored: in a cell, if it is volatile or atomic."""
        cell = cell_for(type_, own, self._index)
        if not cell:
            return self.spell(type_)
        if type(array := self._index.unalias(type_)) is Array:
            element = self.qualified(array.element, self._index.qualifiers(type_, own))
            return call(self.helper("array"), element, str(array.length or 0))
        plain = self._index.unqualified(type_)
        return call(self.helper(cell), self.spell(plain))

    def passed(self, type_: Type, is_result: bool = False) -> Code:
        """In a call, where an array is a pointer."""
        plain = self.plain(type_)
        if type(plain) is Array and not is_result:
            return self.spell(Pointer(plain.element))
        record = self._index.item_behind(plain)
        if type(record) is Record and record.package:
            stand_ins = [
                f'"{target.name}": "{units}"'
                for own in self._index.types[record.name]
                if type(own) is Record
                for target, units in self._passing.stand_ins(
                    own, self._package.targets_of(own)
                ).items()
            ]
            table = group("{", stand_ins, "}")
            return call(self.helper("passed_as"), self.spell(type_), table)
        return ADDRESS if plain == VA_LIST else self.spell(type_)

    def integer(self, type_: Type) -> Code:
        """As a number, where ctypes would make text of a character."""
        plain = self.plain(type_)
        if plain in TEXT_POINTERS:
            return self.helper(f"c_{plain}_int")
        return self.spell(type_)

    def _spell(self, type_: Type) -> Code:
        if type(type_) is Named:
            return self.item(self._index.get(type_))
        if type(type_) is Pointer:
            return self._pointer(type_)
        if type(type_) is Array:
            if cell_for(type_, (), self._index):
                return self.qualified(type_, ())
            element = self.unit(type_.element)
            return call(self.helper("array"), element, str(type_.length or 0))
        if type(type_) is Vector:
            element = self.spell(type_.element)
            return call(self.helper("vector"), element, str(type_.length))
        if type_.name in ADDED:
            return self.helper(ADDED[type_.name])
        return "None" if type_ == VOID else f"_c.{SIMPLE[type_.name]}"

    def _pointer(self, pointer: Pointer) -> Code:
        target = self.plain(pointer.target)
        if target == VOID or type(self._index.item_behind(target)) is Interface:
            return ADDRESS
        if cell_for(pointer.target, pointer.qualifiers, self._index):
            cell = self.qualified(pointer.target, pointer.qualifiers)
            return call(self.helper("pointer"), cell)
        if pointer.const and target in TEXT_POINTERS:
            return TEXT_POINTERS[target]
        return call(self.helper("pointer"), self.unit(pointer.target))

    def unit(self, type_: Type) -> Code:
        """As one of many, where wide characters are text."""
        plain = self.plain(type_)
        if type(type_) is Named and is_deep(plain, self._index):
            return self.item(self._index.get(type_))
        if type(plain) is Primitive and plain.name in ("char16", "char32"):
            return self.helper(f"c_{plain.name}")
        return self.spell(type_)
