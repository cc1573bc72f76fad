"""Reads the definitions of the types that have been queued."""

from functools import partial

from msgspec.structs import replace

from bindsmith.model.items import Alias, Item, Opaque, Record
from bindsmith.readers.c_header import vtables
from bindsmith.readers.c_header.abi import require_known_attributes
from bindsmith.readers.c_header.clang_enums import Decl, Kind
from bindsmith.readers.c_header.cursors import children, fields_of, name_of
from bindsmith.readers.c_header.enums import Enums
from bindsmith.readers.c_header.interfaces import Interfaces
from bindsmith.readers.c_header.libclang import CType, Cursor, clang
from bindsmith.readers.c_header.packing import storage_for
from bindsmith.readers.c_header.records import read_record
from bindsmith.readers.c_header.routines import Routines
from bindsmith.readers.c_header.scope import Inexpressible, Use, Wanted
from bindsmith.readers.c_header.types import (
    ADDRESS,
    Types,
    alignment_added,
    qualifiers_of,
)


class Definitions:
    def __init__(
        self, types: Types, routines: Routines, interfaces: Interfaces
    ) -> None:
        self._scope, self._types = types.scope, types
        self._routines, self._interfaces = routines, interfaces
        self._enums = Enums(types.scope)
        self._loose_enums: list[Cursor] = []
        self._has_extensions = types.scope.target.windows or any(
            argument.startswith("-fms-") for argument in types.scope.unit.arguments
        )
        #: Maps each record's name to the cursor from which clang gives its layout.
        self.records: dict[str, Cursor] = {}

    def start_tag(self, tag: Cursor) -> None:
        """Queue a struct, union or enum. An unnamed one waits until a use gives it a name."""
        if not clang.Cursor_isAnonymous(tag):
            self._types.of_tag(tag, Use(""))
        elif tag.kind == Decl.ENUM:
            self._loose_enums.append(tag)

    def add_loose_enumerators(self) -> None:
        """Add the enumerators of each enum that never got a name, as plain constants."""
        for enum in self._loose_enums:
            if not self._types.has_named(enum):
                self._scope.attempt(name_of(enum), partial(self._add_constants, enum))

    def _add_constants(self, enum: Cursor) -> None:
        self._scope.items += self._enums.constants(enum)

    def read_wanted(self) -> None:
        scope = self._scope
        while scope.wanted:
            wanted = scope.wanted.popleft()
            is_typedef = wanted.cursor.kind in Decl.TYPEDEFS
            scope.items.append(
                self._typedef(wanted) if is_typedef else self._tag(wanted)
            )

    def _typedef(self, wanted: Wanted) -> Item:
        scope, (cursor, name, spelling) = self._scope, wanted
        written: CType = clang.getTypedefDeclUnderlyingType(cursor)
        canonical: CType = clang.getCanonicalType(written)
        function = self._function_written(written, canonical)
        c_name = scope.name_of(cursor)
        if c_name == name or c_name not in scope.names.defined_tags:
            c_name = ""
        try:
            if canonical.kind in Kind.POINTERS or canonical.kind in Kind.FUNCTIONS:
                require_known_attributes(cursor, scope)
            if function and not qualifiers_of(canonical):
                read = self._routines.callback(function, Use(name, cursor), spelling)
                return replace(read, c_name=c_name)
            type_ = self._types.of(written, Use(f"{name}_target", cursor))
        except Inexpressible as reason:
            scope.skip(name, f"it is a `void*`, as {reason}")
            type_ = ADDRESS
        self._report_alignment(cursor, name)
        return Alias(
            name=name,
            c_name=c_name,
            c_spelling=spelling,
            type=type_,
            qualifiers=self._types.qualifiers(written, type_),
            **scope.describe(cursor),
        )

    def _function_written(self, type_: CType, canonical: CType) -> CType | None:
        """The function type that a typedef spells out, as itself or behind one pointer."""
        if canonical.kind in Kind.POINTERS and not _is_typedef(type_):
            type_ = clang.getPointeeType(self._types.structure_of(type_))
            canonical = clang.getCanonicalType(type_)
        is_function = canonical.kind in Kind.FUNCTIONS
        return type_ if is_function and not _is_typedef(type_) else None

    def _report_alignment(self, typedef: Cursor, name: str) -> None:
        if align := alignment_added(typedef):
            reason = f"its alignment of {align} is kept only for fields of this type"
            self._scope.skip(name, reason)

    def _tag(self, wanted: Wanted) -> Item:
        scope, (cursor, name, spelling) = self._scope, wanted
        type_ = clang.getCursorType(cursor)
        if clang.Type_getSizeOf(type_) < 0:
            return Opaque(name=name, c_spelling=spelling, **scope.describe(cursor))
        try:
            require_known_attributes(cursor, scope)
            if cursor.kind == Decl.ENUM:
                return self._enums.read(wanted)
            return self._record(wanted, type_)
        except Inexpressible as reason:
            scope.skip(name, f"it is only bytes, as {reason}")
            scope.inexact.add(name)
            empty = Record(name=name, c_spelling=spelling, **scope.describe(cursor))
            return storage_for(empty, cursor)

    def _record(self, wanted: Wanted, type_: CType) -> Item:
        scope, cursor = self._scope, wanted.cursor
        fields = members = children(cursor)
        # With Microsoft's extensions, an anonymous member may be missing from the children.
        if self._has_extensions or any(m.kind != Decl.FIELD for m in members):
            fields = fields_of(type_)
        if slots := vtables.c_slots(cursor, fields):
            return self._interfaces.from_c(wanted, slots)
        if fields is not members and scope.file_of(cursor).own:
            self._start_inner(members, wanted.name)
        if scope.is_cpp and vtables.is_abstract(cursor):
            return self._interfaces.from_cpp(wanted, members)
        if scope.is_cpp and (
            vtables.bases_of(members) or not fields or _is_managed(members)
        ):
            raise Inexpressible("it is a C++ class")
        record = read_record(wanted, fields, self._types, self._routines.annotations)
        self.records[wanted.name] = cursor
        typedef = scope.typedefs.get(wanted.name)
        if (
            typedef
            and (align := alignment_added(typedef))
            and self._types.repeats_tag(typedef, wanted.name)
        ):
            # In `typedef struct { ... } name ALIGNED`, the alignment is meant for the record.
            if (
                align > clang.Type_getAlignOf(type_)
                and not clang.Type_getSizeOf(type_) % align
            ):
                self.records[wanted.name] = typedef
                return replace(
                    record,
                    align=align,
                    c_spelling=scope.qualified(typedef, wanted.name),
                )
            self._report_alignment(typedef, wanted.name)
        return record

    def _start_inner(self, members: list[Cursor], owner: str) -> None:
        for member in members:
            if member.kind in Decl.TAGS:
                self._scope.attempt(owner, partial(self.start_tag, member))
            elif member.kind == Decl.METHOD and not clang.CXXMethod_isVirtual(member):
                name = f"{owner}.{name_of(member)}"
                self._scope.skip(name, "it is a C++ method that is not virtual")


def _is_typedef(type_: CType) -> bool:
    if type_.kind == Kind.ELABORATED:
        type_ = clang.Type_getNamedType(type_)
    return type_.kind == Kind.TYPEDEF


def _is_managed(members: list[Cursor]) -> bool:
    """Whether the class is not trivially copyable, which changes how C++ passes it."""
    return any(
        member.kind == Decl.DESTRUCTOR
        or clang.CXXMethod_isVirtual(member)
        or clang.CXXConstructor_isCopyConstructor(member)
        or clang.CXXConstructor_isMoveConstructor(member)
        for member in members
    )
