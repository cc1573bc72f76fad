"""Spells C types. A C type has text on both sides of the name that it declares."""

from collections.abc import Set

from msgspec import Struct

from bindsmith.backends.c.names import Names, keyword_of
from bindsmith.model.index import Index
from bindsmith.model.types import (
    Array,
    Named,
    Pointer,
    Primitive,
    Qualifiers,
    Type,
    Vector,
)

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


class Spelling(Struct, frozen=True, gc=False):
    """What goes before and after a name to give it a type."""

    before: str
    after: str

    @property
    def as_prefix(self) -> str:
        """The type in one piece, which a name can follow."""
        if self.after:
            return f"__typeof__({self.before}{self.after})"
        return self.before.rstrip()


class VectorView(Struct, frozen=True):
    element: str
    length: int


class Types:
    def __init__(self, index: Index, names: Names) -> None:
        self._index = index
        self._names = names
        self._spelled: dict[Type, Spelling] = {}
        #: By name, the vector types that have been spelled.
        self.vectors: dict[str, VectorView] = {}
        #: Whether an atomic type has been spelled.
        self.has_atomics = False

    def declare(self, type_: Type, name: str, hidden: Set[str] = NOTHING) -> str:
        """Declare a name with a type. `hidden` has the type names that members hide."""
        spelling = self.around(type_, hidden)
        return f"{spelling.before}{name}{spelling.after}"

    def qualified(
        self,
        type_: Type,
        qualifiers: Qualifiers,
        hidden: Set[str] = NOTHING,
        *,
        const: bool = False,
        plain_atomic: bool = False,
    ) -> Spelling:
        """The type of a field, a variable or a typedef, which may be volatile or atomic.

        Set `plain_atomic` where g++ allows no class with a constructor, and so no
        `std::atomic`.
        """
        if plain_atomic and "atomic" in self._index.qualifiers(type_):
            qualifiers = self._index.qualifiers(type_, qualifiers)
            type_ = self._behind_qualifiers(type_)
        if not qualifiers and not const:
            return self.around(type_, hidden)
        return self._around(type_, hidden, const, qualifiers, plain_atomic)

    def spell(self, type_: Type) -> str:
        """A type with no name, as in a cast."""
        return self.declare(type_, "").rstrip()

    def around(self, type_: Type, hidden: Set[str] = NOTHING) -> Spelling:
        if hidden:
            return self._around(type_, hidden)
        found = self._spelled.get(type_)
        if found is None:
            found = self._spelled[type_] = self._around(type_, hidden)
        return found

    def _around(
        self,
        type_: Type,
        hidden: Set[str],
        const: bool = False,
        qualifiers: Qualifiers = (),
        plain_atomic: bool = False,
    ) -> Spelling:
        before = after = ""
        while type(type_) is Pointer or type(type_) is Array:
            if type(type_) is Pointer:
                if "atomic" in qualifiers:
                    break
                before = f"*{_words(const, qualifiers)}{before}"
                const, qualifiers, type_ = type_.const, type_.qualifiers, type_.target
                plain_atomic = False
                continue
            if before.startswith("*"):
                before, after = f"({before}", f"{after})"
            after += "[]" if type_.length is None else f"[{type_.length}]"
            type_ = type_.element
        if "atomic" in qualifiers:
            # `_Atomic()` takes only a type that has no qualifier.
            self.has_atomics, qualifiers = True, self._index.qualifiers(
                type_, qualifiers
            )
            value = self.declare(self._index.unqualified(type_), "", hidden).rstrip()
            leaf = f"BINDSMITH_{'PLAIN_' * plain_atomic}ATOMIC({value})"
        else:
            assert not isinstance(type_, Pointer | Array)
            leaf = self._leaf(type_)
            if leaf in hidden:
                leaf = f"BINDSMITH_GLOBAL({leaf})"
        return Spelling(f"{_words(const, qualifiers)}{leaf} {before}", after)

    def _behind_qualifiers(self, type_: Type) -> Type:
        if type(type_ := self._index.unqualified(type_)) is Array:
            return Array(self._behind_qualifiers(type_.element), type_.length)
        return type_

    def _leaf(self, type_: Primitive | Named | Vector) -> str:
        if type(type_) is Primitive:
            return _PRIMITIVES[type_.name]
        if type(type_) is Vector:
            name = f"bindsmith_{type_.element}x{type_.length}"
            self.vectors[name] = VectorView(self._leaf(type_.element), type_.length)
            return name
        item = self._index.get(type_)
        name = self._names.of_type(item)
        return name if self._names.has_typedef(item) else f"{keyword_of(item)} {name}"


def _words(const: bool, qualifiers: Qualifiers) -> str:
    return "const " * const + "volatile " * ("volatile" in qualifiers)
