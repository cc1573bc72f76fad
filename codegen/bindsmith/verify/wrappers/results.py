"""What the callee gives in a trial, and what the user must then get and free."""

from collections.abc import Mapping, Sequence

from bindsmith.model.items import Function, Handle
from bindsmith.model.types import CHARACTERS, Pointer, Type
from bindsmith.verify.calls import RESULT
from bindsmith.verify.subject import Subject
from bindsmith.verify.wrappers.contracts import Argument, Contract, Result, Undrivable
from bindsmith.verify.wrappers.values import Data, Values, Variation


def undefined_after(contract: Contract) -> list[int]:
    """The return values after which some result is garbage."""
    params = contract.routine.params
    return sorted({value for param in params for value in param.undefined_if_returns})


def equal_to(contract: Contract, result: Result) -> Argument | None:
    """The argument that this owned result may equal, by `borrowed_if_equal`."""
    routine = contract.routine
    node = routine if result.position == RESULT else routine.params[result.position]
    named = (a for a in contract.arguments if a.param.name == node.borrowed_if_equal)
    return next(named, None) if result.form == "owned" else None


class Results:
    """Plans the results of a trial.

    `callees` maps each function's id to its callee's number.
    """

    def __init__(
        self, subject: Subject, values: Values, callees: Mapping[int, int]
    ) -> None:
        self._subject, self._index = subject, subject.index
        self._values, self._callees = values, callees

    def status(self, contract: Contract, variation: Variation) -> str | None:
        """The callee's return value in hex, which says whether the call succeeded."""
        if not (sample := contract.call.result):
            return None
        if variation.returns is not None:
            return self._subject.in_hex(variation.returns, sample.size)
        if contract.succeeds_with is not None:
            return self._subject.in_hex(contract.succeeds_with, sample.size)
        special = (*contract.fails_with, *undefined_after(contract))
        if contract.failure == "hresult":
            # A success need not be zero.
            return self._subject.in_hex(
                min({*range(1, len(special) + 2)} - {*special}), sample.size
            )
        return str(self._valid(sample.type, special)["image"])

    def of(
        self,
        contract: Contract,
        result: Result,
        arguments: Sequence[Data],
        variation: Variation,
    ) -> Data:
        """Plan one result.

        The callee returns the bytes `given`, or the address of `units` if `points` is
        set. The user must get `image` or that address, and the wrapper must free it if
        `is_owed` is set.
        """
        param = None
        if result.position != RESULT:
            param = contract.routine.params[result.position]
        data: Data = {
            "name": f"`{param.name}`" if param else "the result",
            "position": result.position,
            "form": result.form,
            "is_absent": variation.is_sparse and result.may_be_absent,
            "is_borrowed": result.is_borrowed,
            "is_owed": False,
            "points": False,
        } | self._free(result)
        if result.buffer and result.buffer.is_filled:
            return data
        if result.interface:
            data["is_absent"] |= bool(
                param and variation.returns in param.undefined_if_returns
            )
            return data | {"is_counted": self._index.is_counted(result.interface)}
        special = () if param else (*contract.fails_with, *undefined_after(contract))
        handle = self._index.item_behind(result.type)
        invalid = handle.invalid if isinstance(handle, Handle) else ()
        data |= self._valid(result.type, (*special, *invalid))
        nothing = self._subject.in_hex(invalid[0] if invalid else 0, data["size"])
        is_read = result.free or result.form == "text"
        if param and is_read and variation.returns in param.undefined_if_returns:
            return data | {"is_absent": True, "given": data["image"], "image": nothing}
        may_be_null = nothing not in (
            self._subject.in_hex(value, data["size"]) for value in special
        )
        if variation.is_sparse and result.form != "value" and may_be_null:
            return data | {"is_absent": True, "given": nothing, "image": nothing}
        if variation.gives_back and (source := equal_to(contract, result)):
            image = arguments[source.position]["image"]
            return data | {"given": image, "image": image}
        if param and contract.arguments[result.position].role == "length":
            # The callee leaves a length that is neither the slices' nor zero.
            data["image"] = self._subject.in_hex(1, data["size"])
        data |= {"given": data["image"], "is_owed": bool(result.free)}
        return data | self._pointee(result)

    def _pointee(self, result: Result) -> Data:
        """Give a pointer result real memory to point at, because a language may read it
        as text.
        """
        pointer = self._index.underlying(result.type)
        if not isinstance(pointer, Pointer):
            return {}
        is_character = str(self._index.underlying(pointer.target)) in CHARACTERS
        if result.form == "text" or is_character:
            return {"points": True} | self._values.text(result.type, result.position)
        return {"points": True, "units": ""}

    def _free(self, result: Result) -> Data:
        if not result.free:
            return {"free": None}
        if id(result.free) not in self._callees:
            raise Undrivable(
                f"`{result.free.name}`, which frees a result, has no callee"
            )
        return {
            "free": self._callees[id(result.free)],
            "free_name": f"`{result.free.name}`",
            "frees_by_address": self._takes_address(result.free, result.type),
        }

    def _takes_address(self, free: Function, type_: Type) -> bool:
        """Whether a destructor takes a `T**` to free a `T*`."""
        underlying = self._index.underlying
        taken, value = underlying(free.params[0].type), underlying(type_)
        if not isinstance(taken, Pointer):
            return False
        if not isinstance(value, Pointer):
            return underlying(taken.target) == value
        return self._depth(taken) > self._depth(value)

    def _depth(self, type_: Type) -> int:
        depth = 0
        while isinstance(type_ := self._index.underlying(type_), Pointer):
            type_, depth = type_.target, depth + 1
        return depth

    def _valid(self, type_: Type, excluded: tuple[int, ...]) -> Data:
        """A sample that is not among `excluded`, which are failure values and invalid handles."""
        data = self._values.sample(type_)
        taken = {self._subject.in_hex(value, data["size"]) for value in excluded}
        if data["image"] in taken:
            others = (
                self._subject.in_hex(value, data["size"])
                for value in range(len(taken) + 1)
            )
            data["image"] = next(other for other in others if other not in taken)
        return data
