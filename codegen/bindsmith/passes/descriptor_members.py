"""What a descriptor is made of: a member for each way in which its twin sets fields."""

from typing import final

from msgspec import Struct

from bindsmith.model.items import Field, Interface, Record
from bindsmith.model.types import Type
from bindsmith.passes.tags import Tagged


class Run(Struct, frozen=True):
    """A pointer to several elements. An `element` of `void` means bytes."""

    field: Field
    element: Type
    #: The elements are descriptors too.
    descriptor: "Descriptor | None"
    #: The callee may write to the elements, or through them.
    is_written: bool
    #: The field that says how many elements, or bytes, are done with.
    cursor: Field | None
    #: Each element is a pointer to narrow text.
    has_texts: bool = False


@final
class Counted(Struct, frozen=True):
    """Pointers that are set together, along with the length that they share."""

    length: Field | int
    runs: tuple[Run, ...]
    #: The elements are numbers, plain data or descriptors, and not such as handles.
    is_proved: bool

    @property
    def is_required(self) -> bool:
        return self.is_proved and not all(run.field.optional for run in self.runs)

    @property
    def has_free_length(self) -> bool:
        """Whether the length needs none of its pointers, so each of them can be set alone."""
        are_optional = all(run.field.optional and not run.cursor for run in self.runs)
        return are_optional and isinstance(self.length, Field)

    def runs_by_setter(self) -> list[tuple[Run, ...]]:
        return [(run,) for run in self.runs] if self.has_free_length else [self.runs]


@final
class Computed(Struct, frozen=True):
    """A pointer to elements that the callee only reads, as many as other fields say."""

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
    """A pointer to a record, with no length. Nothing says that one is enough."""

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
    """A field that is no pointer, and may not have just any value, such as a handle."""

    field: Field


@final
class Unchecked(Struct, frozen=True):
    """A field that has no setter."""

    field: Field


#: A closed set. A field that the twin sets itself, such as a length, is no member.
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
    """Whether the metadata tells all that its setter must see to."""
    if type(member) is Counted or type(member) is Computed:
        return member.is_proved
    return isinstance(member, Text | Held | Plain)


class Descriptor(Struct, frozen=True, eq=False):
    record: Record
    members: tuple[Member, ...]
    #: The callee may write through one of its pointers, so a call needs it to itself.
    is_written: bool
    #: Every twin that safe code can make is fit to pass.
    is_sound: bool
    #: It or one of its parts has a cursor.
    has_cursor: bool
    #: It or one of its parts sets a length that is proved.
    has_lengths: bool
    #: A copy would share no exclusive borrow.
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
        """What it points at other than through a length."""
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
