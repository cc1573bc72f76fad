"""Translates clang's types to the model's. A named type is queued, to be read later."""

from collections.abc import Callable
from functools import cached_property

from bindsmith.model.builtins import IUNKNOWN
from bindsmith.model.types import (
    GUID,
    PRIMITIVES,
    QUALIFIERS,
    VOID,
    Array,
    Named,
    Pointer,
    Primitive,
    Qualifiers,
    Type,
    Vector,
    element_of,
)
from bindsmith.model.walk import TYPE_ITEMS, of_kinds
from bindsmith.passes.layout import primitive_extent
from bindsmith.readers.c_header import scalars
from bindsmith.readers.c_header.abi import require_known_attributes
from bindsmith.readers.c_header.clang_enums import Decl, Kind
from bindsmith.readers.c_header.cursors import definition_of, name_of, spelling_of
from bindsmith.readers.c_header.libclang import CType, Cursor, clang
from bindsmith.readers.c_header.scope import Inexpressible, Scope, Use, Wanted
from bindsmith.readers.c_header.vtables import is_plain_unknown

ADDRESS = Pointer(VOID)
_LANES = ("i8", "i16", "i32", "i64", "u8", "u16", "u32", "u64", "f32", "f64")
_TAG_KINDS = (Kind.RECORD, Kind.ENUM)
_CODE_OR_ADDRESS = (*Kind.FUNCTIONS, *Kind.POINTERS)
_MAY_BE_ATOMIC = {*scalars.BY_KIND, *Kind.POINTERS, Kind.ENUM} - {Kind.LONG_DOUBLE}


