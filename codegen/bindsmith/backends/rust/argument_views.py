"""The view of each argument of a call, for the template of its role.

One view serves both the wrapper that makes a call and the vtable slot that receives one. `parts.py`
lists the macros that a role's template may define.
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
    """An optional pointer that the library keeps. A required one uses `ValueView`."""

    template = "arguments/retained"


class ConsumedView(ArgumentView, frozen=True):
    template = "arguments/consumed"
    type: str
    by_pointer: bool
    #: The local that holds the owner until the call takes the handle. Empty for most destructors.
    owner: str
    on_success: bool
    #: These two decide what a destructor's wrapper returns when there is nothing to close.
    can_fail: bool
    gives_value: bool
    #: For a method or constructor: the owner's type, and whether the argument is `self`.
    owner_type: str
    is_receiver: bool
    #: The closures that are freed when the handle closes.
    closures: Keeper | None


class LentView(ArgumentView, frozen=True):
    """An object that a method borrows. See `MemberCall` for what lenders and peers are."""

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
    """An argument that C gets as the address of one or more values of `type`."""

    type: str
    is_optional: bool
    is_mutable: bool
    #: C declares the pointer `const`.
    is_const: bool


class ReferenceView(_Borrow, frozen=True):
    template = "arguments/reference"
    #: Whether it is a tagged descriptor, so that the user may pass just the payload.
    converts: bool
    #: Whether it is a tagged union that the callee writes to, so that an owner may be passed.
    takes_owner: bool = False
    #: Whether it is an `Option<&mut T>` that is passed to several calls, and so is reborrowed.
    is_reborrowed: bool = False


class DescriptorView(ReferenceView, frozen=True):
    template = "arguments/descriptor"


class Extent(Struct, frozen=True, gc=False):
    """The argument from which a vtable slot reads the length of a slice."""

    name: str
    by_pointer: bool
    #: How many newtypes wrap the number.
    depth: int
    in_bytes: bool


class SliceView(_Borrow, frozen=True):
    template = "arguments/slice"
    #: If this is None, the slice has exactly `count` elements, or at least `computed` elements.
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
    """A slice of objects that a method borrows."""

    template = "arguments/lent_slice"
    trait: str


class TextView(_Borrow, frozen=True):
    """A string. `type` is its code unit."""

    template = "arguments/text"
    is_wide: bool
    #: A wrong argument is an error if the call has errors, and otherwise a panic.
    can_fail: bool


class TextOrIdView(TextView, frozen=True):
    template = "arguments/text_or_id"
    #: The type that C declares.
    pointer: str


class Measured(Struct, frozen=True, gc=False):
    """A slice whose length is passed in a length argument."""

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
    #: The slot's local for the new length. Empty unless the callee may change the length.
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
    #: The type parameter for the interface that the IID asks for.
    interface: str
    by_pointer: bool
    is_const: bool


class _Output(ArgumentView, frozen=True):
    usage = "result"
    type: str
    #: The caller of a slot may pass null for it.
    is_optional: bool
    #: The slot's local for the value that the trait's method returns.
    given: str
    #: Whether the wrapper's last expression builds this result, with no `Ok` around it.
    is_last: bool
    #: The parameter's name in the metadata. An error stores the result under this key.
    key: str
    #: The wrapper's local for the return value, and the values that leave this result undefined.
    returned: str
    undefined_if: tuple[str, ...]


class ResultView(_Output, frozen=True):
    """An `out` parameter, or the local that holds the return value."""

    template = "arguments/result"
    #: The expression for its value before the call.
    blank: str = ""
    #: The code unit, if it is text.
    unit: str = ""
    owner: Owner | None = None
    tied: Tied | None = None
    #: If it is a record that owns resources, the type of its owner.
    holder: str = ""


class ItemsView(ResultView, frozen=True, kw_only=True):
    """A result that points at several elements."""

    template = "arguments/items"
    element: str
    #: The expression for the element count, or else a function that counts them and its arguments.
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
    #: The expression for each element's initial value.
    blank: str
    #: The fixed length, or else the local that holds the count after a call.
    size: int
    count: str
    computed: Computed | None
    #: The wrapper's local for the return value, and the values that mean "call again".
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
    #: The name of the buffer whose capacity this argument passes.
    room_of: str


class ObjectResultView(_Output, frozen=True):
    """A COM object that the call returns. `type` is its interface."""

    template = "arguments/object_result"
    may_be_absent: bool
    is_borrowed: bool
    #: Whether the object is known to be `Send` and `Sync`.
    is_agile: bool


class RequestView(ObjectResultView, frozen=True):
    """A COM object whose interface the caller chooses. `type` is a type parameter."""

    template = "arguments/request"
    iid: str
