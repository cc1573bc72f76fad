"""Planning the trials of a wrapper: what its user passes, and what the callee then does.

A trial is data for templates/verify/wrappers/runner.py. Bytes are written in hex.
"""

import math
import uuid
from collections.abc import Iterator, Mapping

from bindsmith.model.items import Interface
from bindsmith.model.types import (
    PRIMITIVES,
    VOID,
    Array,
    Pointer,
    Type,
)
from bindsmith.verify.calls import RESULT
from bindsmith.verify.subject import Subject
from bindsmith.verify.wrappers.buffer_trials import BufferTrials
from bindsmith.verify.wrappers.closure_trials import ClosureTrials
from bindsmith.verify.wrappers.contracts import Argument, Contract, Undrivable
from bindsmith.verify.wrappers.results import Results, equal_to, undefined_after
from bindsmith.verify.wrappers.values import Data, Values, Variation

#: Slices that do not share a length get different ones, so that a swap shows.
_LENGTHS = (3, 5, 7)
#: An HRESULT that no wrapper produces by itself.
_FAILURE = 0x80040F5A - (1 << 32)
_ERRNO = 71


class Trials:
    """Plans the trials of wrappers.

    `callees` maps each function's id to its callee's number.
    """

    def __init__(
        self, subject: Subject, callees: Mapping[int, int], has_lists: bool
    ) -> None:
        self._subject, self._index = subject, subject.index
        self._has_lists, self._callees = has_lists, callees
        self._values = Values(subject)
        self._closures = ClosureTrials(subject, self._values, callees)
        self._buffers = BufferTrials(subject, self._values, callees)
        self._results = Results(subject, self._values, callees)

    def of(self, contract: Contract) -> list[Data]:
        return [self._trial(contract, each) for each in self._variations(contract)]

    def _variations(self, contract: Contract) -> Iterator[Variation]:
        yield Variation()
        passed = [a for a in contract.arguments if a.is_passed_by_user]
        if any(map(self._may_be_null, passed)) or any(
            result.may_be_absent or result.form in ("text", "owned", "buffer")
            for result in contract.results
        ):
            yield Variation("with None or null wherever it may be", is_sparse=True)
        if any(result.buffer and result.buffer.is_asked for result in contract.results):
            yield Variation("when its count grows", grows=True)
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
            yield Variation("when it fails", returns=value, fails=True)
        for value in undefined_after(contract):
            if contract.failure == "status":
                continue  # Such a value may or may not be a failure.
            if value not in contract.fails_with and not (is_hresult and value >> 31):
                yield Variation(f"when it returns {value}", returns=value)
        if any(equal_to(contract, result) for result in contract.results):
            yield Variation("when it gives back what it was given", gives_back=True)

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
        is_hresult = contract.failure == "hresult"
        arguments = [
            self._argument(contract, argument, lengths, variation)
            for argument in contract.arguments
        ]
        results = [
            self._results.of(contract, result, arguments, variation)
            for result in contract.results
        ]
        for result, data in zip(contract.results, results, strict=True):
            if result.buffer:
                data |= self._buffers.of(contract, result, arguments)
        returns = self._results.status(contract, variation)
        is_kept = results and results[0]["position"] == RESULT
        is_fixed = variation.returns is not None or contract.succeeds_with is not None
        if is_kept and (is_hresult or is_fixed):
            results[0] |= {"image": returns, "given": returns, "points": False}
        is_pointer = self._subject.is_address(contract.routine.returns)
        error = None
        if variation.fails:
            error = _ERRNO if contract.failure == "last_error" else variation.returns
        return {
            "title": variation.title,
            "this": contract.call.method and self._is_counted(contract.call.item),
            "arguments": arguments,
            "results": results,
            # The return value, unless it is among the results of a call that succeeds.
            "returns": returns,
            "returns_address": is_pointer and variation.returns is None,
            "error": error,
            "errno": _ERRNO if error and contract.failure == "last_error" else 0,
            "consults": self._consulted(contract),
            "heap_free": self._heap_free(),
            "is_refused": variation.short is not None,
            "uses_lists": variation.uses_lists,
            "hands_over": variation.hands_over,
            "grows": variation.grows,
            "has_buffers": any(result.buffer for result in contract.results),
        }

    def _heap_free(self) -> int | None:
        """The number of the callee that stands in for C's `free`, if the API declares it."""
        declared = self._index.functions.get("free", ())
        return next(
            (self._callees[id(f)] for f in declared if id(f) in self._callees), None
        )

    def _consulted(self, contract: Contract) -> list[int]:
        for function in contract.consults:
            if id(function) not in self._callees:
                raise Undrivable(
                    f"`{function.name}`, which its error uses, has no callee"
                )
        return [self._callees[id(function)] for function in contract.consults]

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
            data |= self._values.sample(self._subject.as_parameter(type_))
            data["by_address"] = argument.by_address
            if is_absent or argument.role == "zero":
                data["image"] = self._subject.in_hex(0, len(data["image"]) // 2)
        elif argument.role == "reference":
            data |= self._memory(type_, 1)
        elif argument.role in ("slice", "objects"):
            data |= self._slice(contract, argument, lengths, variation)
        elif argument.role == "length":
            slices = _slices_by_length(contract)[param.name]
            is_used = not (variation.is_sparse and all(map(self._may_be_null, slices)))
            data["length"] = lengths[param.name] if is_used else 0
            data["size"] = self._subject.size(type_)
        elif argument.role == "count":
            data["size"] = self._subject.size(type_)
        elif argument.role == "text":
            data |= self._values.text(param.type, argument.position)
        elif argument.role == "result":
            data["sizes"] = self._size_fields(type_)
        elif argument.closure:
            data |= self._closures.of(argument)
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
            data |= {
                "text": text,
                "image": self._values.encoded(argument.param.type, text),
            }
        names = [param.name for param in contract.routine.params]
        told_by = names.index(length) if isinstance(length, str) else None
        return data | {"told_by": told_by, "scale": scale}

    def _size_fields(self, type_: Type) -> list[tuple[int, str]]:
        """The offset and the expected bytes of each field that must hold its record's size."""
        subject = self._subject
        if not (record := subject.record_behind(type_)):
            return []
        offsets = subject.layouts.record(record, subject.target).bit_offsets
        return [
            (
                bit // 8,
                self._subject.in_hex(subject.size(type_), subject.size(field.type)),
            )
            for field, bit in zip(record.fields, offsets, strict=True)
            if field.default == "sizeof"
            and field.bits is None
            and subject.kind(field.type)
        ]

    def _scale(self, argument: Argument) -> int:
        """How much each element adds to a slice's length."""
        in_bytes = argument.param.byte_length is not None
        return self._unit(argument.type) if in_bytes else 1

    def _unit(self, element: Type) -> int:
        is_void = self._index.unalias(element) == VOID
        return 1 if is_void else self._subject.size(element)

    def _memory(self, element: Type, count: int) -> Data:
        """Plan memory that the user lends: its bytes before the call, and those that
        the callee writes.
        """
        subject, unit = self._subject, self._unit(element)
        if self._index.unalias(element) == VOID:
            element = PRIMITIVES["u8"]
        whole = Array(element, count)
        return self._values.sample(whole) | {
            "written": self._values.sample(whole)["image"],
            "unit": unit,
            "count": count,
            "align": subject.layouts.extent(element, subject.target).align,
            "text": None,
        }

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
