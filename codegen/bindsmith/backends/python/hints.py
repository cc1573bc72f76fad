"""Types as annotations for the stubs."""

import builtins
from collections.abc import Callable, Collection, Iterable
from operator import attrgetter
from typing import Any

from bindsmith.backends.package import Package
from bindsmith.backends.python.names import Module, Names
from bindsmith.backends.python.reserved import BUILTINS
from bindsmith.backends.python.text import Code, subscript
from bindsmith.backends.python.types import (
    ADDED,
    ADDRESS,
    SIMPLE,
    TEXT_POINTERS,
    cell_for,
    is_deep,
)
from bindsmith.model.builtins import IUNKNOWN
from bindsmith.model.items import Callback, Enum, Interface, Item, Record
from bindsmith.model.types import (
    FLOATS,
    GUID,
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

ANY = "_y.Any"
_PYTHON = {
    **dict.fromkeys(FLOATS, "float"),
    **{"bool": "bool", "char": "bytes", "wchar": "str"},
}
_TAG = attrgetter("tag")
_UNITS = (Primitive("char16"), Primitive("char32"))


class Hints:
    """Annotations for a package, or for a class whose members hide some names."""

    def __init__(
        self, package: Package, names: Names, hidden: Collection[str] = ()
    ) -> None:
        self._package, self._names = package, names
        self._index, self._hidden = package.index, hidden
        self._ctypes: dict[Type, Code] = {}
        self._values: dict[Type, Code] = {}
        self._arguments: dict[Type, Code] = {}
        self._assignments: dict[Type, Code] = {}
        self._inner: dict[frozenset[str], Hints] = {}
        #: For what others work out from these annotations.
        self.spellings: dict[object, Any] = {}
        self.fields: dict[tuple[Type, bool], tuple[Code, Code]] = {}
        # In a package of one module, its items go by their bare names.
        self._local = names.root if len(names.modules) == 1 else None
        self._exposed = BUILTINS
        if self._local and not hidden:
            types = (item for found in self._index.types.values() for item in found)
            self._exposed |= frozenset(map(names.of, types))

    def within(self, members: Iterable[str]) -> "Hints":
        hidden = self._exposed.intersection(members)
        if not hidden:
            return self
        if hidden not in self._inner:
            self._inner[hidden] = Hints(self._package, self._names, hidden)
        return self._inner[hidden]

    def builtin(self, name: str) -> str:
        is_hidden = name in self._hidden or name in self._names.shadowed
        return f"_b.{name}" if is_hidden else name

    def item(self, item: Item) -> str:
        if item is IUNKNOWN:
            return f"_rt.{item.name}"
        return self.qualified(self._names.home(item), self._names.of(item))

    def qualified(self, home: Module, name: str) -> str:
        is_bare = home is self._local and name not in self._hidden
        # mypy may take a forward reference to a built-in name for the built-in one.
        is_bare = is_bare and not hasattr(builtins, name)
        return name if is_bare else f"{home.alias}.{name}"

    def cases(self, record: Record) -> str:
        """The payloads that pass for a tagged record."""
        alias = self._names.companion(record, "Cases")
        return self.qualified(self._names.home(record), alias)

    def payloads(self, record: Record) -> list[str]:
        types = (case.type for field in record.fields for case in field.cases)
        items = map(self._index.item_behind, types)
        return list(dict.fromkeys(self.item(i) for i in items if type(i) is Record))

    def handle(self, type_: Type) -> Code:
        """What a handle's parameter or field takes."""
        return subscript("_t.Handle", self.ctype(type_))

    def ctype(self, type_: Type) -> Code:
        """The ctypes class that stores it."""
        known = self._ctypes
        return known.get(type_) or self._add(known, type_, self._ctype)

    def qualified_ctype(self, type_: Type, own: Qualifiers) -> Code:
        """As `ctype`, but the cell of what is volatile or atomic."""
        index = self._index
        if not (cell := cell_for(type_, own, index)):
            return self.ctype(type_)
        if type(array := index.unalias(type_)) is Array:
            element = self.qualified_ctype(array.element, index.qualifiers(type_, own))
            return subscript("_c.Array" if array.length else "_t.Pointer", element)
        return subscript(f"_t.{cell.capitalize()}", self.value(type_))

    def value(self, type_: Type) -> Code:
        """What a field or a result gives."""
        known = self._values
        return known.get(type_) or self._add(known, type_, self._value)

    def argument(self, type_: Type) -> Code:
        """What a parameter takes."""
        known = self._arguments
        return known.get(type_) or self._add(known, type_, self._argument)

    def assigned(self, type_: Type) -> Code:
        """What a field takes."""
        known = self._assignments
        return known.get(type_) or self._add(known, type_, self._assigned)

    def _add(
        self, known: dict[Type, Code], type_: Type, hint_of: Callable[[Type], Code]
    ) -> Code:
        plain = self._plain(type_)
        hint = known[type_] = ANY if is_deep(plain, self._index) else hint_of(plain)
        return hint

    def _plain(self, type_: Type) -> Type:
        if type(type_) is not Named:
            return type_
        if type(self._index.item_behind(type_)) is Enum:
            return self._index.unalias(type_)
        return self._index.underlying(type_)

    def _interface(self, pointer: Pointer) -> Interface | None:
        item = self._index.item_behind(pointer.target)
        return item if type(item) is Interface else None

    def _is_address(self, pointer: Pointer) -> bool:
        return self._plain(pointer.target) == VOID or bool(self._interface(pointer))

    def _unit(self, type_: Type) -> Code:
        return ANY if self._plain(type_) in _UNITS else self.ctype(type_)

    def _ctype(self, type_: Type) -> Code:
        if type(type_) is Named:
            item = self._index.get(type_)
            return self.ctype(item.type) if type(item) is Enum else self.item(item)
        if type(type_) is Array:
            return subscript("_c.Array", self._unit(type_.element))
        if type(type_) is Pointer:
            if self._is_address(type_):
                return ADDRESS
            if cell_for(type_.target, type_.qualifiers, self._index):
                cell = self.qualified_ctype(type_.target, type_.qualifiers)
                return subscript("_t.Pointer", cell)
            text = TEXT_POINTERS.get(self._plain(type_.target)) if type_.const else None
            return text or subscript("_t.Pointer", self._unit(type_.target))
        if type_ == GUID:
            return "_rt.GUID"
        if type(type_) is Vector or type_.name in ADDED:
            return ANY
        return "None" if type_ == VOID else f"_c.{SIMPLE[type_.name]}"

    def _value(self, type_: Type) -> Code:
        if type(type_) is Named:
            return self.item(self._index.get(type_))
        if type(type_) is Primitive and type_.name in SIMPLE:
            return self.builtin(_PYTHON.get(type_.name, "int"))
        if type(type_) is Pointer:
            target = self._plain(type_.target)
            if self._is_address(type_):
                return "_t.Address"
            is_cell = cell_for(type_.target, type_.qualifiers, self._index)
            if type_.const and target in TEXT_POINTERS and not is_cell:
                return subscript("_t.Maybe", self.value(target))
        if type(type_) is Array:
            element = self._plain(type_.element)
            if not type_.length:
                return self.ctype(Pointer(element))
            if element in TEXT_POINTERS:
                return self.value(element)
            if element in _UNITS:
                return ANY
        return self.ctype(type_)

    def _assigned(self, type_: Type) -> Code:
        if type(type_) is Array:
            element = self._plain(type_.element)
            if element in TEXT_POINTERS or element in _UNITS:
                return "_t.Characters"
            return subscript("_t.Elements", self.ctype(element))
        return self.argument(type_)

    def _argument(self, type_: Type) -> Code:
        if type(type_) is Array:
            type_ = Pointer(type_.element)
        if type(type_) is Pointer:
            return self._pointer_argument(type_)
        item = self._index.item_behind(type_)
        if type(item) is Callback:
            return subscript("_t.Function", self.value(type_))
        if type(item) is Record and self._is_tagged(item):
            return subscript("_t.Either", self.value(type_), self.cases(item))
        if type_ == VA_LIST:
            return ANY
        if type_ == GUID:
            return subscript("_t.Either", "_rt.GUID", "_t.GuidText")
        return "_t.Char" if type_ == Primitive("char") else self.value(type_)

    def _is_tagged(self, record: Record) -> bool:
        return not self._package.raw and any(map(_TAG, record.fields))

    def _pointer_argument(self, pointer: Pointer) -> Code:
        target = self._plain(pointer.target)
        if interface := self._interface(pointer):
            if interface is IUNKNOWN:
                return "_t.AnyObject"
            return subscript("_t.Object", self.item(interface))
        if target == VOID:
            return "_t.Memory"
        if cell_for(pointer.target, pointer.qualifiers, self._index):
            return subscript("_t.Many", ANY)
        if target == GUID:
            return subscript("_t.Tagged", "_rt.GUID", "_t.GuidText")
        if target in _UNITS:
            return subscript("_t.Many", ANY)
        item = self._index.item_behind(target)
        if type(item) is Record and self._is_tagged(item):
            return subscript("_t.Tagged", self.ctype(target), self.cases(item))
        is_record = item is not None and type(item) not in (Enum, Callback)
        return subscript("_t.Ref" if is_record else "_t.Many", self.ctype(target))
