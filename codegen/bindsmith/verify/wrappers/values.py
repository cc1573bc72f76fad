"""What trials are made of: a variation of the call, and values written in hex."""

from typing import Any

from msgspec import Struct

from bindsmith.model.types import BOOL, Type
from bindsmith.verify.samples import Sampler
from bindsmith.verify.subject import Subject

Data = dict[str, Any]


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
    #: A result is the argument that the metadata says it may be.
    gives_back: bool = False
    #: The count of a buffer grows after it is first asked for.
    grows: bool = False
    #: A return value that has a meaning, and whether that is failure.
    returns: int | None = None
    fails: bool = False


class Values:
    def __init__(self, subject: Subject) -> None:
        self._subject, self._index = subject, subject.index
        self._sampler = Sampler(subject)
        self._truth = False

    def sample(self, type_: Type) -> Data:
        sample = self._sampler.sample("", type_)
        image = sample.image
        if self._index.underlying(type_) == BOOL:
            # Two truths in a row could be swapped unseen.
            self._truth = not self._truth
            image = bytes([self._truth])
        return {"size": sample.size, "image": image.hex(), "mask": sample.mask.hex()}

    def text(self, pointer: Type, position: int) -> Data:
        """It is short, as a wrapper that needs the heap may call a callee in its place."""
        text = f"{position} é€😀"
        return {"text": text, "units": self.encoded(pointer, text + "\0")}

    def encoded(self, pointer: Type, text: str) -> str:
        size = self._subject.size(self._subject.character(pointer))
        return "".join(
            self._subject.in_hex(unit, size)
            for unit in self._subject.units(pointer, text)
        )
