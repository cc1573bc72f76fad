"""What a pointer points at, as far as a call cares."""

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


def length_key(slot: Declarator) -> str:
    """The key that gives its length other than by a number or a sibling, if one does."""
    if type(slot) is Param and slot.stride:
        return "stride"
    if slot.computed_length is not None:
        return "computed_length"
    if type(slot) is not Param:
        return ""
    return "unsized" if slot.unsized else "" if slot.mapped is None else "mapped"


def length_of(node: Declarator | Function) -> str | int | None:
    """Its `length`, or else its `byte_length`."""
    return node.byte_length if node.length is None else node.length


def interface_of(type_: Type, index: Index) -> Interface | None:
    """The interface that a pointer points at, if it does."""
    type_ = index.unalias(type_)
    item = index.item_behind(type_.target) if type(type_) is Pointer else None
    return item if type(item) is Interface else None


def encoding_of(type_: Type, index: Index) -> Encoding | None:
    """How text is held in what a pointer points at, if it can be."""
    pointer = plain_pointer(type_, index)
    unit = index.unalias(pointer.target) if pointer else None
    return _ENCODINGS.get(unit.name) if type(unit) is Primitive else None


def has_fixed_size(type_: Type, index: Index, target: Target | None = None) -> bool:
    """Whether the type's size is certainly all the room that a value needs."""
    type_ = index.unalias(type_, target)
    if isinstance(type_, Primitive):
        return type_ not in (VOID, VA_LIST)
    while isinstance(item := index.item_behind(type_, target), Record) and item.fields:
        last = item.fields[-1]
        type_ = index.unalias(last.type, target)
        if isinstance(type_, Array) and (last.array or isinstance(last.length, str)):
            return False
    if isinstance(type_, Array):
        return bool(type_.length)
    return not isinstance(item, Opaque | Interface)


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
    # Generated code cuts such a value to the target's size.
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
