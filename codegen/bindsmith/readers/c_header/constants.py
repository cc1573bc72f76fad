"""Macros that are constants, and global variables."""

import re
from typing import NamedTuple

from msgspec.structs import replace

from bindsmith.model.items import Constant, Variable
from bindsmith.model.types import GUID
from bindsmith.readers.c_header import scalars, values
from bindsmith.readers.c_header.abi import require_known_attributes
from bindsmith.readers.c_header.clang_enums import EXTERNAL_LINKAGE, Decl, Kind
from bindsmith.readers.c_header.comments import doc_of_macro
from bindsmith.readers.c_header.cursors import name_of
from bindsmith.readers.c_header.interfaces import written_guid
from bindsmith.readers.c_header.libclang import Cursor, clang
from bindsmith.readers.c_header.macros import Macro
from bindsmith.readers.c_header.probes import Probes, number_of, pointer_source
from bindsmith.readers.c_header.routines import (
    is_exported,
    require_c_linkage,
    symbol_of,
)
from bindsmith.readers.c_header.scope import Inexpressible, Use
from bindsmith.readers.c_header.types import Types, qualifiers_of
from bindsmith.readers.c_header.unit import place_in

_DEFINE_GUID = re.compile(rb"\w+\s*\(\s*\w+\s*,([^()]*)\)")
_COMMENT = re.compile(r"/\*.*?\*/|//[^\n]*", re.DOTALL)
_ROUNDED = "its `long double` value is rounded to the nearest `double`"


class _Pending(NamedTuple):
    constant: Constant
    question: values.Question
    is_macro: bool


class Constants:
    """Reads constants and variables into the scope.

    Macros are kept in `macros`, since they get their names after all declarations.
    """

    def __init__(self, types: Types) -> None:
        self._types, self._scope = types, types.scope
        self._questions: list[_Pending] = []
        self.macros: list[Constant] = []

    def read_variable(self, cursor: Cursor) -> None:
        scope, name, type_ = self._scope, name_of(cursor), clang.getCursorType(cursor)
        canonical = clang.getCanonicalType(type_)
        const = bool(clang.isConstQualifiedType(canonical))
        described, spelling = scope.describe(cursor), scope.qualified(cursor, name)
        constant = Constant(
            name=name, c_spelling=spelling, type=GUID, value=0, **described
        )
        is_steady = const and not qualifiers_of(canonical)
        if is_steady and clang.Cursor_getVarDeclInitializer(cursor).identity:
            if not self._evaluate(constant, cursor, is_macro=False):
                raise Inexpressible("its value is not known until it is linked")
            return
        if scalars.is_guid(canonical) and (guid := self._defined_guid(cursor)):
            self._add(replace(constant, value=guid), is_macro=False)
            return
        require_known_attributes(cursor, scope)
        if clang.getCursorLinkage(cursor) != EXTERNAL_LINKAGE:
            raise Inexpressible("it is static, so no library exports it")
        symbol = symbol_of(cursor, name, self._scope.target)
        if scope.is_cpp:
            require_c_linkage(cursor, symbol)
        translated = self._types.of(type_, Use(f"{name}_type", cursor))
        variable = Variable(
            name=name,
            c_spelling=spelling,
            type=translated,
            const=const,
            qualifiers=self._types.qualifiers(type_, translated),
            thread_local=bool(clang.getCursorTLSKind(cursor)),
            symbol=symbol,
            exported=is_exported(cursor),
            **described,
        )
        scope.items.append(replace(variable, name=scope.names.value(name)))

    def read_macro(self, macro: Macro, probe: Cursor, spelling: str = "") -> None:
        """Read a macro's value.

        `spelling` is the expression to use if its name alone is not one.
        """
        expression = clang.Cursor_getVarDeclInitializer(probe)
        if not expression.identity:
            return
        constant = Constant(
            name=macro.name,
            c_spelling=spelling or macro.name,
            type=GUID,
            value=0,
            doc=doc_of_macro(macro.file, macro.start, macro.end),
            place=place_in(macro.file, macro.start),
        )
        self._evaluate(constant, probe, is_macro=True)

    def ask_again(self, source: str) -> None:
        """Compile again to evaluate, part by part, the values that libclang cannot give whole."""
        if not self._questions:
            return
        scope = self._scope
        parts = [part for each in self._questions for part in each.question.parts]
        probes = Probes(source, parts, scope.unit.arguments, scope.unit.files)
        with probes.unit:
            answers = {n: number_of(cursor) for n, cursor in probes.variables.items()}
        start = 0
        for constant, question, is_macro in self._questions:
            own = question.parts
            asked = [answers.get(n) for n in range(start, start + len(own))]
            numbers = [number for number in asked if number is not None]
            start += len(own)
            try:
                if len(numbers) == len(own):
                    value = question.assemble(iter(numbers))
                    self._add(replace(constant, value=value), is_macro)
                    if question.is_rounded:
                        scope.skip(constant.name, _ROUNDED)
                elif not is_macro or len(own) > 1:
                    raise Inexpressible("it holds text or the address of something")
            except Inexpressible as reason:
                scope.skip(constant.name, reason)

    def _evaluate(self, constant: Constant, variable: Cursor, is_macro: bool) -> bool:
        """Evaluate a constant, or queue it for `ask_again`.

        Return False for a function's address.
        """
        expression = clang.Cursor_getVarDeclInitializer(variable)
        type_ = clang.getCursorType(expression if is_macro else variable)
        canonical = clang.getCanonicalType(type_)
        if canonical.kind in (*Kind.POINTERS, *Kind.ARRAYS):
            if text := values.text_of(expression, self._scope.target):
                self._add(replace(constant, type=text[0], value=text[1]), is_macro)
                return True
            source = clang.getCursorReferenced(pointer_source(expression))
            if source.kind == Decl.FUNCTION:
                return False
        value = values.plain_value(variable, expression, canonical)
        constant = replace(
            constant,
            type=(
                GUID
                if scalars.is_guid(canonical)
                else self._types.of(type_, Use(f"{constant.name}_type"))
            ),
        )
        if value is not None:
            self._add(replace(constant, value=value), is_macro)
        else:
            question = values.Question(constant.c_spelling, canonical)
            self._questions.append(_Pending(constant, question, is_macro))
        return True

    def _add(self, constant: Constant, is_macro: bool) -> None:
        if is_macro:
            self.macros.append(constant)
        else:
            name = self._scope.names.value(constant.name)
            self._scope.items.append(replace(constant, name=name))

    def _defined_guid(self, variable: Cursor) -> str | None:
        """The GUID in the arguments of `DEFINE_GUID(name, ...)`, which expands to no value."""
        file, offset = self._scope.unit.where(variable)
        found = _DEFINE_GUID.match(file.data, offset)
        return (
            written_guid(_COMMENT.sub("", file.text(*found.span(1)))) if found else None
        )
