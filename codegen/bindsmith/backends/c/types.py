"""Spelling types, which in C wrap around the name that they declare."""

from collections.abc import Iterable, Set

from bindsmith.backends.c.names import Names, keyword_of
from bindsmith.model.index import Index
from bindsmith.model.items import Slot
from bindsmith.model.types import Array, Named, Pointer, Primitive, Type, Vector

_PRIMITIVES = {
    **{f"i{bits}": f"int{bits}_t" for bits in (8, 16, 32, 64)},
    **{f"u{bits}": f"uint{bits}_t" for bits in (8, 16, 32, 64)},
    **{name: name for name in ("void", "bool", "char", "long", "va_list")},
    **{name: f"bindsmith_{name}" for name in ("i128", "u128", "char16", "char32")},
    "isize": "intptr_t",
    "usize": "size_t",
    "ulong": "unsigned long",
    "wchar": "wchar_t",
    "f32": "float",
    "f64": "double",
    "longdouble": "bindsmith_long_double",
    "complex_f32": "float _Complex",
    "complex_f64": "double _Complex",
    "guid": "GUID",
    "hresult": "HRESULT",
}

NOTHING: frozenset[str] = frozenset()


class Types:
    def __init__(self, index: Index, names: Names) -> None:
        self._index = index
        self._names = names
        self._spelled: dict[Type, tuple[str, str]] = {}
        #: The element and the length of each vector type that has been spelled.
        self.vectors: dict[str, tuple[str, int]] = {}

    def declare(
        self, type_: Type, name: str, hidden: Set[str] = NOTHING, const: bool = False
    ) -> str:
        """`hidden` has the type names that members of the enclosing record take."""
        before, after = self.around(type_, hidden, const)
        return f"{before}{name}{after}"

    def spell(self, type_: Type) -> str:
        """As in a cast."""
        return self.declare(type_, "").rstrip()

    def around(
        self, type_: Type, hidden: Set[str] = NOTHING, const: bool = False
    ) -> tuple[str, str]:
        """What goes before and after a declared name."""
        if hidden or const:
            return self._around(type_, hidden, const)
        found = self._spelled.get(type_)
        if found is None:
            found = self._spelled[type_] = self._around(type_, hidden, const)
        return found

    def declare_each(
        self, slots: Iterable[Slot], names: Iterable[str], hidden: Set[str]
    ) -> list[str]:
        known = {} if hidden else self._spelled
        declared = []
        for slot, name in zip(slots, names, strict=True):
            before, after = known.get(slot.type) or self.around(slot.type, hidden)
            declared.append(f"{before}{name}{after}")
        return declared

    def _around(self, type_: Type, hidden: Set[str], const: bool) -> tuple[str, str]:
        before = after = ""
        while type(type_) is Pointer or type(type_) is Array:
            if type(type_) is Pointer:
                before = ("*const " if const else "*") + before
                const, type_ = type_.const, type_.target
                continue
            if before.startswith("*"):
                before, after = f"({before}", f"{after})"
            after += "[]" if type_.length is None else f"[{type_.length}]"
            type_ = type_.element
        leaf = self._leaf(type_)
        if leaf in hidden:
            leaf = f"BINDSMITH_GLOBAL({leaf})"
        return f"{'const ' if const else ''}{leaf} {before}", after

    def _leaf(self, type_: Primitive | Named | Vector) -> str:
        if type(type_) is Primitive:
            return _PRIMITIVES[type_.name]
        if type(type_) is Vector:
            name = f"bindsmith_{type_.element}x{type_.length}"
            self.vectors[name] = self._leaf(type_.element), type_.length
            return name
        item = self._index.get(type_)
        name = self._names.of_type(item)
        return name if self._names.has_typedef(item) else f"{keyword_of(item)} {name}"
