"""Finding descriptors: records whose pointers can be made from borrowed slices and references.

In Rust, a descriptor gets a twin: a struct with the same layout, whose setters also set the
lengths and tags. A call that is vouched for takes the twin, so no pointer dangles and no length
is too great.
"""

from functools import cached_property

from bindsmith.model.index import Index
from bindsmith.model.items import Field, Record
from bindsmith.model.sizes import names_in
from bindsmith.model.types import INTEGERS, VOID, Array, Pointer, Primitive, Type
from bindsmith.passes.calls.plain_data import PlainData
from bindsmith.passes.calls.pointees import (
    encoding_of,
    has_fixed_size,
    interface_of,
    length_of,
    plain_pointer,
)
from bindsmith.passes.chains import heads_of, link_of
from bindsmith.passes.descriptor_members import (
    Computed,
    Count,
    Counted,
    Descriptor,
    Held,
    Link,
    Member,
    Object,
    One,
    Payload,
    Plain,
    Run,
    Text,
    Unchecked,
    Value,
    is_proved,
    parts_of,
    runs_of,
)
from bindsmith.passes.tags import tagged

#: How deep descriptors may nest. A pointer at a greater depth is left unchecked.
_DEEPEST = 24


class Descriptors:
    def __init__(self, index: Index) -> None:
        self._index, self._plain_data = index, PlainData(index)
        self._known: dict[str, Descriptor | None] = {}

    def of(self, type_: Type, depth: int = 0) -> Descriptor | None:
        """The descriptor for a type, or None if the type is not one."""
        record = self._index.item_behind(type_)
        if type(record) is not Record or depth > _DEEPEST:
            return None
        if record.name not in self._known:
            # A recursive record finds this entry, which ends the recursion.
            self._known[record.name] = None
            if self._is_simple(record, type_):
                self._known[record.name] = self._describe(record, depth + 1)
        return self._known[record.name]

    def _is_simple(self, record: Record, type_: Type) -> bool:
        """Whether the record can have a twin.

        It must belong to this package, be the same on all targets, have a fixed size, and not
        be packed or volatile.
        """
        index = self._index
        is_foreign = record.package or record.rust_type
        if is_foreign or record.name in index.qualified:
            return False
        is_packed = record.pack or record.packed or any(f.packed for f in record.fields)
        is_one = record.name in index.unique and index.is_uniform(type_)
        return is_one and not is_packed and has_fixed_size(type_, index)

    @cached_property
    def _heads(self) -> set[int]:
        """The identities of the structs that another extends."""
        return {
            id(head)
            for found in self._index.types.values()
            for item in found
            if type(item) is Record and item.extends
            for head in heads_of(item, self._index)
        }

    def _describe(self, record: Record, depth: int) -> Descriptor | None:
        members = self._members(record, depth)
        if all(type(member) in (Plain, Value, Unchecked) for member in members):
            return None
        proved = tuple(filter(is_proved, members))
        runs, parts = runs_of(proved), parts_of(proved)
        left = [run.field for run in runs_of(members) if run not in runs]
        left += [m.field for m in members if not (type(m) is Counted or is_proved(m))]
        is_written = any(r.is_written for r in runs) or any(p.is_written for p in parts)
        links = [m for m in members if type(m) is Link and m.is_head]
        is_written = is_written or any(link.is_written for link in links)
        is_exclusive = any(run.is_written for run in runs_of(members)) or any(
            m.is_written for m in members if type(m) is One or type(m) is Payload
        )
        return Descriptor(
            record,
            members,
            is_written=is_written,
            is_sound=not record.union
            and all(part.is_sound for part in parts)
            and all(run.descriptor or run.element in self._plain_data for run in runs)
            and all(map(self._may_be_left, left)),
            has_cursor=any(r.cursor for r in runs) or any(p.has_cursor for p in parts),
            has_lengths=not record.union
            and (bool(runs) or any(part.has_lengths for part in parts)),
            may_be_copied=not (is_written or is_exclusive or links),
        )

    def _members(self, record: Record, depth: int) -> tuple[Member, ...]:
        groups = [] if record.union else self._groups(record, depth)
        own: dict[str, Member] = {group.runs[0].field.name: group for group in groups}
        implied = {
            name
            for group in groups
            for run in group.runs
            for name in (run.field.name, length_of(run.field), run.field.cursor)
        }
        for group in groups:
            if group.has_free_length and isinstance(group.length, Field):
                own[group.length.name] = Count(group.length, group.runs)
        if (found := tagged(record, self._index)) and not found.tag.bits:
            own[found.pointer.name] = Payload(
                found.pointer, found, self._is_written(found.pointer)
            )
            implied.add(found.tag.name)
        if link := link_of(record):
            is_head = id(record) in self._heads
            own[link.name] = Link(link, is_head, self._is_written(link))
            # A field with a default before the link, like Vulkan's `sType`, identifies the
            # struct. It gets no setter.
            before = record.fields[: record.fields.index(link)]
            implied |= {field.name for field in before if field.default is not None}
        for field in record.fields:
            if field.computed_length and (computed := self._computed(field)):
                # Each operand needs a setter of its own, which can check that the slice is
                # still long enough.
                operands = set(names_in(field.computed_length))
                if operands.isdisjoint(implied) and operands.isdisjoint(own):
                    own[field.name] = computed
        bounds = {n for f in record.fields for n in (length_of(f), f.cursor, f.tag)}
        return tuple(
            own.get(field.name) or self._member(field, field.name in bounds, depth)
            for field in record.fields
            if field.name in own or field.name not in implied
            if field.default != "sizeof" and field.bits is None
        )

    def _computed(self, field: Field) -> Computed | None:
        pointer = plain_pointer(field.type, self._index)
        if not (pointer and pointer.const):
            return None
        element = pointer.target
        if self._index.unalias(element) != VOID and not has_fixed_size(
            element, self._index
        ):
            return None
        return Computed(field, element, field.optional and element in self._plain_data)

    def _is_written(self, field: Field) -> bool:
        pointer = plain_pointer(field.type, self._index)
        return not (pointer and pointer.const)

    def _groups(self, record: Record, depth: int) -> list[Counted]:
        """Group the pointers by their length.

        A group is kept only if all of its pointers can be borrowed.
        """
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
            is_known = all(map(self._has_known_elements, runs))
            if isinstance(length, int):
                groups.append(Counted(length, runs, is_known))
            elif length and self._is_integer(fields[length]):
                groups.append(Counted(fields[length], runs, is_known))
        return groups

    def _has_known_elements(self, run: Run) -> bool:
        is_number = type(self._index.unalias(run.element)) is Primitive
        return bool(run.descriptor or is_number or run.element in self._plain_data)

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
        has_texts = pointer.const and self._is_text_pointer(element)
        if type(element) is Pointer and not has_texts:
            return None
        if element != VOID and not has_fixed_size(element, index):
            return None
        cursor = fields.get(field.cursor)
        if cursor and (descriptor or not self._is_integer(cursor)):
            return None
        is_written = not pointer.const or bool(descriptor and descriptor.is_written)
        return Run(field, pointer.target, descriptor, is_written, cursor, has_texts)

    def _is_text_pointer(self, type_: Type) -> bool:
        pointer = plain_pointer(type_, self._index)
        if not (pointer and pointer.const):
            return False
        return self._index.unalias(pointer.target) == Primitive("char")

    def _member(self, field: Field, is_bound: bool, depth: int) -> Member:
        pointer = plain_pointer(field.type, self._index)
        if field.string and pointer and pointer.const and not length_of(field):
            is_narrow = encoding_of(pointer, self._index) == "utf-8"
            return Text(field) if is_narrow else Unchecked(field)
        if descriptor := self.of(field.type, depth):
            return Held(field, descriptor)
        if type(self._index.unalias(field.type)) is Pointer:
            return self._pointer(field)
        if field.type in self._plain_data and not (is_bound or field.string):
            return Plain(field)
        return Unchecked(field) if field.string else Value(field)

    def _pointer(self, field: Field) -> Member:
        index, pointer = self._index, plain_pointer(field.type, self._index)
        if not pointer or field.array or length_of(field):
            return Unchecked(field)
        if interface := interface_of(pointer, index):
            return Object(field, interface)
        is_record = type(index.item_behind(pointer.target)) is Record
        if is_record and has_fixed_size(pointer.target, index):
            return One(field, pointer.target, not pointer.const)
        return Unchecked(field)

    def _is_integer(self, field: Field) -> bool:
        behind = self._index.unalias(field.type)
        is_integer = type(behind) is Primitive and behind.name in INTEGERS
        return is_integer and field.bits is None

    def _may_be_left(self, field: Field) -> bool:
        """Whether the field needs no setting, because its initial value is valid for the callee."""
        behind = self._index.unalias(field.type)
        is_data = type(behind) is Primitive or field.type in self._plain_data
        is_text = type(behind) is Array and field.string
        return is_data or is_text or field.optional or field.default is not None
