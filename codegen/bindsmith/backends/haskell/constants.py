"""Constants, as pattern synonyms."""

import math
import struct

from msgspec import Struct

from bindsmith.backends.haskell.blocks import InexpressibleError
from bindsmith.backends.haskell.context import Context
from bindsmith.backends.haskell.text import (
    comment,
    deprecation,
    integer,
    string_literal,
)
from bindsmith.model.items import Constant, Enum, Handle, Record, Value
from bindsmith.model.targets import Target
from bindsmith.model.types import GUID, Array, Named, Pointer, Primitive, Type


class ConstantView(Struct, frozen=True, gc=False):
    name: str
    doc: str
    deprecation: str
    type: str
    value: str
    #: The value is also a pattern. Otherwise it is matched by comparing.
    plain: bool


def constant_view(context: Context, constant: Constant, target: Target) -> ConstantView:
    value, name = constant.value, context.names.of(constant)
    is_text = isinstance(context.index.underlying(constant.type, target), Pointer)
    if is_text and isinstance(value, bytes):
        type_, text, plain = "[Word8]", str(list(value)), True
    elif is_text and isinstance(value, str):
        type_, text, plain = "String", string_literal(value), True
    else:
        type_ = context.spell(constant.type, target)
        text = literal(context, constant.type, value, target)
        plain = "R." not in text
    doc = comment(constant.doc)
    return ConstantView(name, doc, deprecation(constant, name), type_, text, plain)


def literal(context: Context, type_: Type, value: Value, target: Target) -> str:
    """An expression that can be an argument. Only the runtime's make it no pattern."""
    constructors = []
    while isinstance(item := context.index.item_behind(type_, target), Enum | Handle):
        constructors.append(context.names.constructor(item))
        type_ = item.type
    text = _bare(context, context.index.unalias(type_, target), value, target)
    return "".join(f"({c} " for c in constructors) + text + ")" * len(constructors)


def _bare(context: Context, type_: Type, value: Value, target: Target) -> str:
    if isinstance(type_, Primitive):
        return _scalar(type_, value)
    if isinstance(type_, Array) and isinstance(value, tuple):
        elements = (literal(context, type_.element, each, target) for each in value)
        return f"(CArray [{', '.join(elements)}])"
    if isinstance(type_, Pointer) and isinstance(value, int):
        return f"(R.address {integer(value)})"
    if isinstance(type_, Pointer) and isinstance(value, str | bytes):
        if str(context.index.underlying(type_.target, target)) != "char":
            raise InexpressibleError("it is an array of wide text")
        data = value if isinstance(value, bytes) else value.encode()
        return f"(R.Ptr {string_literal(data.decode('latin-1'))}#)"
    if isinstance(type_, Named):
        item = context.index.get(type_, target)
        if isinstance(item, Record) and isinstance(value, tuple):
            pairs = zip(item.fields, value, strict=False)
            fields = (literal(context, f.type, each, target) for f, each in pairs)
            return f"({' '.join((context.names.of(item), *fields))})"
        if isinstance(value, int):
            return f"(R.castPtrToFunPtr (R.address {integer(value)}))"
    raise InexpressibleError(f"Haskell has no such constant of type `{type_}`")


def _scalar(type_: Primitive, value: Value) -> str:
    if type_ == GUID:
        first, second, third, *rest = str(value).split("-")
        return f"(CGuid 0x{first} 0x{second} 0x{third} 0x{''.join(rest)})"
    if type_.name in ("f32", "f64") and isinstance(value, int | float):
        return _float(float(value), type_.name)
    if isinstance(value, int) and type_.name != "longdouble":
        return integer(int(value))
    raise InexpressibleError(f"Haskell has no numbers of type `{type_}`")


def _float(value: float, type_name: str) -> str:
    if math.isnan(value):
        return "R.notANumber"
    if math.copysign(1, value) < 0:
        size = _float(-value, type_name)
        return f"(-{size})" if value and math.isfinite(value) else f"(R.negate {size})"
    if math.isinf(value):
        return "R.infinity"
    if type_name == "f32":
        # Nine digits name a float exactly; GHC would round a longer text its own way.
        (single,) = struct.unpack("f", struct.pack("f", value))
        value = value if float(f"{value:.6g}") == value else float(f"{single:.9g}")
    return repr(value)
