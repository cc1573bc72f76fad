"""Finds the parameter or field beside a pointer whose name says that it is the length."""

import re
from collections.abc import Sequence

from bindsmith.model.items import Declarator, Opaque
from bindsmith.suggest.clues import Clues, words

BYTES = ("void", "char", "i8", "u8")
_COUNTS = {"n", "num", "count", "cnt", "nb"}
_SIZES = {"len", "length", "size", "sz", "bytes", "byte", "nbytes", "capacity", "cb"}
_FACTOR = re.compile(r"size|width|n|num|count|nitems|nmemb|nel(em)?", re.IGNORECASE)


def length_of(
    clues: Clues, declarator: Declarator, siblings: Sequence[Declarator]
) -> Declarator | None:
    """Find a pointer's length among its neighbours.

    A bare name such as `size` counts only after the pointer. A related name such as
    `dataSize` counts on either side.
    """
    pointee = clues.pointee(declarator.type)
    if not clues.pointer(declarator.type) or type(pointee) is Opaque:
        return None
    at = siblings.index(declarator)
    after, before = siblings[at + 1 : at + 2], siblings[max(at - 1, 0) : at]
    if len(pair := siblings[at + 1 : at + 3]) == 2 and all(
        map(_FACTOR.fullmatch, (p.name for p in pair))
    ):
        return None  # The length is a product, as for `fread`.
    if at > 1 and clues.pointer(siblings[at - 2].type):
        before = ()  # That length follows a pointer of its own.
    for other in (*after, *before):
        named = set(words(other.name))
        subject = _singulars(named - _COUNTS - _SIZES)
        is_related = bool(subject) and subject <= _singulars(
            set(words(declarator.name))
        )
        pointer = clues.pointer(other.type) if is_related else None
        if not clues.is_integer(pointer.target if pointer else other.type):
            continue
        # `size` beside anything but bytes may be the size of one element.
        is_clear = clues.points_at(declarator.type, *BYTES) or not named & {
            "size",
            "sz",
        }
        measures = named & _COUNTS or (named & _SIZES and is_clear)
        is_plural = not pointee or declarator.name.endswith("s")
        # A `void*` needs a length, so it accepts one with an unrelated name.
        is_bare = not subject or clues.points_at(declarator.type, "void")
        if measures and (is_related or (other in after and is_plural and is_bare)):
            return other
    return None


def _singulars(some: set[str]) -> set[str]:
    return {word.removesuffix("s") for word in some}
