"""How a user of a Python package names its items and their ctypes types.

This takes only names from the back end. loading.py turns the answers into objects.
"""

from typing import Any

from bindsmith.backends.python.names import Names
from bindsmith.model.builtins import IUNKNOWN
from bindsmith.model.items import Enum, Handle, Interface, Item
from bindsmith.model.types import GUID, VOID, Array, Named, Pointer, Type
from bindsmith.verify.subject import Subject

Data = dict[str, Any]

_CTYPES = {
    **{f"i{bits}": f"c_int{bits}" for bits in (8, 16, 32, 64)},
    **{f"u{bits}": f"c_uint{bits}" for bits in (8, 16, 32, 64)},
    **{name: f"c_{name}" for name in ("long", "ulong", "char", "wchar", "bool")},
    **{"isize": "c_ssize_t", "usize": "c_size_t", "hresult": "c_int32"},
    **{"f32": "c_float", "f64": "c_double", "longdouble": "c_longdouble"},
    **{"char16": "c_uint16", "char32": "c_wchar"},
}
_TEXT_POINTERS = {"char": "c_char_p", "wchar": "c_wchar_p"}
ADDRESS = {"ctypes": "c_void_p"}
#: ctypes represents these as text or as records, so they have no kind of number.
_NO_NUMBERS = ("char", "wchar", "i128", "u128")
_DEEPEST = 16


class Surface:
    def __init__(self, subject: Subject, names: Names) -> None:
        self._subject, self._index, self._names = subject, subject.index, names

    def method(self, interface: Interface, slot: int) -> str:
        lineage = self._index.lineage(interface)
        return [name for owner in lineage for name in self._names.methods(owner)][slot]

    def place(self, item: Item) -> Data:
        if item is IUNKNOWN:
            return self.at_root(item.name)
        return {"module": self._names.home(item).absolute, "name": self._names.of(item)}

    def at_root(self, name: str) -> Data:
        return {"module": self._names.package, "name": name}

    def kind(self, type_: Type) -> str:
        """The type's key in `KINDS`, or "" if Python does not represent it as a number."""
        is_number = str(self._index.unalias(type_)) not in _NO_NUMBERS
        return self._subject.kind(type_) if is_number else ""

    def enum(self, type_: Type) -> Enum | None:
        while isinstance(item := self._index.item_behind(type_), Handle):
            type_ = item.type
        return item if isinstance(item, Enum) else None

    def pointer(self, type_: Type) -> Data | None:
        """The ctypes type of a pointer or a callback, or of those in an array."""
        while isinstance(array := self._index.unalias(type_), Array):
            type_ = array.element
        return self.ctype(type_) if self._subject.is_address(type_) else None

    def ctype(self, type_: Type, depth: int = 0) -> Data | None:
        """Describe how the driver finds the ctypes type. None if a user cannot name it."""
        type_ = self._index.unalias(type_)
        if depth > _DEEPEST:
            return None
        if enum := self.enum(type_):
            sign = "int" if self._subject.kind(enum.type) == "i" else "uint"
            return {"ctypes": f"c_{sign}{8 * self._subject.size(enum.type)}"}
        if isinstance(type_, Named):
            return self.place(self._index.get(type_))
        if isinstance(type_, Array):
            element = self.ctype(type_.element, depth + 1)
            return element and {"element": element, "length": type_.length or 0}
        if isinstance(type_, Pointer):
            target = self._index.underlying(type_.target)
            if target == VOID or isinstance(self._index.item_behind(target), Interface):
                return ADDRESS
            is_cell = self._index.qualifiers(type_.target, type_.qualifiers)
            is_text = type_.const and not (is_cell or self.enum(type_.target))
            if is_text and (text := _TEXT_POINTERS.get(str(target))):
                # If the character type differs between targets, the bindings use a
                # plain pointer.
                is_uniform = self._subject.package.index.is_uniform(type_.target)
                return {"ctypes": text} if is_uniform else None
            inner = self.ctype(type_.target, depth + 1)
            return inner and {"pointer": inner}
        if type_ == GUID:
            # An item called GUID hides the runtime's.
            is_hidden = any(item.name == "GUID" for item in self._names.root.items)
            return None if is_hidden else self.at_root("GUID")
        return {"ctypes": _CTYPES[str(type_)]} if str(type_) in _CTYPES else None
