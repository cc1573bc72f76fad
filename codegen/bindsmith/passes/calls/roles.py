"""The roles that an argument of a call can have, with a class for each.

`Argument` is the closed union of them. Dispatch on it with `match` and `assert_never`, so that
mypy lists each place that a new role must reach. A template picks its part by `role`. An
argument refers to another by its position in the call.
"""

from typing import TYPE_CHECKING, ClassVar, Literal, final

from msgspec import Struct

from bindsmith.model.items import Callback, Function, Interface, Param, Record, Threads
from bindsmith.model.sizes import Size
from bindsmith.model.types import Type

if TYPE_CHECKING:
    from bindsmith.passes.descriptor_members import Descriptor

#: `wchar` is UTF-16 on Windows and UTF-32 elsewhere.
Encoding = Literal["utf-8", "utf-16", "utf-32", "wchar"]


class Ownership(Struct, frozen=True, gc=False):
    """Says that the user owns a value that the callee gives, and how it is freed."""

    destructor: Function
    #: The destructor takes the value's address, as `av_frame_free` does.
    by_address: bool = False
    #: The value is not the user's if it equals the argument at this position.
    unless_equal_to: int | None = None
    #: If the call returns one of these values, the output holds nothing to free.
    undefined_if: tuple[int, ...] = ()


class Items(Struct, frozen=True, gc=False):
    """Says that an output pointer points at several elements, and how many."""

    element: Type
    #: The number of elements comes from one of these three: the argument at position `count`,
    #: the fixed `size`, or the function `counter`, which takes the call's arguments.
    count: int | None = None
    size: int | None = None
    counter: Function | None = None
    in_bytes: bool = False
    #: A null pointer becomes None, and not an empty buffer.
    may_be_absent: bool = False
    #: The elements may point into their own allocation, so it is kept and not copied.
    keeps_owner: bool = False


class Output(Struct, frozen=True, gc=False):
    """A value that the callee gives, as its return value or through a pointer."""

    type: Type
    #: It is text, which is copied into a string of the language before it is freed.
    encoding: Encoding | None = None
    ownership: Ownership | None = None
    #: The user gets these elements in place of the pointer.
    items: Items | None = None
    #: The value is this record, and the user gets an owner of its contents.
    holder: Record | None = None
    #: It is the address of this many bytes, which the user may read and write in place.
    mapped: Size | None = None


class _Role(Struct, frozen=True, gc=False):
    """The base of all roles.

    With `param.optional`, the user may pass nothing, and C gets null and length 0.
    """

    role: ClassVar[str]
    param: Param


@final
class Value(_Role, frozen=True):
    """The user passes just what C takes."""

    role = "value"


@final
class Retained(_Role, frozen=True):
    """The user passes a pointer that the callee keeps, so it must not point at a temporary copy."""

    role = "retained"


@final
class Consumed(_Role, frozen=True):
    """The user passes a handle that the call takes over, so its owner must not close it."""

    role = "consumed"
    handle: Type
    by_pointer: bool = False
    #: The call is the handle's destructor. Another consuming call may keep the handle open.
    closes: bool = True
    #: A call that fails leaves the handle with its owner.
    on_success: bool = False


@final
class FunctionPointer(_Role, frozen=True):
    """The user passes a function for C to call. `param.scope` says how long C keeps it."""

    role = "function_pointer"
    callback: Callback


@final
class Object(_Role, frozen=True):
    """The user lends a COM object for the call."""

    role = "object"
    interface: Interface


@final
class Reference(_Role, frozen=True):
    """The user lends one value, whose address C gets."""

    role = "reference"
    type: Type
    mutable: bool = False
    #: A language that checks borrows takes the twin of this descriptor.
    descriptor: "Descriptor | None" = None


@final
class Slice(_Role, frozen=True):
    """The user lends several elements. An `element` of `void` means bytes."""

    role = "slice"
    element: Type
    #: The position of its `Length`. Without one, it has exactly `count` elements.
    length: int | None = None
    count: int | None = None
    mutable: bool = False
    #: Its length is given in bytes, and its elements are wider.
    in_bytes: bool = False
    #: It may be given as text.
    encoding: Encoding | None = None
    #: Each element points at an array with at least this many elements.
    inner_length: Size | None = None
    #: Each element is an object of this interface.
    interface: Interface | None = None
    #: With no `length` and no `count`, it needs at least this many elements.
    computed: Size | None = None
    #: Rust takes the twin of this descriptor for each element.
    descriptor: "Descriptor | None" = None


