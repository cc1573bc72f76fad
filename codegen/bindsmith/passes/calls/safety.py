"""Which calls and implementations Rust may offer without `unsafe`."""

from bindsmith.model.arrays import is_array, wants_checks
from bindsmith.model.index import Index
from bindsmith.model.items import Function, Interface, Param, Routine
from bindsmith.model.types import HRESULT, VOID
from bindsmith.passes.calls.obligations import Obligations
from bindsmith.passes.calls.plain_data import PlainData
from bindsmith.passes.calls.plan import Argument, Call


class Safety:
    def __init__(self, index: Index) -> None:
        self._index = index
        self._plain_data = PlainData(index)
        self.obligations = Obligations(index, self._plain_data)

    def of_call(
        self, routine: Routine, call: Call, owner: Interface | None = None
    ) -> bool:
        """Whether a call is safe. `owner` is a method's interface."""
        if owner and not self._index.is_counted(owner):
            return False  # Nothing keeps the object alive.
        if type(routine) is Function and (routine.variadic or wants_checks(routine)):
            return False  # `safe` speaks of the checked array call alone.
        if routine.safe == "inferred":
            return not self.obligations.of_call(routine, call)
        return bool(routine.safe)

    def of_array_call(self, function: Function, unchecked: list[Param]) -> bool:
        """Whether a checked array call is safe. Declaring its shapes vouches for it."""
        has_shapes = any(map(is_array, function.params))
        if function.safe == "inferred" or (function.safe is None and has_shapes):
            return not any(map(self.obligations.of_value, unchecked))
        return bool(function.safe)

    def gives_addresses(self, routine: Routine, call: Call) -> bool:
        """Whether the callee hands back a pointer, a handle or a length to be trusted."""
        returns = self._index.unalias(routine.returns)
        if returns not in (VOID, HRESULT) and routine.returns not in self._plain_data:
            return True
        return any(map(self._gives_address, call.arguments))

    def _gives_address(self, argument: Argument) -> bool:
        if argument.role == "length":
            return argument.mutable
        if argument.interface:
            is_given = argument.role == "result" or argument.mutable
            return is_given and not self._index.is_counted(argument.interface)
        if argument.role != "result" and not argument.mutable:
            return False
        is_bytes = self._index.unalias(argument.type) == VOID
        return not is_bytes and argument.type not in self._plain_data
