"""Planning what the callee puts in a returned buffer, and how it reports the count."""

from collections.abc import Mapping

from bindsmith.model.items import Function, Param
from bindsmith.model.types import CHARACTERS, PRIMITIVES, VOID, Array, Primitive, Type
from bindsmith.passes.calls.plain_data import PlainData
from bindsmith.passes.calls.pointees import length_of
from bindsmith.verify.calls import RESULT
from bindsmith.verify.subject import Subject
from bindsmith.verify.wrappers.contracts import Contract, Result, Undrivable
from bindsmith.verify.wrappers.values import Data, Values

_COUNT = 5
_HEAP = ("malloc", "calloc", "realloc", "free")


class BufferTrials:
    """Plans the buffers of a trial.

    `callees` maps each function's id to its callee's number.
    """

    def __init__(
        self, subject: Subject, values: Values, callees: Mapping[int, int]
    ) -> None:
        self._subject, self._index = subject, subject.index
        self._values, self._callees = values, callees

    def of(self, contract: Contract, result: Result, arguments: list[Data]) -> Data:
        """Plan one buffer.

        Its length comes from the metadata, and a count argument is set to match.
        """
        function, buffer = contract.routine, result.buffer
        assert isinstance(function, Function) and buffer
        if any(name in self._index.functions for name in _HEAP):
            raise Undrivable("it needs the heap, whose functions the API declares")
        is_returned = result.position == RESULT
        node: Param | Function = (
            function if is_returned else function.params[result.position]
        )
        element = self._element(buffer.element, node.string)
        unit, length = self._subject.size(element), length_of(node)
        scale = 1 if node.byte_length is None else unit
        count = length // scale if isinstance(length, int) else _COUNT
        data = self._contents(result, element, count, buffer.is_text)
        positions = {param.name: n for n, param in enumerate(function.params)}
        told_at = positions.get(str(length))
        data |= {
            "unit": unit,
            "scale": scale,
            "number": count * scale,
            "is_filled": buffer.is_filled,
            "is_option": buffer.is_option,
            "room_at": told_at if buffer.is_filled else None,
            "count_at": told_at,
            "counter": self._counter(buffer.counter),
        }
        if isinstance(node, Param) and node.ask_twice:
            data["count_at"] = positions[node.ask_twice]
        elif buffer.is_filled and told_at is not None:
            data["count_at"] = told_at if arguments[told_at]["by_pointer"] else None
        elif told_at is not None and arguments[told_at]["role"] == "value":
            told = arguments[told_at]
            told["image"] = self._subject.in_hex(data["number"], told["size"])
        elif told_at is not None and arguments[told_at]["role"] != "count":
            raise Undrivable("what it returns has the length of a slice")
        return data

    def _element(self, element: Type, is_text: bool) -> Type:
        behind = self._index.underlying(element)
        if behind == VOID:
            return PRIMITIVES["u8"]
        if type(behind) is not Primitive and element not in PlainData(self._index):
            raise Undrivable("it gives a buffer of more than plain data")
        if str(behind) in CHARACTERS[1:] and not is_text:
            raise Undrivable("it gives wide characters that are not text")
        return element

    def _contents(
        self, result: Result, element: Type, count: int, is_text: bool
    ) -> Data:
        if not is_text:
            sample = self._values.sample(Array(element, count))
            if len(sample["image"]) // 2 < sample["size"]:
                raise Undrivable("it gives a buffer that is too large to sample")
            return {"units": sample["image"], "mask": sample["mask"], "text": None}
        # Returned text has no NUL after it, so that reading too far is detected.
        text = "".join(chr(ord("a") + n % 26) for n in range(count))
        is_asked = bool(result.buffer and result.buffer.is_asked)
        units = self._values.encoded(result.type, text + "\0" * is_asked)
        return {"units": units, "text": text}

    def _counter(self, counter: Function | None) -> int | None:
        if counter and id(counter) not in self._callees:
            raise Undrivable(f"`{counter.name}`, which gives a length, has no callee")
        return self._callees[id(counter)] if counter else None
