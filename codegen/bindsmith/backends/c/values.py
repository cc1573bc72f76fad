"""Spells values as C expressions of the right type."""

import math
from typing import Literal

from msgspec import Struct

from bindsmith.backends.c.context import Context
from bindsmith.backends.c.filters import literal
from bindsmith.backends.floats import shortest_f32
from bindsmith.model.items import Record, Value
from bindsmith.model.targets import Target
from bindsmith.model.types import (
    BOOL,
    COMPLEX,
    FLOATS,
    GUID,
    HRESULT,
    Array,
    Named,
    Pointer,
    Primitive,
    Type,
    Vector,
)

# These need no cast, so `#if` can read them.
_BARE_INTEGERS = {
    "i32": "{}",
    "u32": "{}u",
    "i64": "INT64_C({})",
    "u64": "UINT64_C({})",
    "long": "{}L",
    "ulong": "{}UL",
}
_TEXT_PREFIXES = {"char": "", "wchar": "L", "char16": "u", "char32": "U"}
_UNIT_PREFIXES = {"i16": "u", "u16": "u", "i32": "U", "u32": "U"}


class Inexpressible(Exception):
    """C has no way to write this value."""


class Expression(Struct, frozen=True, gc=False):
    text: str
    #: A `string` is a bare literal. An `initializer` is in braces, so no macro can hold it.
    kind: Literal["scalar", "string", "initializer"] = "scalar"


def expression(
    context: Context, type_: Type, value: Value, target: Target
) -> Expression:
    """Spell a value. A GUID, a record, an array or a vector becomes an initializer in braces."""
    if type(type_) is Primitive and type(value) is int and type_.name in _BARE_INTEGERS:
        return Expression(_bare_integer(value, type_.name))
    behind = context.index.underlying(type_, target)
    if isinstance(value, tuple):
        return Expression(_aggregate(context, behind, value, target), "initializer")
    if isinstance(value, (str, bytes)):
        if behind == GUID:
            return Expression(guid(str(value)), "initializer")
        return _text(context, type_, behind, value, target)
    return Expression(_number(context, type_, behind, value))


def _number(context: Context, type_: Type, behind: Type, value: float) -> str:
    name = behind.name if type(behind) is Primitive else ""
    if name in FLOATS or name in COMPLEX:
        text = _real(float(value), single=name.endswith("f32"))
        if type_ == behind and name in ("f32", "f64"):
            return f"({text})" if text.startswith("-") else text
    elif not name:
        text = f"(intptr_t){integer(int(value))}"
    elif behind == HRESULT:
        text = f"0x{int(value) & 0xFFFFFFFF:08X}u"
    elif behind == BOOL:
        text = "1" if value else "0"
    else:
        text = integer(int(value))
    return f"(({context.types.spell(type_)}){text})"


def integer(value: int, hexadecimal: bool = False) -> str:
    """An integer expression that may follow a cast. Its own type is any that holds the value."""
    if 0 <= value < 1 << 31:
        return f"0x{value:X}" if hexadecimal and value else str(value)
    if value >= 1 << 64:
        high, low = divmod(value, 1 << 64)
        return f"((bindsmith_u128){high:#x}u << 64 | {low:#x}u)"
    if value < -(1 << 63):
        return f"(-(bindsmith_i128){integer(-value - 1)} - 1)"
    if value in (-(1 << 31), -(1 << 63)):
        return f"({value + 1} - 1)"
    return f"0x{value:X}u" if value > 0 else str(value)


def guid(text: str) -> str:
    digits = text.replace("-", "")
    tail = bytes.fromhex(digits[16:]).hex(" ").replace(" ", ", 0x")
    return f"{{0x{digits[:8]}, 0x{digits[8:12]}, 0x{digits[12:16]}, {{0x{tail}}}}}"


def _bare_integer(value: int, name: str) -> str:
    form = _BARE_INTEGERS[name].format
    if value >= 0:
        return form(f"0x{value:X}" if value >= 1 << 31 and "u" in name else value)
    if value in (-(1 << 31), -(1 << 63)):
        return f"(-{form(-value - 1)} - 1)"
    return f"(-{form(-value)})"


def _real(value: float, single: bool) -> str:
    if not math.isfinite(value):
        sign = "-" if math.copysign(1, value) < 0 else ""
        word = "BINDSMITH_NAN" if math.isnan(value) else "BINDSMITH_INFINITY"
        return f"({sign}(float){word})" if single else sign + word
    return f"{shortest_f32(value)!r}f" if single else repr(value)


def _text(
    context: Context, type_: Type, behind: Type, value: str | bytes, target: Target
) -> Expression:
    if not isinstance(behind, Pointer | Array):
        raise Inexpressible(f"`{type_}` cannot hold text")
    inner = behind.target if isinstance(behind, Pointer) else behind.element
    unit = str(context.index.underlying(inner, target))
    text = literal(value, _TEXT_PREFIXES.get(unit, _UNIT_PREFIXES.get(unit, "")))
    if isinstance(behind, Array) or (behind.const and unit in _TEXT_PREFIXES):
        return Expression(text, "string")
    return Expression(f"(({context.types.spell(type_)}){text})")


def _aggregate(
    context: Context, behind: Type, values: tuple[Value, ...], target: Target
) -> str:
    item = context.index.get(behind, target) if isinstance(behind, Named) else None
    if isinstance(behind, Array | Vector):
        parts = [(behind.element, value) for value in values]
    elif isinstance(item, Record):
        parts = [(f.type, value) for f, value in zip(item.fields, values, strict=True)]
    else:
        raise Inexpressible(f"C and C++ share no way to write a `{behind}` in parts")
    texts = (expression(context, *part, target).text for part in parts)
    return f"{{{', '.join(texts)}}}"
