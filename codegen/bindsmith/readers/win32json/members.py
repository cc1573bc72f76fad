"""Types, fields and parameters: the parts that items are made of."""

from collections.abc import Mapping, Sequence
from typing import Protocol

from bindsmith.model.diagnostics import Place
from bindsmith.model.items import Direction, Field, Param
from bindsmith.model.types import Array, Named, Pointer, Type
from bindsmith.readers.win32json import conventions, schema
from bindsmith.readers.win32json.folder import Namespace

Reference = schema.ApiRef | schema.MissingClrType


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
    while isinstance(ref, schema.PointerTo | schema.LPArray | schema.Array):
        ref = ref.child
    return ref


class Needs(Protocol):
    """Is told what converted items depend on, and what was left out."""

    def type(self, user: Namespace, reference: Reference) -> Named: ...

    def function(self, user: Namespace, name: str) -> str:
        """The name again, or nothing if there is no such function."""

    def behind(self, reference: schema.ApiRef) -> schema.Definition | None: ...

    def skip(self, name: str, reason: str) -> None: ...


class Members:
    """Converts for one namespace, sharing equal types."""

    def __init__(self, namespace: Namespace, needs: Needs) -> None:
        self._namespace = namespace
        self._needs = needs
        self._types: dict[schema.TypeRef, Type] = {}
        self._const_types: dict[tuple[schema.TypeRef, bool], Type] = {}

    def type(self, ref: schema.TypeRef) -> Type:
        found = self._types.get(ref)
        if found is None:
            found = self._types[ref] = self._convert(ref, None)
        return found

    def _convert(self, ref: schema.TypeRef, leaf: Named | None) -> Type:
        """With `leaf`, that is what the innermost reference stands for."""
        if isinstance(ref, schema.Native):
            return conventions.NATIVE[ref.name]
        if isinstance(ref, schema.MissingClrType):
            # These are all classes and interfaces of the Windows Runtime.
            return Pointer(self._require(ref))
        if isinstance(ref, schema.ApiRef):
            named = leaf or conventions.BUILT_IN.get(ref.name) or self._require(ref)
            return Pointer(named) if ref.target_kind == "Com" else named
        child = self._convert(ref.child, leaf)
        if isinstance(ref, schema.Array):
            return Array(child, ref.shape.size if ref.shape else 1)
        return Pointer(child)

    def _require(self, reference: Reference) -> Named:
        return self._needs.type(self._namespace, reference)

    def _is_pointer_typedef(self, ref: schema.TypeRef) -> bool:
        found = self._needs.behind(ref) if isinstance(ref, schema.ApiRef) else None
        return isinstance(found, schema.NativeTypedef) and isinstance(
            found.type, schema.PointerTo
        )

    def _const_type(self, ref: schema.TypeRef, written: bool) -> Type:
        found = self._const_types.get((ref, written))
        if found is None:
            leaf = leaf_of(ref)
            interface = isinstance(leaf, schema.ApiRef) and leaf.target_kind == "Com"
            # Constant text is spelled out, so it does not depend on its typedef.
            text = Named(leaf.name) if leaf.name in conventions.TEXT else None
            found = conventions.made_const(self._convert(ref, text), written, interface)
            self._const_types[ref, written] = found
        return found

    def field(
        self, member: schema.Member, nested: Mapping[str, Named], place: Place
    ) -> Field:
        ref, attrs = member.type, member.attrs
        if nested and (leaf := nested.get(leaf_of(ref).name)):
            type_ = self._convert(ref, leaf)
            if "Const" in attrs:
                type_ = conventions.made_const(type_, False, False)
        else:
            type_ = self._const_type(ref, False) if "Const" in attrs else self.type(ref)
        text = type(ref) is schema.ApiRef and ref.name in conventions.TEXT
        string = text and _ends_in_one_nul(attrs)
        length = None
        if type(ref) is schema.LPArray:
            length = ref.count_const if ref.count_const > 0 else None
            array = length is None
        else:
            array = ref.shape is None if type(ref) is schema.Array else text != string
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

    def params(
        self, members: Sequence[schema.Member], place: Place
    ) -> tuple[Param, ...]:
        params = tuple([self._param(member, members, place) for member in members])
        if any(map(conventions.receives_pointer, params)):
            marked = {i for i, m in enumerate(members) if "ComOutPtr" in m.attrs}
            return conventions.with_requests(params, marked)
        return params

    def _param(
        self, member: schema.Member, siblings: Sequence[schema.Member], place: Place
    ) -> Param:
        ref, attrs = member.type, member.attrs
        written = "Out" in attrs or "ComOutPtr" in attrs or "RetVal" in attrs
        type_ = self._const_type(ref, written) if "Const" in attrs else self.type(ref)
        if (
            type(type_) is not Pointer
            and attrs != ("In",)
            and not self._is_pointer_typedef(ref)
        ):
            # Directions and lengths are also given to addresses held in integers.
            reserved = "Reserved" in attrs
            optional = "Optional" in attrs
            return Param(
                name=member.name,
                type=type_,
                optional=optional,
                reserved=reserved,
                place=place,
            )
        direction: Direction | None = None
        if written:
            direction = "inout" if "In" in attrs else "out"
        elif "In" in attrs and type(type_) is Pointer:
            direction = "in"

        length: str | int | None = None
        byte_length = None
        several = False
        free = ""
        if type(ref) is schema.LPArray:
            several = True
            length = _counter(ref.count_param_index, member, siblings)
            if length is None and ref.count_const > 0:
                length = ref.count_const
        for attr in attrs:
            if isinstance(attr, str):
                continue
            if attr.kind == "MemorySize":
                several = True
                byte_length = _counter(attr.bytes_param_index, member, siblings)
            elif attr.kind == "FreeWith":
                free = self._needs.function(self._namespace, attr.func)

        text = type(ref) is schema.ApiRef and ref.name in conventions.TEXT
        if text and not written and "In" in attrs:
            direction = "in"
        string = text and not several and _ends_in_one_nul(attrs)
        if text != string or (written and conventions.is_buffer(member.name, type_)):
            several = True
        return Param(
            name=member.name,
            type=type_,
            direction=direction,
            length=None if byte_length else length,
            byte_length=byte_length,
            array=several and length is None and byte_length is None,
            string=string,
            optional="Optional" in attrs,
            reserved="Reserved" in attrs,
            borrowed="DoNotRelease" in attrs,
            free=free,
            place=place,
        )


def _ends_in_one_nul(attrs: schema.Attributes) -> bool:
    return "NotNullTerminated" not in attrs and "NullNullTerminated" not in attrs


def _counter(
    index: int, member: schema.Member, siblings: Sequence[schema.Member]
) -> str | None:
    """The parameter at an index, if there is one and it can hold a length."""
    if not 0 <= index < len(siblings) or siblings[index] is member:
        return None
    ref = siblings[index].type
    if isinstance(ref, schema.PointerTo):
        ref = ref.child
    counts = isinstance(ref, schema.Native) and (
        "Int" in ref.name or "Byte" in ref.name
    )
    return siblings[index].name if counts else None
