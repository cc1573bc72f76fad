"""Views of constants and enums."""

from collections.abc import Iterator

from msgspec import Struct

from bindsmith.backends.c.conditions import group
from bindsmith.backends.c.context import Context
from bindsmith.backends.c.text import comment, deprecation
from bindsmith.backends.c.values import Inexpressible, expression, integer
from bindsmith.model.items import Constant, Enum, Item, Node
from bindsmith.model.types import PRIMITIVES, Array, Named, Pointer, Type, element_of

_WIDE = (PRIMITIVES["i128"], PRIMITIVES["u128"])


class ConstantView(Struct, gc=False):
    """A macro, unless it has a `declaration` or is an `enumerator`."""

    name: str
    value: str
    doc: str
    deprecated: str = ""
    #: That of an object, for a value that no macro can stand for.
    declaration: str = ""
    enumerator: bool = False
    #: A deprecated macro casts to this deprecated type, which is how it warns.
    warning_type: str = ""


class EnumView(Struct, gc=False):
    declaration: str
    doc: str
    deprecated: str
    constants: list[ConstantView]


def constant_views(
    context: Context, constant: Constant
) -> Iterator[tuple[str, ConstantView]]:
    type_, value = constant.type, constant.value
    targets = context.package.targets_of(constant)
    try:
        if type(value) is tuple or context.varies(type_):
            texts = group(targets, lambda t: expression(context, type_, value, t))
        else:
            texts = {expression(context, type_, value, targets[0]): targets}
    except Inexpressible as error:
        context.skip(constant.name, str(error))
        return
    name = context.names.of_value(constant)
    for text, served in texts.items():
        as_int = type_ == PRIMITIVES["i32"]
        view = _view(context, constant, constant, name, type_, text, as_int)
        if view.declaration and context.index.underlying(element_of(type_)) in _WIDE:
            served = tuple(target for target in served if target.pointer_size == 8)
        if served:
            yield context.condition(served), view


def enum_view(context: Context, enum: Enum) -> EnumView:
    name = context.names.of_type(enum)
    type_ = Named(enum.name, enum.module)
    constants = [
        _view(
            context,
            enum,
            member,
            context.names.of_enumerator(enum, member),
            type_,
            f"(({name}){integer(member.value, enum.flags)})",
            as_int=-(1 << 31) <= member.value < 1 << 31,
        )
        for member in enum.members
    ]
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
    view = ConstantView(name, value, comment(node.doc), deprecation(node.deprecated))
    is_text = value.endswith('"')
    as_macro = context.names.may_be_macro(name) and not value.startswith("{")
    if as_macro and not view.deprecated:
        return view
    if as_macro and not is_text:
        alias = context.names.invent(owner, f"{name}_deprecated")
        view.warning_type = context.types.declare(type_, alias)
        view.value = f"(({alias}){value})"
    elif as_int:
        view.enumerator = True
    else:
        if is_text and isinstance(type_, Pointer):
            type_ = Array(type_.target, None)
        view.declaration = context.types.declare(type_, name, const=True)
    return view
