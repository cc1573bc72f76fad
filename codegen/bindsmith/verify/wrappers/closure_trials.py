"""What the callee passes to a closure in a trial, and what it must get back.

This is data for templates/verify/wrappers/closure_trial.py. Bytes are written in hex.
"""

from collections.abc import Mapping

from bindsmith.model.items import Handle
from bindsmith.model.types import PRIMITIVES, VOID, Array, Pointer, Type
from bindsmith.verify.subject import Subject
from bindsmith.verify.wrappers.contracts import Argument, Closure, Undrivable
from bindsmith.verify.wrappers.values import Data, Values

#: The callee passes this many elements wherever it also passes their length.
_LENGTH = 8
#: The runtimes call these for closures, and would reach callees if the API declared them.
_NEEDED = {"malloc", "free", "strlen", "pthread_self"}


class ClosureTrials:
    """Plans the closures of a trial.

    `callees` maps each routine's id to its callee's number.
    """

    def __init__(
        self, subject: Subject, values: Values, callees: Mapping[int, int]
    ) -> None:
        self._subject, self._index = subject, subject.index
        self._values, self._callees = values, callees

    def of(self, argument: Argument) -> Data:
        closure = argument.closure
        assert closure
        if shadowed := _NEEDED & self._index.functions.keys():
            raise Undrivable(f"a closure needs the real `{min(shadowed)}`")
        for item in filter(None, (closure.callback, closure.getter)):
            if id(item) not in self._callees:
                raise Undrivable(f"`{item.name}` has no callee")
        returns = closure.callback.returns
        is_void = self._index.unalias(returns) == VOID
        return {
            "caller": self._callees[id(closure.callback)],
            "getter": closure.getter and self._callees[id(closure.getter)],
            "user_data": closure.user_data,
            "lifetime": closure.lifetime,
            "passes": [self._passed(each, closure) for each in closure.arguments],
            "returns": None if is_void else self._sample(returns),
        }

    def _passed(self, argument: Argument, closure: Closure) -> Data:
        """Plan one argument of the closure.

        The callee passes `image`, or its address if `points` is set.
        """
        param, type_, values = argument.param, argument.type, self._values
        data: Data = {
            "name": f"`{param.name}`",
            "role": argument.role,
            "points": argument.role != "value" and self._subject.is_address(param.type),
            "is_read": param.direction != "out",
            "is_given": argument.is_given,
        }
        if argument.role == "text":
            text = values.text(param.type, argument.position)
            seen = text["text"].encode().hex()
            return data | {"image": text["units"], "seen": seen}
        if argument.role == "slice":
            return data | self._slice(argument)
        if argument.role == "user_data":
            return data | {"image": "", "points": False}
        if argument.role in ("length", "zero"):
            size = self._subject.size(type_)
            is_length = argument.role == "length"
            image = self._subject.in_hex(_LENGTH * is_length, size)
            given = {"size": size, "image": self._subject.in_hex(1, size), "mask": "ff"}
            points = data["points"] and is_length
            return data | {"image": image, "gives": given, "points": points}
        sample = self._sample(self._subject.as_parameter(type_))
        if argument.role == "result":
            return data | {"image": "00" * sample["size"], "gives": sample}
        return data | sample

    def _slice(self, argument: Argument) -> Data:
        param, element = argument.param, argument.type
        if self._index.unalias(element) == VOID:
            element = PRIMITIVES["u8"]
        length = param.byte_length if param.length is None else param.length
        count = length if isinstance(length, int) else _LENGTH
        if param.byte_length is not None:
            count //= self._subject.size(element)
        if argument.is_text and param.string:
            if self._subject.size(element) > 1:
                raise Undrivable(f"`{param.name}` is wide text with a length")
            return {"image": b"x".hex() * count, "mask": "ff" * count}
        if param.string and type(self._index.unalias(element)) is Pointer:
            if self._subject.size(self._subject.character(element)) > 1:
                raise Undrivable(f"`{param.name}` is a list of wide texts")
            texts = [f"text {n}" for n in range(count)]
            return {"texts": texts, "seen": "".join(texts).encode().hex()}
        return self._sample(Array(element, count), element)

    def _sample(self, type_: Type, element: Type | None = None) -> Data:
        """Make a sample.

        A pointer that a language might dereference is null, as samples are not real
        addresses.
        """
        sample, one = self._values.sample(type_), element or type_
        pointer = self._index.underlying(one)
        is_handle = type(self._index.item_behind(one)) is Handle
        if self._subject.is_address(one) and not is_handle and pointer != Pointer(VOID):
            return sample | {"image": "00" * sample["size"]}
        return sample
