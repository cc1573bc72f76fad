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
_SYSTEM_V_VA_LIST_SIZES = {"x86_64": 24, "i686": 4, "aarch64": 32}


@cache
def primitive_extent(name: str, target: Target) -> Extent:
    word = target.pointer_size
    if name == "guid":
        return Extent(16, 4)
    if name.startswith("complex_"):
        part = primitive_extent(name.removeprefix("complex_"), target)
        return Extent(2 * part.size, part.align)
    if name == "va_list":
        size = word if target.windows else _SYSTEM_V_VA_LIST_SIZES[target.arch]
        return Extent(size, word)
    size = {
        **_FIXED_SIZES,
        "isize": word,
        "usize": word,
        "long": 4 if target.windows else word,
        "ulong": 4 if target.windows else word,
        "wchar": 2 if target.windows else 4,
        "longdouble": 8 if target.windows else 12 if word == 4 else 16,
    }[name]
    if word == 4 and not target.windows and size in (8, 12):
        return Extent(size, 4)
    return Extent(size, size)


def is_signed(name: str, target: Target) -> bool:
    if name == "char":
        return target.windows or target.arch != "aarch64"
    if name == "wchar":
        return not target.windows and target.arch != "aarch64"
    return name.startswith("i") or name in ("long", "hresult")


@cache
def integer_range(name: str, target: Target) -> tuple[int, int]:
    """The least and the greatest value of an integer primitive."""
    bits = 1 if name == "bool" else 8 * primitive_extent(name, target).size
    if is_signed(name, target):
        return -(1 << bits - 1), (1 << bits - 1) - 1
    return 0, (1 << bits) - 1
