"""Constants, as pattern synonyms."""

import math
import struct
from collections.abc import Sequence

from msgspec import Struct

from bindsmith.backends.haskell.blocks import Declaration, InexpressibleError
from bindsmith.backends.haskell.context import Context
from bindsmith.backends.haskell.filters import integer, string_literal
from bindsmith.backends.haskell.haddock import doc_of
from bindsmith.model.items import Constant, Enum, Handle, Record, Value
from bindsmith.model.targets import Target
from bindsmith.model.types import GUID, Array, Named, Pointer, Primitive, Type


class Expression(Struct, frozen=True, gc=False):
    """A value, in parentheses if it needs them as an argument."""

    text: str
    #: Whether the text is also a valid pattern. If not, the synonym matches with `==`.
    is_pattern: bool = True


class ConstantView(Declaration, frozen=True):
    type: str
    value: Expression


def constant_view(context: Context, constant: Constant, target: Target) -> ConstantView:
    value, name = constant.value, context.names.of(constant)
    is_text = isinstance(context.index.underlying(constant.type, target), Pointer)
    if is_text and isinstance(value, bytes):
        type_, spelled = "[Word8]", Expression(str(list(value)))
    elif is_text and isinstance(value, str):
        type_, spelled = "String", Expression(string_literal(value))
    else:
        type_ = context.spell(constant.type, target)
        spelled = literal(context, constant.type, value, target)
    return ConstantView(name, doc_of(constant), constant.deprecated, type_, spelled)


def literal(context: Context, type_: Type, value: Value, target: Target) -> Expression:
    item = context.index.item_behind(type_, target)
    if isinstance(item, Enum | Handle):
        inner = literal(context, item.type, value, target)
        return _applied(context.names.constructor(item), [inner])
    return _bare(context, context.index.unalias(type_, target), value, target)


def _applied(constructor: str, arguments: Sequence[Expression]) -> Expression:
    text = " ".join([constructor, *(each.text for each in arguments)])
    return Expression(f"({text})", all(each.is_pattern for each in arguments))


def _computed(text: str) -> Expression:
    return Expression(text, is_pattern=False)


def _bare(context: Context, type_: Type, value: Value, target: Target) -> Expression:
    if isinstance(type_, Primitive):
        return _scalar(type_, value)
    if isinstance(type_, Array) and isinstance(value, tuple):
        elements = [literal(context, type_.element, each, target) for each in value]
        text = f"(CArray [{', '.join(each.text for each in elements)}])"
        return Expression(text, all(each.is_pattern for each in elements))
    if isinstance(type_, Pointer) and isinstance(value, int):
        return _computed(f"(R.address {integer(value)})")
    if isinstance(type_, Pointer) and isinstance(value, str | bytes):
        if str(context.index.underlying(type_.target, target)) != "char":
            raise InexpressibleError("it is an array of wide text")
        data = value if isinstance(value, bytes) else value.encode()
        return _computed(f"(R.Ptr {string_literal(data.decode('latin-1'))}#)")
    if isinstance(type_, Named):
        item = context.index.get(type_, target)
        if isinstance(item, Record) and isinstance(value, tuple):
            pairs = zip(item.fields, value, strict=False)
            fields = [literal(context, f.type, each, target) for f, each in pairs]
            return _applied(context.names.of(item), fields)
        if isinstance(value, int):
            return _computed(f"(R.castPtrToFunPtr (R.address {integer(value)}))")
    raise InexpressibleError(f"Haskell has no such constant of type `{type_}`")


def _scalar(type_: Primitive, value: Value) -> Expression:
    if type_ == GUID:
        first, second, third, *rest = str(value).split("-")
        return Expression(f"(CGuid 0x{first} 0x{second} 0x{third} 0x{''.join(rest)})")
    if type_.name in ("f32", "f64") and isinstance(value, int | float):
        return _float(float(value), type_.name)
    if isinstance(value, int) and type_.name != "longdouble":
        return Expression(integer(int(value)))
    raise InexpressibleError(f"Haskell has no numbers of type `{type_}`")


def _float(value: float, type_name: str) -> Expression:
    if math.isnan(value):
        return _computed("R.notANumber")
    if math.copysign(1, value) < 0:
        size = _float(-value, type_name).text
        if value and math.isfinite(value):
            return Expression(f"(-{size})")
        return _computed(f"(R.negate {size})")
    if math.isinf(value):
        return _computed("R.infinity")
    if type_name == "f32":
        # Nine digits name a float exactly; GHC would round a longer text its own way.
        (single,) = struct.unpack("f", struct.pack("f", value))
        value = value if float(f"{value:.6g}") == value else float(f"{single:.9g}")
    return Expression(repr(value))
