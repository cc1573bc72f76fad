"""The view of a call, and of each of its arguments.

An argument's `role` names its template in `templates/python/arguments/`.
"""

from collections.abc import Mapping, Sequence
from types import SimpleNamespace
from typing import ClassVar, Literal

from msgspec import Struct

from bindsmith.backends.python.extension.views import Bridge, Compiled

#: What C does with the memory behind a pointer. The runtime's `lending.py` explains each.
Access = Literal["in", "any", "out", "copy"]


class Owner(Struct, frozen=True, kw_only=True, gc=False):
    """How to free a result that the caller owns."""

    destructor: str
    by_address: bool
    #: The variable of an argument. If the result equals that argument, the result is
    #: borrowed.
    unless: str
    #: The variables of the arguments that must stay open while the result is.
    made_from: Sequence[str]
    #: The arguments that are its parents, and the arguments whose parents it shares.
    parents: Sequence[str] = ()
    peers: Sequence[str] = ()


class Items(Struct, frozen=True, gc=False):
    """The elements behind a pointer that C gives."""

    element: str
    #: The expression for their number.
    count: str
    #: The keyword arguments of the runtime's `given_items` that are true.
    options: Sequence[str]


class Output(Struct, frozen=True, gc=False):
    """A return value or an `out` value.

    `kind` says how it is converted. `plain` needs no conversion, and `named` is an enum or a
    handle. `text` is copied, and its `ctype` is the character type. The runtime converts
    `other`.
    """

    kind: Literal["plain", "named", "text", "items", "mapped", "other"]
    ctype: str
    hint: str
    owner: Owner | None = None
    #: The variables of the arguments that it may point into.
    lenders: Sequence[str] = ()
    #: The objects among the arguments that it is borrowed from.
    borrowed_from: Sequence[str] = ()
    items: Items | None = None
    #: Whether it is a record that owns its fields, such as a variant.
    is_holder: bool = False
    #: The expression for the size in bytes of `mapped` memory.
    size: str = ""


class Argument(Struct, kw_only=True, eq=False, gc=False):
    role: ClassVar[str]
    name: str
    #: The variable that holds the converted argument, and the expression that is passed to C.
    local: str
    passed: str
    #: The type hints of the wrapper's parameter and of its result. Each is empty if there is
    #: none.
    takes: str = ""
    gives: str = ""
    is_optional: bool = False
    #: The text that each macro of its template rendered. See the filter `steps`.
    rendered: dict[object, str] = {}

    @property
    def given(self) -> str:
        """The variable that holds the result that this argument gives."""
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
    #: The kind of value that is passed at once, without that check.
    usual: Literal["record", "bytes", ""]
    writes_back: bool


class Text(Argument, kw_only=True):
    role = "text"
    ctype: str
    unit: str
    #: Whether the metadata says `string`. Otherwise it is only a pointer to characters.
    is_declared: bool
    or_id: bool
    #: Whether the wrapper encodes it inline, without calling the runtime.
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
    #: The ctypes type of the return value, if the wrapper returns that.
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
    """One of C's arguments to a closure. The runtime's class `kind` converts it."""

    kind: str
    name: str
    arguments: Sequence[str]


class Trampoline(Struct, frozen=True, kw_only=True, gc=False):
    """The C function pointer that runs a closure, or that frees its user data."""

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
    #: The name of the earlier closures that a successful call replaces, if it does.
    replaced: str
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
    """The return values after which an `out` value is garbage, and must not be freed."""

    result: str
    ctype: str
    codes: tuple[int, ...]


class Result(Argument, kw_only=True):
    role = "result"
    ctype: str
    output: Output
    is_number: bool
    #: Its value before the call, which remains if C does not write to it.
    unset: int
    undefined: Undefined | None

    @property
    def is_inert(self) -> bool:
        """Whether the result needs neither an owner nor a copy of what it points at."""
        return self.output.owner is None and self.output.kind not in ("text", "items")


class Filled(Argument, kw_only=True):
    role = "filled"
    element: str
    #: Its length, if that is fixed, and the expression for the count, if C gives that.
    size: int
    count: str
    #: The expression for its length, if that comes from the other arguments.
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
    #: The variable of the buffer whose capacity it passes to C.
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
    #: Whether it is taken from the shape of an array argument.
    is_told: bool


class ArrayResult(Argument, kw_only=True):
    role = "array_result"
    ctype: str


class Told(Struct, frozen=True):
    """A number that is taken from an array: the length of `axis`, or with no axis the size."""

    number: ArrayNumber
    axis: int | None


class AnyArray(Argument, kw_only=True):
    #: The variable that holds its `ArrayParam`, and the arguments of that constructor.
    checker: str
    element: str
    extents: str
    options: Mapping[str, int]
    #: The variable that holds the array.
    array: str
    #: The expressions for its layout. It has either a `shape`, or at least `size` elements.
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
    #: What the message function takes, as in the call plan, and the expression for any
    #: handle.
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
    """How a call fails. `kind` names its template in `templates/python/failures/`."""

    kind: str
    #: What the error's `results` holds.
    results: Sequence[str] = ()
    #: The return values that mean failure. For a status, they are those that mean success.
    codes: tuple[int, ...] = ()
    #: Only a false value means failure.
    is_zero: bool = False
    status: Status | None = None


class Overlap(Struct, frozen=True):
    """A call's slices. A `written` slice must not overlap any other."""

    written: list[Slice]
    read: list[Slice]


class Copy(Struct, frozen=True):
    """A record that C may write to, and the records whose pointers C may copy into it."""

    record: str
    sources: list[str]


class Keeper(Struct, frozen=True, gc=False):
    """A handle that keeps arguments alive, and the symbol of its destructor."""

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
    #: The buffers that are asked for twice. The call repeats until they are large enough.
    asked: list[Filled]
    #: The ctypes type of C's return value, its variable, and its view if the wrapper returns
    #: it.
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
    #: What it releases, if it is the destructor of a handle that keeps arguments alive.
    release: Release | None
    unmappings: Sequence[Unmapping]
    inner_lengths: Sequence[InnerLength]
    #: The flag in /proc/cpuinfo of each CPU extension that it needs.
    cpu_flags: dict[str, str]
    #: How each built-in name is spelled in its body.
    builtins: SimpleNamespace
    #: Its compiled call and its bridge, if the package has the C extension.
    compiled: Compiled | None = None
    bridge: Bridge | None = None


class RawCall(Struct, frozen=True, gc=False):
    """The signature of a call with C's own parameters and result."""

    name: str
    receiver: str
    parameters: list[Parameter]
    variadic: str
    result_type: str
