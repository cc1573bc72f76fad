"""The views of the extension's C file."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Literal

from msgspec import Struct

from bindsmith.model.targets import Targets

if TYPE_CHECKING:
    from bindsmith.backends.python import views as wrapper

#: A `pattern` is an integer that may be given signed or unsigned, such as an HRESULT. An
#: `aggregate` is any type that is a record in ctypes. Only a bridge can pass an `other` type.
Kind = Literal[
    "void",
    "signed",
    "unsigned",
    "pattern",
    "char",
    "bool",
    "float",
    "address",
    "aggregate",
    "other",
]


class NotCompiled(Exception):
    """Says why a call is left to ctypes."""


class CType(Struct, frozen=True):
    name: str
    kind: Kind

    @property
    def is_integer(self) -> bool:
        return self.kind in ("signed", "unsigned", "pattern")


class Member(Struct, frozen=True):
    """A member of a struct. A bit-field that only pads has no name."""

    type: str
    name: str
    lengths: tuple[int, ...] = ()
    bits: int | None = None
    packed: bool = False
    align: int | None = None


class RecordType(Struct, frozen=True, kw_only=True):
    """A struct or a union that a call passes by value."""

    name: str
    members: tuple[Member, ...]
    size: int
    is_union: bool = False
    #: Whether it has the record's real members. Otherwise it is a stand-in for the same
    #: registers.
    is_exact: bool = False
    pack: int | None = None
    packed: bool = False
    align: int | None = None


class Prototype(Struct, frozen=True, kw_only=True):
    """The C type of the library's function. A method also takes `this`, before `params`."""

    returns: CType
    params: tuple[CType, ...]
    #: The macro for its calling convention. It is empty for C's own.
    convention: str = ""
    is_method: bool = False
    #: The method returns its struct through a pointer after `this`.
    has_result_pointer: bool = False


class Argument(Struct, frozen=True, kw_only=True):
    """One of C's arguments. `role` picks its macros in `extension/roles.c.j2`.

    A `room` is a local variable that C writes a result to.
    """

    role: Literal[
        "number",
        "handle",
        "record",
        "pointer",
        "text",
        "object",
        "iid",
        "length",
        "zero",
        "room",
        "new_record",
        "filled",
        "count",
    ]
    variable: str
    #: The type of its value. For a room, it is the type that C writes there.
    type: CType
    #: Its index among the wrapper's arguments, and the index of its entry in the call's
    #: cache.
    position: int = -1
    cached: int = -1
    #: The runtime's `BS_` flags.
    flags: tuple[str, ...] = ()
    #: Whether the handle is kept from being closed during the call.
    is_guarded: bool = False
    #: The number of elements that a slice must have.
    count: int | None = None
    #: For a length, the slices that it measures.
    slices: tuple["Argument", ...] = ()
    by_pointer: bool = False
    #: What a room holds before the call.
    unset: int = 0
    #: The expression for how many elements a slice needs, or a buffer starts with.
    needed: str = ""
    #: Whether a length is a stride: the size of an element of the cached type.
    is_stride: bool = False
    #: For a buffer that is asked for twice: the variable with its count, and the return
    #: values that mean it was too small.
    told: str = ""
    incomplete: tuple[int, ...] = ()
    #: For a count, the buffer whose capacity is its initial value.
    room_of: "Argument | None" = None


class Given(Struct, frozen=True):
    """A value that a compiled call returns, or passes to its finisher.

    `form` says how it is made. `plain` is what ctypes would give, and `named` is an instance
    of the cached class. `bytes` is the contents of a room, and `object` is already a Python
    object. A buffer is returned as its `elements`, and passed to the finisher as a `filling`.
    """

    form: Literal["plain", "named", "text", "bytes", "object", "elements", "filling"]
    variable: str
    type: CType
    cached: int = -1


class Test(Struct, frozen=True):
    """A test of the return value, which is true if the call may have failed."""

    kind: Literal["always", "negative", "among", "not_among", "predicate"]
    codes: tuple[int, ...] = ()
    #: The index of the predicate in the call's cache, and the predicate's type.
    cached: int = -1
    prototype: Prototype | None = None


class Body(Struct, frozen=True):
    """A macro as a C function."""

    name: str
    prototype: Prototype
    expression: str


class Lookup(Struct, frozen=True):
    """How a call finds its function in a handle's table."""

    #: The index in the call's cache of the addresses that the wrapper has looked up.
    cached: int
    #: The key is the first word of the first argument, and not that argument itself.
    by_first_word: bool


class Entry(Struct, frozen=True, kw_only=True):
    """The C function that Python calls."""

    prototype: Prototype
    #: How many arguments the user passes, with `self`.
    count: int
    arguments: tuple[Argument, ...]
    #: For each argument whose record has length fields: its position, and its index in the
    #: cache.
    lengths: tuple[tuple[int, int], ...]
    #: The variables of slices that must not overlap.
    apart: tuple[tuple[str, str], ...]
    #: A method's slot in the vtable. Its interface is then the first entry of the cache.
    vtable_slot: int | None
    #: Where it finds its function, if that is in a handle's table.
    table: Lookup | None
    #: For a macro: the macros that it calls, and then its own body.
    bodies: tuple[Body, ...]
    #: The arguments that the macro dereferences, which must not be null.
    followed: tuple[Argument, ...]
    #: Whether it is a macro with no side effect, which can neither block nor call back.
    is_pure: bool
    keep_gil: bool
    last_error: Literal["", "kept", "cleared"]
    #: When to call the finisher, if ever, and what that gets after the wrapper's arguments.
    finish_if: Test | None
    handed: tuple[Given, ...]
    results: tuple[Given, ...]


class Finisher(Struct, frozen=True, kw_only=True):
    """The Python function that ends a compiled call if it fails, or C cannot make a result."""

    #: The name of the parameter that holds a callback's exception, if there was one.
    error: str
    #: The wrapper's arguments, and those of them that the wrapper's code has in another
    #: variable.
    taken: Sequence["wrapper.Argument"]
    renamed: Sequence["wrapper.Argument"]
    outputs: Sequence["wrapper.Argument"]
    #: The type of each output that comes as bytes, by its variable.
    rooms: dict[str, str]


class Compiled(Struct, frozen=True):
    """The Python side of a compiled call. `cache` has the expressions that fill its cache."""

    key: str
    cache: list[str]
    finisher: Finisher | None


class Bridge(Struct, frozen=True):
    key: str
    #: The selectors of the targets that need it. It is empty if they all do.
    on: str


class Export(Struct, frozen=True):
    """An entry, or the prototype of a bridge, on the targets that share it."""

    key: str
    view: Entry | Prototype
    targets: Targets


class Listed(Struct, frozen=True):
    """A line of `compiled_calls.txt`."""

    title: str
    #: Why the call goes through ctypes, if it does, and on which targets if not on all.
    reason: str
    on: str = ""


class Collected(Struct):
    """What the calls of a module add to the extension."""

    exports: list[Export] = []
    #: The targets on which each definition is used. A record follows those that it holds.
    records: dict[RecordType, Targets] = {}
    listed: list[Listed] = []
