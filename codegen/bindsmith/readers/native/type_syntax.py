"""Parsing type expressions: the inverse of `model.types.spell`."""

import re
from functools import lru_cache

from bindsmith.model.literals import parse_integer
from bindsmith.model.types import (
    MAX_TYPE_DEPTH,
    PRIMITIVES,
    Array,
    Named,
    Pointer,
    Type,
    Vector,
)
from bindsmith.readers.documents.shapes import Invalid

_BASE = re.compile(
    r"\s*(?P<const>const\s+)?"
    r"(?:vector\s*<\s*(?P<lane>\w+)\s*,\s*(?P<lanes>\d{1,9})\s*>|(?P<name>[^\W\d][\w.]*))"
)
_SUFFIX = re.compile(
    r"\s*(?:(?P<pointer>\*)|(?P<const>const\b)|(?P<arrays>(?:\[[^][]*\]\s*)+))"
)
_C_WORDS = {"unsigned", "signed", "long", "short", "struct", "union", "enum"}


@lru_cache(maxsize=1 << 16)
def parse_type(text: str) -> tuple[Type, bool]:
    """A type, and whether it is itself const."""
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
    const, position = bool(base["const"]), base.end()
    while text[position:].strip():
        suffix = _SUFFIX.match(text, position)
        if suffix is None:
            raise _malformed(text)
        if suffix["pointer"]:
            type_, const = Pointer(type_, const), False
        elif suffix["const"]:
            const = True
        else:
            for length in reversed(
                re.findall(r"\[\s*(.*?)\s*\]", suffix["arrays"], re.S)
            ):
                type_ = Array(type_, _length(length))
        position = suffix.end()
    return type_, const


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
    elif _C_WORDS.intersection(text.split()):
        hint = "use sized names such as u8, i32 and u64, and name a record without `struct`"
    return Invalid(f"`{text:.80}` is not a type", hint)
