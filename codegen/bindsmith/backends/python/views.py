"""The view of a call, and of each of its arguments.

An argument's `role` names its template in `templates/python/arguments/`.
"""

from collections.abc import Mapping, Sequence
from typing import ClassVar, Literal

from msgspec import Struct

from bindsmith.backends.python.extension.views import Bridge, Compiled

#: What C does behind a pointer. The runtime's `lending.py` says what each allows.
Access = Literal["in", "any", "out", "copy"]


class Owner(Struct, frozen=True, kw_only=True, gc=False):
    """How a result that is the user's is freed."""

    destructor: str
    by_address: bool
    #: The variable of the argument that it is only borrowed from, if it equals that.
    unless: str
    #: The variables of the arguments that must stay open for it.
    made_from: Sequence[str]
    #: The arguments that are its parents, and those that have its parents.
    parents: Sequence[str] = ()
    peers: Sequence[str] = ()


class Items(Struct, frozen=True, gc=False):
    """The elements behind a pointer that C gives."""

    element: str
    #: The expression for their number.
    count: str
    #: Those keywords of the runtime's `given_items` that are true.
    options: Sequence[str]


class Output(Struct, frozen=True, gc=False):
    """A value that C gives.

    A `plain` one is used as it is, and a `named` one is an enum or a handle. `text` is
    copied, and its `ctype` is that of its units. The runtime converts any `other`.
    """

    kind: Literal["plain", "named", "text", "items", "mapped", "other"]
    ctype: str
    hint: str
    owner: Owner | None = None
    #: The variables of the arguments that it may point into.
    lenders: Sequence[str] = ()
    #: The arguments that it is part of, if those are objects.
    borrowed_from: Sequence[str] = ()
    items: Items | None = None
    #: It is a record that takes over what it holds.
    is_holder: bool = False
    #: The expression for how many bytes a `mapped` one has.
    size: str = ""


class Argument(Struct, kw_only=True, eq=False, gc=False):
    role: ClassVar[str]
    name: str
    #: The variable that holds it once it is converted, and what C is given.
    local: str
    passed: str
    #: The hint of what the user passes for it, and that of what the user gets through it.
    takes: str = ""
    gives: str = ""
    is_optional: bool = False
    #: What each of its template's macros gave. See the filter `steps`.
    rendered: dict[object, str] = {}

    @property
    def given(self) -> str:
        """The variable of what the user gets through it."""
        return self.name


class Integer(Argument, kw_only=True):
    role = "integer"
    ctype: str
    #: Values between these fit on every target.
    least: int
    greatest: int


class Value(Argument, kw_only=True):
    role = "value"
    ctype: str
    #: The class whose instances need no check, if there is one.
    usual_type: str
    #: It is an object's handle, which must not be null or invalid.
    is_required_object: bool = False


class Pointer(Argument, kw_only=True):
    role = "pointer"
    ctype: str
    element: str
    access: Access
    #: The runtime's function that checks it.
    check: Literal["lend", "opaque", "reference", "retained"]
    #: What needs no check.
    usual: Literal["record", "bytes", ""]
    writes_back: bool


class Text(Argument, kw_only=True):
    role = "text"
    ctype: str
    unit: str
    #: The metadata says that it is text, and not only that it points at characters.
    is_declared: bool
    or_id: bool
    #: The function itself encodes it.
    is_inlined: bool


class Slice(Argument, kw_only=True):
    role = "slice"
    #: Its elements are the handles of objects.
    has_objects: bool = False
    element: str
    interface: str
    access: Access
    #: The name of its length, or a number.
    length: str | int
    in_bytes: bool
    is_read: bool
    #: `bytes` need no check.
    takes_bytes: bool
    #: The size of each number, if a list of them can be packed into `bytes`.
    packed_width: int
    writes_back: bool
    #: In place of a `length`, the expression for how many elements it needs.
    computed: str


class Length(Argument, kw_only=True):
    role = "length"
    ctype: str
    slices: list[Slice]
    #: A length up to this fits on every target. It is 0 if every length fits.
    greatest: int
    by_pointer: bool
    is_mutable: bool
    #: It is the size of one element of its slice.
    is_stride: bool


class Zero(Argument, kw_only=True):
    role = "zero"
    ctype: str


