"""Structs and unions."""

import re

from msgspec import Struct

from bindsmith.model.diagnostics import Place
from bindsmith.model.items import Field, Record
from bindsmith.model.names import unused_name
from bindsmith.model.types import PRIMITIVES, Array, Type
from bindsmith.readers.c_header.abi import require_known_attributes, require_no_option
from bindsmith.readers.c_header.clang_enums import Decl, Kind
from bindsmith.readers.c_header.comments import deprecation_of, doc_of
from bindsmith.readers.c_header.cursors import (
    attributes_of,
    fields_of,
    name_of,
    printed,
)
from bindsmith.readers.c_header.libclang import CType, Cursor, clang
from bindsmith.readers.c_header.names import identifier
from bindsmith.readers.c_header.sal import Annotations
from bindsmith.readers.c_header.scope import (
    Inexpressible,
    Scope,
    Use,
    Wanted,
)
from bindsmith.readers.c_header.types import Types, qualifiers_of
from bindsmith.readers.c_header.unit import place_of_member

_ALIGNMENT = re.compile(r"(?:aligned|align|_Alignas|alignas)\((\d+)[uUlL]*\)")


class _Owner(Struct, frozen=True, gc=False):
    """What a field needs to know of its record."""

    name: str
    place: Place
    has_docs: bool


def read_record(
    wanted: Wanted, fields: list[Cursor], types: Types, annotations: Annotations
) -> Record:
    """Reads a struct or a union. `packing.py` later adds the packing that clang hides."""
    scope, cursor = types.scope, wanted.cursor
    attributes = attributes_of(cursor)
    packed = Decl.PACKED in attributes
    written = [_written_name(field) for field in fields]
    taken = set(written if all(written) else _shown_names(fields))
    described = scope.describe(cursor)
    owner = _Owner(wanted.name, described["place"], scope.has_docs(cursor))
    members: list[Field] = []
    for field, name in zip(fields, written, strict=True):
        own = identifier(name)
        if not name:
            own = unused_name(_name_for(field, members), taken)
            taken.add(own)
        members.append(_field(field, own, name, owner, types))
    return Record(
        name=wanted.name,
        c_spelling=wanted.c_spelling,
        fields=tuple(annotations.apply(members, fields, described["place"])),
        union=cursor.kind == Decl.UNION,
        packed=packed,
        align=(
            clang.Type_getAlignOf(clang.getCursorType(cursor))
            if Decl.ALIGNED in attributes
            else None
        ),
        nested=not wanted.c_spelling,
        **described,
    )


def bytes_for(type_: CType) -> Type:
    return Array(PRIMITIVES["u8"], max(0, clang.Type_getSizeOf(type_)))


def _field(
    cursor: Cursor, name: str, written: str, owner: _Owner, types: Types
) -> Field:
    """Read one field. `written` is its name in C, which is empty for an anonymous member."""
    scope, type_ = types.scope, clang.getCursorType(cursor)
    width = clang.getFieldDeclBitWidth(cursor)
    attributes, place = attributes_of(cursor), place_of_member(owner.place, written)
    align = None
    scope.has_attributes |= bool(attributes)
    if Decl.ALIGNED in attributes:
        align = max(map(int, _ALIGNMENT.findall(printed(cursor))), default=None)
    try:
        if attributes or scope.ignored:
            require_known_attributes(cursor, scope)
        if width > 0:
            require_no_option("bit-fields", scope)
        translated = types.of(type_, Use(f"{owner.name}_{name}", cursor))
        qualifiers = types.qualifiers(type_, translated)
    except Inexpressible as reason:
        if width >= 0:
            raise
        scope.skip(f"{owner.name}.{name}", f"it is only bytes, as {reason}")
        scope.inexact.add(owner.name)
        translated, written = bytes_for(type_), written or name
        is_qualified = qualifiers_of(clang.getCanonicalType(type_))
        qualifiers = ("volatile",) if is_qualified else ()
    if not written and width < 0 and _follows_volatile(cursor, scope):
        qualifiers = ("volatile",)
    return Field(
        name=name,
        c_spelling=written,
        type=translated,
        qualifiers=qualifiers,
        bits=width if width >= 0 else None,
        anonymous=not written,
        packed=Decl.PACKED in attributes,
        align=align,
        doc=doc_of(cursor) if owner.has_docs else "",
        deprecated=deprecation_of(cursor) if attributes else None,
        place=place,
    )


def _follows_volatile(anonymous: Cursor, scope: Scope) -> bool:
    """Whether an anonymous struct is `volatile`, which gcc honours and clang forgets."""
    file, offset = scope.unit.where(anonymous)
    return file.data[max(0, offset - 80) : offset].split()[-1:] == [b"volatile"]


def _written_name(field: Cursor) -> str:
    """A field's name. It is empty for an anonymous member, where clang gives a description."""
    name = name_of(field)
    return "" if "(" in name else name


def _inner_fields(field: Cursor) -> list[Cursor]:
    type_ = clang.getCanonicalType(clang.getCursorType(field))
    return fields_of(type_) if type_.kind == Kind.RECORD else []


def _shown_names(fields: list[Cursor]) -> list[str]:
    shown, pending = [], fields[::-1]
    while pending:
        field = pending.pop()
        if name := _written_name(field):
            shown.append(name)
        else:
            pending += _inner_fields(field)[::-1]
    return shown


def _name_for(field: Cursor, before: list[Field]) -> str:
    """Names an anonymous member after its first field, and padding after the field before it."""
    if clang.getFieldDeclBitWidth(field) >= 0:
        named = next((f.name for f in reversed(before) if not f.anonymous), "")
        return f"padding_after_{named}" if named else "padding"
    record = clang.getTypeDeclaration(
        clang.getCanonicalType(clang.getCursorType(field))
    )
    first = next(iter(_shown_names([field])), "empty")
    return identifier(f"{first}_{'union' if record.kind == Decl.UNION else 'struct'}")