class Types:
    #: Reads a function type that is written in place, and gives the item's name.
    read_callback: Callable[[CType, Use], Type]

    def __init__(self, scope: Scope) -> None:
        self.scope = scope
        self._known: dict[int, Type] = {}
        self._declared: dict[int, Type] = {}
        self._named_by_use = 0
        self._qualifiers: dict[int, Qualifiers] = {}
        #: The qualifiers of each typedef that has any.
        self._inherited: dict[Type, Qualifiers] = {}

    def of(self, type_: CType, use: Use) -> Type:
        """Translates a type. A function type becomes a callback, which is a pointer to it."""
        found = self._known.get(type_.identity)
        if found is None:
            before = self._named_by_use
            found = self._translate(type_, use)
            if self._named_by_use == before:
                self._known[type_.identity] = found
        return found

    def is_settled(self, type_: CType) -> bool:
        """Whether `of` has translated the type, with a result that does not depend on the use."""
        return type_.identity in self._known

    def of_tag(self, cursor: Cursor, use: Use) -> Type:
        key = clang.getCanonicalCursor(cursor).identity
        if key not in self._declared:
            self._declared[key] = self._name_tag(definition_of(cursor) or cursor, use)
        return self._declared[key]

    def of_typedef(self, cursor: Cursor) -> Type:
        key = clang.getCanonicalCursor(cursor).identity
        if key not in self._declared:
            self._declared[key] = self._name_typedef(cursor)
        return self._declared[key]

    def qualifiers(self, written: CType, type_: Type) -> Qualifiers:
        """The qualifiers of what was `written` that its translation `type_` lacks."""
        found = self._qualifiers.get(written.identity)
        if found is None:
            found = qualifiers_of(clang.getCanonicalType(written))
            self._qualifiers[written.identity] = found
        if not found:
            return ()
        inherited = self._inherited.get(element_of(type_), ())
        return tuple(q for q in found if q not in inherited)

    def already_read(self, type_: CType) -> Type:
        """Translates a type with only the items that exist, and queues no new one."""
        canonical = clang.getCanonicalType(type_)
        if type_.kind == Kind.ELABORATED:
            return self.already_read(clang.Type_getNamedType(type_))
        if type_.kind == Kind.TYPEDEF or type_.kind in _TAG_KINDS:
            cursor = clang.getTypeDeclaration(type_)
            known = self._declared.get(clang.getCanonicalCursor(cursor).identity)
            if known and (type(known) is not Named or known.name in self._defined):
                return known
            if type_.kind == Kind.TYPEDEF:
                written = clang.getTypedefDeclUnderlyingType(cursor)
                primitive = self._primitive(name_of(cursor), canonical)
                return primitive or self.already_read(written)
        elif type_.kind == Kind.POINTER:
            target = clang.getCanonicalType(clang.getPointeeType(type_))
            const = bool(clang.isConstQualifiedType(target))
            inner: Type = VOID
            self._require_usual_pointer(type_)
            if target.kind in Kind.FUNCTIONS:
                # A typedef of a function is a callback, which is the pointer.
                if clang.getPointeeType(type_).kind not in Kind.FUNCTIONS:
                    return self.already_read(clang.getPointeeType(type_))
            else:
                if target.kind != Kind.RECORD or self.has_named(
                    clang.getTypeDeclaration(target)
                ):
                    inner = self.already_read(clang.getPointeeType(type_))
                return Pointer(inner, const, qualifiers_of(target))
        elif canonical.kind != type_.kind:
            return self.already_read(canonical)
        elif type_.kind in scalars.BY_KIND:
            return self._scalar(type_)
        raise Inexpressible(
            f"it uses the type `{spelling_of(type_)}`, which has no binding"
        )

    @cached_property
    def _defined(self) -> set[str]:
        """The names of the types that could be read. Use it only after all types are read."""
        return {item.name for item in of_kinds(self.scope.items, TYPE_ITEMS)}

    def has_named(self, tag: Cursor) -> bool:
        return clang.getCanonicalCursor(tag).identity in self._declared

    def repeats_tag(self, typedef: Cursor, name: str) -> bool:
        """Whether a typedef has the name of its tag, as `typedef struct point point` does.

        clang gives the struct in `typedef struct { ... } point` that name too.
        """
        canonical = clang.getCanonicalType(clang.getTypedefDeclUnderlyingType(typedef))
        tag = clang.getTypeDeclaration(canonical)
        return canonical.kind in _TAG_KINDS and self._is_called(tag, name)

    def _is_called(self, tag: Cursor, name: str) -> bool:
        return self.scope.name_of(tag) == name and not clang.Cursor_isAnonymous(tag)

    def structure_of(self, type_: CType) -> CType:
        """Strip the outer typedefs from a type. Inner typedefs and `va_list` are kept."""
        while True:
            canonical: CType = clang.getCanonicalType(type_)
            if type_.kind == Kind.ELABORATED:
                type_ = clang.Type_getNamedType(type_)
            elif type_.kind == Kind.TYPEDEF:
                cursor = clang.getTypeDeclaration(type_)
                if self._primitive(name_of(cursor), canonical):
                    return type_
                type_ = clang.getTypedefDeclUnderlyingType(cursor)
            else:
                return type_ if type_.kind == canonical.kind else canonical

    def pointer_to(self, target: CType, use: Use) -> Type:
        canonical = clang.getCanonicalType(target)
        const = bool(clang.isConstQualifiedType(canonical))
        try:
            if canonical.kind in Kind.FUNCTIONS:
                return self.of(target, use)
            # A pointer to an array of unknown length becomes a pointer to its elements.
            while canonical.kind in Kind.ARRAYS and not _has_fixed_size(canonical):
                target = clang.getElementType(self.structure_of(target))
                canonical = clang.getCanonicalType(target)
            type_ = self.of(target, use)
            if const and target.kind in Kind.CHARS:
                # A string keeps the type `char`, even if an option changes that type's sign.
                type_ = PRIMITIVES["char"]
            return Pointer(type_, const, self.qualifiers(target, type_))
        except Inexpressible as reason:
            self._named_by_use += 1
            self.scope.skip(use.name, f"it is a `void*`, as {reason}")
            is_volatile = "volatile" in qualifiers_of(canonical)
            return Pointer(VOID, const, ("volatile",) if is_volatile else ())

    def _translate(self, type_: CType, use: Use) -> Type:
        kind = type_.kind
        if clang.getAddressSpace(type_):
            raise Inexpressible(f"`{spelling_of(type_)}` is in another address space")
        if kind in scalars.BY_KIND:
            return self._scalar(type_)
        if kind == Kind.ELABORATED:
            return self.of(clang.Type_getNamedType(type_), use)
        if kind == Kind.TYPEDEF:
            return self.of_typedef(clang.getTypeDeclaration(type_))
        if builtin := scalars.bare_va_list(type_, self.scope.target):
            return builtin
        if kind in _TAG_KINDS:
            return self.of_tag(clang.getTypeDeclaration(type_), use)
        if kind in Kind.POINTERS:
            self._require_usual_pointer(type_)
            return self.pointer_to(clang.getPointeeType(type_), use)
        if kind in (Kind.ARRAY, Kind.OPEN_ARRAY):
            length = clang.getNumElements(type_) if kind == Kind.ARRAY else None
            return Array(self.of(clang.getElementType(type_), use), length)
        canonical = clang.getCanonicalType(type_)
        if canonical.kind in Kind.FUNCTIONS:
            self._named_by_use += 1
            return self.read_callback(type_, use)
        if canonical.kind != kind:
            # The type of `sizeof` has a name and no declaration.
            name = spelling_of(type_).removeprefix("const ").removeprefix("volatile ")
            return self._primitive(name, canonical) or self.of(canonical, use)
        return self._unusual(type_, use)

    def _scalar(self, type_: CType) -> Primitive:
        scope = self.scope
        found = scalars.measured(type_, scope.target, scope.long_double_digits)
        if found is None:
            raise Inexpressible(
                f"an option gives `{spelling_of(type_)}` another format"
            )
        if found != VOID:
            usual = primitive_extent(found.name, scope.target).align
            scope.has_attributes |= clang.Type_getAlignOf(type_) != usual
        return found

    def _require_usual_pointer(self, pointer: CType) -> None:
        """Refuses a pointer that `__ptr32` or `__ptr64` has given another size."""
        is_reference = pointer.kind != Kind.POINTER
        size = clang.Type_getSizeOf(pointer)
        if size != self.scope.target.pointer_size and not is_reference:
            raise Inexpressible(
                f"`{spelling_of(pointer)}` is a pointer of {size} bytes"
            )

    def _unusual(self, type_: CType, use: Use) -> Type:
        size, align = clang.Type_getSizeOf(type_), clang.Type_getAlignOf(type_)
        if type_.kind == Kind.NULLPTR:
            return ADDRESS
        if scalars.is_char8(type_):
            return PRIMITIVES["u8"]
        if type_.kind == Kind.ATOMIC:
            # An atomic may be aligned further than its plain type.
            self.scope.has_attributes = True
            value = clang.Type_getValueType(type_)
            if (
                clang.getCanonicalType(value).kind in _MAY_BE_ATOMIC
                and size == align <= 8
            ):
                return self.of(value, use)
        if type_.kind in (Kind.COMPLEX, *Kind.VECTORS):
            element = clang.getCanonicalType(clang.getElementType(type_))
            part = scalars.fixed_width(element, self.scope.target)
            if type_.kind == Kind.COMPLEX and f"complex_{part}" in PRIMITIVES:
                return PRIMITIVES[f"complex_{part}"]
            is_vector = type_.kind != Kind.COMPLEX and element.kind != Kind.BOOL
            if is_vector and part.name in _LANES and 2 <= size <= 64:
                return Vector(part, size // clang.Type_getSizeOf(element))
        raise Inexpressible(f"`{spelling_of(type_)}` has no counterpart")

    def _primitive(self, name: str, canonical: CType) -> Primitive | None:
        found = scalars.primitive_called(name, canonical, self.scope.target)
        is_plain = found is not None and found == scalars.BY_KIND.get(canonical.kind)
        return self._scalar(canonical) if is_plain else found

    def _name_tag(self, cursor: Cursor, use: Use) -> Type:
        scope, type_ = self.scope, clang.getCursorType(cursor)
        name = scope.name_of(cursor)
        if clang.getSpecializedCursorTemplate(cursor).identity:
            raise Inexpressible(f"`{spelling_of(type_)}` is a C++ template")
        if name in scalars.GUID_TAGS and scalars.is_guid(clang.getCanonicalType(type_)):
            return GUID
        if name == IUNKNOWN.name and is_plain_unknown(cursor):
            return Named(name)
        if clang.Cursor_isAnonymous(cursor):
            wanted = Wanted(cursor, scope.names.invented(use.name), "")
        else:
            typedef = scope.typedefs.get(name)
            if (
                typedef
                and not definition_of(cursor)
                and not self.repeats_tag(typedef, name)
            ):
                # With `typedef struct db *db`, the typedef keeps the name and the tag is renamed.
                name = f"{'union' if cursor.kind == Decl.UNION else 'struct'}_{name}"
            wanted = Wanted(cursor, scope.names.tag(name), spelling_of(type_))
        scope.wanted.append(wanted)
        return Named(wanted.name)

    def _name_typedef(self, cursor: Cursor) -> Type:
        scope, name = self.scope, self.scope.name_of(cursor)
        written = clang.getTypedefDeclUnderlyingType(cursor)
        canonical = clang.getCanonicalType(written)
        scope.has_attributes |= alignment_added(cursor) is not None
        if primitive := self._primitive(name, canonical):
            return primitive
        tag = clang.getTypeDeclaration(canonical)
        # If the attribute also belongs to the record, it is reported there and not here.
        is_records = scope.ignored and scope.unit.where(tag) in scope.ignored
        if canonical.kind not in _CODE_OR_ADDRESS and not is_records:
            require_known_attributes(cursor, scope)
        if canonical.kind in _TAG_KINDS and self._is_called(tag, name):
            return self.of_tag(tag, Use(name))
        if canonical.kind not in Kind.FUNCTIONS:
            self._require_elements(canonical)
        is_private = name.startswith("__") and canonical.kind in scalars.BY_KIND
        # A program that includes <stdatomic.h> has these names already.
        is_private |= name.startswith("atomic_") and canonical.kind == Kind.ATOMIC
        if is_private and not scope.file_of(cursor).own:
            return self.of(written, Use(name))
        spelling = scope.qualified(cursor, name)
        scope.wanted.append(Wanted(cursor, scope.names.typedef(name), spelling))
        named = Named(scope.wanted[-1].name)
        if qualifiers := qualifiers_of(canonical):
            self._inherited[named] = qualifiers
        return named

    def _require_elements(self, canonical: CType) -> None:
        """Raise now if a typedef of this type cannot be read, so that its users are skipped too."""
        while canonical.kind in Kind.ARRAYS:
            canonical = clang.getElementType(canonical)
        if canonical.kind in _TAG_KINDS:
            tag = clang.getTypeDeclaration(canonical)
            if clang.getSpecializedCursorTemplate(tag).identity:
                self.of_tag(tag, Use(""))
        elif canonical.kind in Kind.POINTERS:
            self._require_usual_pointer(canonical)
        else:
            self.of(canonical, Use(""))


def qualifiers_of(canonical: CType) -> Qualifiers:
    is_volatile = clang.isVolatileQualifiedType(canonical)
    while canonical.kind in Kind.ARRAYS:
        canonical = clang.getElementType(canonical)
    if canonical.kind == Kind.ATOMIC:
        return QUALIFIERS if is_volatile else ("atomic",)
    return ("volatile",) if is_volatile else ()


def _has_fixed_size(array: CType) -> bool:
    while array.kind == Kind.ARRAY:
        array = clang.getElementType(array)
    return array.kind not in Kind.ARRAYS


def alignment_added(typedef: Cursor) -> int | None:
    """The alignment that a typedef asks for, or None if its type already has that alignment."""
    if not clang.Cursor_hasAttrs(typedef):
        return None
    own: int = clang.Type_getAlignOf(clang.getCursorType(typedef))
    written = clang.getTypedefDeclUnderlyingType(typedef)
    return own if own != clang.Type_getAlignOf(written) else None
