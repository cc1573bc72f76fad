"""The blocks that declare each kind of item, enums apart."""

from functools import partial

from msgspec import Struct

from bindsmith.backends.haskell.blocks import Block
from bindsmith.backends.haskell.constants import constant_view, literal
from bindsmith.backends.haskell.context import Context, atom
from bindsmith.backends.haskell.foreign import (
    callback_blocks,
    function_blocks,
    variable_view,
)
from bindsmith.backends.haskell.names import lower
from bindsmith.backends.haskell.records import record_blocks
from bindsmith.backends.haskell.text import comment, deprecation
from bindsmith.model.items import (
    Alias,
    Callback,
    Constant,
    Function,
    Handle,
    Interface,
    Item,
    Record,
    Variable,
)
from bindsmith.model.targets import Target
from bindsmith.model.types import Named


class TypeView(Struct, frozen=True, gc=False):
    name: str
    doc: str
    deprecation: str
    #: What an alias or a handle stands for.
    type: str = ""
    stem: str = ""
    invalid: tuple[str, ...] = ()
    usable_as: str = ""


def blocks_of(context: Context, item: Item) -> list[Block]:
    match item:
        case Constant():
            view = partial(constant_view, context, item)
            return context.blocks(item, "constant", view)
        case Function():
            return function_blocks(context, item)
        case Variable():
            return context.blocks(item, "import", partial(variable_view, context, item))
        case Record():
            return record_blocks(context, item)
        case Callback():
            return callback_blocks(context, item)
        case Interface():
            reason = "COM is unsupported, so it can only be pointed at"
            context.skip(item, reason, context.package.targets_of(item))
    template = {Alias: "alias", Handle: "handle"}.get(type(item), "opaque")
    return context.blocks(item, template, partial(_type_view, context, item))


def _type_view(context: Context, item: Item, target: Target) -> TypeView:
    name = context.names.of(item)
    head = name, comment(item.doc), deprecation(item, name)
    if isinstance(item, Alias):
        return TypeView(*head, context.spell(item.type, target))
    if not isinstance(item, Handle):
        return TypeView(*head)
    own = Named(item.name, item.module)
    return TypeView(
        *head,
        atom(context.spell(item.type, target)),
        lower(name),
        tuple(literal(context, own, value, target) for value in item.invalid),
        context.spell(item.usable_as, target) if item.usable_as else "",
    )