class Consumed(Argument, kw_only=True):
    role = "consumed"
    native: str
    #: The ctypes type of the return value, if the user gets that.
    returns: str
    #: The class of the handle, if it is an object that must not be null or invalid.
    required_object: str = ""


class Freed(Argument, kw_only=True):
    role = "freed"
    native: str
    position: int
    #: The symbol of the destructor that the macro passes it to.
    destructor: str
    by_address: bool


class Handover(Argument, kw_only=True):
    role = "handover"
    ctype: str
    is_required_object: bool
    #: The symbol of the handle's destructor.
    destructor: str
    on_success: bool


class FunctionPointer(Argument, kw_only=True):
    role = "function_pointer"
    ctype: str
    scope: str
    #: It is known that C needs a function here, so `None` is refused.
    is_required: bool


class Received(Struct, frozen=True, gc=False):
    """One of C's arguments to a closure: the runtime's class, and what follows its name."""

    kind: str
    name: str
    arguments: Sequence[str]


class Trampoline(Struct, frozen=True, kw_only=True, gc=False):
    """The declaration of what C calls for a closure, or to give up its user data."""

    kind: Literal["Trampoline", "UserDataDestructor"]
    variable: str
    #: How errors name the closure, and its position in the user data.
    title: str = ""
    position: int = 0
    params: Sequence[Received]
    returns: str
    options: Mapping[str, str]


class Closure(Argument, kw_only=True):
    role = "closure"
    trampoline: Trampoline


class UserData(Argument, kw_only=True):
    role = "user_data"
    lifetime: str
    closures: Sequence[str]
    #: The handle that keeps it, and the symbol of that handle's destructor.
    keeper: str
    destructor: str
    is_keeper_result: bool
    can_fail: bool


class UserDataDestructor(Argument, kw_only=True):
    role = "user_data_destructor"
    trampoline: Trampoline


class Object(Argument, kw_only=True):
    role = "object"
    interface: str


class Iid(Argument, kw_only=True):
    role = "iid"


class ObjectResult(Argument, kw_only=True):
    role = "object_result"
    #: For a request, this is the parameter that names the interface.
    interface: str
    is_request: bool
    is_borrowed: bool
    undefined: "Undefined | None"


class Undefined(Struct, frozen=True):
    """The return values after which a result holds nothing to free."""

    result: str
    ctype: str
    codes: tuple[int, ...]


class Result(Argument, kw_only=True):
    role = "result"
    ctype: str
    output: Output
    is_number: bool
    #: What it holds if the call leaves it alone.
    unset: int
    undefined: Undefined | None

    @property
    def is_inert(self) -> bool:
        """Whether it is given with no owner and no text to read."""
        return self.output.owner is None and self.output.kind not in ("text", "items")


class Filled(Argument, kw_only=True):
    role = "filled"
    element: str
    #: Its fixed length, or else the expression for the count that a call gave.
    size: int
    count: str
    #: Or the expression for its length, from the other arguments.
    computed: str
    #: The return values after which the count is asked for again.
    incomplete: Undefined | None
    #: The error of a failed call holds the elements.
    outlasts_failure: bool
    is_text: bool
    in_bytes: bool
    may_be_absent: bool


class Count(Argument, kw_only=True):
    role = "count"
    ctype: str
    by_pointer: bool
    #: The variable of the buffer whose room it passes.
    room_of: str
    #: It is the length of a pointer that the call gives.
    is_read: bool


class Lengths(Struct, frozen=True, gc=False):
    """An argument in which a record's lengths are checked."""

    name: str
    local: str
    record: str


class ArrayNumber(Argument, kw_only=True):
    role = "array_number"
    ctype: str
    #: How an error names it.
    subject: str
    #: Values between these fit on every target. Both are 0 unless it is an integer.
    least: int
    greatest: int
    is_size: bool
    #: One of the user's arrays tells it.
    is_told: bool


class ArrayResult(Argument, kw_only=True):
    role = "array_result"
    ctype: str


class Told(Struct, frozen=True):
    """A number that is an extent of an array, or with no `axis` its size."""

    number: ArrayNumber
    axis: int | None


