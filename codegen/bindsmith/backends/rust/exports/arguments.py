"""Views of the arguments that only an exported function has: objects, buffers and callbacks.

Every other argument uses the same view as in a COM interface's vtable slot.
"""

from typing import Literal

from msgspec import Struct

from bindsmith.backends.rust.argument_views import ArgumentView
from bindsmith.backends.rust.crate import Unit
from bindsmith.backends.rust.docs import Attributes, attributes
from bindsmith.passes.exports.handles import Managed
from bindsmith.passes.layout.scalars import integer_range
from bindsmith.passes.objects.relations import invalid_values

_BOUNDS = {"one": (), "movable": ("Send",), "shared": ("Send", "Sync")}
#: Pointer handles are multiples of this, as callers may keep flags in the low bits of an address.
_POINTER_STEP = 16


class TableView(Struct, frozen=True, gc=False):
    """A managed handle, and the trait's type for its objects."""

    name: str
    cfg: str
    handle: str
    free: str
    is_pointer: bool
    #: Whether the object borrows from a parent, so that its type has a lifetime.
    borrows: bool
    bounds: tuple[str, ...]
    threads: str
    step: int
    most: int
    invalid: tuple[str, ...]
    doc: tuple[str, ...]

    def type(self, lifetime: str, owner: str = "Self") -> str:
        return f"{owner}::{self.name}" + f"<{lifetime}>" * self.borrows


def table_view(unit: Unit, managed: Managed) -> TableView:
    handle, package = managed.handle, unit.crate.package
    targets, path = package.targets_of(handle), unit.spell.item(handle)
    number = "u32" if managed.is_pointer else str(unit.index.unalias(handle.type))
    above: Attributes = attributes(handle)
    return TableView(
        path.rpartition("::")[2],
        unit.cfg(targets),
        path,
        handle.free,
        managed.is_pointer,
        bool(managed.ancestors),
        _BOUNDS[managed.threads],
        managed.threads.capitalize(),
        _POINTER_STEP if managed.is_pointer else 1,
        min(integer_range(number, target)[1] for target in targets),
        tuple(
            f"{value}_i128 as {'usize' if managed.is_pointer else unit.spell(handle.type)}"
            for value in invalid_values(handle, unit.index)
        ),
        tuple(above.doc),
    )


class LateClose(Struct, frozen=True, gc=False):
    """A destructor that is deferred, for the thread that holds the object to run later."""

    method: str
    cfg: str
    can_fail: bool


class HeldView(ArgumentView, frozen=True, kw_only=True):
    """An object that the method borrows."""

    template = "exports/arguments/held"
    table: TableView
    is_optional: bool = False
    by_pointer: bool = False
    #: When its handle is closed.
    closes: Literal["", "always", "on_success"] = ""
    #: Whether a new object may borrow from it (parent) or from what it borrows from (sibling).
    relation: Literal["", "parent", "sibling"] = ""
    #: What a destructor returns when it is given no handle, or when the closing is deferred.
    if_absent: str = ""
    #: Whether a destructor may leave the closing to the thread that holds the object.
    can_wait: bool = False
    blank: str = ""


class _Given(ArgumentView, frozen=True, kw_only=True):
    """A result. If it is the return value, `name` is the local for that."""

    usage = "result"
    given: str
    is_returned: bool
    is_optional: bool
    may_be_absent: bool
    blank: str


class NewObjectView(_Given, frozen=True, kw_only=True):
    template = "exports/arguments/new_object"
    table: TableView
    #: The argument that it may borrow from.
    source: HeldView | None
    #: The locals that end the scopes of the callbacks that it keeps.
    gate_guards: tuple[str, ...]


class BufferView(_Given, frozen=True, kw_only=True):
    """Text or elements that the generated code owns."""

    template = "exports/arguments/buffer"
    kind: Literal["text", "wide_text", "elements", "units"]
    element: str
    #: Whether the caller frees it. If not, the object `keeper` stores it under `key`.
    is_owned: bool
    key: str
    keeper: str
    #: The argument that receives its length, or else the fixed length that it must have.
    count: str
    size: int | None
    in_bytes: bool


class GivenCountView(ArgumentView, frozen=True):
    """An out parameter that receives the length of a `BufferView`."""

    template = "exports/arguments/count"
    usage = "implied"
    is_optional: bool


class ContextView(ArgumentView, frozen=True, kw_only=True):
    """The user data of some callbacks."""

    template = "exports/arguments/context"
    usage = "implied"
    is_kept: bool
    is_once: bool
    #: The local that ends the callbacks' scope, and the borrowed object that takes over that local.
    gate_guard: str
    keeper: str
    is_kept_by_result: bool
    #: The argument that frees the user data, and its arguments, where "" stands for the user data.
    destructor: str
    destructor_arguments: tuple[str, ...]


class CallbackView(ArgumentView, frozen=True, kw_only=True):
    """A callback, which the method gets as a closure."""

    template = "exports/arguments/callback"
    is_optional: bool
    trait: str
    markers: tuple[str, ...]
    #: The local for its `ContextView`.
    context: str
    #: The closure's arguments, as a wrapper of the callback would have them.
    arguments: tuple[ArgumentView, ...]
    #: The closure's locals.
    function: str
    gate: str
    user_data: str
    returned: str
    returns: str
    #: What the closure returns if it is called after its scope has ended.
    on_error: str


class UserDataView(ArgumentView, frozen=True):
    """The user data, among the arguments of a `CallbackView`."""

    template = "exports/arguments/user_data"
    usage = "implied"


class WideTextView(ArgumentView, frozen=True):
    """Wide text, among the arguments of a `CallbackView`. Its `type` is the code unit."""

    template = "exports/arguments/wide_text"
    is_wide = True
    type: str
    is_optional: bool
