"""The members of a descriptor. Each class is one way in which its twin sets fields.

`descriptors.py` explains descriptors and twins.
"""

from typing import final

from msgspec import Struct

from bindsmith.model.items import Field, Interface, Record
from bindsmith.model.types import Type
from bindsmith.passes.tags import Tagged


class Run(Struct, frozen=True):
    """A pointer field that points at several elements. An `element` of `void` means bytes."""

    field: Field
    element: Type
    #: Set if the elements are descriptors too.
    descriptor: "Descriptor | None"
    #: The callee may write to the elements, or through them.
    is_written: bool
    #: The field that counts how many elements, or bytes, the callee has processed.
    cursor: Field | None
    #: Each element is a pointer to narrow text.
    has_texts: bool = False


@final
class Counted(Struct, frozen=True):
    """Pointers that are set together, along with the length that they share."""

    length: Field | int
    runs: tuple[Run, ...]
    #: The elements are numbers, plain data or descriptors. Handles, for example, are not.
    is_proved: bool

    @property
    def is_required(self) -> bool:
        return self.is_proved and not all(run.field.optional for run in self.runs)

    @property
    def has_free_length(self) -> bool:
        """Whether all the pointers may be null whatever the length is, so that each can be set alone."""
        are_optional = all(run.field.optional and not run.cursor for run in self.runs)
        return are_optional and isinstance(self.length, Field)

    def runs_by_setter(self) -> list[tuple[Run, ...]]:
        return [(run,) for run in self.runs] if self.has_free_length else [self.runs]


@final
class Computed(Struct, frozen=True):
    """A pointer to read-only elements, whose number is computed from other fields."""

    field: Field
    element: Type
    #: It may stay null, and its elements are numbers or plain data.
    is_proved: bool


@final
class Text(Struct, frozen=True):
    """A pointer to narrow text that the callee only reads."""

    field: Field


@final
class Held(Struct, frozen=True):
    """A field that is a descriptor itself."""

    field: Field
    descriptor: "Descriptor"


@final
class Plain(Struct, frozen=True):
    """A field that may have any value."""

    field: Field


@final
class Count(Struct, frozen=True):
    """A length that also means something when all of its pointers are null."""

    field: Field
    runs: tuple[Run, ...]


@final
class One(Struct, frozen=True):
    """A pointer to a record, with no length.

    The metadata does not promise that one record is enough.
    """

    field: Field
    target: Type
    is_written: bool


@final
class Object(Struct, frozen=True):
    """A pointer to an interface."""

    field: Field
    interface: Interface


@final
class Payload(Struct, frozen=True):
    """A pointer that is set together with the tag which says what it points at."""

    field: Field
    tagged: Tagged
    is_written: bool


@final
class Link(Struct, frozen=True):
    """The pointer to the next struct of a chain."""

    field: Field
    #: Some struct may be chained to this one.
    is_head: bool
    is_written: bool


@final
class Value(Struct, frozen=True):
    """A field that is not a pointer, but for which some values are invalid, such as a handle."""

    field: Field


@final
class Unchecked(Struct, frozen=True):
    """A field that has no setter."""

    field: Field


#: The closed union of members. A field that the twin sets by itself, such as a length, is not a
#: member.
Member = (
    Counted
    | Computed
    | Text
    | Held
    | Plain
    | Count
    | One
    | Object
    | Payload
    | Link
    | Value
    | Unchecked
)


def is_proved(member: Member) -> bool:
    """Whether the metadata says enough for the member's setter to be safe."""
    if type(member) is Counted or type(member) is Computed:
        return member.is_proved
    return isinstance(member, Text | Held | Plain)


class Descriptor(Struct, frozen=True, eq=False):
    record: Record
    members: tuple[Member, ...]
    #: The callee may write through one of its pointers, so a call needs an exclusive borrow.
    is_written: bool
    #: Every twin that safe code can make is valid to pass to the callee.
    is_sound: bool
    #: It or one of its parts has a cursor.
    has_cursor: bool
    #: It or one of its parts has a length that the twin sets from a slice.
    has_lengths: bool
    #: The twin holds no exclusive borrow, so it may be `Copy`.
    may_be_copied: bool

    @property
    def parts(self) -> list["Descriptor"]:
        return parts_of(self.members)

    def requires(self, member: Member) -> bool:
        """Whether a new twin must be given this member."""
        if type(member) is Counted:
            return member.is_required
        if type(member) is Text:
            return not (self.record.union or member.field.optional)
        return type(member) is Held and not self.record.union

    @property
    def pointees(self) -> list[Type]:
        """The types that it points at without a length."""
        found = [member.target for member in self.members if type(member) is One]
        for member in self.members:
            if type(member) is Payload:
                found += [v.payload for v in member.tagged.variants if v.payload]
        return found


def runs_of(members: tuple[Member, ...]) -> list[Run]:
    return [run for member in members if type(member) is Counted for run in member.runs]


def parts_of(members: tuple[Member, ...]) -> list[Descriptor]:
    """The descriptors that these members hold or point at."""
    held = [member.descriptor for member in members if type(member) is Held]
    return held + [run.descriptor for run in runs_of(members) if run.descriptor]
