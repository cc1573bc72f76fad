"""What Windows metadata means, whichever kind of file it was read from."""

import re
from collections.abc import Iterable, Sequence
from fnmatch import fnmatchcase
from functools import cache

from bindsmith.model.items import Convention, Item, Opaque, Record
from bindsmith.model.names import is_windows_library
from bindsmith.model.targets import TARGETS, WINDOWS_METADATA_ARCHITECTURES, Targets
from bindsmith.model.types import (
    GUID,
    HRESULT,
    PRIMITIVES,
    VOID,
    Array,
    Named,
    Pointer,
    Type,
    element_of,
)
from bindsmith.readers.win32.corrections import CORRECTIONS

CHAR = PRIMITIVES["char"]
CHAR16 = PRIMITIVES["char16"]
USIZE = PRIMITIVES["usize"]
BYTES = (PRIMITIVES["u8"], PRIMITIVES["i8"])

NATIVE: dict[str, Type] = {
    "Void": VOID,
    "Boolean": PRIMITIVES["bool"],
    "Char": CHAR16,
    "String": Pointer(CHAR, const=True),
    "WideString": Pointer(CHAR16, const=True),
    "Guid": GUID,
    "Single": PRIMITIVES["f32"],
    "Double": PRIMITIVES["f64"],
    "SByte": PRIMITIVES["i8"],
    "Byte": PRIMITIVES["u8"],
    "IntPtr": PRIMITIVES["isize"],
    "UIntPtr": PRIMITIVES["usize"],
    **{f"Int{bits}": PRIMITIVES[f"i{bits}"] for bits in (16, 32, 64)},
    **{f"UInt{bits}": PRIMITIVES[f"u{bits}"] for bits in (16, 32, 64)},
}

#: Types that the model has of its own, which therefore give no item.
BUILT_IN: dict[str, Type] = {"HRESULT": HRESULT, "IUnknown": Named("IUnknown")}

#: Pointers to text, and their characters.
TEXT = {"PSTR": CHAR, "PWSTR": CHAR16}

#: The metadata has no narrow character, and says `Byte` for these.
NARROW: dict[str, Type] = {"CHAR": CHAR, "PSTR": Pointer(CHAR)}

#: The attributes of fields and parameters that have no arguments.
MEMBER_ATTRIBUTES = frozenset(
    {
        *("In", "Out", "Optional", "Reserved", "Const", "RetVal", "ComOutPtr"),
        *("DoNotRelease", "NotNullTerminated", "NullNullTerminated", "FlexibleArray"),
        *("Obsolete", "Obselete", "Retained"),
    }
)

_ANONYMOUS = re.compile(r"Anonymous\d*")
#: Whether a type is signed, and half the number of its values.
_WRAPPING: dict[Type, tuple[bool, int]] = {
    **{
        PRIMITIVES[f"{sign}{bits}"]: (sign == "i", 1 << bits - 1)
        for sign in "iu"
        for bits in (8, 16, 32, 64)
    },
    # Values of a pointer's size are given in 32 bits, and C extends their sign.
    **{PRIMITIVES[name]: (True, 1 << 31) for name in ("hresult", "isize", "usize")},
}


@cache
def targets_of(architectures: tuple[str, ...]) -> Targets:
    """An item that all of Windows' architectures share is for any target."""
    arches = {WINDOWS_METADATA_ARCHITECTURES[name] for name in architectures}
    if len(arches) in (0, len(WINDOWS_METADATA_ARCHITECTURES)):
        return TARGETS
    return tuple(target for target in TARGETS if target.arch in arches)


@cache
def library_file(name: str) -> str:
    """Older metadata leaves the extension out."""
    if is_windows_library(name):
        return name
    return name + CORRECTIONS.library_extensions.get(name.lower(), ".dll")


def convention_of(library: str, cdecl: bool) -> Convention:
    return "c" if cdecl or library.lower() in CORRECTIONS.cdecl_libraries else "system"


def invalid_values(
    name: str, free: str, stated: int | tuple[int, ...] | None
) -> tuple[int, ...]:
    """win32json has room for one invalid value, and older versions for none."""
    if isinstance(stated, tuple):
        return stated
    for pattern, values in CORRECTIONS.invalid_handles.items():
        if pattern == name or fnmatchcase(free, pattern):
            return values
    return () if stated is None else (stated,)


def wrapped(value: int, type_: Type) -> int:
    """What C makes of a value that was written with the other signedness."""
    signed, half = _WRAPPING.get(type_, (False, 0))
    if signed:
        return value - 2 * half if half <= value < 2 * half else value
    return value + 2 * half if -half <= value < 0 else value


def described(targets: Targets) -> Targets:
    """Those whose architecture Windows has. Where an item varies, nothing is known of others."""
    return tuple(
        t for t in targets if t.arch in WINDOWS_METADATA_ARCHITECTURES.values()
    )


def by_pointer_size(targets: Targets) -> list[tuple[Targets, int]]:
    """The targets in groups, each with the number of values that a `usize` has."""
    known = described(targets)
    groups = [
        (tuple(t for t in known if t.pointer_size == size), 256**size)
        for size in (4, 8)
    ]
    return [group for group in groups if group[0]]


def is_anonymous(field_name: str) -> bool:
    return bool(_ANONYMOUS.fullmatch(field_name))


def is_text(type_: Type) -> bool:
    return isinstance(type_, Named) and type_.name in TEXT


def made_const(type_: Type, written: bool, interface: bool) -> Type:
    """The type of a field or parameter that is marked `Const`.

    The mark is for the innermost data, unless that is an interface. The pointers on
    the way there are constant too, unless the callee writes one.
    """
    if isinstance(type_, Named) and type_.name in TEXT:
        return Pointer(TEXT[type_.name], const=True)
    if isinstance(type_, Array):
        return Array(made_const(type_.element, written, interface), type_.length)
    if not isinstance(type_, Pointer):
        return type_
    if isinstance(type_.target, Pointer) or is_text(type_.target):
        return Pointer(made_const(type_.target, written, interface), not written)
    return Pointer(type_.target, const=not interface)


def is_buffer(type_: Type) -> bool:
    """Whether an output with no stated length needs room for several values."""
    if type(type_) is not Pointer:
        return is_text(type_)
    target = type_.target
    is_narrow = type(target) is Named and target.name == "CHAR"
    return is_narrow or target in BYTES or target == CHAR16


def with_opaque_types(items: Sequence[Item], used: Iterable[Type]) -> Iterable[Item]:
    """A struct with no fields stands for an incomplete one, unless it is held by value."""
    empty = {i.name for i in items if type(i) is Record and not i.fields}
    empty -= {held.name for held in map(element_of, used) if type(held) is Named}
    return (
        (
            Opaque(
                name=item.name,
                module=item.module,
                targets=item.targets,
                deprecated=item.deprecated,
                place=item.place,
            )
            if type(item) is Record and item.name in empty and not item.fields
            else item
        )
        for item in items
    )
