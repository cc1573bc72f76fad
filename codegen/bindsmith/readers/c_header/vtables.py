"""Recognising COM interfaces, and putting their methods in slot order."""

from ctypes import byref, c_uint, c_void_p

from bindsmith.model.builtins import IUNKNOWN
from bindsmith.readers.c_header.clang_enums import Decl, Kind
from bindsmith.readers.c_header.cursors import (
    children,
    definition_of,
    fields_of,
    name_of,
)
from bindsmith.readers.c_header.libclang import Cursor, clang

UNKNOWN_METHODS = [method.name for method in IUNKNOWN.methods]


def c_slots(record: Cursor, fields: list[Cursor]) -> list[Cursor] | None:
    """The vtable's fields, if the record is a COM interface in C form. Otherwise None."""
    if len(fields) != 1 or name_of(fields[0]) != "lpVtbl":
        return None
    table = clang.getPointeeType(clang.getCanonicalType(clang.getCursorType(fields[0])))
    slots = fields_of(table) if table.kind == Kind.RECORD else []
    identity = clang.getCanonicalCursor(record).identity
    for slot in slots:
        function = clang.getPointeeType(
            clang.getCanonicalType(clang.getCursorType(slot))
        )
        if function.kind != Kind.PROTOTYPED:
            return None
        this = clang.getPointeeType(clang.getArgType(function, 0))
        owner = clang.getCanonicalCursor(clang.getTypeDeclaration(this))
        if this.kind != Kind.VOID and owner.identity != identity:
            return None
    return slots or None


def bases_of(members: list[Cursor]) -> list[Cursor]:
    return [member for member in members if member.kind == Decl.BASE]


def base_record(base: Cursor) -> Cursor:
    record: Cursor = clang.getTypeDeclaration(
        clang.getCanonicalType(clang.getCursorType(base))
    )
    return definition_of(record) or record


def is_abstract(record: Cursor) -> bool:
    """Whether it is an interface in C++ form: virtual methods, no data, single inheritance."""
    has_virtual = False
    while True:
        members = children(record)
        bases = bases_of(members)
        if bases[1:] or any(m.kind == Decl.FIELD for m in members):
            return False
        own = any(clang.CXXMethod_isVirtual(member) for member in members)
        has_virtual = own or has_virtual
        if not bases:
            return has_virtual
        if clang.isVirtualBase(bases[0]):
            return False
        record = base_record(bases[0])


def cpp_slots(members: list[Cursor], microsoft: bool) -> list[Cursor]:
    """The methods that add vtable slots. Microsoft groups overloads, in reverse order."""
    slots = [m for m in members if clang.CXXMethod_isVirtual(m) and not _overrides(m)]
    if not microsoft:
        return slots
    groups: dict[str, list[Cursor]] = {name_of(member): [] for member in members}
    for slot in slots:
        groups[name_of(slot)].insert(0, slot)
    return [slot for group in groups.values() for slot in group]


def is_plain_unknown(record: Cursor) -> bool:
    """Whether a record called IUnknown is the one that the model has built in."""
    if definition_of(record) is None:
        return True
    fields = fields_of(clang.getCursorType(record))
    slots = c_slots(record, fields) if fields else cpp_slots(children(record), False)
    return [name_of(slot) for slot in slots or ()] == UNKNOWN_METHODS


def _overrides(method: Cursor) -> bool:
    overridden, count = c_void_p(), c_uint()
    clang.getOverriddenCursors(method, byref(overridden), byref(count))
    return bool(count.value)
