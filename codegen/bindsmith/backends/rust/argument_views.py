"""A view of each argument of a call, for the template of its role.

One view serves both the wrapper that makes the call and the slot that answers it.
`parts.py` lists the macros that a role's template may have.
"""

from typing import ClassVar

from msgspec import Struct

from bindsmith.backends.rust.closures import (
    Group,
    Keeper,
    Release,
    Trampoline,
)
from bindsmith.backends.rust.computed_lengths import Computed
from bindsmith.backends.rust.docs import Usage
from bindsmith.backends.rust.lending import Tied
from bindsmith.backends.rust.owners import Owner


class ArgumentView(Struct, frozen=True, gc=False, cache_hash=True):
    template: ClassVar[str]
    usage: ClassVar[Usage] = "passed"
    name: str

    @property
    def is_result(self) -> bool:
        return self.usage == "result"


class ValueView(ArgumentView, frozen=True):
    template = "arguments/value"
    type: str


class RetainedView(ValueView, frozen=True):
    """It is optional. One that is not is a plain value."""

    template = "arguments/retained"


class ConsumedView(ArgumentView, frozen=True):
    template = "arguments/consumed"
    type: str
    by_pointer: bool
    #: The local that keeps its owner until the call has it. A destructor's has none.
    owner: str
    on_success: bool
    #: What a destructor returns if it is not called.
    can_fail: bool
    gives_value: bool
    #: In a member: the type of its owner, and whether that is `self`.
    owner_type: str
    is_receiver: bool
    #: The closures that end when it closes.
    closures: Keeper | None


class LentView(ArgumentView, frozen=True):
    """An object that a member is lent. `MemberCall` says what lenders and peers are."""

    template = "arguments/lent"
    type: str
    trait: str
    #: What C gets for `None`, if it is optional.
    absent: str
    is_receiver: bool
    is_lender: bool
    is_peer: bool


class ClosureView(ArgumentView, frozen=True):
    template = "arguments/closure"
    closure: Trampoline


class UserDataView(ArgumentView, frozen=True):
    template = "arguments/user_data"
    usage = "implied"
    group: Group


class UserDataDestructorView(ArgumentView, frozen=True):
    template = "arguments/user_data_destructor"
    usage = "implied"
    release: Release


class ObjectView(ArgumentView, frozen=True):
    template = "arguments/object"
    interface: str
    is_optional: bool


class _Borrow(ArgumentView, frozen=True):
    """C gets the address of one or more values of `type`."""

    type: str
    is_optional: bool
    is_mutable: bool
    #: C declares the pointer `const`.
    is_const: bool


class ReferenceView(_Borrow, frozen=True):
    template = "arguments/reference"
    #: It is a tagged descriptor, for which the user may pass the payload.
    converts: bool
    #: It is a tagged union that the callee writes to, for which an owner will do.
    takes_owner: bool = False
    #: It is an `Option<&mut T>` that each of several calls borrows anew.
    is_reborrowed: bool = False


class DescriptorView(ReferenceView, frozen=True):
    template = "arguments/descriptor"


class Extent(Struct, frozen=True, gc=False):
    """The argument in which a slot finds the length of a slice."""

    name: str
    by_pointer: bool
    #: How many tuple structs are around the number.
    depth: int
    in_bytes: bool


class SliceView(_Borrow, frozen=True):
    template = "arguments/slice"
    #: Without one, it has exactly `count` elements, or at least the `computed` number.
    length: Extent | None
    count: int | None
    computed: Computed | None


class ObjectsView(SliceView, frozen=True):
    """A slice whose `type` is an interface."""

    template = "arguments/objects"
    #: The callee overwrites the elements without releasing them.
    is_overwritten: bool


class NestedSliceView(SliceView, frozen=True):
    """A slice of slices of `type`. `computed` is the length of the one at `position`."""

    template = "arguments/nested_slice"
    position: str


