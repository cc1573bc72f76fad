"""Types as annotations for the stubs."""

from collections.abc import Collection

from bindsmith.backends.package import Package
from bindsmith.backends.python.names import Module, Names, is_builtin
from bindsmith.backends.python.text import Code, subscript
from bindsmith.backends.python.types import ADDED, ADDRESS, SIMPLE, TEXT_POINTERS
from bindsmith.model.items import Callback, Enum, Interface, Item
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
_BUILTINS = frozenset(("bool", "bytes", "float", "int", "str", "tuple", "type"))
_PYTHON = {
    **dict.fromkeys(FLOATS, "float"),
    **{"bool": "bool", "char": "bytes", "wchar": "str"},
}
_TEXT_ARGUMENTS = {"char": "_t.Chars", "wchar": "_t.WideChars"}
_UNITS = (Primitive("char16"), Primitive("char32"))


class Hints:
    """Annotations for one module, or for a class whose members hide some names."""

    def __init__(
        self,
        package: Package,
        names: Names,
        module: Module,
        hidden: Collection[str] = (),
    ) -> None:
        self._package, self._names, self._module = package, names, module
        self._index, self._hidden = package.index, hidden
        self._known: dict[tuple[str, Type], Code] = {}
        self.modules: set[Module] = set()

    def within(self, members: Collection[str]) -> "Hints":
        types = self._index.types
        if not any(m in _BUILTINS or m in types or m[-1] == "_" for m in members):
            return self
        inner = Hints(self._package, self._names, self._module, frozenset(members))
        inner.modules = self.modules
        return inner

    def builtin(self, name: str) -> str:
        is_free = name not in self._hidden and self._module.scope.is_free(name)
        return name if is_free else f"_b.{name}"

    def item(self, item: Item) -> str:
        if is_builtin(item):
            return f"_rt.{item.name}"
        return self.qualified(self._names.home(item), self._names.of(item))

    def qualified(self, home: Module, name: str) -> str:
        if home is self._module and name not in self._hidden:
            return name
        self.modules.add(home)
        return f"{home.alias}.{name}"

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
            self._known[role, type_] = getattr(self, role)(self._plain(type_))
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
        if isinstance(type_, Pointer):
            target = self._plain(type_.target)
            if self._is_address(type_) or target in TEXT_POINTERS or target in _UNITS:
                return self.argument(type_)
            return subscript("_t.Target", self.ctype(target))
        if isinstance(type_, Array):
            element = self._plain(type_.element)
            if element in TEXT_POINTERS or element in _UNITS:
                return self.value(type_)
            return subscript("_t.Elements", self.ctype(element))
        return self.argument(type_)

    def _argument(self, type_: Type) -> Code:
        if isinstance(type_, Array):
            type_ = Pointer(type_.element)
        if isinstance(type_, Pointer):
            target = self._plain(type_.target)
            if interface := self._interface(type_):
                return subscript("_t.Object", self.item(interface))
            if target == VOID:
                return "_t.Memory"
            if target in TEXT_POINTERS:
                return _TEXT_ARGUMENTS[str(target)]
            if target in _UNITS:
                return "_t.Units"
            return subscript("_t.Ref", self.ctype(target))
        if isinstance(self._index.item_behind(type_), Callback):
            return subscript("_t.Maybe", self.value(type_))
        if type_ == VA_LIST:
            return ANY
        return "_t.Char" if type_ == Primitive("char") else self.value(type_)
