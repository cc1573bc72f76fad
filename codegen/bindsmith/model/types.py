"""The types of fields, parameters and constants."""

from typing import Literal, final

from msgspec import Struct

from bindsmith.model.targets import Target

#: C's `volatile` and `_Atomic`. Like `const`, they apply to each element of an array.
Qualifier = Literal["volatile", "atomic"]
QUALIFIERS: tuple[Qualifier, ...] = ("volatile", "atomic")
#: In the order of `QUALIFIERS`.
Qualifiers = tuple[Qualifier, ...]


@final
class Primitive(Struct, frozen=True, gc=False, cache_hash=True):
    name: str

    def __str__(self) -> str:
        return self.name


@final
class Named(Struct, frozen=True, gc=False, cache_hash=True):
    """A reference to an item. `module` matters only where two modules share the name."""

    name: str
    module: str = ""
    #: The target whose definition is meant, if the caller names none. Only
    #: `passes.split` sets it.
    on: Target | None = None

    def __str__(self) -> str:
        return self.name


@final
class Pointer(Struct, frozen=True, gc=False, cache_hash=True):
    """A pointer. `const` and `qualifiers` describe what it points at."""

    target: "Type"
    const: bool = False
    qualifiers: Qualifiers = ()

    def __str__(self) -> str:
        return spell(self)


@final
class Array(Struct, frozen=True, gc=False, cache_hash=True):
    """An array.

    With no length, it is a flexible array, which takes no room and ends its record.
    """

    element: "Type"
    length: int | None

    def __str__(self) -> str:
        return spell(self)


@final
class Vector(Struct, frozen=True, gc=False, cache_hash=True):
    """A SIMD vector, aligned to its size."""

    element: Primitive
    length: int

    def __str__(self) -> str:
        return f"vector<{self.element}, {self.length}>"


Type = Primitive | Named | Pointer | Array | Vector
#: The most pointers and array dimensions that one type may have.
MAX_TYPE_DEPTH = 32

#: `char`, `wchar`, `long` and `ulong` are C's, and vary with the target.
INTEGERS = (
    *("i8", "i16", "i32", "i64", "i128", "isize", "long"),
    *("u8", "u16", "u32", "u64", "u128", "usize", "ulong"),
    *("char", "wchar", "char16", "char32"),
)
CHARACTERS = ("char", "wchar", "char16", "char32")
FLOATS = ("f32", "f64", "longdouble")
COMPLEX = ("complex_f32", "complex_f64")
PRIMITIVES = {
    name: Primitive(name)
    for name in (
        *INTEGERS,
        *FLOATS,
        *COMPLEX,
        *("void", "bool", "guid", "hresult", "va_list"),
    )
}
VOID = PRIMITIVES["void"]
BOOL = PRIMITIVES["bool"]
GUID = PRIMITIVES["guid"]
HRESULT = PRIMITIVES["hresult"]
VA_LIST = PRIMITIVES["va_list"]
#: Stands for a type that was already reported as wrong, so that checking can go on.
UNREADABLE = Named("")


def innermost(type_: Type) -> Primitive | Named | Vector:
    """What is left once pointers and arrays are taken off."""
    while True:
        if type(type_) is Pointer:
            type_ = type_.target
        elif type(type_) is Array:
            type_ = type_.element
        else:
            return type_


def element_of(type_: Type) -> Type:
    """What is left once arrays are taken off."""
    while type(type_) is Array:
        type_ = type_.element
    return type_


def pointee_qualifiers(type_: Type) -> Qualifiers:
    """The qualifiers that any of the pointers in a type gives to what it points at."""
    found: Qualifiers = ()
    while type(type_ := element_of(type_)) is Pointer:
        found, type_ = found + type_.qualifiers, type_.target
    return found


def with_innermost(type_: Type, inner: Type) -> Type:
    if isinstance(type_, Pointer):
        return Pointer(
            with_innermost(type_.target, inner), type_.const, type_.qualifiers
        )
    if isinstance(type_, Array):
        return Array(with_innermost(type_.element, inner), type_.length)
    return inner


def spell(type_: Type) -> str:
    """The type as metadata writes it: `const u8*`, `char* const*`, `f32[2][3]`."""
    if isinstance(type_, Pointer):
        words = ("const", *type_.qualifiers) if type_.const else type_.qualifiers
        return f"{spell_qualified(type_.target, words)}*"
    lengths = ""
    while isinstance(type_, Array):
        lengths += f"[{'' if type_.length is None else type_.length}]"
        type_ = type_.element
    return f"{type_}{lengths}"


def spell_qualified(type_: Type, words: tuple[str, ...]) -> str:
    """Spell a type with words such as `const`.

    They come after a pointer, and before any other type.
    """
    if not words:
        return spell(type_)
    if isinstance(element_of(type_), Pointer):
        return " ".join((spell(type_), *words))
    return " ".join((*words, spell(type_)))


def combined(*several: Qualifiers) -> Qualifiers:
    """The union of several sets of qualifiers."""
    return tuple(q for q in QUALIFIERS if any(q in some for some in several))
