"""Spells C types as ctypes expressions."""

from functools import cache
from typing import TypeGuard

from bindsmith.backends.package import Package
from bindsmith.backends.python.names import Names
from bindsmith.backends.python.passing import Passing
from bindsmith.backends.python.text import quoted
from bindsmith.model.builtins import IUNKNOWN
from bindsmith.model.index import Index
from bindsmith.model.items import (
    Alias,
    Function,
    Handle,
    Interface,
    Item,
    Opaque,
    Record,
)
from bindsmith.model.types import (
    COMPLEX,
    HRESULT,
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
#: The primitives that the runtime adds to those of ctypes.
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
#: The values that each integer type has on every target.
LIMITS = {
    **{
        f"i{bits}": range(-(2 ** (bits - 1)), 2 ** (bits - 1))
        for bits in (8, 16, 32, 64)
    },
    **{f"u{bits}": range(2**bits) for bits in (8, 16, 32, 64)},
    **dict.fromkeys(("isize", "long", "hresult"), range(-(2**31), 2**31)),
    **dict.fromkeys(("usize", "ulong", "char32"), range(2**32)),
    "char16": range(2**16),
}
NO_ATOMICS = "ctypes has no atomic operations, so it has only unsynchronized access"


def is_deep(type_: Type, index: Index) -> bool:
    """Whether a type nests too deeply to be written out, as a long chain of aliases may."""
    for _ in range(8):
        if type(type_) is Pointer:
            type_ = index.underlying(type_.target)
        elif type(type_) is Array:
            type_ = index.underlying(type_.element)
        else:
            return False
    return True


def cell_for(type_: Type, own: Qualifiers, index: Index) -> str:
    """The cell that a value of this type, or each element, needs: `volatile`, `atomic` or none."""
    qualifiers = index.qualifiers(type_, own)
    if not qualifiers or index.unalias(type_) == VOID:
        return ""
    if isinstance(index.item_behind(type_), Opaque | Interface):
        return ""
    return "atomic" if "atomic" in qualifiers else "volatile"


def is_distinct(item: Item | None, index: Index) -> TypeGuard[Handle]:
    """Whether an item is a handle with its own class, which needs a ctypes integer or pointer."""
    return type(item) is Handle and all(
        str(index.underlying(item.type, target)) not in ("i128", "u128", "wchar")
        and type(index.underlying(item.type, target)) is not Named
        for target in item.targets
    )


class Types:
    """Spells types as expressions that give ctypes types."""

    def __init__(self, package: Package, names: Names, passing: Passing) -> None:
        self._package, self._index = package, package.index
        self._names, self._passing = names, passing
        self._plain: dict[Type, Type] = {}
        #: The type behind aliases, as far as all targets agree.
        self.plain = cache(self._find_plain)
        #: The item behind aliases, if it is the same kind of item on every target.
        self.item_of = cache(self._item_of)
        #: A type as a ctypes expression.
        self.spell = cache(self._spell)
        #: A type as a parameter or a result, where an array decays to a pointer.
        self.passed = cache(self._passed)
        #: A type as a field or a variable, wrapped in a cell if it is volatile or atomic.
        self.qualified = cache(self._qualified)

    def item(self, item: Item) -> str:
        if item is IUNKNOWN:
            return f"_rt.{item.name}"
        name = self._names.of(item)
        if name.startswith("__"):
            # In the body of a class, Python would rename such an attribute.
            return f'_b.getattr({self._names.home(item).alias}, "{name}")'
        return self._names.reference(item)

    def native(self, function: Function) -> str:
        """The expression for a function's declaration, which may be in another part."""
        home, name = self._names.home(function), self._names.of(function)
        return f'_rt.native({home.alias}, "{name}")'

    def _find_plain(self, type_: Type) -> Type:
        if type(type_) is not Named:
            return type_
        chain = []
        while type(type_) is Named and type_ not in self._plain:
            chain.append(type_)
            first, *others = self._index.definitions(type_)
            if others or not isinstance(first, Alias | Handle):
                break
            if is_distinct(first, self._index):
                break
            type_ = first.type
        type_ = self._plain.get(type_, type_)
        for link in chain:
            self._plain[link] = type_
        return type_

    def _item_of(self, type_: Type) -> Item | None:
        plain = self.plain(type_)
        if type(plain) is not Named:
            return None
        first, *others = self._index.definitions(plain)
        is_alike = all(type(other) is type(first) for other in others)
        is_class = type(first) is not Handle or is_distinct(first, self._index)
        return first if is_alike and is_class and type(first) is not Alias else None

    def _qualified(self, type_: Type, own: Qualifiers) -> str:
        cell = cell_for(type_, own, self._index)
        if not cell:
            return self.spell(type_)
        if type(array := self._index.unalias(type_)) is Array:
            element = self.qualified(array.element, self._index.qualifiers(type_, own))
            return f"_rt.array({element}, {array.length or 0})"
        return f"_rt.{cell}({self.spell(self._index.unqualified(type_))})"

    def _passed(self, type_: Type, is_result: bool = False) -> str:
        plain = self.plain(type_)
        if type(plain) is Array and not is_result:
            return self.spell(Pointer(plain.element))
        record = self._index.item_behind(plain)
        if type(record) is Record and record.package:
            stand_ins = {
                target.name: units
                for own in self._index.types[record.name]
                if type(own) is Record
                for target, units in self._passing.stand_ins(
                    own, self._package.targets_of(own)
                ).items()
            }
            return f"_rt.passed_as({self.spell(type_)}, {quoted(stand_ins)})"
        return ADDRESS if plain == VA_LIST else self.spell(type_)

    def integer(self, type_: Type) -> str:
        """A type as a number. ctypes' own character types would read as text."""
        plain = self.plain(type_)
        return f"_rt.c_{plain}_int" if plain in TEXT_POINTERS else self.spell(type_)

    def pointee(self, pointer: Pointer) -> str:
        """The type that a pointer points at. For `void*` and interfaces it is `None`."""
        target = self.plain(pointer.target)
        if target == VOID or type(self._index.item_behind(target)) is Interface:
            return "None"
        if cell_for(pointer.target, pointer.qualifiers, self._index):
            return self.qualified(pointer.target, pointer.qualifiers)
        return self.unit(pointer.target)

    def unit(self, type_: Type) -> str:
        """A type as an element of an array or a pointer, where wide characters read as text."""
        plain = self.plain(type_)
        if type(type_) is Named and is_deep(plain, self._index):
            return self.item(self._index.get(type_))
        if type(plain) is Primitive and plain.name in ("char16", "char32"):
            return f"_rt.c_{plain.name}"
        return self.spell(type_)

    def _spell(self, type_: Type) -> str:
        type_ = self.plain(type_)
        if type(type_) is Named:
            return self.item(self._index.get(type_))
        if type(type_) is Pointer:
            return self._pointer(type_)
        if type(type_) is Array:
            if cell_for(type_, (), self._index):
                return self.qualified(type_, ())
            return f"_rt.array({self.unit(type_.element)}, {type_.length or 0})"
        if type(type_) is Vector:
            return f"_rt.vector({self.spell(type_.element)}, {type_.length})"
        if type_ == HRESULT:
            return "_rt.c_hresult"
        if type_.name in ADDED:
            return f"_rt.{ADDED[type_.name]}"
        return "None" if type_ == VOID else f"_c.{SIMPLE[type_.name]}"

    def _pointer(self, pointer: Pointer) -> str:
        if (pointee := self.pointee(pointer)) == "None":
            return ADDRESS
        is_cell = cell_for(pointer.target, pointer.qualifiers, self._index)
        text = TEXT_POINTERS.get(self.plain(pointer.target))
        return (
            text
            if text and pointer.const and not is_cell
            else f"_rt.pointer({pointee})"
        )
