"""Reading every declaration in the library's headers, and all that those need."""

from collections.abc import Callable, Sequence
from functools import partial

from msgspec.structs import replace

from bindsmith.model.items import Alias, Item, Opaque, Record
from bindsmith.readers.c_header import vtables
from bindsmith.readers.c_header.constants import Constants
from bindsmith.readers.c_header.enums import Enums
from bindsmith.readers.c_header.hiding import add_macro_constants, add_other_names
from bindsmith.readers.c_header.interfaces import Interfaces
from bindsmith.readers.c_header.libclang import (
    CType,
    Cursor,
    Decl,
    Kind,
    children,
    clang,
    definition_of,
    fields_of,
    name_of,
)
from bindsmith.readers.c_header.macros import Macro
from bindsmith.readers.c_header.packing import fit_records, storage_for
from bindsmith.readers.c_header.records import read_record
from bindsmith.readers.c_header.routines import Routines
from bindsmith.readers.c_header.scope import Inexpressible, Scope, Use, Wanted
from bindsmith.readers.c_header.soundness import Soundness
from bindsmith.readers.c_header.types import ADDRESS, Types

_GROUPS = (Decl.UNEXPOSED, Decl.LINKAGE, Decl.NAMESPACE)
_TEMPLATES = (Decl.FUNCTION_TEMPLATE, Decl.CLASS_TEMPLATE)


