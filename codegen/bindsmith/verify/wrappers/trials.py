"""The calls that try a wrapper: what its user passes, and what the callee then does.

A trial is data for templates/verify/wrappers/runner.py. Bytes are written in hex.
"""

import math
import sys
import uuid
from collections.abc import Iterator, Mapping
from typing import Any

from msgspec import Struct

from bindsmith.model.items import Function, Handle, Interface
from bindsmith.model.types import (
    BOOL,
    CHARACTERS,
    PRIMITIVES,
    VOID,
    Array,
    Pointer,
    Type,
)
from bindsmith.verify.calls import RESULT
from bindsmith.verify.samples import Sampler
from bindsmith.verify.subject import Subject
from bindsmith.verify.wrappers.contracts import Argument, Contract, Result, Undrivable

Data = dict[str, Any]

#: Slices that do not share a length get different ones, so that a swap shows.
_LENGTHS = (3, 5, 7)
#: A success that is not zero, and a failure that no wrapper makes by itself.
_SUCCESS, _FAILURE = 1, 0x80040F5A - (1 << 32)
_ERRNO = 71


class Variation(Struct, frozen=True):
    """How one trial differs from the plain call."""

    #: It starts the message of each fault.
    title: str = ""
    #: Whatever is optional is left out, and the callee gives as little as it may.
    is_sparse: bool = False
    is_empty: bool = False
    #: Slices are the language's own lists and strings, which a wrapper has to copy.
    uses_lists: bool = False
    #: The position of a slice that is shorter than another of the same length.
    short: int | None = None
    #: Owned results go to their destructors by hand.
    hands_over: bool = False
    #: The return value with which the callee fails.
    fails_with: int | None = None