@final
class Text(_Role, frozen=True):
    """The user passes text, which C gets with a NUL. With `param.or_id`, the user may pass a number."""

    role = "text"
    unit: Type
    encoding: Encoding


@final
class Length(_Role, frozen=True):
    """The wrapper passes the length of the slices at these positions, which must agree."""

    role = "length"
    type: Type
    slices: tuple[int, ...]
    by_pointer: bool = False
    #: The callee may change it, and the user gets the new value.
    mutable: bool = False
    #: It is the length in bytes of one element of its slice.
    is_stride: bool = False


@final
class Filled(_Role, frozen=True):
    """The wrapper makes a buffer for the callee to fill, and the user gets its elements.

    Without a `size`, the wrapper first passes null, and repeats the call until the buffer is
    large enough.
    """

    role = "filled"
    element: Type
    encoding: Encoding | None = None
    in_bytes: bool = False
    size: int | None = None
    #: The position of the `Count` that receives its count, unless that is returned.
    count: int | None = None
    #: The return values after which the wrapper asks for the count again.
    incomplete: tuple[int, ...] = ()
    #: A negative count gives None.
    may_be_absent: bool = False
    #: In place of a `size`, the other arguments say how many elements it has.
    computed: Size | None = None

    @property
    def is_count_returned(self) -> bool:
        return self.size is None and self.count is None and self.computed is None


@final
class Count(_Role, frozen=True):
    """The wrapper passes the capacity of a `Filled` buffer, a place for its count, or one value
    for both.
    """

    role = "count"
    type: Type
    by_pointer: bool = False
    #: The position of the buffer whose capacity is its initial value.
    room_of: int | None = None


@final
class Zero(_Role, frozen=True):
    """The wrapper passes zero for a reserved argument."""

    role = "zero"


@final
class Iid(_Role, frozen=True):
    """The wrapper passes the IID of the interface that the user names for a `Request`."""

    role = "iid"
    request: int


@final
class Result(_Role, frozen=True):
    """The wrapper passes room for one value, which the user gets."""

    role = "result"
    output: Output


@final
class ObjectResult(_Role, frozen=True):
    """The wrapper passes room for a COM object, which the user gets."""

    role = "object_result"
    #: The pointer to `interface` that the parameter points at, as the metadata spells it.
    type: Type
    interface: Interface
    #: A call that succeeds may still give no object.
    may_be_absent: bool = False


@final
class Request(_Role, frozen=True):
    """Like `ObjectResult`, but the user chooses the interface."""

    role = "request"
    iid: int
    may_be_absent: bool = False


#: How long C keeps user data: until the call returns, until it has run one closure, for ever,
#: until a handle closes, or until it calls a destructor.
Lifetime = Literal["call", "once", "forever", "handle", "destructor"]


@final
class UserData(_Role, frozen=True):
    """The wrapper passes the user data through which C's calls find the closures at these positions.

    In an `Upcall`, this is the argument in which the user data comes back. Its other fields are
    then unused.
    """

    role = "user_data"
    closures: tuple[int, ...] = ()
    lifetime: Lifetime = "call"
    #: The position of the handle or the destructor that its `scope` names.
    keeper: int | None = None


@final
class UserDataDestructor(_Role, frozen=True):
    """The wrapper passes a function that C calls to release some `UserData`."""

    role = "user_data_destructor"
    callback: Callback
    user_data: int
    #: The position of the user data among the callback's own parameters.
    carrier: int


#: The roles that the arguments of a closure can have.
Received = Value | Reference | Slice | Text | Length | Zero | Result | UserData


class Upcall(Struct, frozen=True, gc=False):
    """The plan of C's call to a closure.

    The closure gets what a user would pass, and returns the results.
    """

    arguments: tuple[Received, ...]
    returns: Type | None
    #: What C gets when the closure fails.
    on_error: int | float
    #: The function that gets the user data from the first argument, if no argument carries it.
    getter: Function | None = None
    #: The function that reports a failure to C. It takes the first argument, and may take a
    #: message and its length.
    reporter: Function | None = None


@final
class Closure(_Role, frozen=True):
    """The user passes a closure, and C gets a trampoline that finds it in the `UserData`."""

    role = "closure"
    callback: Callback
    user_data: int
    threads: Threads
    upcall: Upcall


Argument = (
    Value
    | Retained
    | Consumed
    | FunctionPointer
    | Closure
    | UserData
    | UserDataDestructor
    | Object
    | Reference
    | Slice
    | Text
    | Length
    | Filled
    | Count
    | Zero
    | Iid
    | Result
    | ObjectResult
    | Request
)
