"""The primitives of each target."""

from functools import cache

from bindsmith.model.targets import Target
from bindsmith.passes.layout.extent import Extent

_FIXED_SIZES = {
    **dict.fromkeys(("i8", "u8", "char", "bool"), 1),
    **dict.fromkeys(("i16", "u16", "char16"), 2),
    **dict.fromkeys(("i32", "u32", "f32", "char32", "hresult"), 4),
    **dict.fromkeys(("i64", "u64", "f64"), 8),
    **dict.fromkeys(("i128", "u128"), 16),
}


@cache
def primitive_extent(name: str, target: Target) -> Extent:
    word = target.pointer_size
    if name == "guid":
        return Extent(16, 4)
    if name.startswith("complex_"):
        part = primitive_extent(name.removeprefix("complex_"), target)
        return Extent(2 * part.size, part.align)
    if name == "va_list":
        return Extent(word * target.va_list.words, word)
    if name == "longdouble":
        return Extent(target.long_double.size, target.long_double.align)
    size = {
        **_FIXED_SIZES,
        "isize": word,
        "usize": word,
        "long": target.long_size,
        "ulong": target.long_size,
        "wchar": target.wchar_size,
    }[name]
    return Extent(
        size, {8: target.int64_align, 16: target.int128_align}.get(size, size)
    )


def is_fixed_width(name: str) -> bool:
    """Whether a primitive has the same size and sign on every target."""
    return name in _FIXED_SIZES and name != "char"


def is_signed(name: str, target: Target) -> bool:
    if name == "char":
        return target.char_is_signed
    if name == "wchar":
        return target.wchar_is_signed
    return name.startswith("i") or name in ("long", "hresult")


@cache
def integer_range(name: str, target: Target) -> tuple[int, int]:
    """The least and the greatest value of an integer primitive."""
    bits = 1 if name == "bool" else 8 * primitive_extent(name, target).size
    if is_signed(name, target):
        return -(1 << bits - 1), (1 << bits - 1) - 1
    return 0, (1 << bits) - 1
