"""Views of constants."""

import ctypes
import math

from bindsmith.backends.python.context import Builder, Context
from bindsmith.backends.python.text import (
    WIDTH,
    Code,
    call,
    declared,
    listed,
    literal,
    wrapped,
)
from bindsmith.backends.python.values import builder, declare
from bindsmith.model.items import (
    Constant,
    Enum,
    Value,
)
from bindsmith.model.targets import TARGETS
from bindsmith.model.types import GUID, Array, Pointer, Primitive

_F32 = Primitive("f32")


def split_literals(
    constants: list[Constant], context: Context
) -> tuple[list[Constant], list[Constant]]:
    """Plain numbers and texts, and those that have to be built."""
    index = context.index
    types = {constant.type for constant in constants}
    guids = {type_ for type_ in types if index.underlying(type_) == GUID}
    numbers = {
        type_
        for type_ in types - guids
        if type(index.underlying(type_)) is Primitive
        and type(index.item_behind(type_)) is not Enum
    }
    literals: list[Constant] = []
    others: list[Constant] = []
    for constant in constants:
        kind = type(constant.value)
        if kind is str or kind is bytes:
            is_literal = constant.type not in guids
        else:
            is_literal = kind is not tuple and constant.type in numbers
        (literals if is_literal else others).append(constant)
    return literals, others


def literal_tables(constants: list[Constant], context: Context) -> list[str]:
    everywhere: list[str] = []
    tables = {TARGETS: everywhere}
    name_of, variables = context.names.of, context.stub.variables
    integer = context.hints.builtin("int")
    for constant in constants:
        name, value = name_of(constant), constant.value
        # Nearly all of a large API's items are such.
        if type(value) is int and constant.targets is TARGETS and not constant.doc:
            everywhere.append(f'"{name}": {value}')
            line = f"{name}: {integer}"
            variables.append(line if len(line) <= WIDTH else declared(name, integer))
            continue
        if context.index.underlying(constant.type) == _F32:
            # So it equals what a field or a call gives back.
            value = ctypes.c_float(value).value  # type: ignore[arg-type]
        entry = f'"{name}": {_literal(value, context)}'
        tables.setdefault(constant.targets, []).append(entry)
        declare(context, name, context.hints.builtin(type(value).__name__), constant)
    statements = []
    for targets, entries in tables.items():
        if entries:
            on = context.on(
                tuple(t for t in context.package.api.targets if t in targets)
            )
            table = wrapped("{", entries, "}", 1, ",")
            statements.append(wrapped("_define.constants(", [table, *on], ")"))
    return statements


def _literal(value: Value, context: Context) -> Code:
    if isinstance(value, tuple):
        return listed([_literal(part, context) for part in value])
    if isinstance(value, float) and not math.isfinite(value):
        name = context.types.helper("NAN" if math.isnan(value) else "INFINITY")
        return f"-{name}" if value < 0 else name
    return literal(value)


def constant_view(constant: Constant, context: Context) -> Builder:
    name, type_ = context.names.of(constant), constant.type
    stored = context.hints.ctype(type_)
    is_object = isinstance(context.index.underlying(type_), Array | Pointer)
    keeps_ctype = is_object and stored != "_c.c_void_p"
    hint = stored if keeps_ctype else context.hints.value(type_)
    declare(context, name, hint, constant)
    value = _literal(constant.value, context)
    result = call(context.types.helper("constant"), context.types.spell(type_), value)
    decorator = context.define("value", name, context.targets(constant))
    return builder(decorator, constant, result)
