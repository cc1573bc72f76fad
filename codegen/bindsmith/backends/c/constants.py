"""Views of constants and enums."""

from collections.abc import Iterable, Iterator

from msgspec import Struct

from bindsmith.backends.c.context import Context
from bindsmith.backends.c.reserved import STDIO_MACROS
from bindsmith.backends.c.text import comment, deprecation
from bindsmith.backends.c.values import Inexpressible, expression, integer
from bindsmith.model.items import Constant, Enum, Item, Node, Record
from bindsmith.model.targets import group_targets
from bindsmith.model.types import (
    PRIMITIVES,
    Array,
    Named,
    Pointer,
    Primitive,
    Type,
    element_of,
)

_WIDE = (PRIMITIVES["i128"], PRIMITIVES["u128"])


class Unusual(Struct, gc=False):
    """What makes a constant more than a plain macro."""

    deprecated: str
    #: That of an object, for a value that no macro can stand for.
    declaration: str = ""
    enumerator: bool = False
    #: A deprecated macro casts to this deprecated type, which is how it warns.
    warning_type: str = ""
    #: The C library has this macro with this value, and may have defined it already.
    standard: bool = False


_STANDARD = Unusual("", standard=True)

#: Its comment, name and value. A tuple, as there may be very many.
ConstantView = tuple[str, str, str, Unusual | None]


class EnumView(Struct, gc=False):
    declaration: str
    doc: str
    deprecated: str
    constants: list[ConstantView]


def name_deprecations(context: Context, items: Iterable[Item]) -> None:
    """Invents the name of each type through which a deprecated macro may warn."""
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


def constant_views(
    context: Context, constants: Iterable[Constant]
) -> Iterator[tuple[str, ConstantView]]:
    names, usual = context.names, context.package.api.targets
    type_, varies = None, False
    for constant in constants:
        if constant.type is not type_:
            type_, varies = constant.type, context.varies(constant.type)
        value = constant.value
        if type(value) is int and constant.targets is usual and not varies:
            name = names.of_value(constant)
            if constant.deprecated is None and names.may_be_macro(name):
                text = expression(context, constant.type, value, usual[0])
                standard = _STANDARD if STDIO_MACROS.get(name) == value else None
                yield "", (constant.doc and comment(constant.doc), name, text, standard)
                continue
        yield from _views(context, constant)


def _views(context: Context, constant: Constant) -> Iterator[tuple[str, ConstantView]]:
    type_, value = constant.type, constant.value
    targets = context.package.targets_of(constant)
    try:
        if context.varies(type_) or (
            type(value) is tuple and _may_vary(context, type_)
        ):
            texts = group_targets(
                targets, lambda t: expression(context, type_, value, t)
            )
        else:
            texts = {expression(context, type_, value, targets[0]): targets}
    except Inexpressible as error:
        context.skip(constant.name, str(error), constant)
        return
    name = context.names.of_value(constant)
    for text, served in texts.items():
        as_int = type_ == PRIMITIVES["i32"]
        view = _view(context, constant, constant, name, type_, text, as_int)
        is_object = view[3] is not None and view[3].declaration
        if is_object and context.index.underlying(element_of(type_)) in _WIDE:
            served = tuple(target for target in served if target.pointer_size == 8)
        if served:
            yield context.condition(served), view


def _may_vary(context: Context, aggregate: Type) -> bool:
    record = context.index.item_behind(aggregate)
    return type(record) is not Record or any(
        type(f.type) is not Primitive for f in record.fields
    )


def enum_view(context: Context, enum: Enum) -> EnumView:
    name = context.names.of_type(enum)
    type_ = Named(enum.name, enum.module)
    constants: list[ConstantView] = []
    for member in enum.members:
        own = context.names.of_enumerator(enum, member)
        text = f"(({name}){integer(member.value, enum.flags)})"
        if member.deprecated is None and context.names.may_be_macro(own):
            constants.append((member.doc and comment(member.doc), own, text, None))
        else:
            as_int = -(1 << 31) <= member.value < 1 << 31
            constants.append(_view(context, enum, member, own, type_, text, as_int))
    declaration = context.types.declare(enum.type, name)
    return EnumView(
        declaration, comment(enum.doc), deprecation(enum.deprecated), constants
    )


def _view(
    context: Context,
    owner: Item,
    node: Node,
    name: str,
    type_: Type,
    value: str,
    as_int: bool,
) -> ConstantView:
    """`as_int`: where a macro will not do, a constant of type `int` is good enough."""
    doc, view = comment(node.doc), Unusual(deprecation(node.deprecated))
    is_text = value.endswith('"')
    as_macro = context.names.may_be_macro(name) and not value.startswith("{")
    if as_macro and not view.deprecated:
        return doc, name, value, None
    if as_macro and not is_text:
        alias = _warning_name(context, owner, name)
        view.warning_type = context.types.declare(type_, alias)
        value = f"(({alias}){value})"
    elif as_int:
        view.enumerator = True
    else:
        if is_text and isinstance(type_, Pointer):
            type_ = Array(type_.target, None)
        view.declaration = context.types.declare(type_, name, const=True)
    return doc, name, value, view
