"""Turns libclang's strings into `str`, and its visitors into lists."""

from bindsmith.readers.c_header.clang_enums import (
    PLAIN_STRINGS,
    TERSE_OUTPUT,
    VISIT_NEXT,
)
from bindsmith.readers.c_header.libclang import (
    ChildVisitor,
    CType,
    Cursor,
    FieldVisitor,
    String,
    clang,
)


def take_bytes(string: String) -> bytes:
    """The text of one of libclang's strings, which is freed."""
    is_plain = string.storage in PLAIN_STRINGS
    data: bytes | None = string.data if is_plain else clang.getCString(string)
    clang.disposeString(string)
    return data or b""


def take(string: String) -> str:
    return take_bytes(string).decode(errors="replace")


def name_of(cursor: Cursor) -> str:
    return take_bytes(clang.getCursorSpelling(cursor)).decode("utf-8", "replace")


def spelling_of(type_: CType) -> str:
    return take(clang.getTypeSpelling(type_))


def printed(cursor: Cursor) -> str:
    """A declaration as clang would write it, with its macros expanded and no body."""
    policy = clang.getCursorPrintingPolicy(cursor)
    clang.PrintingPolicy_setProperty(policy, TERSE_OUTPUT, 1)
    text = take(clang.getCursorPrettyPrinted(cursor, policy))
    clang.PrintingPolicy_dispose(policy)
    return text


def _add_child(child: Cursor, _parent: Cursor, found: list[Cursor]) -> int:
    found.append(child)
    return VISIT_NEXT


def _add_field(field: Cursor, found: list[Cursor]) -> int:
    found.append(field)
    return VISIT_NEXT


# Making a callback costs more than most visits, so these two serve them all.
_ADD_CHILD, _ADD_FIELD = ChildVisitor(_add_child), FieldVisitor(_add_field)


def children(cursor: Cursor) -> list[Cursor]:
    found: list[Cursor] = []
    clang.visitChildren(cursor, _ADD_CHILD, found)
    return found


def fields_of(record: CType) -> list[Cursor]:
    """A record's fields. Unlike `children`, this includes those that hold anonymous members."""
    found: list[Cursor] = []
    clang.Type_visitFields(record, _ADD_FIELD, found)
    return found


def attributes_of(cursor: Cursor) -> dict[int, Cursor]:
    if not clang.Cursor_hasAttrs(cursor):
        return {}
    return {child.kind: child for child in children(cursor)}


def definition_of(cursor: Cursor) -> Cursor | None:
    definition: Cursor = clang.getCursorDefinition(cursor)
    return definition if definition.identity else None
