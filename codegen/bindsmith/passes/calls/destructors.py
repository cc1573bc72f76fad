"""Which function frees a result, and whether it takes the value or its address."""

from collections.abc import Iterable

from bindsmith.model.index import Index
from bindsmith.model.items import Function, Handle, Interface, Record, Routine
from bindsmith.model.targets import Target
from bindsmith.model.types import INTEGERS, VOID, Pointer, Primitive, Type
from bindsmith.passes.calls.pointees import is_alike_everywhere
from bindsmith.passes.layout import primitive_extent

_UNIT_KINDS = (
    {"char", "u8", "i8"},
    {"char16", "u16", "wchar"},
    {"char32", "u32", "wchar"},
)


def destructor_of(
    type_: Type, named: str, routine: Routine, index: Index
) -> Function | None:
    """The function that frees a routine's result: the one that `named` gives, or else its
    handle's `free`.
    """
    handle = index.item_behind(type_)
    if named:
        found = index.functions_meant(named, routine, routine)
    elif type(handle) is Handle:
        found = index.functions_meant(handle.free, handle, routine)
    else:
        return None
    if not found or not can_be_owned(type_, index):
        return None
    destructor = found[0]
    if misfit(type_, destructor, destructor.targets, index):
        return None
    both = type_, destructor.params[0].type
    return destructor if all(is_alike_everywhere(t, index) for t in both) else None


def can_be_owned(type_: Type, index: Index) -> bool:
    """Whether it is a pointer or a handle."""
    is_pointer = type(index.underlying(type_)) is Pointer
    return is_pointer or type(index.item_behind(type_)) is Handle


def takes_address(
    type_: Type, destructor: Function, index: Index, target: Target | None = None
) -> bool:
    """Whether a destructor wants the address of the value, as `av_frame_free` does."""
    taken = index.unalias(destructor.params[0].type, target)
    if type(taken) is not Pointer:
        return False
    given, held = (index.underlying(t, target) for t in (type_, taken.target))
    if type(given) is not Pointer:
        return given == held
    if type(held) is not Pointer:
        return False
    # A list of pointers is passed as it is to a function that takes such a list.
    is_list = type(index.underlying(given.target, target)) is Pointer
    if is_list and _depth(given, index, target) >= _depth(taken, index, target):
        return False
    return _points_alike(given, held, index, target)


def misfit(
    type_: Type, destructor: Function, targets: Iterable[Target], index: Index
) -> str:
    """Why a destructor cannot take a value of this type. Empty if it can."""
    if destructor.variadic:
        return "it is variadic"
    if len(destructor.params) != 1:
        return f"it has {len(destructor.params) or 'no'} parameters"
    declared = destructor.params[0].type
    for target in () if declared == type_ else targets:
        if not _converts(
            type_, _taken(type_, destructor, index, target), index, target
        ):
            return f"it takes `{declared}`"
    return ""


def takes_other_handle(
    type_: Type, destructor: Function, index: Index, target: Target
) -> bool:
    """Whether a destructor takes a different handle, which no `type` or `usable_as` relates to
    this one.
    """
    taken = _taken(type_, destructor, index, target)
    one, other = index.item_behind(type_, target), index.item_behind(taken, target)
    if type(one) is not Handle or type(other) is not Handle:
        return False
    return not (
        _leads_to(one, other, index, target) or _leads_to(other, one, index, target)
    )


def _taken(type_: Type, destructor: Function, index: Index, target: Target) -> Type:
    """The type as which a destructor reads the value."""
    declared = destructor.params[0].type
    pointer = index.unalias(declared, target)
    if type(pointer) is Pointer and takes_address(type_, destructor, index, target):
        return pointer.target
    return declared


def _converts(type_: Type, taken: Type, index: Index, target: Target) -> bool:
    """Whether a value of `type_` can be passed as `taken`, without being truncated or misread."""
    given, wanted = index.underlying(type_, target), index.underlying(taken, target)
    if type(given) is Pointer and type(wanted) is Pointer:
        return _points_alike(given, wanted, index, target)
    if type(wanted) is Pointer:
        is_untyped = index.underlying(wanted.target, target) == VOID
        return is_untyped and _size(given, target) == target.pointer_size
    return 0 < _size(given, target) <= _size(wanted, target)


def _size(type_: Type, target: Target) -> int:
    """The size of a pointer or an integer, and 0 for any other type."""
    if type(type_) is Primitive and type_.name in INTEGERS:
        return primitive_extent(type_.name, target).size
    return target.pointer_size if type(type_) is Pointer else 0


def _depth(type_: Type, index: Index, target: Target | None) -> int:
    depth = 0
    while type(type_ := index.underlying(type_, target)) is Pointer:
        type_, depth = type_.target, depth + 1
    return depth


def _points_alike(
    given: Pointer, wanted: Pointer, index: Index, target: Target | None
) -> bool:
    """Whether two pointers are compatible: to the same type, to `void`, or to a type and its base."""
    one: Type = given
    other: Type = wanted
    while type(one) is Pointer and type(other) is Pointer:
        one = index.underlying(one.target, target)
        other = index.underlying(other.target, target)
    if VOID in (one, other):
        return True
    if type(one) is Primitive and type(other) is Primitive:
        names = {one.name, other.name}
        return len(names) == 1 or any(names <= kind for kind in _UNIT_KINDS)
    item, base = index.item_behind(one, target), index.item_behind(other, target)
    if base is None:
        return one == other
    if type(item) is Interface:
        return any(each is base for each in index.lineage(item, target))
    # In C, a record extends the one that it starts with.
    while item is not base and type(item) is Record and item.fields:
        item = index.item_behind(item.fields[0].type, target)
    return item is base


def _leads_to(start: Handle, goal: Handle, index: Index, target: Target) -> bool:
    """Whether a chain of `type` and `usable_as` keys leads from one handle to another."""
    pending, seen = [start], {id(start)}
    while pending:
        handle = pending.pop()
        for type_ in filter(None, (handle.type, handle.usable_as)):
            found = index.item_behind(type_, target)
            if type(found) is Handle and id(found) not in seen:
                seen.add(id(found))
                pending.append(found)
    return id(goal) in seen
