"""Which calls and implementations Rust may offer without `unsafe`."""

from typing import assert_never

from bindsmith.model.arrays import is_array, wants_checks
from bindsmith.model.index import Index
from bindsmith.model.items import Function, Interface, Param, Routine
from bindsmith.model.types import HRESULT, VOID, Type
from bindsmith.passes.calls import roles
from bindsmith.passes.calls.call_plan import CallPlan
from bindsmith.passes.calls.obligations import Obligations
from bindsmith.passes.calls.plain_data import PlainData
from bindsmith.passes.objects.lending import Lending, lending_of
from bindsmith.passes.objects.relations import object_behind

_BARE_HANDLE = (
    "`{}` is a bare handle, which anyone can make up. Only a method takes its owner."
)


def trusts_callee(call: CallPlan) -> bool:
    """Whether a wrapper reads, frees or adds a reference through an address that the callee gives."""
    if call.destructors or (call.returned and call.returned.encoding):
        return True
    results = roles.Result, roles.ObjectResult, roles.Request
    return any(isinstance(a, results) and a.param.borrowed for a in call.arguments)


class Safety:
    def __init__(self, index: Index) -> None:
        self._index = index
        self._plain_data = PlainData(index)
        self.obligations = Obligations(index, self._plain_data)

    def of_call(
        self, routine: Routine, call: CallPlan, owner: Interface | None = None
    ) -> bool:
        """Whether a call is safe. `owner` is a method's interface."""
        return bool(routine.safe) and not self.why_unsafe(routine, call, owner)

    def why_unsafe(
        self, routine: Routine, call: CallPlan, owner: Interface | None = None
    ) -> list[str]:
        """The reasons that a call is unsafe although it has `safe`, as sentences."""
        if owner and not self._index.is_counted(owner):
            return ["The object counts no references, so nothing keeps it alive."]
        if type(routine) is Function and routine.variadic:
            return ["It is variadic, so nothing checks its further arguments."]
        if type(routine) is Function and wants_checks(routine):
            return ["The sizes of its arrays are not checked."]
        lending = lending_of(routine, call, self._index)
        if lending.takes_objects:
            return [
                _BARE_HANDLE.format(call.arguments[position].param.name)
                for position in sorted({*lending.lent, *lending.consumed})
            ]
        if routine.safe == "inferred":
            return self.obligations.of_call(routine, call)
        return []

    def of_member(self, function: Function, call: CallPlan, lending: Lending) -> bool:
        """Whether an object's method or constructor is safe. It takes owners of handles."""
        # Dropping an owner calls the destructor too, so the key `free` has already vouched for
        # it.
        closes = any(type(a) is roles.Consumed and a.closes for a in call.arguments)
        if function.safe == "inferred" or (function.safe is None and closes):
            return not self.obligations.of_call(function, call, lending)
        return bool(function.safe)

    def of_array_call(self, function: Function, unchecked: list[Param]) -> bool:
        """Whether a checked array call is safe. Declaring its shapes vouches for it."""
        has_shapes = any(map(is_array, function.params))
        is_vouched = function.safe or (function.safe is None and has_shapes)
        return bool(is_vouched) and not self.why_array_call_unsafe(function, unchecked)

    def why_array_call_unsafe(
        self, function: Function, unchecked: list[Param]
    ) -> list[str]:
        """Like `why_unsafe`, for a checked array call."""
        if bare := [p for p in unchecked if object_behind(p.type, self._index)]:
            return [_BARE_HANDLE.format(param.name) for param in bare]
        if function.safe is True:
            return []
        return list(filter(None, map(self.obligations.of_value, unchecked)))

    def gives_addresses(self, routine: Routine, call: CallPlan) -> bool:
        """Whether the callee gives a pointer, a handle or a length that the caller relies on."""
        returns = self._index.unalias(routine.returns)
        if returns not in (VOID, HRESULT) and routine.returns not in self._plain_data:
            return True
        return any(map(self._gives_address, call.arguments))

    def _gives_address(self, argument: roles.Argument) -> bool:
        match argument:
            case roles.Length():
                return argument.mutable
            case roles.Result():
                return self._may_hold_address(argument.output.type)
            case roles.ObjectResult():
                return not self._index.is_counted(argument.interface)
            case roles.Reference():
                return argument.mutable and self._may_hold_address(argument.type)
            case roles.Slice():
                if argument.mutable and argument.interface:
                    return not self._index.is_counted(argument.interface)
                return argument.mutable and self._may_hold_address(argument.element)
            case (
                roles.Value()
                | roles.Retained()
                | roles.Consumed()
                | roles.FunctionPointer()
                | roles.Closure()
                | roles.UserData()
                | roles.UserDataDestructor()
                | roles.Object()
                | roles.Text()
                | roles.Filled()
                | roles.Count()
                | roles.Zero()
                | roles.Iid()
                | roles.Request()
            ):
                return False
            case _:
                assert_never(argument)

    def _may_hold_address(self, type_: Type) -> bool:
        is_bytes = self._index.unalias(type_) == VOID
        return not is_bytes and type_ not in self._plain_data
