"""Types as annotations for the stubs."""

import builtins
from collections.abc import Collection, Iterable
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
    Type,
    Vector,
)

ANY = "_y.Any"
_PYTHON = {
    **dict.fromkeys(FLOATS, "float"),
    **{"bool": "bool", "char": "bytes", "wchar": "str"},
}
_UNITS = (Primitive("char16"), Primitive("char32"))


class Hints:
    """Annotations for a package, or for a class whose members hide some names."""

    def __init__(
        self, package: Package, names: Names, hidden: Collection[str] = ()
    ) -> None:
        self._package, self._names = package, names
        self._index, self._hidden = package.index, hidden
        self._known: dict[tuple[str, Type], Code] = {}
        self._inner: dict[frozenset[str], Hints] = {}
        #: For what others work out from these annotations.
        self.memo: dict[object, Any] = {}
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
        # mypy may take a forward reference to such a name for the built-in one.
        is_hidden = name in self._hidden or hasattr(builtins, name)
        is_bare = home is self._local and not is_hidden
        return name if is_bare else f"{home.alias}.{name}"

    def cases(self, record: Record) -> str:
        """The payloads that pass for a tagged record."""
        alias = self._names.companion(record, "Cases")
        return self.qualified(self._names.home(record), alias)

    def payloads(self, record: Record) -> list[str]:
        types = (case.type for field in record.fields for case in field.cases)
        items = map(self._index.item_behind, types)
        return list(dict.fromkeys(self.item(i) for i in items if isinstance(i, Record)))

    def handle(self, type_: Type) -> Code:
        """What a handle's parameter or field takes."""
        return subscript("_t.Handle", self.ctype(type_))

    def ctype(self, type_: Type) -> Code:
        """The ctypes class that stores it."""
        return self._memoised("_ctype", type_)

    def value(self, type_: Type) -> Code:
        """What a field or a result gives."""
        return self._memoised("_value", type_)

    def argument(self, type_: Type) -> Code:
        """What a parameter takes."""
        return self._memoised("_argument", type_)

    def assigned(self, type_: Type) -> Code:
        """What a field takes."""
        return self._memoised("_assigned", type_)

    def _memoised(self, role: str, type_: Type) -> Code:
        if (role, type_) not in self._known:
            plain = self._plain(type_)
            is_vague = is_deep(plain, self._index)
            self._known[role, type_] = ANY if is_vague else getattr(self, role)(plain)
        return self._known[role, type_]

    def _plain(self, type_: Type) -> Type:
        if isinstance(self._index.item_behind(type_), Enum):
            return self._index.unalias(type_)
        return self._index.underlying(type_)

    def _interface(self, pointer: Pointer) -> Interface | None:
        item = self._index.item_behind(pointer.target)
        return item if isinstance(item, Interface) else None

    def _is_address(self, pointer: Pointer) -> bool:
        return self._plain(pointer.target) == VOID or bool(self._interface(pointer))

    def _unit(self, type_: Type) -> Code:
        return ANY if self._plain(type_) in _UNITS else self.ctype(type_)

    def _ctype(self, type_: Type) -> Code:
        if isinstance(type_, Named):
            item = self._index.get(type_)
            return self.ctype(item.type) if isinstance(item, Enum) else self.item(item)
        if isinstance(type_, Array):
            return subscript("_c.Array", self._unit(type_.element))
        if isinstance(type_, Pointer):
            if self._is_address(type_):
                return ADDRESS
            text = TEXT_POINTERS.get(self._plain(type_.target)) if type_.const else None
            return text or subscript("_t.Pointer", self._unit(type_.target))
        if type_ == GUID:
            return "_rt.GUID"
        if isinstance(type_, Vector) or type_.name in ADDED:
            return ANY
        return "None" if type_ == VOID else f"_c.{SIMPLE[type_.name]}"

    def _value(self, type_: Type) -> Code:
        if isinstance(type_, Named):
            return self.item(self._index.get(type_))
        if isinstance(type_, Primitive) and type_.name in SIMPLE:
            return self.builtin(_PYTHON.get(type_.name, "int"))
        if isinstance(type_, Pointer):
            target = self._plain(type_.target)
            if self._is_address(type_):
                return "_t.Address"
            if type_.const and target in TEXT_POINTERS:
                return subscript("_t.Maybe", self.value(target))
        if isinstance(type_, Array):
            element = self._plain(type_.element)
            if not type_.length:
                return self.ctype(Pointer(element))
            if element in TEXT_POINTERS:
                return self.value(element)
            if element in _UNITS:
                return ANY
        return self.ctype(type_)

    def _assigned(self, type_: Type) -> Code:
        if isinstance(type_, Array):
            element = self._plain(type_.element)
            if element in TEXT_POINTERS or element in _UNITS:
                return "_t.Characters"
            return subscript("_t.Elements", self.ctype(element))
        return self.argument(type_)

    def _argument(self, type_: Type) -> Code:
        if isinstance(type_, Array):
            type_ = Pointer(type_.element)
        if isinstance(type_, Pointer):
            return self._pointer_argument(type_)
        item = self._index.item_behind(type_)
        if isinstance(item, Callback):
            return subscript("_t.Function", self.value(type_))
        if isinstance(item, Record) and self._is_tagged(item):
            return subscript("_t.Either", self.value(type_), self.cases(item))
        if type_ == VA_LIST:
            return ANY
        if type_ == GUID:
            return subscript("_t.Either", "_rt.GUID", "_t.GuidText")
        return "_t.Char" if type_ == Primitive("char") else self.value(type_)

    def _is_tagged(self, record: Record) -> bool:
        return not self._package.raw and any(field.tag for field in record.fields)

    def _pointer_argument(self, pointer: Pointer) -> Code:
        target = self._plain(pointer.target)
        if interface := self._interface(pointer):
            if interface is IUNKNOWN:
                return "_t.AnyObject"
            return subscript("_t.Object", self.item(interface))
        if target == VOID:
            return "_t.Memory"
        if target == GUID:
            return subscript("_t.Tagged", "_rt.GUID", "_t.GuidText")
        if target in _UNITS:
            return subscript("_t.Many", ANY)
        item = self._index.item_behind(target)
        if isinstance(item, Record) and self._is_tagged(item):
            return subscript("_t.Tagged", self.ctype(target), self.cases(item))
        is_record = item is not None and not isinstance(item, Enum | Callback)
        return subscript("_t.Ref" if is_record else "_t.Many", self.ctype(target))
