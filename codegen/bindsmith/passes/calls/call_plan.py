"""The plan of a call: what its wrapper takes and returns, and how it fails."""

from typing import assert_never

from msgspec import Struct

from bindsmith.model.items import Function, Item
from bindsmith.passes.calls import roles
from bindsmith.passes.calls.failures import Failure, Infallible, Status
from bindsmith.passes.calls.roles import Argument, Output


class CallPlan(Struct, frozen=True, gc=False):
    """The plan of one wrapper.

    The wrapper returns `returned`, if there is one, and then each of `results`. Several values
    are returned as a tuple.
    """

    #: One for each parameter, in order.
    arguments: tuple[Argument, ...]
    #: None if the C function returns nothing, or only whether it failed.
    returned: Output | None
    failure: Failure
    #: The call returns a struct. For a method, how it does so depends on the COM convention.
    returns_struct: bool = False

    @property
    def can_fail(self) -> bool:
        return type(self.failure) is not Infallible

    @property
    def asks_twice(self) -> bool:
        return any(
            type(each) is roles.Filled and each.size is None and each.computed is None
            for each in self.arguments
        )

    @property
    def results(self) -> list[Argument]:
        return [argument for argument in self.arguments if is_result(argument)]

    @property
    def destructors(self) -> list[Function]:
        return [each.ownership.destructor for each in self._outputs() if each.ownership]

    @property
    def given_items(self) -> list[roles.Items]:
        """The buffers that the callee returns or allocates."""
        return [each.items for each in self._outputs() if each.items]

    def _outputs(self) -> list[Output]:
        outputs = [self.returned] if self.returned else []
        for argument in self.arguments:
            if type(argument) is roles.Result:
                outputs.append(argument.output)
        return outputs

    @property
    def closure_functions(self) -> list[Function]:
        """The library's functions that the trampolines of its closures call."""
        upcalls = [a.upcall for a in self.arguments if type(a) is roles.Closure]
        return [f for each in upcalls for f in (each.getter, each.reporter) if f]

    @property
    def needs(self) -> list[Item]:
        """What the wrapper uses besides the call and its types."""
        functions = self.destructors
        if self.returned and self.returned.items and self.returned.items.counter:
            functions.append(self.returned.items.counter)
        if type(self.failure) is not Status:
            return [*functions]
        return [*functions, self.failure.error, *self.failure.functions]

    @property
    def is_plain(self) -> bool:
        """Whether the wrapper takes and returns exactly what the C function does."""
        returned = self.returned
        if returned and returned.items:
            return False
        if self.can_fail or (returned and (returned.encoding or returned.ownership)):
            return False
        return all(map(is_plain, self.arguments))


def is_plain(argument: Argument) -> bool:
    """Whether the user passes just what C takes."""
    if type(argument) is roles.Retained:
        return not argument.param.optional
    return type(argument) is roles.Value or type(argument) is roles.FunctionPointer


def is_result(argument: Argument) -> bool:
    """Whether the user gets something back through it."""
    match argument:
        case roles.Result() | roles.ObjectResult() | roles.Request() | roles.Filled():
            return True
        case roles.Length():
            return argument.mutable
        case (
            roles.Value()
            | roles.Retained()
            | roles.Consumed()
            | roles.FunctionPointer()
            | roles.Closure()
            | roles.UserData()
            | roles.UserDataDestructor()
            | roles.Object()
            | roles.Reference()
            | roles.Slice()
            | roles.Text()
            | roles.Count()
            | roles.Zero()
            | roles.Iid()
        ):
            return False
        case _:
            assert_never(argument)
