"""Which parameters of a routine may tell the callee how many values a pointer has."""

from collections.abc import Sequence
from typing import NamedTuple

from bindsmith.model.items import Param
from bindsmith.model.types import GUID, Pointer
from bindsmith.readers.win32 import names, schema
from bindsmith.readers.win32.members import can_count
from bindsmith.readers.win32.names import WORDS, Purpose, words_of
from bindsmith.readers.win32.pointees import ADDRESSES, NUMBERS, Pointee, Pointees
from bindsmith.readers.win32.requests import receives_pointer

_IID = Pointer(GUID, const=True)


def has_length(param: Param) -> bool:
    return param.length is not None or param.byte_length is not None


class Counter(NamedTuple):
    """An integer parameter, or a pointer to one, that may be the length of an array."""

    position: int
    purpose: Purpose
    by_pointer: bool
    #: It counts another array, so a pointer can only run in parallel with that one.
    taken: bool

    @property
    def counts_elements(self) -> bool:
        """Whether it is known to be a number of elements that the caller chooses."""
        return self.purpose == "count" and not self.by_pointer


class Signature:
    """The parameters of one routine, as evidence about each other."""

    def __init__(
        self,
        routine: str,
        members: Sequence[schema.Member],
        params: Sequence[Param],
        pointees: Pointees,
    ) -> None:
        self.routine, self.members, self.params = routine, members, params
        self._pointees = pointees
        self.counters: list[Counter] = []
        for position, member in enumerate(members if len(members) > 1 else ()):
            if can_count(member.type) and (counter := self._counter(position)):
                self.counters.append(counter)

    @property
    def words(self) -> tuple[str, ...]:
        """The words of the routine's name, without those of its interface."""
        return words_of(self.routine.rpartition(".")[2])

    def _pointee(self, position: int) -> Pointee | None:
        return self._pointees.of(self.members[position].type)

    def may_be_counted(self, position: int, pointee: Pointee) -> bool:
        """Whether another parameter may be the number of values at this pointer."""
        return bool(self.counters) and any(
            counter.position != position and self._may_count(counter, position, pointee)
            for counter in self.counters
        )

    def _counter(self, position: int) -> Counter | None:
        param, ref = self.params[position], self.members[position].type
        if param.reserved:
            return None
        by_pointer = type(ref) is schema.PointerTo
        counted = [
            index
            for index, other in enumerate(self.params)
            if other.length == param.name or other.byte_length == param.name
        ]
        if counted:
            is_shared = any(map(self._may_have_parallel, counted))
            return Counter(position, "count", by_pointer, True) if is_shared else None
        purpose = names.purpose_of(param.name)
        if by_pointer:
            if param.array or not names.may_hold_count(param.name):
                return None
        elif purpose == "other":
            return None
        beside = [
            index
            for index in (position - 1, position + 1)
            if 0 <= index < len(self.params) and not has_length(self.params[index])
        ]
        if purpose == "size" and any(map(self._is_raw_buffer, beside)):
            return None
        taken = purpose != "unknown" and any(map(self._is_named_for_several, beside))
        return Counter(position, purpose, by_pointer, taken)

    def _may_have_parallel(self, position: int) -> bool:
        """Whether another array may have a value for each element of this one."""
        param, pointee = self.params[position], self._pointee(position)
        if param.byte_length is not None:
            return False
        if pointee is None or pointee.name == "char":
            return param.direction == "in"
        return pointee.kind != "open" or names.purpose_of(str(param.length)) == "count"

    def _is_raw_buffer(self, position: int) -> bool:
        """Whether it is bytes, or room for text."""
        if pointee := self._pointee(position):
            return pointee.kind == "open"
        return self.params[position].direction in ("out", "inout")

    def _is_named_for_several(self, position: int) -> bool:
        pointee, name = self._pointee(position), self.params[position].name
        return pointee is not None and pointee.is_named_for_several(name)

    def _may_count(self, counter: Counter, position: int, pointee: Pointee) -> bool:
        param, counting = self.params[position], self.params[counter.position]
        comes_out = counter.by_pointer and counting.direction == "out"
        # Such a count is that of a block which the callee allocates.
        if comes_out and pointee.kind == "pointer":
            return False
        if pointee.is_named_for_several(param.name):
            return True
        is_written_integer = pointee.kind == "integer" and param.direction != "in"
        if is_written_integer and names.is_tally(param.name):
            return False
        is_size = is_written_integer and names.is_size(param.name)
        if is_size or self._is_declared_result(position):
            return counter.counts_elements and not counter.taken
        if not counter.counts_elements and self._is_named_for_one(position, pointee):
            return False
        is_beside = abs(counter.position - position) == 1
        if counter.by_pointer:
            if comes_out and (counter.purpose == "size" or pointee.kind != "struct"):
                return False
            return is_beside and not counter.taken
        if counter.taken:
            return _may_be_parallel(param, pointee)
        if pointee.knows_its_size:
            return counter.counts_elements and is_beside
        return not (pointee.kind in ADDRESSES and names.is_in_bytes(counting.name))

    def _is_declared_result(self, position: int) -> bool:
        """Whether it is the method's result, or receives the interface of an IID."""
        param = self.params[position]
        if "RetVal" in self.members[position].attrs or param.iid_from:
            return True
        before = self.params[position - 1].type if position else None
        return receives_pointer(param) and param.iid_from is None and before == _IID

    def _is_named_for_one(self, position: int, pointee: Pointee) -> bool:
        """Whether it is a call's status or answer, or the object that the call makes."""
        param = self.params[position]
        if pointee.kind in ("object", "handle"):
            makes = not WORDS.making_verbs.isdisjoint(self.words)
            is_singular = not any(map(names.is_plural, self.words))
            return makes and is_singular and param.direction == "out"
        is_outcome = words_of(param.name)[-1] in WORDS.outcomes
        return is_outcome or pointee.is_truth(param.name)


def _may_be_parallel(param: Param, pointee: Pointee) -> bool:
    """Whether a pointer may have a value for each element of another array."""
    if pointee.kind in NUMBERS or names.is_plural(words_of(param.name)[-1]):
        return pointee.kind != "object"
    return param.direction == "out" and pointee.kind in ("code", "struct")
