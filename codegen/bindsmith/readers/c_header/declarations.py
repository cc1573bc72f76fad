"""Reads every declaration in the library's headers, and the types that those use."""

from collections.abc import Sequence
from functools import partial

from msgspec.structs import replace

from bindsmith.readers.c_header import vtables
from bindsmith.readers.c_header.clang_enums import Decl
from bindsmith.readers.c_header.constants import Constants
from bindsmith.readers.c_header.cursors import (
    children,
    definition_of,
    fields_of,
)
from bindsmith.readers.c_header.definitions import Definitions
from bindsmith.readers.c_header.hiding import add_macro_constants, add_other_names
from bindsmith.readers.c_header.interfaces import Interfaces
from bindsmith.readers.c_header.libclang import Cursor, clang
from bindsmith.readers.c_header.macros import Macro
from bindsmith.readers.c_header.measures import withhold_measures
from bindsmith.readers.c_header.packing import fit_records
from bindsmith.readers.c_header.routines import Routines
from bindsmith.readers.c_header.scope import Inexpressible, Scope
from bindsmith.readers.c_header.soundness import Soundness
from bindsmith.readers.c_header.types import Types

_TEMPLATES = (Decl.FUNCTION_TEMPLATE, Decl.CLASS_TEMPLATE)


class Declarations:
    def __init__(self, scope: Scope, top_level: Sequence[Cursor]) -> None:
        self._scope, self._top_level = scope, top_level
        self._own: list[tuple[Cursor, str]] = []
        self._tags: dict[str, Cursor] = {}
        #: Each function and variable, with all of its declarations.
        self._values: dict[int, list[Cursor]] = {}
        self.types = Types(scope)
        self._routines = Routines(self.types)
        self._interfaces = Interfaces(self.types, self._routines, self._tags)
        self._constants = Constants(self.types)
        self._definitions = Definitions(self.types, self._routines, self._interfaces)
        self._survey(top_level)

    def read(self, macros: Sequence[tuple[Macro, Cursor | None]], source: str) -> None:
        scope = self._scope
        for cursor, name in self._own:
            scope.attempt(name, partial(self._start, cursor, name))
            self._definitions.read_wanted()
        for macro, probe in macros:
            if probe:
                read = partial(self._constants.read_macro, macro, probe)
                scope.attempt(macro.name, read)
        self._definitions.read_wanted()
        self._definitions.add_loose_enumerators()
        self._constants.ask_again(source)
        add_macro_constants(scope, self._constants.macros)
        add_other_names(scope, [macro for macro, _ in macros])
        self._interfaces.add_iids()
        fit_records(scope, self._definitions.records)
        Soundness(scope).apply()
        probes = {macro.name: probe for macro, probe in macros if probe}
        withhold_measures(scope, self._definitions.records, self._top_level, probes)

    def _survey(self, top_level: Sequence[Cursor]) -> None:
        """List the declarations.

        This comes first, since invented names must avoid all of theirs.
        """
        scope, pending = self._scope, list(reversed(top_level))
        while pending:
            cursor = pending.pop()
            kind = cursor.kind
            if kind in Decl.GROUPS:
                pending += reversed(children(cursor))
                continue
            name = scope.name_of(cursor)
            scope.names.written.add(name)
            if kind in Decl.TYPEDEFS:
                scope.typedefs.setdefault(name, cursor)
            elif kind in Decl.TAGS:
                definition = definition_of(cursor)
                if definition and definition.identity == cursor.identity:
                    self._tags[name] = cursor
            elif kind in (Decl.FUNCTION, Decl.VARIABLE):
                key = clang.getCanonicalCursor(cursor).identity
                self._values.setdefault(key, []).append(cursor)
            if scope.file_of(cursor).own:
                self._own.append((cursor, name))
        scope.names.defined_tags.update(self._tags)

    def _start(self, cursor: Cursor, name: str) -> None:
        scope = self._scope
        if cursor.kind in Decl.TYPEDEFS:
            if not self._is_vtable(name):
                self.types.of_typedef(cursor)
        elif cursor.kind in Decl.TAGS:
            if not self._is_vtable(name):
                self._definitions.start_tag(cursor)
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

    def _is_vtable(self, name: str) -> bool:
        owner = (
            self._tags.get(name.removesuffix("Vtbl")) if name.endswith("Vtbl") else None
        )
        return bool(
            owner and vtables.c_slots(owner, fields_of(clang.getCursorType(owner)))
        )
