"""How object handles relate to each other: bases, parents, reference counts and threads."""

from collections.abc import Callable

from msgspec import Struct

from bindsmith.model.index import Index
from bindsmith.model.items import Function, Handle, Threads
from bindsmith.model.types import VOID, Named, Pointer, Type
from bindsmith.passes.calls.destructors import destructor_of, takes_address
from bindsmith.passes.calls.pointees import never_closed
from bindsmith.passes.calls.roles import Ownership


class AddRef(Struct, frozen=True):
    """How a handle gets one more reference."""

    function: Function
    #: How the new reference is released.
    ownership: Ownership
    #: The position of the `out` parameter that receives the new reference, if one does.
    result: int | None = None
    #: The function returns the new reference. If neither this nor `result` is set, the new
    #: reference is the handle itself.
    is_returned: bool = False


def object_behind(type_: Type, index: Index) -> Handle | None:
    """The handle that a type names, if that is an object."""
    item = index.item_behind(type_) if index.object_names else None
    return item if type(item) is Handle and item.name in index.object_names else None


def type_of(handle: Handle) -> Named:
    return Named(handle.name, handle.module, handle.targets[0])


def bases(handle: Handle, index: Index) -> list[Handle]:
    """The objects that it is usable as, the nearest first."""
    return _chain(handle, lambda each: each.usable_as, index)


def ancestors(handle: Handle, index: Index) -> list[Handle]:
    """The handle's parent, the parent's parent, and so on.

    The list may include the handle itself.
    """
    return _chain(handle, lambda each: _parent(each, index), index, may_return=True)


def is_usable_as(handle: Handle, other: Handle, index: Index) -> bool:
    return any(each.name == other.name for each in (handle, *bases(handle, index)))


def has_parent(handle: Handle, index: Index) -> bool:
    return _parent(handle, index) is not None


def is_counted(handle: Handle, index: Index) -> bool:
    """Whether it may have several owners, through its own `add_ref` or a base's."""
    return any(each.add_ref for each in (handle, *bases(handle, index)))


def may_be_counted(handle: Handle, index: Index) -> bool:
    """Whether an argument of this type may be an object that has several owners."""
    objects = (each for name in index.object_names for each in index.types[name])
    return any(
        is_usable_as(each, handle, index) and is_counted(each, index)
        for each in objects
        if type(each) is Handle
    )


def invalid_values(handle: Handle, index: Index) -> tuple[int, ...]:
    """The values that mean "no object". For an integer handle, 0 is valid unless `invalid` lists it."""
    if type(index.underlying(handle.type)) is Pointer:
        return never_closed(type_of(handle), index)
    return handle.invalid


def threads_of(handle: Handle, index: Index) -> Threads:
    """Which threads may use an owner of the handle.

    On another thread, an owner still uses its parent, and its other references stay behind. So
    it may move only if those are `shared`.
    """
    if is_counted(handle, index) and handle.threads != "shared":
        return "one"
    if any(each.threads != "shared" for each in ancestors(handle, index)):
        return "one"
    return handle.threads or "one"


def add_ref_of(handle: Handle, index: Index) -> AddRef | None:
    """How to add a reference.

    None if the handle has no `add_ref`, or its signature is not a usual one.
    """
    found = index.functions_meant(handle.add_ref, handle, handle)
    if not found or found[0].variadic:
        return None
    function, own = found[0], type_of(handle)
    if not (destructor := destructor_of(own, "", function, index)):
        return None
    ownership = Ownership(destructor, takes_address(own, destructor, index))
    taken, given = [], []
    for position, param in enumerate(function.params):
        pointer, lent = index.unalias(param.type), object_behind(param.type, index)
        is_untyped = type(pointer) is Pointer and index.unalias(pointer.target) == VOID
        if is_untyped or (lent and is_usable_as(handle, lent, index)):
            taken.append(position)
        elif type(pointer) is Pointer and _is(pointer.target, handle, index):
            given.append(position)
        else:
            return None
    if len(taken) != 1 or len(given) > 1:
        return None
    if given:
        return AddRef(function, ownership, given[0])
    return AddRef(function, ownership, is_returned=_is(function.returns, handle, index))


def _is(type_: Type, handle: Handle, index: Index) -> bool:
    found = object_behind(type_, index)
    return found is not None and found.name == handle.name


def _parent(handle: Handle, index: Index) -> Named | None:
    """A handle with no `parent` of its own has that of its nearest base."""
    lineage = handle, *bases(handle, index)
    return next((each.parent for each in lineage if each.parent), None)


def _chain(
    start: Handle,
    step: Callable[[Handle], Named | None],
    index: Index,
    may_return: bool = False,
) -> list[Handle]:
    found: dict[str, Handle] = {}
    handle = start
    while (name := step(handle)) and (other := object_behind(name, index)):
        if other.name in found or (other.name == start.name and not may_return):
            break
        found[other.name] = handle = other
    return list(found.values())
