"""The parts of a trial: a variation of the call, and values written in hex."""

from typing import Any

from msgspec import Struct

from bindsmith.model.types import BOOL, Type
from bindsmith.verify.samples import Sampler
from bindsmith.verify.subject import Subject

Data = dict[str, Any]


class Variation(Struct, frozen=True):
    """How one trial differs from the plain call."""

    #: The words that start the message of each fault.
    title: str = ""
    #: Whatever is optional is left out, and the callee gives as little as it may.
    is_sparse: bool = False
    is_empty: bool = False
    #: Slices are the language's own lists and strings, which a wrapper has to copy.
    uses_lists: bool = False
    #: The position of a slice that is made shorter than another that shares its length.
    short: int | None = None
    #: The user passes owned results to their destructors explicitly.
    hands_over: bool = False
    #: The callee returns the argument that `borrowed_if_equal` names.
    gives_back: bool = False
    #: The count of a buffer grows after it is first asked for.
    grows: bool = False
    #: A special return value, and whether it means failure.
    returns: int | None = None
    fails: bool = False


class Values:
    def __init__(self, subject: Subject) -> None:
        self._subject, self._index = subject, subject.index
        self._sampler = Sampler(subject)
        self._last_bool = False

    def sample(self, type_: Type) -> Data:
        sample = self._sampler.sample("", type_)
        image = sample.image
        if self._index.underlying(type_) == BOOL:
            # Bools alternate, because two equal ones could be swapped unnoticed.
            self._last_bool = not self._last_bool
            image = bytes([self._last_bool])
        return {"size": sample.size, "image": image.hex(), "mask": sample.mask.hex()}

    def text(self, pointer: Type, position: int) -> Data:
        """Make sample text.

        It is short, because a wrapper that used the heap might reach a callee.
        """
        text = f"{position} é€😀"
        return {"text": text, "units": self.encoded(pointer, text + "\0")}

    def encoded(self, pointer: Type, text: str) -> str:
        size = self._subject.size(self._subject.character(pointer))
        return "".join(
            self._subject.in_hex(unit, size)
            for unit in self._subject.units(pointer, text)
        )
