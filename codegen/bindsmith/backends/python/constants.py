"""The view of a constant."""

import ctypes
import math

from msgspec import Struct

from bindsmith.backends.python.context import Context
from bindsmith.backends.python.docs import doc_of
from bindsmith.backends.python.parts import Definition
from bindsmith.backends.python.text import quoted
from bindsmith.backends.python.types import ADDRESS, is_distinct
from bindsmith.model.index import Index
from bindsmith.model.items import Constant, Enum, Value
from bindsmith.model.types import GUID, Array, Pointer, Primitive

_F32 = Primitive("f32")


class ConstantView(Struct, frozen=True, gc=False):
    name: str
    doc: str
    value: str
    #: The ctypes type that the value is converted to, and its hint. A literal has neither.
    ctype: str = ""
    hint: str = ""
    is_initializer: bool = False


def is_literal(constant: Constant, index: Index) -> bool:
    """Whether a constant is written as a plain Python number or text."""
    behind, item = index.underlying(constant.type), index.item_behind(constant.type)
    if isinstance(constant.value, str | bytes):
        return behind != GUID
    is_typed = type(item) is Enum or is_distinct(item, index)
    return (
        type(behind) is Primitive and type(constant.value) is not tuple and not is_typed
    )


def constant_definition(constant: Constant, context: Context) -> Definition:
    name, type_, value = context.names.of(constant), constant.type, constant.value
    behind = context.index.underlying(type_)
    if is_literal(constant, context.index):
        if behind == _F32 and isinstance(value, int | float):
            # Rounding makes the constant equal to the same value read from a field or a call.
            value = ctypes.c_float(value).value
        view = ConstantView(name, doc_of(constant), literal(value, context))
    else:
        hint = context.hints.ctype(type_)
        if not isinstance(behind, Array | Pointer) or hint == ADDRESS:
            hint = context.hints.value(type_)
        spelled = literal(value, context), context.types.spell(type_)
        is_fresh = constant.initializer and type(value) is tuple
        view = ConstantView(name, doc_of(constant), *spelled, hint, is_fresh)
    return Definition(
        "constants", view, context.targets(constant), 3 if view.ctype else 1
    )


def literal(value: Value, context: Context) -> str:
    if isinstance(value, tuple):
        return f"[{', '.join([literal(part, context) for part in value])}]"
    if isinstance(value, float) and not math.isfinite(value):
        return f'{context.hints.builtins["float"]}("{value}")'
    return quoted(value)
