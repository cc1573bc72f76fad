"""Results that the user owns: handles that close themselves, and text that is copied."""

from msgspec import Struct

from bindsmith.backends.rust.closures import handle_key
from bindsmith.backends.rust.crate import Unit
from bindsmith.backends.rust.literals import literal
from bindsmith.backends.rust.newtypes import inside, newtypes
from bindsmith.model.index import Index
from bindsmith.model.items import Handle, Record
from bindsmith.model.targets import Target, Targets
from bindsmith.model.types import Pointer, Type
from bindsmith.passes.calls import never_closed, roles
from bindsmith.passes.objects.relations import has_parent, threads_of


class Owner(Struct, frozen=True, gc=False):
    """How a result is freed."""

    destructor: str
    #: The expression to pass to the destructor, unless the destructor takes an address.
    argument: str
    by_address: bool
    #: The key of the closures that it keeps, if it may keep any.
    closures: str
    #: The values that stand for no handle, and are not freed.
    spared: tuple[str, ...]
    #: The argument that it may equal, in which case it is not freed.
    same_as: str
    is_pointer: bool
    #: Whether it must be closed before the handle that it was made from.
    has_parent: bool
    #: Whether its owner is `Send`.
    is_movable: bool
    #: The test on `_status` for whether the destructor failed. It is set only if closures depend on
    #: it.
    stays_open: str = ""


def owner_of(
    unit: Unit, name: str, output: roles.Output, names: list[str], target: Target
) -> Owner | None:
    """How to free a result, or None if the user does not own it.

    `name` is the local that holds the result, and `names` are the call's arguments.
    """
    if (ownership := output.ownership) is None:
        return None
    unit.runtime.use("owned")
    index, type_, argument = unit.index, output.type, name
    taken = ownership.destructor.params[0].type
    if not ownership.by_address:
        argument = converted(unit, name, type_, taken, target)
    return Owner(
        unit.spell.raw(ownership.destructor),
        argument,
        ownership.by_address,
        handle_key(unit, ownership.destructor.name, type_, name, target),
        tuple(
            literal(unit, type_, each, target) for each in never_closed(type_, index)
        ),
        "" if ownership.unless_equal_to is None else names[ownership.unless_equal_to],
        type(index.unalias(type_)) is Pointer,
        type(handle := index.item_behind(type_)) is Handle
        and has_parent(handle, index),
        type(handle) is Handle and _is_movable(handle, index, target),
    )


def _is_movable(handle: Handle, index: Index, target: Target) -> bool:
    if handle.name in index.object_names:
        return threads_of(handle, index) != "one"
    return (
        type(index.underlying(handle.type, target)) is not Pointer
        and not handle.package
    )


def converted(unit: Unit, value: str, type_: Type, wanted: Type, target: Target) -> str:
    """Convert a handle, pointer or number to another type that holds the same number."""
    index = unit.index
    item = index.item_behind(type_, target)
    if index.unalias(wanted) == index.unalias(type_) or (
        item and item is index.item_behind(wanted, target)
    ):
        return value
    value += ".0" * len(newtypes(unit, type_, target))
    if index.underlying(wanted) != index.underlying(type_):
        value += " as _"
    return inside(value, newtypes(unit, wanted, target))


def blank(unit: Unit, type_: Type, targets: Targets) -> str:
    """A result's value before the call. If the callee leaves it unchanged, nothing is closed."""
    item = unit.index.item_behind(type_)
    if type(item) is Record and id(item) in unit.crate.package.records_with_defaults:
        return "::core::default::Default::default()"
    first = never_closed(type_, unit.index)[0]
    return literal(unit, type_, first, targets[0]) if first else "::core::mem::zeroed()"
