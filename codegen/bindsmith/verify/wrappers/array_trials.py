"""Planning the trials of an array function's wrapper, as docs/arrays.md describes it.

A trial is data for templates/verify/wrappers/array_trial.py.
"""

from collections import Counter
from collections.abc import Iterator, Mapping

from msgspec import Struct
from msgspec.structs import replace

from bindsmith.model.arrays import row_major
from bindsmith.model.items import Function, Param
from bindsmith.model.types import BOOL, Type
from bindsmith.verify.subject import Subject
from bindsmith.verify.wrappers.array_layouts import (
    Layout,
    choose_numbers,
    layout_of,
    possible_layouts,
    size_of,
)
from bindsmith.verify.wrappers.contracts import Argument, Contract, Result, Undrivable
from bindsmith.verify.wrappers.results import Results
from bindsmith.verify.wrappers.values import Data, Values, Variation

#: The callee number that stands for C's `free`, unless the API declares `free` itself.
_C_FREE = -1


class _Case(Struct, frozen=True):
    """How one trial differs from the plain call."""

    #: The value of each parameter that a size names.
    numbers: Mapping[str, int]
    title: str = ""
    #: By position, a wrong layout for the user to pass.
    misfits: Mapping[int, Layout] = {}
    #: The name of a parameter that is given -1.
    negative: str = ""
    #: The user passes the arrays that the wrapper would otherwise make.
    passes_outputs: bool = False
    #: The position of an array that the callee fails to allocate.
    null: int | None = None


