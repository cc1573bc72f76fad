"""Views of constants and enums."""

from collections.abc import Iterable, Iterator
from typing import Literal

from msgspec import Struct

from bindsmith.backends.c.context import Context
from bindsmith.backends.c.docs import doc_of
from bindsmith.backends.c.reserved import STDIO_MACROS
from bindsmith.backends.c.types import Spelling
from bindsmith.backends.c.values import Expression, Inexpressible, expression, integer
from bindsmith.model.items import Constant, Enum, Item, Node
from bindsmith.model.targets import Targets, group_targets
from bindsmith.model.types import PRIMITIVES, Array, Named, Pointer, Type, element_of

_I32 = PRIMITIVES["i32"]
_WIDE = (PRIMITIVES["i128"], PRIMITIVES["u128"])

#: How a constant is declared. A `standard_macro` may already be defined by the C library,
#: with the same value. An `enumerator` or an `object` is used where a macro would not work.
Form = Literal["macro", "standard_macro", "deprecated_macro", "enumerator", "object"]


class ConstantView(Struct, gc=False):
    name: str
    doc: str
    deprecated: str | None
    value: str
    form: Form = "macro"
    condition: str = ""
    #: The type of an object or of a deprecated macro.
    type: Spelling | None = None
    #: The deprecated typedef that a deprecated macro casts to, so that using the macro warns.
    warning: str = ""
    #: Another symbol for an object, if the library has a symbol of the object's name.
    symbol: str = ""


class EnumView(Struct, frozen=True, gc=False):
    condition: str
    name: str
    doc: str
    deprecated: str | None
    type: str
    constants: list[ConstantView]


def name_deprecations(context: Context, items: Iterable[Item]) -> None:
    """Reserve the names of the typedefs through which deprecated macros warn."""
    names = context.names
    for item in items:
        if type(item) is Constant:
            if item.deprecated is not None:
                _warning_name(context, item, names.of_value(item))
        elif type(item) is Enum:
            for member in item.members:
                if member.deprecated is not None:
                    _warning_name(context, item, names.of_enumerator(item, member))


def _warning_name(context: Context, owner: Item, name: str) -> str:
    return context.names.invent(owner, f"{name}_deprecated")


def constant_views(context: Context, constant: Constant) -> Iterator[ConstantView]:
    """A constant's views: one for each way in which its targets spell the value."""
    try:
        values = _values(context, constant)
    except Inexpressible as error:
        context.skip(constant.name, str(error), constant)
        return
    name, type_ = context.names.of_value(constant), constant.type
    is_standard = name in STDIO_MACROS and constant.value == STDIO_MACROS[name]
    for value, served in values.items():
        view = _view(context, constant, constant, name, type_, value, type_ == _I32)
        if view.form == "macro" and is_standard:
            view.form = "standard_macro"
        if view.form == "object" and _has_128_bits(context, type_):
            served = tuple(target for target in served if target.has_int128)
        if served:
            view.condition = context.condition(served)
            yield view


def enum_view(context: Context, enum: Enum) -> EnumView:
    name, type_ = context.names.of_type(enum), Named(enum.name, enum.module)
    constants = [
        _view(
            context,
            enum,
            member,
            context.names.of_enumerator(enum, member),
            type_,
            Expression(f"(({name}){integer(member.value, enum.flags)})"),
            fits_int=-(1 << 31) <= member.value < 1 << 31,
        )
        for member in enum.members
    ]
    return EnumView(
        context.condition_of(enum),
        name,
        doc_of(enum),
        enum.deprecated,
        context.types.spell(enum.type),
        constants,
    )


def _values(context: Context, constant: Constant) -> dict[Expression, Targets]:
    type_, value = constant.type, constant.value
    targets = context.package.targets_of(constant)
    if type(value) is tuple or context.varies(type_):
        return group_targets(targets, lambda t: expression(context, type_, value, t))
    return {expression(context, type_, value, targets[0]): targets}


def _has_128_bits(context: Context, type_: Type) -> bool:
    return context.index.underlying(element_of(type_)) in _WIDE


def _view(
    context: Context,
    owner: Item,
    node: Node,
    name: str,
    type_: Type,
    value: Expression,
    fits_int: bool,
) -> ConstantView:
    view = ConstantView(name, doc_of(node), node.deprecated, value.text)
    as_macro = value.kind != "initializer" and context.names.may_be_macro(name)
    if as_macro and node.deprecated is None:
        return view
    if as_macro and value.kind != "string":
        view.form, view.type = "deprecated_macro", context.types.around(type_)
        view.warning = _warning_name(context, owner, name)
    elif fits_int:
        view.form = "enumerator"
    else:
        if value.kind == "string" and isinstance(type_, Pointer):
            type_ = Array(type_.target, None)
        view.form, view.type = "object", context.types.qualified(type_, (), const=True)
        if name in context.names.symbols:
            view.symbol = f"bindsmith_constant_{name}"
    return view