class Trials:
    """`callees` has the number of each function's callee, by the function's identity."""

    def __init__(
        self, subject: Subject, callees: Mapping[int, int], has_lists: bool
    ) -> None:
        self._subject, self._index = subject, subject.index
        self._callees, self._has_lists = callees, has_lists
        self._sampler = Sampler(subject)
        self._truth = False

    def of(self, contract: Contract) -> list[Data]:
        return [self._trial(contract, each) for each in self._variations(contract)]

    def _variations(self, contract: Contract) -> Iterator[Variation]:
        yield Variation()
        passed = [a for a in contract.arguments if a.is_passed_by_user]
        if any(map(self._may_be_null, passed)) or any(
            result.may_be_absent or result.form in ("text", "owned")
            for result in contract.results
        ):
            yield Variation("with None or null wherever it may be", is_sparse=True)
        groups = _slices_by_length(contract)
        if groups:
            yield Variation("with empty slices", is_empty=True)
        if self._has_lists and any(a.role == "slice" for a in passed):
            yield Variation("with lists and strings", uses_lists=True)
        for slices in groups.values():
            if len(slices) > 1:
                yield Variation("with slices that disagree", short=slices[-1].position)
        if any(result.may_be_handed_over for result in contract.results):
            yield Variation("when its result is closed by hand", hands_over=True)
        is_hresult = contract.failure == "hresult"
        for value in (_FAILURE,) if is_hresult else contract.fails_with:
            yield Variation("when it fails", fails_with=value)

    def _may_be_null(self, argument: Argument) -> bool:
        if argument.role == "value":
            return argument.param.optional and self._subject.is_address(argument.type)
        is_pointer = argument.is_passed_by_user and argument.role != "interface"
        return argument.param.optional and is_pointer

    def _trial(self, contract: Contract, variation: Variation) -> Data:
        # The length of each group of slices, in the unit that the metadata gives it.
        lengths = {
            name: _LENGTHS[n % len(_LENGTHS)] * math.lcm(*map(self._scale, slices))
            for n, (name, slices) in enumerate(_slices_by_length(contract).items())
        }
        if variation.is_empty:
            lengths = dict.fromkeys(lengths, 0)
        failure = variation.fails_with
        is_hresult = contract.failure == "hresult"
        results = [self._result(contract, r, variation) for r in contract.results]
        returns, returns_address = None, False
        if sample := contract.call.result:
            status = self._valid(sample.type, contract.fails_with)["image"]
            if is_hresult or failure is not None:
                status = _hex(_SUCCESS if failure is None else failure, sample.size)
            returns = status
            is_pointer = isinstance(self._index.underlying(sample.type), Pointer)
            returns_address = is_pointer and failure is None
            if is_hresult and results and results[0]["position"] == RESULT:
                results[0]["image"] = status
        return {
            "title": variation.title,
            "this": contract.call.method and self._is_counted(contract.call.item),
            "arguments": [
                self._argument(contract, argument, lengths, variation)
                for argument in contract.arguments
            ],
            "results": results,
            # The return value, unless it is among the results of a call that succeeds.
            "returns": returns,
            "returns_address": returns_address,
            "error": None if failure is None else failure if is_hresult else _ERRNO,
            "errno": 0 if failure is None or is_hresult else _ERRNO,
            "is_refused": variation.short is not None,
            "uses_lists": variation.uses_lists,
            "hands_over": variation.hands_over,
        }

    def _argument(
        self,
        contract: Contract,
        argument: Argument,
        lengths: Mapping[str, int],
        variation: Variation,
    ) -> Data:
        param, type_ = argument.param, argument.type
        is_absent = variation.is_sparse and self._may_be_null(argument)
        data: Data = {
            "name": f"`{param.name}`",
            "role": argument.role,
            "is_absent": is_absent,
            "is_read": param.direction != "out",
            "is_written": argument.is_written,
            "is_inout": param.direction == "inout",
            "by_pointer": isinstance(self._index.unalias(param.type), Pointer),
        }
        if argument.role in ("value", "zero"):
            sample = contract.call.arguments[argument.position]
            data |= self._sample(sample.type)
            if is_absent or argument.role == "zero":
                data["image"] = _hex(0, len(sample.image))
        elif argument.role == "reference":
            data |= self._memory(type_, 1)
        elif argument.role in ("slice", "objects"):
            data |= self._slice(contract, argument, lengths, variation)
        elif argument.role == "length":
            slices = _slices_by_length(contract)[param.name]
            is_used = not (variation.is_sparse and all(map(self._may_be_null, slices)))
            data["length"] = lengths[param.name] if is_used else 0
            data["size"] = self._subject.size(type_)
        elif argument.role == "text":
            data |= self._text(param.type, argument.position)
        elif argument.role == "interface":
            assert argument.interface
            data["image"] = uuid.UUID(argument.interface.iid).bytes_le.hex()
        if argument.interface:
            data["is_counted"] = self._is_counted(argument.interface)
            data["is_borrowed"] = param.borrowed
        return data

    def _slice(
        self,
        contract: Contract,
        argument: Argument,
        lengths: Mapping[str, int],
        variation: Variation,
    ) -> Data:
        length, scale = _length_of(argument), self._scale(argument)
        assert length is not None
        count = (lengths[length] if isinstance(length, str) else length) // scale
        count -= variation.short == argument.position
        data = self._memory(argument.type, count)
        if variation.uses_lists and argument.is_text and not argument.is_written:
            # Its first character takes more than one unit of UTF-8 or UTF-16.
            first = "é" if data["unit"] == 1 else "😀"
            rest = count - len(self._subject.units(argument.param.type, first))
            text = first + "x" * rest if rest >= 0 else "x" * count
            data |= {"text": text, "image": self._encoded(argument.param.type, text)}
        names = [param.name for param in contract.routine.params]
        told_by = names.index(length) if isinstance(length, str) else None
        return data | {"told_by": told_by, "scale": scale}

    def _scale(self, argument: Argument) -> int:
        """How much each element adds to a slice's length."""
        in_bytes = argument.param.byte_length is not None
        return self._unit(argument.type) if in_bytes else 1

    def _unit(self, element: Type) -> int:
        is_void = self._index.unalias(element) == VOID
        return 1 if is_void else self._subject.size(element)

    def _memory(self, element: Type, count: int) -> Data:
        """What the user lends: the bytes before the call, and those that the callee leaves."""
        subject, unit = self._subject, self._unit(element)
        if self._index.unalias(element) == VOID:
            element = PRIMITIVES["u8"]
        whole = Array(element, count)
        return self._sample(whole) | {
            "written": self._sample(whole)["image"],
            "unit": unit,
            "count": count,
            "align": subject.layouts.extent(element, subject.target).align,
            "text": None,
        }

    def _result(self, contract: Contract, result: Result, variation: Variation) -> Data:
        type_, params = result.type, contract.routine.params
        is_returned = result.position == RESULT
        data: Data = {
            "name": (
                "the result" if is_returned else f"`{params[result.position].name}`"
            ),
            "position": result.position,
            "form": result.form,
            "is_absent": variation.is_sparse and result.may_be_absent,
            "is_borrowed": result.is_borrowed,
        }
        if result.interface:
            return data | {"is_counted": self._is_counted(result.interface)}
        failures = contract.fails_with if is_returned else ()
        handle = self._index.item_behind(type_)
        invalid = handle.invalid if isinstance(handle, Handle) else ()
        data |= self._valid(type_, (*failures, *invalid)) | self._free(result)
        if not is_returned and contract.arguments[result.position].role == "length":
            # The callee leaves a length that is neither the slices' nor zero.
            data["image"] = _hex(1, data["size"])
        nothing = _hex(invalid[0] if invalid else 0, data["size"])
        may_be_null = result.form != "value" and nothing not in (
            _hex(failure, data["size"]) for failure in failures
        )
        if variation.is_sparse and may_be_null:
            return data | {"is_absent": True, "image": nothing, "points": False}
        behind = self._index.underlying(type_)
        data["points"] = isinstance(behind, Pointer)
        if isinstance(behind, Pointer):
            is_character = str(self._index.underlying(behind.target)) in CHARACTERS
            has_text = result.form == "text" or is_character
            data |= self._text(type_, result.position) if has_text else {"units": ""}
        return data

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
        """A sample that is none of the values which mean failure, or no handle."""
        data = self._sample(type_)
        taken = {_hex(value, data["size"]) for value in excluded}
        if data["image"] in taken:
            others = (_hex(value, data["size"]) for value in range(len(taken) + 1))
            data["image"] = next(other for other in others if other not in taken)
        return data

    def _sample(self, type_: Type) -> Data:
        sample = self._sampler.sample("", type_)
        image = sample.image
        if self._index.underlying(type_) == BOOL:
            # Two truths in a row could be swapped unseen.
            self._truth = not self._truth
            image = bytes([self._truth])
        return {"size": sample.size, "image": image.hex(), "mask": sample.mask.hex()}

    def _text(self, pointer: Type, position: int) -> Data:
        """It is short, as a wrapper that needs the heap may call a callee in its place."""
        text = f"{position} é€😀"
        return {"text": text, "units": self._encoded(pointer, text + "\0")}

    def _encoded(self, pointer: Type, text: str) -> str:
        size = self._subject.size(self._subject.character(pointer))
        return "".join(_hex(unit, size) for unit in self._subject.units(pointer, text))

    def _is_counted(self, interface: object) -> bool:
        assert isinstance(interface, Interface)
        return self._index.is_counted(interface)


def _length_of(argument: Argument) -> str | int | None:
    param = argument.param
    return param.byte_length if param.length is None else param.length


def _slices_by_length(contract: Contract) -> dict[str, list[Argument]]:
    """By the name of each parameter that holds a length, the slices that share it."""
    groups: dict[str, list[Argument]] = {}
    for argument in contract.arguments:
        length = _length_of(argument)
        if argument.role in ("slice", "objects") and isinstance(length, str):
            groups.setdefault(length, []).append(argument)
    return groups


def _hex(value: int, size: int) -> str:
    return (value % (1 << 8 * size)).to_bytes(size, sys.byteorder).hex()
