"""Has a vouched function take the twins of descriptors, in place of the plain structs."""

from collections.abc import Iterable

from msgspec.structs import replace

from bindsmith.model.index import Index
from bindsmith.model.items import Function, Item, Routine
from bindsmith.passes.calls import roles
from bindsmith.passes.calls.call_plan import CallPlan
from bindsmith.passes.calls.pointees import length_of, plain_pointer
from bindsmith.passes.descriptors import Descriptor, Descriptors


class Borrowing:
    """It looks at no record that no vouched function points at."""

    def __init__(self, items: Iterable[Item], index: Index) -> None:
        self._index, self._descriptors = index, Descriptors(index)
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
        ]
        #: The descriptors that get a twin, by the identity of their records.
        self.twins: dict[int, Descriptor] = {}
        while pending:
            if id((descriptor := pending.pop()).record) not in self.twins:
                self.twins[id(descriptor.record)] = descriptor
                pending += descriptor.parts

    def own_plan(self, routine: Routine, call: CallPlan) -> CallPlan:
        """The function itself takes twins if one of them has a cursor."""
        other = self.second_plan(routine, call)
        if other and any(d.has_cursor for d in descriptors_of(other)):
            return other
        return call

    def second_plan(self, routine: Routine, call: CallPlan) -> CallPlan | None:
        """The plan of a wrapper that takes twins, where `call` takes plain structs."""
        if type(routine) is not Function or not (self.twins and routine.safe):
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
        descriptor = self.twins.get(id(self._index.item_behind(type_)))
        return replace(argument, descriptor=descriptor) if descriptor else argument


def descriptors_of(call: CallPlan) -> list[Descriptor]:
    return [
        argument.descriptor
        for argument in call.arguments
        if isinstance(argument, roles.Reference | roles.Slice) and argument.descriptor
    ]