class AnyArray(Argument, kw_only=True):
    #: The variable of its `ArrayParam`, and what that is made of.
    checker: str
    element: str
    extents: str
    options: Mapping[str, int]
    #: The variable that holds the array.
    array: str
    #: Expressions. It has a `shape`, or else at least `size` elements.
    shape: str
    strides: str
    size: str

    @property
    def given(self) -> str:
        return self.array


class Array(AnyArray, kw_only=True):
    role = "array"
    is_output: bool
    is_exact: bool
    tells: list[Told]


class AllocatedArray(AnyArray, kw_only=True):
    role = "allocated_array"
    destructor: str
    by_address: bool
    is_borrowed: bool


class Parameter(Struct, frozen=True, gc=False):
    name: str
    hint: str
    is_optional: bool = False


class Message(Struct, frozen=True, gc=False):
    """The arguments of the runtime's `explain`."""

    functions: list[str]
    unit: str
    #: As in the plan, and the expression for the handle if it takes one.
    takes: str
    handle: str
    field: str
    destructor: str


class Status(Struct, frozen=True, gc=False):
    """How a status is tested, and made into the exception `error`."""

    error: str
    test: str
    #: The declarations of the functions that test the return value and make its code.
    predicate: str
    code: str
    code_local: str
    message_local: str
    message: Message | None


class Failure(Struct, frozen=True, gc=False):
    """`kind` names its template in `templates/python/failures/`."""

    kind: str
    #: What the error's `results` holds.
    results: Sequence[str] = ()
    #: The return values that mean failure, or for a status success.
    codes: tuple[int, ...] = ()
    #: Only a false value means failure.
    is_zero: bool = False
    status: Status | None = None


class Overlap(Struct, frozen=True):
    """Slices that must not share memory with those that are written."""

    written: list[Slice]
    read: list[Slice]


class Copy(Struct, frozen=True):
    """The variables of a record that C may write to, and of those whose pointers it may copy."""

    record: str
    sources: list[str]


class Keeper(Struct, frozen=True, gc=False):
    """A handle that keeps arguments, with the symbol of its destructor."""

    name: str
    ctype: str
    destructor: str


class Retention(Struct, frozen=True, gc=False):
    keeper: Keeper
    argument: Argument
    is_written: bool


class Release(Struct, frozen=True, gc=False):
    keeper: Keeper
    local: str


class Unmapping(Struct, frozen=True, gc=False):
    #: The arguments of the runtime's `unmap`.
    keys: str
    #: The call takes the handle over, so an owner loses its number during the conversions.
    is_freed: bool


class InnerLength(Struct, frozen=True, gc=False):
    """A list of arrays, and the expression for the length of the one at `position`."""

    name: str
    local: str
    element: str
    position: str
    length: str


class Call(Struct, frozen=True, kw_only=True, gc=False):
    name: str
    #: How errors name it.
    title: str
    doc: str
    deprecated: str | None
    #: The variable of its declaration, and its place in the vtable if it is a method.
    native: str
    slot: int | None
    keep_gil: bool
    parameters: list[Parameter]
    #: The name of its variadic arguments, if it has any.
    variadic: str
    #: One for each of C's parameters.
    arguments: Sequence[Argument]
    overlap: Overlap | None
    copies: list[Copy]
    lengths: list[Lengths]
    #: The buffers for which the call is repeated until they have room enough.
    asked: list[Filled]
    #: The ctypes type of C's return value, its variable, and what the user gets of it.
    returns: str
    result: str
    returned: Output | None
    failure: Failure
    #: The variables that it returns, and their hint.
    results: list[str]
    result_type: str
    never_returns: bool
    arrays: Sequence[AnyArray]
    #: Its arrays, if they must not overlap.
    rival_arrays: Sequence[AnyArray]
    retained: Sequence[Retention]
    #: It destroys a handle that keeps arguments.
    release: Release | None
    unmappings: Sequence[Unmapping]
    inner_lengths: Sequence[InnerLength]
    #: The flag in /proc/cpuinfo of each CPU extension that it needs.
    cpu_flags: dict[str, str]
    #: How each built-in name is spelled in its body.
    builtins: Mapping[str, str]
    #: What the package's extension has for it.
    compiled: Compiled | None = None
    bridge: Bridge | None = None


class RawCall(Struct, frozen=True, gc=False):
    """The signature of a call with C's own parameters and result."""

    name: str
    receiver: str
    parameters: list[Parameter]
    variadic: str
    result_type: str