class ArrayTrials:
    """Plans the trials of array functions.

    `exports` has each callee's number by its symbol. With `has_shapes`, the language's
    arrays have a shape and strides.
    """

    def __init__(
        self,
        subject: Subject,
        callees: Mapping[int, int],
        exports: Mapping[str, int],
        has_shapes: bool,
    ) -> None:
        self._subject, self._exports, self._has_shapes = subject, exports, has_shapes
        self._values = Values(subject)
        self._results = Results(subject, self._values, callees)
        self._c_free = exports.get("free", _C_FREE)

    def of(self, contract: Contract) -> list[Data]:
        gives_array = any(result.form == "array" for result in contract.results)
        if gives_array and not self._exports.keys().isdisjoint(("calloc", "malloc")):
            raise Undrivable("it allocates, and a callee stands in for C's allocator")
        return [self._trial(contract, case) for case in self._cases(contract)]

    def _cases(self, contract: Contract) -> Iterator[_Case]:
        arrays = [
            (a.param, a.role != "array") for a in contract.arguments if a.is_array
        ]
        numbers = choose_numbers(arrays)
        yield _Case(numbers)
        zeros = dict.fromkeys(numbers, 0)
        if zeros and possible_layouts(arrays, zeros):
            yield _Case(zeros, "with sizes of 0")
        if self._has_shapes and any(a.role == "output" for a in contract.arguments):
            yield _Case(numbers, "with the user's own outputs", passes_outputs=True)
        # If only one array sets a parameter, any extent on that axis is valid.
        setters = Counter(n for a in contract.arguments for n in self._sets(a).values())
        for argument in contract.arguments:
            name, at = argument.param.name, argument.position
            if argument.role == "value" and name in numbers:
                if self._subject.kind(argument.type) == "i":
                    yield _Case(numbers, f"with a negative `{name}`", negative=name)
            elif argument.role == "allocated":
                if not layout_of(argument.param, numbers, True).is_empty:
                    yield _Case(numbers, f"when `{name}` is left null", null=at)
            elif argument.role == "array" or (argument.is_array and self._has_shapes):
                sets = self._sets(argument)
                free_axes = {axis for axis, n in sets.items() if setters[n] == 1}
                right = layout_of(argument.param, numbers, argument.role != "array")
                for words, wrong in self._misfits(argument, right, free_axes):
                    yield _Case(numbers, f"with `{name}` {words}", {at: wrong})

    def _sets(self, argument: Argument) -> dict[int, str]:
        """By axis, the parameters that take their values from the user's array."""
        param = argument.param
        extents = (size_of(param),) if param.shape is None else param.shape
        is_plain = len(extents) == 1 and _is_packed(param)
        if argument.role != "array" or not (self._has_shapes or is_plain):
            return {}
        return {axis: n for axis, n in enumerate(extents) if isinstance(n, str)}

    def _misfits(
        self, argument: Argument, right: Layout, free_axes: set[int]
    ) -> Iterator[tuple[str, Layout]]:
        """The layouts, each close to the right one, that the wrapper must refuse."""
        param = argument.param
        if right.is_empty or argument.is_one_number:
            return
        is_exact = param.shape is not None or argument.role == "output"
        if not self._has_shapes:
            is_exact &= _is_packed(param)
            right = Layout((right.span,), (1,), 0)
        is_exact |= bool(self._sets(argument))
        for axis, extent in enumerate(right.shape):
            changes = {"too short": -1} | ({"too long": 1} if is_exact else {})
            for words, change in () if axis in free_axes else changes.items():
                shape = (*right.shape[:axis], extent + change, *right.shape[axis + 1 :])
                wrong = replace(right, shape=shape)
                if wrong.is_possible:
                    yield words + f" on axis {axis}" * (len(shape) > 1), wrong
            stride = abs(right.strides[axis]) + 1
            strides = (*right.strides[:axis], stride, *right.strides[axis + 1 :])
            if self._has_shapes and extent > 1:
                yield f"at another stride on axis {axis}", replace(
                    right, strides=strides
                )

    def _trial(self, contract: Contract, case: _Case) -> Data:
        routine = contract.routine
        arguments = [self._argument(argument, case) for argument in contract.arguments]
        results = [
            self._result(contract, result, arguments, case)
            for result in (*contract.results, *contract.extents)
        ]
        return {
            "title": case.title,
            "has_arrays": True,
            "arguments": arguments,
            "results": results,
            "is_refused": bool(case.misfits or case.negative),
            "gives_null": case.null is not None,
            "c_free": self._c_free,
            "extensions": isinstance(routine, Function) and routine.extensions,
            "returns_address": False,
            **dict.fromkeys(("this", "returns", "error")),
            **dict.fromkeys(("errno", "uses_lists", "hands_over"), 0),
            "consults": [],
            "heap_free": None,
        }

    def _argument(self, argument: Argument, case: _Case) -> Data:
        param, type_ = argument.param, argument.type
        data: Data = {
            "name": f"`{param.name}`",
            "role": argument.role,
            "is_absent": False,
            "is_written": argument.is_written,
            "by_address": argument.by_address,
            "by_pointer": argument.by_address,
            "sizes": [],
        }
        if argument.is_array:
            wrong = case.misfits.get(argument.position)
            is_made = argument.role == "output" and not (case.passes_outputs or wrong)
            layout = wrong or layout_of(param, case.numbers, argument.role != "array")
            return data | self._array(param, type_, layout) | {"is_made": is_made}
        data |= self._values.sample(self._subject.as_parameter(type_))
        if param.name in case.numbers:
            number = -1 if param.name == case.negative else case.numbers[param.name]
            data |= {
                "image": self._subject.in_hex(number, data["size"]),
                "length": number,
            }
        return data

    def _array(self, param: Param, element: Type, layout: Layout) -> Data:
        unit = self._subject.size(element)
        kind = "f" if param.element == "f16" else self._subject.kind(element)
        return {
            "shape": layout.shape,
            "strides": layout.strides,
            "offset": layout.offset,
            "count": layout.span,
            "unit": unit,
            "dtype": "?" if element == BOOL else f"{kind}{unit}",
        }

    def _result(
        self, contract: Contract, result: Result, arguments: list[Data], case: _Case
    ) -> Data:
        data = self._results.of(contract, result, arguments, Variation())
        if result.position < 0:
            return data
        param = contract.routine.params[result.position]
        argument = arguments[result.position]
        if result.form != "array":
            return data | dict.fromkeys(("image", "given"), argument["image"])
        if argument["role"] == "allocated" and not (result.free or param.borrowed):
            data |= {"free": self._c_free, "free_name": "C's `free`"}
            data |= {"frees_by_address": False, "is_owed": True}
        is_null = result.position == case.null
        return data | {"is_absent": is_null, "is_borrowed": param.borrowed}


def _is_packed(param: Param) -> bool:
    """Whether an array is contiguous and row-major, with no offset."""
    return not param.offset and param.strides in (None, row_major(param.shape or ()))
