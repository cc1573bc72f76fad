"""The views of the extension's C file."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Literal

from msgspec import Struct

from bindsmith.model.targets import Targets

if TYPE_CHECKING:
    from bindsmith.backends.python import views as wrapper

#: A `pattern` is an integer that may be written with or without a sign. An `aggregate`
#: is whatever ctypes holds in a record. Only a bridge passes any `other` type.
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
    #: It has the record's own members, where any other only goes in the same registers.
    is_exact: bool = False
    pack: int | None = None
    packed: bool = False
    align: int | None = None


class Prototype(Struct, frozen=True, kw_only=True):
    """The C type of what is called. That of a method starts with `this`."""

    returns: CType
    params: tuple[CType, ...]
    #: The macro for its convention, unless that is C's own.
    convention: str = ""
    is_method: bool = False
    #: The method returns its struct through a pointer after `this`.
    has_result_pointer: bool = False


class Argument(Struct, frozen=True, kw_only=True):
    """One of C's arguments. `role` picks its parts of `extension/roles.c.j2`."""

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
    #: The type of its value, or for a room that of what C leaves there.
    type: CType
    #: Its place among the user's arguments, and among the call's slots.
    position: int = -1
    slot: int = -1
    #: The runtime's `BS_` flags.
    flags: tuple[str, ...] = ()
    #: A handle cannot be closed during the call.
    is_guarded: bool = False
    #: The number of elements that a slice must have.
    count: int | None = None
    #: The slices of a length.
    slices: tuple["Argument", ...] = ()
    by_pointer: bool = False
    #: What a room holds before the call.
    unset: int = 0
    #: The expression for how many elements a slice needs, or a buffer starts with.
    needed: str = ""
    #: A length is the size of an element of the slice in `slot`.
    is_stride: bool = False
    #: What tells the count of a buffer that is asked for, and the return values that mean ask again.
    told: str = ""
    incomplete: tuple[int, ...] = ()
    #: The buffer whose room a count starts as.
    room_of: "Argument | None" = None


class Given(Struct, frozen=True):
    """A value that the user or the finisher gets.

    A `plain` one is as ctypes gives it, and the class in `slot` makes a `named` one.
    `bytes` are those of a room, and an `object` is a Python object already.
    The user gets the `elements` of a buffer, and the finisher its `filling`.
    """

    form: Literal["plain", "named", "text", "bytes", "object", "elements", "filling"]
    variable: str
    type: CType
    slot: int = -1


class Test(Struct, frozen=True):
    """What holds of the return value of a call that may have failed."""

    kind: Literal["always", "negative", "among", "not_among", "predicate"]
    codes: tuple[int, ...] = ()
    #: The predicate's slot and its type.
    slot: int = -1
    prototype: Prototype | None = None


class Body(Struct, frozen=True):
    """A macro as a C function."""

    name: str
    prototype: Prototype
    expression: str


class Lookup(Struct, frozen=True):
    #: It has the addresses that the wrapper has found.
    slot: int
    #: The key is the first word of the first argument, and not that argument itself.
    by_first_word: bool


class Entry(Struct, frozen=True, kw_only=True):
    """The C function that Python calls."""

    prototype: Prototype
    #: How many arguments the user passes, with `self`.
    count: int
    arguments: tuple[Argument, ...]
    #: The positions of the arguments whose records have lengths, each with its slot.
    lengths: tuple[tuple[int, int], ...]
    #: The variables of slices that must not overlap.
    apart: tuple[tuple[str, str], ...]
    #: A method's place in the vtable. Its interface is in the first slot.
    vtable_slot: int | None
    #: Where it finds its function, if that is in a handle's table.
    table: Lookup | None
    #: The macro that it calls comes last, after those which that one calls.
    bodies: tuple[Body, ...]
    #: The arguments that the macro follows, which must not be null.
    followed: tuple[Argument, ...]
    #: Nothing that it does can block, or call back.
    is_pure: bool
    keep_gil: bool
    last_error: Literal["", "kept", "cleared"]
    #: When the finisher takes over, if there is one, and what it gets after the user's arguments.
    finish_if: Test | None
    handed: tuple[Given, ...]
    results: tuple[Given, ...]


class Finisher(Struct, frozen=True, kw_only=True):
    """The Python function that a compiled call ends in, if it fails or has a hard result."""

    #: The parameter for what a callback has raised, if one has.
    error: str
    #: The user's arguments, and those of them that the wrapper has in another variable.
    taken: Sequence["wrapper.Argument"]
    renamed: Sequence["wrapper.Argument"]
    outputs: Sequence["wrapper.Argument"]
    #: The type of each output that comes as bytes, by its variable.
    rooms: dict[str, str]


class Compiled(Struct, frozen=True):
    """What Python declares of a compiled call. `slots` are expressions."""

    key: str
    slots: list[str]
    finisher: Finisher | None


class Bridge(Struct, frozen=True):
    key: str
    #: The targets that need it, unless all do.
    on: str


class Export(Struct, frozen=True):
    """An entry, or the prototype of a bridge, on the targets that share it."""

    key: str
    view: Entry | Prototype
    targets: Targets


class Listed(Struct, frozen=True):
    """A line of the list of calls."""

    title: str
    #: Why it goes through ctypes, if it does, and where unless that is everywhere.
    reason: str
    on: str = ""


class Collected(Struct):
    """What the calls of a module add to the extension."""

    exports: list[Export] = []
    #: The targets on which each definition is used. A record follows those that it holds.
    records: dict[RecordType, Targets] = {}
    listed: list[Listed] = []
