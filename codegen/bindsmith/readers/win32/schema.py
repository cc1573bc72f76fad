"""A namespace, in the shapes of win32json's files.

Keys that later versions added have defaults, as have those that only a .winmd gives.
"""

from typing import Annotated, Literal, get_args

from msgspec import Meta, Struct, field


class _Shape(Struct, frozen=True, gc=False, rename="pascal", omit_defaults=True):
    pass


class _Kind(_Shape, frozen=True, tag_field="Kind"):
    """One of several shapes. The class's name is the value of `Kind`."""


class Native(_Kind, frozen=True):
    name: Literal[
        "Void", "Boolean", "Char", "String", "WideString", "Guid", "Single", "Double",
        "SByte", "Int16", "Int32", "Int64", "IntPtr",
        "Byte", "UInt16", "UInt32", "UInt64", "UIntPtr",
    ]  # fmt: skip


class ApiRef(_Kind, frozen=True):
    name: str
    api: str
    #: `Class` means an interface or a callback. Only the file that defines it says which.
    target_kind: str = "Default"


class MissingClrType(_Kind, frozen=True):
    name: str
    namespace: str


class PointerTo(_Kind, frozen=True):
    child: "TypeRef"


class LPArray(_Kind, frozen=True):
    child: "TypeRef"
    count_const: int = -1
    count_param_index: int = -1


class Dimension(_Shape, frozen=True):
    size: Annotated[int, Meta(ge=0)]


class Array(_Kind, frozen=True):
    child: "TypeRef"
    shape: Dimension | None = None


TypeRef = Native | ApiRef | MissingClrType | PointerTo | LPArray | Array


class Attribute(_Shape, frozen=True):
    """An attribute that has arguments. One that has none is a string."""

    kind: str
    bytes_param_index: int = -1
    count_param_index: int = -1
    count_field_name: str = ""
    count_const: int = -1
    func: str = ""
    message: str = ""
    value: int = 0


Attributes = tuple[str | Attribute, ...]
Architectures = tuple[Literal["X86", "X64", "Arm64"], ...]


class BitField(_Shape, frozen=True):
    name: str
    offset: int
    width: int


class Member(_Shape, frozen=True):
    """A field or a parameter."""

    name: str
    type: TypeRef
    attrs: Attributes = ()
    #: The bit-fields that this field is the storage of.
    bit_fields: tuple[BitField, ...] = ()


class PropertyKey(_Shape, frozen=True):
    fmtid: str
    pid: int


class Constant(_Shape, frozen=True):
    name: str
    type: TypeRef
    #: The value of a struct is a tuple of its fields.
    value: (
        int | float | str | PropertyKey | tuple[int | str | tuple[int, ...], ...] | None
    )
    attrs: Attributes = ()
    url: str = ""


class Method(_Shape, frozen=True):
    name: str
    return_type: TypeRef
    params: tuple[Member, ...]
    attrs: Attributes = ()
    return_attrs: Attributes = ()
    url: str = ""


class Function(Method, frozen=True, kw_only=True):
    dll_import: str
    entry_point: str = ""
    set_last_error: bool = False
    architectures: Architectures = ()


class _Definition(_Kind, frozen=True, kw_only=True):
    name: str
    architectures: Architectures = ()
    attrs: Attributes = ()
    url: str = ""


_Integer = Literal[
    "SByte", "Byte", "Int16", "UInt16", "Int32", "UInt32", "Int64", "UInt64"
]
INTEGERS = get_args(_Integer)


class EnumValue(_Shape, frozen=True):
    name: str
    value: int


class Enum(_Definition, frozen=True, kw_only=True):
    values: tuple[EnumValue, ...]
    flags: bool = False
    scoped: bool = False
    integer_base: _Integer | None = None


class Record(_Definition, frozen=True, kw_only=True, tag="Struct"):
    fields: tuple[Member, ...]
    packing_size: int = 0
    nested_types: "tuple[Record | Union, ...]" = ()
    #: The field that `StructSizeField` names, if the input has that attribute.
    size_field: str = ""


class Union(Record, frozen=True, tag="Union"):
    pass


class NativeTypedef(_Definition, frozen=True, kw_only=True):
    type: TypeRef = field(name="Def")
    free_func: str | None = None
    also_usable_for: str | None = None
    invalid_handle_value: int | tuple[int, ...] | None = None


class FunctionPointer(_Definition, frozen=True, kw_only=True):
    return_type: TypeRef
    params: tuple[Member, ...]


class Com(_Definition, frozen=True, kw_only=True):
    methods: tuple[Method, ...]
    guid: str | None = None
    interface: ApiRef | None = None


class ComClassID(_Definition, frozen=True, kw_only=True):
    guid: str


class Unsupported(_Definition, frozen=True, kw_only=True):
    """Anything that has no counterpart in C."""

    reason: str


Definition = (
    Enum
    | Record
    | Union
    | NativeTypedef
    | FunctionPointer
    | Com
    | ComClassID
    | Unsupported
)


class File(_Shape, frozen=True):
    constants: tuple[Constant, ...]
    types: tuple[Definition, ...]
    functions: tuple[Function, ...]
    unicode_aliases: tuple[str, ...] = ()