class Declarations:
    def __init__(self, scope: Scope, top_level: Sequence[Cursor]) -> None:
        self._scope = scope
        self._own: list[tuple[Cursor, str]] = []
        self._tags: dict[str, Cursor] = {}
        #: Each function and variable, with all of its declarations.
        self._values: dict[int, list[Cursor]] = {}
        self._records: dict[str, Cursor] = {}
        self._loose_enums: list[Cursor] = []
        self._types = Types(scope)
        self._routines = Routines(self._types)
        self._interfaces = Interfaces(self._types, self._routines, self._tags)
        self._constants = Constants(self._types)
        self._enums = Enums(scope)
        self._survey(top_level)

    def read(self, macros: Sequence[tuple[Macro, Cursor | None]], source: str) -> None:
        scope = self._scope
        for cursor, name in self._own:
            self._attempt(name, partial(self._start, cursor, name))
            self._read_wanted()
        for macro, probe in macros:
            if probe:
                read = partial(self._constants.read_macro, macro, probe)
                self._attempt(macro.name, read)
        self._read_wanted()
        for enum in self._loose_enums:
            if not self._types.has_named(enum):
                scope.items += self._enums.constants(enum)
        self._constants.ask_again(source)
        add_macro_constants(scope, self._constants.macros)
        add_other_names(scope, [macro for macro, _ in macros])
        self._interfaces.add_iids()
        fit_records(scope, self._records)
        Soundness(scope).apply()

    def _survey(self, top_level: Sequence[Cursor]) -> None:
        """Every name must be known before the first is given out."""
        scope, pending = self._scope, list(reversed(top_level))
        while pending:
            cursor = pending.pop()
            if cursor.kind in _GROUPS:
                pending += reversed(children(cursor))
                continue
            name = name_of(cursor)
            scope.names.written.add(name)
            if cursor.kind in Decl.TYPEDEFS:
                scope.typedefs.setdefault(name, cursor)
            elif cursor.kind in Decl.TAGS:
                definition = definition_of(cursor)
                if definition and definition.identity == cursor.identity:
                    self._tags[name] = cursor
            elif cursor.kind in (Decl.FUNCTION, Decl.VARIABLE):
                key = clang.getCanonicalCursor(cursor).identity
                self._values.setdefault(key, []).append(cursor)
            if scope.unit.where(cursor)[0].own:
                self._own.append((cursor, name))
        scope.names.defined_tags.update(self._tags)

    def _attempt(self, name: str, read: Callable[[], object]) -> None:
        try:
            read()
        except Inexpressible as reason:
            self._scope.skip(name, reason)

    def _start(self, cursor: Cursor, name: str) -> None:
        scope = self._scope
        if cursor.kind in Decl.TYPEDEFS:
            if not self._is_vtable(name):
                self._types.of_typedef(cursor)
        elif cursor.kind in Decl.TAGS:
            if not self._is_vtable(name):
                self._start_tag(cursor)
        elif cursor.kind in _TEMPLATES:
            raise Inexpressible("it is a C++ template")
        elif cursor.kind in (Decl.FUNCTION, Decl.VARIABLE):
            every = self._values.pop(clang.getCanonicalCursor(cursor).identity, None)
            if every and cursor.kind == Decl.VARIABLE:
                self._constants.read_variable(definition_of(cursor) or every[-1])
            elif every and not (
                scope.is_cpp and name.startswith("operator") and not name.isidentifier()
            ):
                function = self._routines.function(every)
                scope.items.append(replace(function, name=scope.names.value(name)))

    def _start_tag(self, tag: Cursor) -> None:
        """One with no name waits for a use to name it."""
        if not clang.Cursor_isAnonymous(tag):
            self._types.of_tag(tag, Use(""))
        elif tag.kind == Decl.ENUM:
            self._loose_enums.append(tag)

    def _is_vtable(self, name: str) -> bool:
        owner = (
            self._tags.get(name.removesuffix("Vtbl")) if name.endswith("Vtbl") else None
        )
        return bool(
            owner and vtables.c_slots(owner, fields_of(clang.getCursorType(owner)))
        )

    def _read_wanted(self) -> None:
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
        described = scope.describe(cursor)
        function = written
        if clang.getCanonicalType(written).kind in Kind.POINTERS and not _is_typedef(
            written
        ):
            function = clang.getPointeeType(self._types.structure_of(written))
        try:
            if clang.getCanonicalType(
                function
            ).kind in Kind.FUNCTIONS and not _is_typedef(function):
                return self._routines.callback(function, Use(name, cursor), spelling)
            type_ = self._types.of(written, Use(f"{name}_target", cursor))
        except Inexpressible as reason:
            scope.skip(name, f"it is a `void*`, as {reason}")
            type_ = ADDRESS
        return Alias(name=name, c_spelling=spelling, type=type_, **described)

    def _tag(self, wanted: Wanted) -> Item:
        scope, (cursor, name, spelling) = self._scope, wanted
        type_ = clang.getCursorType(cursor)
        if clang.Type_getSizeOf(type_) < 0:
            return Opaque(name=name, c_spelling=spelling, **scope.describe(cursor))
        try:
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
        fields, members = fields_of(type_), children(cursor)
        if scope.unit.where(cursor)[0].own:
            self._start_inner(members, wanted.name)
        if slots := vtables.c_slots(cursor, fields):
            return self._interfaces.from_c(wanted, slots)
        if scope.is_cpp and vtables.is_abstract(cursor):
            return self._interfaces.from_cpp(wanted, members)
        if scope.is_cpp and (
            vtables.bases_of(members) or not fields or _is_managed(members)
        ):
            raise Inexpressible("it is a C++ class")
        record = read_record(wanted, fields, self._types, self._routines.annotations)
        self._records[wanted.name] = cursor
        return record

    def _start_inner(self, members: list[Cursor], owner: str) -> None:
        for member in members:
            if member.kind in Decl.TAGS:
                self._attempt(owner, partial(self._start_tag, member))
            elif member.kind == Decl.METHOD and not clang.CXXMethod_isVirtual(member):
                name = f"{owner}.{name_of(member)}"
                self._scope.skip(name, "it is a C++ method that is not virtual")


def _is_typedef(type_: CType) -> bool:
    if type_.kind == Kind.ELABORATED:
        type_ = clang.Type_getNamedType(type_)
    return type_.kind == Kind.TYPEDEF


def _is_managed(members: list[Cursor]) -> bool:
    """Whether C++ does more than copy its bytes, which changes how it is passed."""
    return any(
        member.kind == Decl.DESTRUCTOR
        or clang.CXXMethod_isVirtual(member)
        or clang.CXXConstructor_isCopyConstructor(member)
        or clang.CXXConstructor_isMoveConstructor(member)
        for member in members
    )
