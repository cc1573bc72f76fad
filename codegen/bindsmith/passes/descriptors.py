"""Descriptors: structs whose pointers can be made from borrowed slices.

A language that checks borrows gives each a twin that sets the lengths itself. A vouched
call takes the twin, so that no pointer dangles and no length is too great.
"""

from typing import final

from msgspec import Struct

from bindsmith.model.index import Index
from bindsmith.model.items import Field, Record
from bindsmith.model.types import INTEGERS, VOID, Array, Primitive, Type
from bindsmith.passes.calls.plain_data import PlainData
from bindsmith.passes.calls.pointees import (
    encoding_of,
    has_fixed_size,
    length_of,
    plain_pointer,
)

#: A longer chain of descriptors ends in a pointer that is not checked.
_DEEPEST = 24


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


@final
class Counted(Struct, frozen=True):
    """Pointers that are set together, along with the length that they share."""

    length: Field | int
    runs: tuple[Run, ...]

    @property
    def is_required(self) -> bool:
        return not all(run.field.optional for run in self.runs)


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
class Unchecked(Struct, frozen=True):
    """A field whose value only the user can answer for."""

    field: Field


#: A closed set. A field that the twin sets itself, such as a length, is no member.
Member = Counted | Text | Held | Plain | Unchecked


class Descriptor(Struct, frozen=True, eq=False):
    record: Record
    members: tuple[Member, ...]
    #: The callee may write through one of its pointers, so a call needs it to itself.
    is_written: bool
    #: Every twin that safe code can make is fit to pass.
    is_sound: bool
    #: It or one of its parts has a cursor.
    has_cursor: bool

    @property
    def parts(self) -> list["Descriptor"]:
        return _parts(self.members)


def _runs(members: tuple[Member, ...]) -> list[Run]:
    return [run for member in members if type(member) is Counted for run in member.runs]


def _parts(members: tuple[Member, ...]) -> list[Descriptor]:
    """The descriptors that these members hold or point at."""
    held = [member.descriptor for member in members if type(member) is Held]
    return held + [run.descriptor for run in _runs(members) if run.descriptor]


class Descriptors:
    def __init__(self, index: Index) -> None:
        self._index, self._plain_data = index, PlainData(index)
        self._known: dict[str, Descriptor | None] = {}

    def of(self, type_: Type, depth: int = 0) -> Descriptor | None:
        """The descriptor that a type is, if it is one."""
        record = self._index.item_behind(type_)
        if type(record) is not Record or depth > _DEEPEST:
            return None
        if record.name not in self._known:
            # A record that leads back to itself finds this.
            self._known[record.name] = None
            if self._is_simple(record, type_):
                self._known[record.name] = self._describe(record, depth + 1)
        return self._known[record.name]

    def _is_simple(self, record: Record, type_: Type) -> bool:
        """Whether it is one ordinary struct of this package, on all of its targets."""
        index = self._index
        is_foreign = record.package or record.rust_type
        if record.union or is_foreign or record.name in index.qualified:
            return False
        is_packed = record.pack or record.packed or any(f.packed for f in record.fields)
        is_one = record.name in index.unique and index.is_uniform(type_)
        return is_one and not is_packed and has_fixed_size(type_, index)

    def _describe(self, record: Record, depth: int) -> Descriptor | None:
        groups = self._groups(record, depth)
        starts = {group.runs[0].field.name: group for group in groups}
        runs = [run for group in groups for run in group.runs]
        implied = {
            n for r in runs for n in (r.field.name, length_of(r.field), r.field.cursor)
        }
        bounds = {n for f in record.fields for n in (length_of(f), f.cursor, f.tag)}
        members = tuple(
            starts.get(field.name) or self._member(field, field.name in bounds, depth)
            for field in record.fields
            if field.name in starts or field.name not in implied
            if field.default != "sizeof" and field.bits is None
        )
        parts = _parts(members)
        if not (runs or parts):
            return None
        unchecked = [member.field for member in members if type(member) is Unchecked]
        return Descriptor(
            record,
            members,
            is_written=any(
                [r.is_written for r in runs] + [p.is_written for p in parts]
            ),
            is_sound=all(part.is_sound for part in parts)
            and all(run.descriptor or run.element in self._plain_data for run in runs)
            and all(map(self._may_be_left, unchecked)),
            has_cursor=any(r.cursor for r in runs) or any(p.has_cursor for p in parts),
        )

    def _groups(self, record: Record, depth: int) -> list[Counted]:
        """A length is implied only if every pointer that shares it can be borrowed."""
        fields = {field.name: field for field in record.fields}
        sharing: dict[str, list[Field]] = {}
        for field in record.fields:
            if length := length_of(field):
                key = length if isinstance(length, str) else field.name
                sharing.setdefault(key, []).append(field)
        groups = []
        for pointers in sharing.values():
            length = length_of(pointers[0])
            found = [self._run(field, fields, depth) for field in pointers]
            runs = tuple(filter(None, found))
            if len(runs) < len(found):
                continue
            if isinstance(length, int):
                groups.append(Counted(length, runs))
            elif length and self._is_integer(fields[length]):
                groups.append(Counted(fields[length], runs))
        return groups

    def _run(self, field: Field, fields: dict[str, Field], depth: int) -> Run | None:
        index = self._index
        pointer = plain_pointer(field.type, index)
        if pointer is None or field.string or field.tag:
            return None
        element = index.unalias(pointer.target)
        is_number = type(element) is Primitive
        if field.byte_length is not None and (
            not is_number or isinstance(field.byte_length, int)
        ):
            return None
        descriptor = self.of(pointer.target, depth)
        if not (descriptor or is_number or element in self._plain_data):
            return None
        if element != VOID and not has_fixed_size(element, index):
            return None
        cursor = fields.get(field.cursor)
        if cursor and (descriptor or not self._is_integer(cursor)):
            return None
        is_written = not pointer.const or bool(descriptor and descriptor.is_written)
        return Run(field, pointer.target, descriptor, is_written, cursor)

    def _member(self, field: Field, is_bound: bool, depth: int) -> Member:
        pointer = plain_pointer(field.type, self._index)
        if field.string and pointer and pointer.const and not length_of(field):
            is_narrow = encoding_of(pointer, self._index) == "utf-8"
            return Text(field) if is_narrow else Unchecked(field)
        if descriptor := self.of(field.type, depth):
            return Held(field, descriptor)
        is_plain = field.type in self._plain_data and not (is_bound or field.string)
        return Plain(field) if is_plain else Unchecked(field)

    def _is_integer(self, field: Field) -> bool:
        behind = self._index.unalias(field.type)
        is_integer = type(behind) is Primitive and behind.name in INTEGERS
        return is_integer and field.bits is None

    def _may_be_left(self, field: Field) -> bool:
        """Whether the callee can do with what a new record holds in this field."""
        behind = self._index.unalias(field.type)
        is_data = type(behind) is Primitive or field.type in self._plain_data
        is_text = type(behind) is Array and field.string
        return is_data or is_text or field.optional or field.default is not None
