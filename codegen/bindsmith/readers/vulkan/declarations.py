"""The C declarations of members and parameters, with their lengths."""

import re
from collections.abc import Sequence
from typing import Any
from xml.etree.ElementTree import Element

from msgspec import Struct

from bindsmith.model.sizes import names_in, parse_size
from bindsmith.model.types import (
    MAX_TYPE_DEPTH,
    PRIMITIVES,
    VOID,
    Array,
    Named,
    Pointer,
    Type,
)
from bindsmith.readers.vulkan.document import Fault, listed
from bindsmith.readers.vulkan.knowledge import C_TYPES
from bindsmith.readers.vulkan.values import Values

_DECLARATION = re.compile(
    r"(?P<const>const )?(?:struct )?(?P<type>\w+)(?P<stars>(?: \*(?: const)?)*)"
    r" (?P<name>\w+)(?P<lengths>(?: \[ \w+ \])*)(?: : (?P<bits>[0-9]{1,3}))?"
)
_TERMINATED = "null-terminated"
_CHAR = PRIMITIVES["char"]


class Declaration(Struct, frozen=True):
    element: Element
    name: str
    type: Type
    #: Whether the declared object itself is `const`, as in `const float color[4]`.
    const: bool
    bits: int | None


def declaration_of(code: str, element: Element, values: Values) -> Declaration:
    found = _DECLARATION.fullmatch(" ".join(re.findall(r"\w+|\S", code)))
    if not found or code.count("*") + code.count("[") > MAX_TYPE_DEPTH:
        raise Fault(element, f"`{' '.join(code.split())}` is not a C declaration")
    base, const = found["type"], bool(found["const"])
    type_: Type = PRIMITIVES[C_TYPES[base]] if base in C_TYPES else Named(base)
    for star in found["stars"].split("*")[1:]:
        type_, const = Pointer(type_, const), "const" in star
    for length in reversed(re.findall(r"\w+", found["lengths"])):
        type_ = Array(type_, values.number(length, element))
    bits = int(found["bits"]) if found["bits"] else None
    return Declaration(element, found["name"], type_, const, bits)


def is_optional(element: Element) -> bool:
    """Whether the value itself may be null or zero. Later entries are about what it points at."""
    return listed(element, "optional")[:1] == ["true"]


def extent_of(
    own: Declaration, siblings: Sequence[Declaration], values: Values
) -> dict[str, Any]:
    """The attributes of a field or a parameter that say how many elements it has."""
    type_, element = own.type, own.element
    length = next(iter(listed(element, "len")), "")
    if type(type_) is Array:
        # Older registries do not mark the arrays that hold text.
        if type_.element == _CHAR:
            return {"string": True}
        return {"doc": f"The first {length} elements are in use."} if length else {}
    if type(type_) is not Pointer or not length:
        return {}
    if length == _TERMINATED:
        return {"string": True}
    length = element.get("altlen", length).strip()
    names = {each.name for each in siblings if each is not own}
    if stride := element.get("stride"):
        return {
            "array": True,
            "doc": f"It has {length} elements, {stride} bytes apart.",
        }
    if length in names:
        return {"byte_length" if type_.target == VOID else "length": length}
    quotient = re.fullmatch(r"(\w+) */ *(\d+)", length)
    if quotient and quotient[1] in names and _size(type_.target) == quotient[2]:
        return {"byte_length": quotient[1]}
    if re.fullmatch(r"[A-Z0-9_*+ ]+", length):
        return {"length": values.number(length, element)}
    if length.isidentifier():
        raise Fault(element, f"the length `{length}` names nothing beside `{own.name}`")
    return {"array": True, "doc": f"It has {length} elements."}


def computed_extent(
    own: Declaration, siblings: Sequence[Declaration]
) -> dict[str, Any]:
    """The attributes of a pointer whose length is an expression, or has a stride."""
    element = own.element
    text = element.get("altlen", listed(element, "len")[0])
    try:
        size = parse_size(re.sub(r"->|::", ".", text), has_fields=True)
    except ValueError:
        return {}
    names = {each.name for each in siblings if each is not own}
    if not names.issuperset(name.partition(".")[0] for name in names_in(size)):
        return {}
    if stride := element.get("stride"):
        return {"length": size, "stride": stride} if size in names else {}
    is_filled = type(own.type) is Pointer and not own.type.const
    return {"computed_length": size, "as_result": is_filled}


def _size(type_: Type) -> str:
    """An integer type's size in bytes, as text. Empty if the size depends on the target."""
    bits = re.fullmatch(r"[iu](\d+)", str(type_))
    return str(int(bits[1]) // 8) if bits else ""