class LentSliceView(SliceView, frozen=True):
    """A slice of objects that a member is lent."""

    template = "arguments/lent_slice"
    trait: str


class TextView(_Borrow, frozen=True):
    """Its `type` is the code unit."""

    template = "arguments/text"
    is_wide: bool
    #: A wrong argument is an error if the call has errors, and otherwise a panic.
    can_fail: bool


class TextOrIdView(TextView, frozen=True):
    template = "arguments/text_or_id"
    #: The type that C declares.
    pointer: str


class Measured(Struct, frozen=True, gc=False):
    """A slice that a length tells of."""

    name: str
    is_optional: bool
    is_mutable: bool
    in_bytes: bool


class LengthView(ArgumentView, frozen=True):
    template = "arguments/length"
    usage = "implied"
    type: str
    newtypes: tuple[str, ...]
    slices: tuple[Measured, ...]
    by_pointer: bool
    is_const: bool
    can_fail: bool
    #: If the callee may change it: the slot's local for the new value.
    given: str
    key: str

    @property
    def is_result(self) -> bool:
        return bool(self.given)


class StrideView(ArgumentView, frozen=True):
    template = "arguments/stride"
    usage = "implied"
    type: str
    element: str
    can_fail: bool


class ZeroView(ArgumentView, frozen=True):
    template = "arguments/zero"
    usage = "implied"


class IidView(ArgumentView, frozen=True):
    template = "arguments/iid"
    usage = "implied"
    #: The type parameter of its request.
    interface: str
    by_pointer: bool
    is_const: bool


class _Output(ArgumentView, frozen=True):
    usage = "result"
    type: str
    #: The caller of a slot may pass null for it.
    is_optional: bool
    #: The slot's local for what the trait's method gives.
    given: str
    #: The wrapper ends with the expression that makes it, and has no `Ok` around that.
    is_last: bool
    #: Its parameter's own name, under which an error holds it.
    key: str
    #: The wrapper's local for the return value, and its values that make this undefined.
    returned: str
    undefined_if: tuple[str, ...]


class ResultView(_Output, frozen=True):
    """An `out` parameter, or the local that holds the return value."""

    template = "arguments/result"
    #: What it holds before the call.
    blank: str = ""
    #: The code unit, if it is text.
    unit: str = ""
    owner: Owner | None = None
    tied: Tied | None = None
    #: The type that owns what it holds, if it is such a record.
    holder: str = ""


class ItemsView(ResultView, frozen=True, kw_only=True):
    """A result that points at several elements."""

    template = "arguments/items"
    element: str
    #: The expression for their number, or else the function that gives it and what that takes.
    count: str
    counter: str
    counter_arguments: tuple[ArgumentView, ...]
    in_bytes: bool
    may_be_absent: bool
    keeps_owner: bool


class FilledView(ArgumentView, frozen=True, kw_only=True):
    template = "arguments/filled"
    usage = "result"
    element: str
    #: What each element starts as.
    blank: str
    #: Its fixed length, or else the local that has the count after a call.
    size: int
    count: str
    computed: Computed | None
    #: The wrapper's local for the return value, and its values that mean to ask again.
    returned: str
    incomplete: tuple[str, ...]
    #: The name under which a failed call's error holds the elements, if it does.
    error_key: str
    is_text: bool
    in_bytes: bool
    may_be_absent: bool


class CountView(ArgumentView, frozen=True):
    template = "arguments/count"
    usage = "implied"
    type: str
    by_pointer: bool
    #: The buffer whose room it passes.
    room_of: str


class ObjectResultView(_Output, frozen=True):
    """Its `type` is an interface."""

    template = "arguments/object_result"
    may_be_absent: bool
    is_borrowed: bool
    #: It is known to be `Send` and `Sync`.
    is_agile: bool


class RequestView(ObjectResultView, frozen=True):
    """Its `type` is a type parameter."""

    template = "arguments/request"
    iid: str
