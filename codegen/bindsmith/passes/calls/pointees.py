"""Questions about what a pointer points at, for planning calls."""

from bindsmith.model.index import Index
from bindsmith.model.items import (
    Declarator,
    Function,
    Handle,
    Interface,
    Item,
    Opaque,
    Param,
    Record,
)
from bindsmith.model.targets import TARGETS, Target
from bindsmith.model.types import (
    PRIMITIVES,
    VA_LIST,
    VOID,
    Array,
    Named,
    Pointer,
    Primitive,
    Type,
)
from bindsmith.passes.calls.roles import Encoding

_ENCODINGS: dict[str, Encoding] = {
    **dict.fromkeys(("char", "u8", "i8"), "utf-8"),
    **dict.fromkeys(("char16", "u16"), "utf-16"),
    **dict.fromkeys(("char32", "u32"), "utf-32"),
    "wchar": "wchar",
}


def plain_pointer(type_: Type, index: Index) -> Pointer | None:
    """The pointer that a type is, unless what it points at is volatile or atomic.

    Such memory may change at any time, so no call lends it, fills it or copies it.
    """
    pointer = index.unalias(type_)
    if type(pointer) is not Pointer:
        return None
    return (
        None if index.holds_qualified(pointer.target, pointer.qualifiers) else pointer
    )


def length_key(declarator: Declarator) -> str:
    """The name of the key that gives an indirect length, such as `stride`.

    Empty if there is none.
    """
    if type(declarator) is Param and declarator.stride:
        return "stride"
    if declarator.computed_length is not None:
        return "computed_length"
    if type(declarator) is not Param:
        return ""
    return (
        "unsized"
        if declarator.unsized
        else "" if declarator.mapped is None else "mapped"
    )


def length_of(node: Declarator | Function) -> str | int | None:
    """Its `length`, or else its `byte_length`."""
    return node.byte_length if node.length is None else node.length


def interface_of(type_: Type, index: Index) -> Interface | None:
    """The interface that a pointer points at, if it does."""
    type_ = index.unalias(type_)
    item = index.item_behind(type_.target) if type(type_) is Pointer else None
    return item if type(item) is Interface else None


def encoding_of(type_: Type, index: Index) -> Encoding | None:
    """The encoding of the text that a pointer could point at.

    None if it does not point at characters.
    """
    pointer = plain_pointer(type_, index)
    unit = index.unalias(pointer.target) if pointer else None
    return _ENCODINGS.get(unit.name) if type(unit) is Primitive else None


def has_fixed_size(type_: Type, index: Index, target: Target | None = None) -> bool:
    """Whether a type's size is known and complete.

    A flexible array, for example, needs more room.
    """
    type_ = index.unalias(type_, target)
    if type(type_) is Primitive:
        return type_ not in (VOID, VA_LIST)
    while type(item := index.item_behind(type_, target)) is Record and item.fields:
        last = item.fields[-1]
        type_ = index.unalias(last.type, target)
        if type(type_) is Array and (last.array or isinstance(last.length, str)):
            return False
    if type(type_) is Array:
        return bool(type_.length)
    return type(item) is not Opaque and type(item) is not Interface


def is_alike_everywhere(type_: Type, index: Index) -> bool:
    """Whether the type, and how it is freed, is the same on every target."""
    if index.is_uniform(type_):
        return True
    first, underneath = index.item_behind(type_), index.underlying(type_)
    if type(type_) is Named and type_.on and type(first) is not Handle:
        return True  # The item that mentions it has a variant for each other meaning.
    return all(
        index.underlying(type_, target) == underneath
        and _closing(index.item_behind(type_, target), target)
        == _closing(first, target)
        for target in TARGETS
    )


def _closing(item: Item | None, target: Target) -> tuple[str, list[int]] | None:
    if type(item) is not Handle:
        return None
    if item.type != PRIMITIVES["usize"]:
        return item.free, list(item.invalid)
    # Generated code truncates these values to the target's pointer size.
    return item.free, [value % 256**target.pointer_size for value in item.invalid]


def never_closed(type_: Type, index: Index) -> tuple[int, ...]:
    """The values that an owner does not pass to the destructor.

    A result is set to the first of them before the call.
    """
    handle = index.item_behind(type_)
    invalid = handle.invalid if isinstance(handle, Handle) else ()
    if 0 not in invalid and (not invalid or type(index.underlying(type_)) is Pointer):
        return (*invalid, 0)
    return invalid
