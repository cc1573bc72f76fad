"""A record's members: what stores and converts each, and its hints."""

from bindsmith.backends.python.context import Context
from bindsmith.backends.python.hints import ANY, Hints
from bindsmith.backends.python.reserved import field_names
from bindsmith.backends.python.text import Code, call, subscript
from bindsmith.backends.python.types import ADDRESS, TEXT_POINTERS
from bindsmith.model.items import Field, Handle, Record
from bindsmith.model.names import unused_name
from bindsmith.model.types import VOID, Pointer, Primitive, Type
from bindsmith.passes.calls import interface_of
from bindsmith.passes.calls.pointees import has_fixed_size, plain_pointer
from bindsmith.passes.tags import tagged


def is_holder(field: Field) -> bool:
    """Whether it is an anonymous record, whose members show through."""
    return field.anonymous and field.bits is None


def own_members(record: Record, names: dict[str, str]) -> dict[str, Field]:
    return {
        names[f.name]: f for f in record.fields if not f.anonymous or f.bits is None
    }


def shown_members(
    record: Record, own: dict[str, Field], context: Context
) -> dict[str, Field]:
    """With those that show through, named as the runtime names them."""
    holders = [field for field in own.values() if field.anonymous]
    members = dict(own) if holders else own
    for holder in holders:
        inner = context.index.item_behind(holder.type, record.targets[0])
        assert isinstance(inner, Record)
        theirs = own_members(inner, field_names(inner))
        for name, field in shown_members(inner, theirs, context).items():
            if not field.anonymous:
                name = unused_name(name, members)
                members[name] = field
    return members


def member_type(
    field: Field, record: Record, names: dict[str, str], context: Context
) -> Code:
    if context.package.raw or context.index.qualifiers(field.type, field.qualifiers):
        return context.types.qualified(field.type, field.qualifiers)
    if field.tag:
        return _tagged(record, names, context)
    length = field.byte_length if field.length is None else field.length
    if (
        type(length) is str
        and length in names
        and _is_countable(field, record, context)
    ):
        options = ["in_bytes=True"] if field.length is None else []
        type_ = context.types.spell(field.type)
        counted = context.types.helper("Counted")
        return call(counted, type_, f'"{names[length]}"', *options)
    memo = context.types.memo
    if field.type not in memo:
        memo[field.type] = _alone(field.type, context)
    return memo[field.type]


def _alone(type_: Type, context: Context) -> Code:
    types = context.types
    if interface := interface_of(type_, context.index):
        return call(types.helper("ObjectField"), types.item(interface))
    is_handle = type(context.index.item_behind(type_)) is Handle
    if is_handle and type(types.plain(type_)) is Primitive:
        return call(types.helper("HandleField"), types.spell(type_))
    return types.spell(type_)


def _is_countable(field: Field, record: Record, context: Context) -> bool:
    pointer = context.types.plain(field.type)
    if record.union or type(pointer) is not Pointer:
        return False
    index, length = context.index, field.length or field.byte_length
    counter = next(other for other in record.fields if other.name == length)
    if index.qualifiers(counter.type, counter.qualifiers) or not plain_pointer(
        pointer, index
    ):
        return False
    if context.types.plain(pointer.target) == VOID:
        return True
    is_address = context.types.spell(pointer) == ADDRESS
    return not is_address and has_fixed_size(pointer.target, context.index)


def _tagged(record: Record, names: dict[str, str], context: Context) -> Code:
    """A payload is given by name, so that only those in use are built."""
    found = tagged(record, context.index)
    assert found
    cases: list[Code] = []
    for variant in found.variants:
        value = str(variant.tag.value)
        if variant.payload is None:
            cases.append(call("", value, "None", '""'))
            continue
        item = context.index.item_behind(variant.payload)
        if type(item) is Record:
            home, name = context.names.home(item), context.names.of(item)
            cases.append(call("", value, home.alias, f'"{name}"'))
    return call(context.types.helper("Tagged"), f'"{names[found.tag.name]}"', *cases)


def field_hints(
    field: Field, record: Record, hints: Hints, context: Context
) -> tuple[Code, Code]:
    """That of the attribute, and that of the constructor's parameter."""
    if field.tag and not context.package.raw and field in record.fields:
        payload = subscript("_t.Either", hints.cases(record), "_t.Address")
        return subscript("_t.Field", ANY, payload), payload
    if context.index.qualifiers(field.type, field.qualifiers):
        cell = hints.qualified_ctype(field.type, field.qualifiers)
        return subscript("_t.Field", cell, ANY), ANY
    key = field.type, field.bits is None
    known = hints.fields.get(key)
    if known is None:
        gives, takes = _hints(field, hints, context)
        same = str(gives) == str(takes)
        hint = gives if same else subscript("_t.Field", gives, takes)
        known = hints.fields[key] = hint, takes
    return known


def _hints(field: Field, hints: Hints, context: Context) -> tuple[Code, Code]:
    type_, index = field.type, context.index
    if field.bits is not None and index.unalias(type_) in TEXT_POINTERS:
        return hints.builtin("int"), hints.builtin("int")
    if not context.package.raw:
        if interface := interface_of(type_, index):
            return subscript("_t.Maybe", hints.item(interface)), hints.assigned(type_)
        if field.bits is None and type(index.item_behind(type_)) is Handle:
            return hints.value(type_), hints.handle(type_)
    return hints.value(type_), hints.assigned(type_)
