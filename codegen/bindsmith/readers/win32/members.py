"""Types and fields: the parts that items are made of."""

from collections.abc import Mapping, Sequence
from typing import Protocol

from bindsmith.model.diagnostics import Place
from bindsmith.model.items import Field
from bindsmith.model.types import Array, Named, Pointer, Type
from bindsmith.readers.win32 import conventions, schema
from bindsmith.readers.win32.namespaces import Namespace

Reference = schema.ApiRef | schema.MissingClrType

_WRAPPERS = (schema.PointerTo, schema.LPArray, schema.Array)


def deprecation(attrs: schema.Attributes) -> str | None:
    for attr in attrs:
        if isinstance(attr, schema.Attribute):
            if attr.kind == "Obsolete":
                return attr.message
        # Older versions misspell it.
        elif attr in ("Obsolete", "Obselete"):
            return ""
    return None


def leaf_of(ref: schema.TypeRef) -> schema.Native | Reference:
    while isinstance(ref, _WRAPPERS):
        ref = ref.child
    return ref


class Needs(Protocol):
    """Resolves and records what converted items depend on, and what was left out."""

    def type(self, user: Namespace, reference: Reference) -> Named: ...

    def function(self, user: Namespace, name: str) -> str:
        """Requires a function. Returns its name, or reports it missing and returns nothing."""

    def helper(self, user: Namespace, name: str) -> str:
        """Like `function`, but a missing one is not reported: only the corrections name it."""

    def behind(self, reference: schema.ApiRef) -> schema.Definition | None: ...

    def skip(self, name: str, reason: str) -> None: ...

    def unknown_attribute(self, word: str) -> None: ...


class Members:
    """Converts the types and fields of one namespace. Equal types share one object."""

    def __init__(self, namespace: Namespace, needs: Needs) -> None:
        self._namespace = namespace
        self._needs = needs
        self._types: dict[schema.TypeRef, Type] = {}
        self._nested: list[Type] = []
        self._const_types: dict[tuple[schema.TypeRef, bool], Type] = {}

    @property
    def used(self) -> list[Type]:
        """Every type that has been converted so far."""
        return [*self._types.values(), *self._const_types.values(), *self._nested]

    def type(self, ref: schema.TypeRef) -> Type:
        found = self._types.get(ref)
        if found is None:
            found = self._types[ref] = self._convert(ref, None)
        return found

    def _convert(self, ref: schema.TypeRef, leaf: Named | None) -> Type:
        """Converts a type. If `leaf` is given, it replaces the innermost named type."""
        if isinstance(ref, schema.Native):
            return conventions.NATIVE[ref.name]
        if isinstance(ref, schema.MissingClrType):
            # These are all classes and interfaces of the Windows Runtime.
            return Pointer(self._require(ref))
        if isinstance(ref, schema.ApiRef):
            named = leaf or conventions.BUILT_IN.get(ref.name) or self._require(ref)
            return Pointer(named) if self.is_interface(ref) else named
        child = self._convert(ref.child, leaf)
        if isinstance(ref, schema.Array):
            return Array(child, ref.shape.size if ref.shape else 1)
        return Pointer(child)

    def _require(self, reference: Reference) -> Named:
        return self._needs.type(self._namespace, reference)

    def is_interface(self, ref: schema.ApiRef) -> bool:
        if ref.target_kind == "Class":
            return not isinstance(self.behind(ref), schema.FunctionPointer)
        return ref.target_kind == "Com"

    def behind(self, ref: schema.TypeRef) -> schema.Definition | None:
        if type(ref) is not schema.ApiRef or ref.name in conventions.BUILT_IN:
            return None
        return self._needs.behind(ref)

    def destructor(self, ref: schema.TypeRef) -> str:
        """The function that closes handles of this type, if it is such a type."""
        found = self.behind(ref)
        return (found.free_func or "") if type(found) is schema.NativeTypedef else ""

    def note_unknown(self, attrs: schema.Attributes) -> None:
        for attr in attrs:
            if type(attr) is str and attr not in conventions.MEMBER_ATTRIBUTES:
                self._needs.unknown_attribute(attr)

    def freed_with(self, attrs: schema.Attributes) -> str:
        for attr in attrs:
            if type(attr) is schema.Attribute and attr.kind == "FreeWith":
                return self._needs.function(self._namespace, attr.func)
        return ""

    def is_pointer_typedef(self, ref: schema.TypeRef) -> bool:
        found = self.behind(ref)
        return isinstance(found, schema.NativeTypedef) and isinstance(
            found.type, schema.PointerTo
        )

    def const_type(self, ref: schema.TypeRef, written: bool) -> Type:
        found = self._const_types.get((ref, written))
        if found is None:
            leaf = leaf_of(ref)
            interface = isinstance(leaf, schema.ApiRef) and self.is_interface(leaf)
            # Constant text is spelled out, so it does not depend on its typedef.
            text = Named(leaf.name) if leaf.name in conventions.TEXT else None
            found = conventions.made_const(self._convert(ref, text), written, interface)
            self._const_types[ref, written] = found
        return found

    def field(
        self,
        member: schema.Member,
        siblings: Sequence[schema.Member],
        nested: Mapping[str, Named],
        place: Place,
    ) -> Field:
        ref, attrs = member.type, member.attrs
        if type(ref) is schema.Native and not attrs:
            return Field(
                name=member.name, type=conventions.NATIVE[ref.name], place=place
            )
        self.note_unknown(attrs)
        if nested and (leaf := nested.get(leaf_of(ref).name)):
            type_ = self._convert(ref, leaf)
            self._nested.append(type_)
            if "Const" in attrs:
                type_ = conventions.made_const(type_, False, False)
        else:
            type_ = self.const_type(ref, False) if "Const" in attrs else self.type(ref)
        text = type(ref) is schema.ApiRef and ref.name in conventions.TEXT
        string = text and ends_in_one_nul(attrs)
        length: str | int | None = None
        if (text or type(type_) is Pointer) and (info := array_info(member)):
            length = info.count_const if info.count_const > 0 else None
            counter = info.count_field_name if type(info) is schema.Attribute else ""
            if any(s.name == counter and can_count(s.type) for s in siblings):
                length = counter
            array, string = length is None, False
        elif type(ref) is schema.Array:
            array = ref.shape is None or "FlexibleArray" in attrs
        else:
            array = text != string
        return Field(
            name=member.name,
            type=type_,
            length=length,
            array=array,
            string=string,
            optional="Optional" in attrs and (text or isinstance(type_, Pointer)),
            deprecated=deprecation(attrs) if attrs else None,
            place=place,
        )


def ends_in_one_nul(attrs: schema.Attributes) -> bool:
    return "NotNullTerminated" not in attrs and "NullNullTerminated" not in attrs


def array_info(member: schema.Member) -> schema.LPArray | schema.Attribute | None:
    """The mark of a pointer to an array: its type in win32json, or an attribute in a .winmd."""
    if type(member.type) is schema.LPArray:
        return member.type
    for attr in member.attrs:
        if type(attr) is schema.Attribute and attr.kind == "NativeArrayInfo":
            return attr
    return None


def can_count(ref: schema.TypeRef) -> bool:
    """Whether it is an integer, or a pointer to one."""
    if type(ref) is schema.PointerTo:
        ref = ref.child
    return type(ref) is schema.Native and ("Int" in ref.name or "Byte" in ref.name)
