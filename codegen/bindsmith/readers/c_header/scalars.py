"""Finds the primitive, if any, for one of clang's types or a well-known typedef."""

from bindsmith.model.targets import Target
from bindsmith.model.types import GUID, PRIMITIVES, VA_LIST, VOID, Primitive
from bindsmith.passes.layout import is_signed, primitive_extent
from bindsmith.readers.c_header.clang_enums import Kind
from bindsmith.readers.c_header.cursors import fields_of, name_of, spelling_of
from bindsmith.readers.c_header.libclang import CType, clang

BY_KIND = {
    Kind.VOID: PRIMITIVES["void"],
    Kind.BOOL: PRIMITIVES["bool"],
    Kind.CHAR_U: PRIMITIVES["char"],
    Kind.UCHAR: PRIMITIVES["u8"],
    Kind.CHAR16: PRIMITIVES["char16"],
    Kind.CHAR32: PRIMITIVES["char32"],
    Kind.USHORT: PRIMITIVES["u16"],
    Kind.UINT: PRIMITIVES["u32"],
    Kind.ULONG: PRIMITIVES["ulong"],
    Kind.ULONGLONG: PRIMITIVES["u64"],
    Kind.UINT128: PRIMITIVES["u128"],
    Kind.CHAR_S: PRIMITIVES["char"],
    Kind.SCHAR: PRIMITIVES["i8"],
    Kind.WCHAR: PRIMITIVES["wchar"],
    Kind.SHORT: PRIMITIVES["i16"],
    Kind.INT: PRIMITIVES["i32"],
    Kind.LONG: PRIMITIVES["long"],
    Kind.LONGLONG: PRIMITIVES["i64"],
    Kind.INT128: PRIMITIVES["i128"],
    Kind.FLOAT: PRIMITIVES["f32"],
    Kind.DOUBLE: PRIMITIVES["f64"],
    Kind.LONG_DOUBLE: PRIMITIVES["longdouble"],
}
_TYPEDEFS = {
    **{
        f"{u}int{n}_t": f"{u or 'i'}{n}"
        for u in ("", "u")
        for n in (8, 16, 32, 64, 128)
    },
    **dict.fromkeys(("size_t", "uintptr_t"), "usize"),
    **dict.fromkeys(("ssize_t", "ptrdiff_t", "intptr_t", "signed_size_t"), "isize"),
    **{"wchar_t": "wchar", "char16_t": "char16", "char32_t": "char32"},
    "HRESULT": "hresult",
}
GUID_TAGS = ("GUID", "_GUID")
_VA_LISTS = ("va_list", "__builtin_va_list", "__gnuc_va_list")


def bare_va_list(type_: CType, target: Target) -> Primitive | None:
    """The primitive for the compiler's own type behind `va_list`, as `typeof` gives it.

    Where `va_list` is an array, its element is `void`, since C code cannot name it.
    """
    is_array = type_.kind == Kind.ARRAY
    record = clang.getElementType(type_) if is_array else type_
    if record.kind != Kind.RECORD:
        return None
    name = name_of(clang.getTypeDeclaration(record))
    if name == "__va_list_tag" and target.va_list.kind == "array":
        return VA_LIST if is_array else VOID
    is_whole = name == "__va_list" and target.va_list.kind == "record"
    return VA_LIST if is_whole and not is_array else None


def primitive_called(name: str, canonical: CType, target: Target) -> Primitive | None:
    """The primitive for a typedef such as `uint32_t`, if the header defines it as usual."""
    if name in _VA_LISTS:
        return VA_LIST
    if name == "GUID":
        return GUID if is_guid(canonical) else None
    meant = PRIMITIVES.get(_TYPEDEFS.get(name.removeprefix("__"), name))
    if meant is None or meant == BY_KIND.get(canonical.kind):
        return meant
    if canonical.kind not in Kind.INTEGERS or meant.name[0] not in "iuwch":
        return None
    agrees = primitive_extent(meant.name, target).size == clang.Type_getSizeOf(
        canonical
    ) and is_signed(meant.name, target) == (canonical.kind not in Kind.UNSIGNED)
    return meant if agrees and "complex" not in meant.name else None


def measured(
    canonical: CType, target: Target, long_double_digits: float | None
) -> Primitive | None:
    """The primitive for a type in `BY_KIND`, going by its real size, which an option may change.

    The result is None for a `long double` that does not have the target's usual format.
    """
    usual, size = BY_KIND[canonical.kind], clang.Type_getSizeOf(canonical)
    if usual == VOID:
        return usual
    fits = size == primitive_extent(usual.name, target).size
    if canonical.kind == Kind.LONG_DOUBLE:
        if fits and long_double_digits == target.long_double.digits:
            return usual
        return PRIMITIVES["f64"] if size == 8 else None
    if canonical.kind in Kind.CHARS:
        fits = is_signed("char", target) == (canonical.kind not in Kind.UNSIGNED)
    if fits:
        return usual
    if canonical.kind == Kind.WCHAR and size > 1:
        return PRIMITIVES[f"char{8 * size}"]
    if canonical.kind in Kind.INTEGERS:
        return fixed_width(canonical, target)
    return PRIMITIVES.get(f"f{8 * size}")


def is_char8(canonical: CType) -> bool:
    """Whether it is `char8_t`, for which libclang has no kind."""
    is_unexposed = canonical.kind == Kind.UNEXPOSED
    return is_unexposed and spelling_of(canonical).split()[-1] == "char8_t"


def fixed_width(canonical: CType, target: Target) -> Primitive:
    """The fixed-width primitive for a number type, so `long` becomes `i32` or `i64`."""
    if is_char8(canonical):
        return PRIMITIVES["u8"]
    if canonical.kind not in (Kind.BOOL, *Kind.INTEGERS):
        return BY_KIND.get(canonical.kind, VOID)
    is_unsigned = canonical.kind in (Kind.BOOL, *Kind.UNSIGNED)
    bits = 8 * clang.Type_getSizeOf(canonical)
    if canonical.kind == Kind.WCHAR:
        is_unsigned = bits < 32 or not is_signed("wchar", target)
    return PRIMITIVES[f"{'u' if is_unsigned else 'i'}{bits}"]


def is_unsigned(canonical: CType) -> bool:
    return canonical.kind in Kind.UNSIGNED


def is_guid(canonical: CType) -> bool:
    return (
        canonical.kind == Kind.RECORD
        and name_of(clang.getTypeDeclaration(canonical)) in GUID_TAGS
        and (clang.Type_getSizeOf(canonical), clang.Type_getAlignOf(canonical))
        == (16, 4)
        and [name_of(f) for f in fields_of(canonical)]
        == ["Data1", "Data2", "Data3", "Data4"]
    )
