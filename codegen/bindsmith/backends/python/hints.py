"""Spells C types as Python type hints."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from functools import cache
from types import SimpleNamespace

from bindsmith.backends.package import Package
from bindsmith.backends.python.names import Names
from bindsmith.backends.python.reserved import BUILTINS
from bindsmith.backends.python.types import (
    ADDED,
    ADDRESS,
    SIMPLE,
    TEXT_POINTERS,
    cell_for,
    is_deep,
    is_distinct,
)
from bindsmith.model.builtins import IUNKNOWN
from bindsmith.model.index import Index
from bindsmith.model.items import Callback, Enum, Handle, Interface, Item, Record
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
from bindsmith.passes.calls.holders import tagged_union_of
from bindsmith.passes.calls.text_handles import text_handle_of
from bindsmith.passes.tags import is_tagged

ANY = "_t.Any"
_PYTHON = {
    **dict.fromkeys(FLOATS, "float"),
    **{"bool": "bool", "char": "bytes", "wchar": "str"},
}
#: If a parameter accepts more handle types than this, its hint accepts any handle.
_MOST_HANDLES = 24
_UNITS = (Primitive("char16"), Primitive("char32"))


def usable_as(handle: Handle, index: Index) -> list[Handle]:
    """The handles that `handle` may directly be passed as: its base type and its `usable_as`."""
    types = filter(None, (handle.type, handle.usable_as))
    others = (index.item_behind(type_, handle.targets[0]) for type_ in types)
    return [other for other in others if is_distinct(other, index)]


class Hints:
    """Type hints for a package, or for a scope in which some built-in names are hidden."""

    def __init__(
        self, package: Package, names: Names, hidden: Iterable[str] = ()
    ) -> None:
        self._package, self._names, self._index = package, names, package.index
        #: How each built-in name is spelled.
        self.builtins = {name: name for name in BUILTINS}
        self.builtins.update((n, f"_b.{n}") for n in (*hidden, *names.shadowed))
        #: The same spellings as attributes, for templates.
        self.builtin_names = SimpleNamespace(**self.builtins)
        self._inner: dict[frozenset[str], Hints] = {}
        #: The ctypes class that stores a type.
        self.ctype = self._cached(self._ctype)
        #: The hint for reading a field or a result.
        self.value = self._cached(self._value)
        #: The hint for a parameter.
        self.argument = self._cached(self._argument)
        #: The hint for assigning to a field.
        self.assigned = self._cached(self._assigned)
        self._plain = cache(self._find_plain)
        self._subtypes = cache(self._subtypes_by_handle)

    def within(self, members: Iterable[str]) -> "Hints":
        """The hints for a scope in which these members or parameters may hide built-in names."""
        hidden = BUILTINS.intersection(members)
        if not hidden:
            return self
        if hidden not in self._inner:
            self._inner[hidden] = Hints(self._package, self._names, hidden)
        return self._inner[hidden]

    def item(self, item: Item) -> str:
        return f"_rt.{item.name}" if item is IUNKNOWN else self._names.reference(item)

    def cases(self, record: Record) -> str:
        """The hint for the payloads that are accepted in place of a tagged record."""
        return self._names.hint(record, "Cases")

    def qualified_ctype(self, type_: Type, own: Qualifiers) -> str:
        """Like `ctype`, except that a volatile or atomic type is wrapped in its cell."""
        index = self._index
        if not (cell := cell_for(type_, own, index)):
            return self.ctype(type_)
        if type(array := index.unalias(type_)) is Array:
            element = self.qualified_ctype(array.element, index.qualifiers(type_, own))
            return f"{'_c.Array' if array.length else '_t.Pointer'}[{element}]"
        return f"_t.{cell.capitalize()}[{self.value(type_)}]"

    def span(self, element: Type) -> str:
        """The hint for a pointer field that has a length."""
        is_value = type(self._plain(element)) is not Array and element not in _UNITS
        return f"_t.Span[{self._unit(element)}, {self.value(element) if is_value else ANY}]"

    def _cached(self, hint_of: Callable[[Type], str]) -> Callable[[Type], str]:
        def hint(type_: Type) -> str:
            plain = self._plain(type_)
            return ANY if is_deep(plain, self._index) else hint_of(plain)

        return cache(hint)

    def _find_plain(self, type_: Type) -> Type:
        """The type behind aliases, and behind handles that have no class."""
        item = self._index.item_behind(type_)
        if type(item) is Enum or is_distinct(item, self._index):
            return self._index.unalias(type_)
        return self._index.underlying(type_)

    def _interface(self, pointer: Pointer) -> Interface | None:
        item = self._index.item_behind(pointer.target)
        return item if type(item) is Interface else None

    def _is_address(self, pointer: Pointer) -> bool:
        return self._plain(pointer.target) == VOID or bool(self._interface(pointer))

    def _unit(self, type_: Type) -> str:
        return ANY if self._plain(type_) in _UNITS else self.ctype(type_)

    def _ctype(self, type_: Type) -> str:
        if type(type_) is Named:
            item = self._index.get(type_)
            return self.ctype(item.type) if type(item) is Enum else self.item(item)
        if type(type_) is Array:
            return f"_c.Array[{self._unit(type_.element)}]"
        if type(type_) is Pointer:
            if self._is_address(type_):
                return ADDRESS
            if cell_for(type_.target, type_.qualifiers, self._index):
                return f"_t.Pointer[{self.qualified_ctype(type_.target, type_.qualifiers)}]"
            text = TEXT_POINTERS.get(self._plain(type_.target)) if type_.const else None
            return text or f"_t.Pointer[{self._unit(type_.target)}]"
        if type_ == GUID:
            return "_rt.GUID"
        if type(type_) is Vector or type_.name in ADDED:
            return ANY
        return "None" if type_ == VOID else f"_c.{SIMPLE[type_.name]}"

    def _value(self, type_: Type) -> str:
        if type(type_) is Named:
            return self.item(self._index.get(type_))
        if type(type_) is Primitive and type_.name in SIMPLE:
            return self.builtins[_PYTHON.get(type_.name, "int")]
        if type(type_) is Pointer:
            target = self._plain(type_.target)
            if self._is_address(type_):
                return "_t.Address"
            is_cell = cell_for(type_.target, type_.qualifiers, self._index)
            if type_.const and target in TEXT_POINTERS and not is_cell:
                return f"{self.value(target)} | None"
        if type(type_) is Array:
            element = self._plain(type_.element)
            if not type_.length:
                return self.ctype(Pointer(element))
            if element in TEXT_POINTERS:
                return self.value(element)
            if element in _UNITS:
                return ANY
        return self.ctype(type_)

    def _assigned(self, type_: Type) -> str:
        if type(type_) is not Array:
            return self.argument(type_)
        element = self._plain(type_.element)
        if element in TEXT_POINTERS or element in _UNITS:
            return "_t.Characters"
        return f"_t.Elements[{self.ctype(element)}]"

    def _argument(self, type_: Type) -> str:
        if type(type_) is Array:
            type_ = Pointer(type_.element)
        if type(type_) is Pointer:
            return self._pointer_argument(type_)
        item = self._index.item_behind(type_)
        if type(item) is Callback:
            return f"_t.Function[{self.value(type_)}]"
        if type(item) is Handle:
            return self._handle_argument(item)
        if type(item) is Record and self._is_tagged(item):
            return f"{self.value(type_)} | {self.cases(item)}"
        if self._is_variant(item):
            return f"{self.value(type_)} | _t.Plain"
        if type_ == VA_LIST:
            return ANY
        if type_ == GUID:
            return "_rt.GUID | _t.GuidText"
        return "_t.Char" if type_ == Primitive("char") else self.value(type_)

    def _handle_argument(self, handle: Handle) -> str:
        handles = [self.item(handle)]
        for each in handles:
            handles += [h for h in self._subtypes().get(each, ()) if h not in handles]
            if len(handles) > _MOST_HANDLES:
                handles = ["_rt.Handle"]
                break
        behind = self._index.underlying(handle.type)
        last = "None"
        if type(behind) is Pointer and not self._is_address(behind):
            last = f"_t.Pointing[{self._unit(behind.target)}]"
        if not self._package.raw and text_handle_of(handle, self._index):
            handles.append("_t.PathText")
        return " | ".join([*handles, self.builtins["int"], last])

    def _subtypes_by_handle(self) -> dict[str, list[str]]:
        """For each handle, the handles that may directly be passed as it."""
        subtypes = defaultdict(list)
        for handle in self._package.of_kind(Handle):
            for other in usable_as(handle, self._index):
                subtypes[self.item(other)].append(self.item(handle))
        return subtypes

    def _is_variant(self, item: Item | None) -> bool:
        return not self._package.raw and bool(tagged_union_of(item, self._index))

    def _is_tagged(self, record: Record) -> bool:
        return not self._package.raw and is_tagged(record)

    def _pointer_argument(self, pointer: Pointer) -> str:
        target = self._plain(pointer.target)
        if interface := self._interface(pointer):
            is_any = interface is IUNKNOWN
            return "_t.AnyObject" if is_any else f"_t.Object[{self.item(interface)}]"
        if target == VOID:
            return "_t.Memory"
        if target in _UNITS or cell_for(
            pointer.target, pointer.qualifiers, self._index
        ):
            return f"_t.Many[{ANY}]"
        if target == GUID:
            return "_t.Tagged[_rt.GUID, _t.GuidText]"
        item = self._index.item_behind(target)
        if type(item) is Record and self._is_tagged(item):
            return f"_t.Tagged[{self.ctype(target)}, {self.cases(item)}]"
        if self._is_variant(item):
            return f"_t.Tagged[{self.ctype(target)}, _t.Plain]"
        is_record = item is not None and type(item) not in (Enum, Callback, Handle)
        return f"_t.{'Ref' if is_record else 'Many'}[{self.ctype(target)}]"
