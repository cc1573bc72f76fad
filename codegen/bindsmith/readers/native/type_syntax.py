"""Parsing type expressions: the inverse of `model.types.spell`."""

import re
from functools import lru_cache
from typing import NamedTuple

from bindsmith.model.literals import parse_integer
from bindsmith.model.types import (
    MAX_TYPE_DEPTH,
    PRIMITIVES,
    QUALIFIERS,
    Array,
    Named,
    Pointer,
    Qualifiers,
    Type,
    Vector,
)
from bindsmith.readers.documents.shapes import Invalid

# `volatile` and `atomic` may be the names of types too, so they qualify only a name
# that follows them.
_BASE = re.compile(
    r"\s*(?P<words>(?:(?:const|volatile|atomic)\s+){0,3})(?!const(?![\w.]))"
    r"(?:vector\s*<\s*(?P<lane>\w+)\s*,\s*(?P<lanes>\d{1,9})\s*>|(?P<name>[^\W\d][\w.]*))"
)
_SUFFIX = re.compile(
    r"\s*(?:(?P<pointer>\*)|(?P<word>const|volatile|atomic)\b"
    r"|(?P<arrays>(?:\[[^][]*\]\s*)+))"
)
_C_WORDS = {"unsigned", "signed", "long", "short", "struct", "union", "enum"}


class Parsed(NamedTuple):
    """A parsed type, with the `const` and the qualifiers that apply to the whole type."""

    type: Type
    const: bool
    qualifiers: Qualifiers


@lru_cache(maxsize=1 << 16)
def parse_type(text: str) -> Parsed:
    base = _BASE.match(text)
    if base is None:
        raise _malformed(text)
    type_: Type
    if base["lane"]:
        if base["lane"] not in PRIMITIVES:
            raise Invalid(
                f"`{text}` is not a vector of numbers", "write vector<f32, 4>"
            )
        type_ = Vector(PRIMITIVES[base["lane"]], int(base["lanes"]))
    else:
        module, _, name = base["name"].rpartition(".")
        if not name:
            raise _malformed(text)
        type_ = PRIMITIVES.get(base["name"]) or Named(name, module)
    if text.count("*") + text.count("[") > MAX_TYPE_DEPTH:
        message = f"a type has at most {MAX_TYPE_DEPTH} pointers and array dimensions"
        raise Invalid(message, "name a part of it under `aliases`")
    words, position = base["words"].split(), base.end()
    while text[position:].strip():
        suffix = _SUFFIX.match(text, position)
        if suffix is None:
            raise _malformed(text)
        if suffix["pointer"]:
            type_, words = Pointer(*_qualified(type_, words)), []
        elif suffix["word"]:
            words.append(suffix["word"])
        else:
            for length in reversed(
                re.findall(r"\[\s*(.*?)\s*\]", suffix["arrays"], re.S)
            ):
                type_ = Array(type_, _length(length))
        position = suffix.end()
    return _qualified(type_, words)


def _qualified(type_: Type, words: list[str]) -> Parsed:
    return Parsed(type_, "const" in words, tuple(q for q in QUALIFIERS if q in words))


def _length(text: str) -> int | None:
    try:
        return parse_integer(text) if text else None
    except ValueError as error:
        raise Invalid(
            f"the array length `{text}` is not a number", str(error)
        ) from None


def _malformed(text: str) -> Invalid:
    hint = "a type looks like u32, const Point*, f32[6] or char* const*"
    if text.count("<") > text.count(">"):
        hint = 'inside brackets, put quotes around a vector type: "vector<f32, 4>"'
    elif "_Atomic" in text:
        hint = "write `atomic i32`, or `void* atomic` for an atomic pointer"
    elif _C_WORDS.intersection(text.split()):
        hint = "use sized names such as u8, i32 and u64, and name a record without `struct`"
    return Invalid(f"`{text:.80}` is not a type", hint)
