"""The blocks that declare each kind of item, except enums."""

from functools import partial

from msgspec import Struct

from bindsmith.backends.haskell.blocks import Block, Declaration
from bindsmith.backends.haskell.constants import constant_view, literal
from bindsmith.backends.haskell.context import Context, atom
from bindsmith.backends.haskell.foreign import (
    callback_blocks,
    function_blocks,
    variable_view,
)
from bindsmith.backends.haskell.haddock import doc_of
from bindsmith.backends.haskell.names import lower
from bindsmith.backends.haskell.records import record_blocks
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


class Synonym(Struct, frozen=True):
    """A pattern that stands for an enum's constructor."""

    name: str
    constructor: str
    base: str


class AliasView(Declaration, frozen=True):
    type: str
    synonym: Synonym | None


class HandleView(Declaration, frozen=True):
    type: str
    #: The prefix of the names of its helper functions.
    stem: str
    invalid: tuple[str, ...]
    usable_as: str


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
        case Alias():
            return context.blocks(item, "alias", partial(_alias, context, item))
        case Handle():
            return context.blocks(item, "handle", partial(_handle, context, item))
        case Interface():
            reason = "COM is unsupported, so it can only be pointed at"
            context.skip(item, reason, context.package.targets_of(item))
    opaque = Declaration(context.names.of(item), doc_of(item), item.deprecated)
    return context.blocks(item, "opaque", lambda _: opaque)


def _alias(context: Context, alias: Alias, target: Target) -> AliasView:
    name, type_ = context.names.of(alias), context.spell(alias.type, target)
    synonym = None
    if enum := context.index.synonym_of(alias):
        names, base = context.names, context.spell(enum.type, target)
        synonym = Synonym(names.synonym(alias, enum), names.constructor(enum), base)
    return AliasView(name, doc_of(alias), alias.deprecated, type_, synonym)


def _handle(context: Context, handle: Handle, target: Target) -> HandleView:
    name, own = context.names.of(handle), Named(handle.name, handle.module)
    return HandleView(
        name,
        doc_of(handle),
        handle.deprecated,
        type=atom(context.spell(handle.type, target)),
        stem=lower(name),
        invalid=tuple(literal(context, own, v, target).text for v in handle.invalid),
        usable_as=context.spell(handle.usable_as, target) if handle.usable_as else "",
    )
