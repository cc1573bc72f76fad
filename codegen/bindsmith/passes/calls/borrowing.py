"""Deciding which descriptors get twins, and which vouched functions take those twins."""

from collections.abc import Sequence
from functools import cached_property

from msgspec.structs import replace

from bindsmith.model.index import Index
from bindsmith.model.items import Alias, Function, Interface, Item, Record, Routine
from bindsmith.model.types import Named, innermost
from bindsmith.model.walk import of_kinds, type_uses
from bindsmith.passes.calls import roles
from bindsmith.passes.calls.call_plan import CallPlan
from bindsmith.passes.calls.pointees import length_of, plain_pointer
from bindsmith.passes.chains import heads_of
from bindsmith.passes.descriptor_members import Descriptor
from bindsmith.passes.descriptors import Descriptors


class Borrowing:
    """The twins of an API. Until `twins` is read, it looks only at the records of vouched functions."""

    def __init__(self, items: Sequence[Item], index: Index) -> None:
        self._index, self._descriptors = index, Descriptors(index)
        self._items = items
        # Going in order gives every process the same answer for records in a cycle.
        pending = [
            descriptor
            for item in items
            if type(item) is Function and item.safe and not item.variadic
            for param in item.params
            if param.direction != "out"
            if param.direction or param.optional or length_of(param)
            if (pointer := plain_pointer(param.type, index))
            and (descriptor := self._descriptors.of(pointer.target))
            and descriptor.has_lengths
        ]
        #: The descriptors that vouched functions take, by the identity of their records.
        self.vouched: dict[int, Descriptor] = {}
        while pending:
            if id((descriptor := pending.pop()).record) not in self.vouched:
                self.vouched[id(descriptor.record)] = descriptor
                pending += descriptor.parts

    @cached_property
    def twins(self) -> dict[int, Descriptor]:
        """The descriptors that get a twin, by the identity of their records.

        Every descriptor gets one in a module that has lengths, tags or chains, and so does each
        descriptor that those refer to.
        """
        records = of_kinds(self._items, (Record,))
        modules = {record.module for record in records if self._is_annotated(record)}
        pending = [self._of(record) for record in records if record.module in modules]
        pending += self.vouched.values()
        twins: dict[int, Descriptor] = {}
        while pending:
            if (descriptor := pending.pop()) and id(descriptor.record) not in twins:
                twins[id(descriptor.record)] = descriptor
                pending += descriptor.parts
                pending += map(self._descriptors.of, descriptor.pointees)
        return twins

    @cached_property
    def used_alone(self) -> set[int]:
        """The identities of the records that are used other than at the end of a chain."""
        used = {
            innermost(type_)
            for item in self._items
            if type(item) is not Alias
            for _, key, type_ in type_uses(item)
            if key != "extends"
        }
        records = of_kinds(self._items, (Record,))
        heads = {id(head) for each in records for head in heads_of(each, self._index)}
        return heads | {id(self._index.item_behind(type_)) for type_ in used}

    @cached_property
    def passed_in_slices(self) -> set[int]:
        """The identities of the items that some parameter passes an array of."""
        routines: list[Routine] = [*of_kinds(self._items, (Function,))]
        for interface in of_kinds(self._items, (Interface,)):
            routines += interface.methods
        return {
            id(self._index.item_behind(pointer.target))
            for routine in routines
            for param in routine.params
            if param.length or param.byte_length or param.array
            if (pointer := plain_pointer(param.type, self._index))
        }

    def _of(self, record: Record) -> Descriptor | None:
        if record.name not in self._index.unique:
            return None
        return self._descriptors.of(Named(record.name))

    def _is_annotated(self, record: Record) -> bool:
        for field in record.fields:
            if field.tag or field.chain or field.computed_length:
                return True
            if (field.length or field.byte_length) and plain_pointer(
                field.type, self._index
            ):
                return True
        return False

    def own_plan(self, routine: Routine, call: CallPlan) -> CallPlan:
        """The plan of the function's main wrapper.

        It takes twins only if one of them has a cursor.
        """
        other = self.second_plan(routine, call)
        if other and any(d.has_cursor for d in descriptors_of(other)):
            return other
        return call

    def second_plan(self, routine: Routine, call: CallPlan) -> CallPlan | None:
        """The plan of a second wrapper, which takes twins where `call` takes plain structs."""
        if type(routine) is not Function or not (self.vouched and routine.safe):
            return None
        arguments = tuple(map(self._argument, call.arguments))
        if routine.variadic or arguments == call.arguments:
            return None
        return replace(call, arguments=arguments)

    def _argument(self, argument: roles.Argument) -> roles.Argument:
        if argument.param.direction == "out":
            return argument
        if type(argument) is roles.Reference:
            type_ = argument.type
        elif type(argument) is roles.Slice:
            type_ = argument.element
        else:
            return argument
        descriptor = self.vouched.get(id(self._index.item_behind(type_)))
        if descriptor and descriptor.has_lengths:
            return replace(argument, descriptor=descriptor)
        return argument


def descriptors_of(call: CallPlan) -> list[Descriptor]:
    return [
        argument.descriptor
        for argument in call.arguments
        if isinstance(argument, roles.Reference | roles.Slice) and argument.descriptor
    ]
