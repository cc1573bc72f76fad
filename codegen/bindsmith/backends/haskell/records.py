"""Structs and unions: their Haskell types, and where C keeps each member."""

from functools import partial

from msgspec import Struct

from bindsmith.backends.haskell.blocks import Block, Declaration
from bindsmith.backends.haskell.context import Context, atom
from bindsmith.backends.haskell.haddock import doc_of
from bindsmith.model.items import Field, Record
from bindsmith.model.targets import Target
from bindsmith.model.types import Array
from bindsmith.passes.layout import is_signed


class FieldView(Declaration, frozen=True):
    type: str
    is_bits: bool


class RecordView(Declaration, frozen=True):
    fields: tuple[FieldView, ...]


class Bits(Struct, frozen=True, gc=False):
    """Where a bit-field is, in bits."""

    offset: int
    width: int
    signed: bool


class Member(Struct, frozen=True, gc=False):
    name: str
    type: str
    #: The offset in bytes.
    offset: int = 0
    #: The type of its address, unless it is a bit-field.
    pointer: str = ""
    bits: Bits | None = None


class LayoutView(Struct, frozen=True, gc=False):
    name: str
    union: bool
    size: int
    align: int
    members: tuple[Member, ...]
    #: The members that a value holds: all but a flexible array.
    held: tuple[Member, ...]


def record_blocks(context: Context, record: Record) -> list[Block]:
    template = "union" if record.union else "struct"
    return [
        *context.blocks(record, template, partial(_record, context, record)),
        *context.blocks(record, "layout", partial(_layout, context, record)),
    ]


def _is_padding(field: Field) -> bool:
    return field.bits is not None and (field.anonymous or not field.bits)


def _is_held(context: Context, field: Field, target: Target) -> bool:
    behind = context.index.unalias(field.type, target)
    return not _is_padding(field) and not (
        isinstance(behind, Array) and not behind.length
    )


def _record(context: Context, record: Record, target: Target) -> RecordView:
    fields = (
        FieldView(
            context.names.field(record, field),
            doc_of(field),
            field.deprecated,
            context.spell(field.type, target),
            field.bits is not None,
        )
        for field in record.fields
        if _is_held(context, field, target)
    )
    name = context.names.of(record)
    return RecordView(name, doc_of(record), record.deprecated, (*fields,))


def _layout(context: Context, record: Record, target: Target) -> LayoutView:
    layout = context.package.layouts.record(record, target)
    members, held = [], []
    for field, offset in zip(record.fields, layout.bit_offsets, strict=True):
        if _is_padding(field):
            continue
        name = context.names.field(record, field)
        type_ = atom(context.spell(field.type, target))
        if field.bits:
            base = str(context.index.underlying(field.type, target))
            bits = Bits(offset, field.bits, is_signed(base, target))
            member = Member(name, type_, bits=bits)
        else:
            pointer = context.address_of(field.type, target)
            member = Member(name, type_, offset // 8, pointer)
        members.append(member)
        if _is_held(context, field, target):
            held.append(member)
    name = context.names.of(record)
    return LayoutView(
        name, record.union, layout.size, layout.align, (*members,), (*held,)
    )
