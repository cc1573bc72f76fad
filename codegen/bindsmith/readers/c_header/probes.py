"""Asking clang for values, by compiling the headers with a variable for each."""

import re
from bisect import bisect_right
from collections.abc import Sequence
from itertools import accumulate
from os import fsencode

from bindsmith.readers.c_header.clang_enums import Decl, Evaluated, Kind
from bindsmith.readers.c_header.cursors import children, name_of
from bindsmith.readers.c_header.libclang import Cursor, clang
from bindsmith.readers.c_header.unit import HeaderFile, Unit

_PREFIX = "bindsmith_probe_"
_WRAPPERS = (Decl.IMPLICIT_CAST, Decl.PARENTHESES, Decl.CONDITIONAL, *Decl.CASTS)
_ADDRESSES = (*Kind.POINTERS, *Kind.ARRAYS, *Kind.FUNCTIONS, Kind.NULLPTR)
_UNIT = re.compile(r'\\x[0-9A-F]+|\\u\w{4}|\\U\w{8}|\\[0-7]{3}|\\.|[^"]')
_ESCAPES = dict(zip("abfnrtv", "\a\b\f\n\r\t\v", strict=True))


class Probes:
    """Compiles the headers with a variable, called a probe, for each of the expressions.

    `variables` maps the position of each expression that compiles to its variable.
    """

    def __init__(
        self,
        source: str,
        expressions: Sequence[str],
        arguments: Sequence[str],
        files: dict[str, HeaderFile],
    ) -> None:
        auto = "auto" if arguments[1] == "c++" else "__auto_type"
        lines = [
            f"static const {auto} {_PREFIX}{number} = {expression};\n"
            for number, expression in enumerate(expressions)
        ]
        self.unit = unit = Unit(source + "".join(lines), arguments, files)
        starts = list(accumulate(len(fsencode(text)) for text in (source, *lines)))
        failed = {
            bisect_right(starts, offset) - 1
            for file, offset, _ in unit.errors()
            if file is unit.main
        }
        #: What the headers declare at the top level.
        self.declarations: list[Cursor] = []
        self.variables: dict[int, Cursor] = {}
        for cursor in unit.top_level():
            name = name_of(cursor) if cursor.kind == Decl.VARIABLE else ""
            if not name.startswith(_PREFIX):
                self.declarations.append(cursor)
            elif (number := int(name.removeprefix(_PREFIX))) not in failed:
                self.variables[number] = cursor

    def among(self, first: int, count: int) -> dict[int, Cursor]:
        """The probes that compiled among `count` expressions from `first`, numbered from 0."""
        found = ((n, self.variables.get(first + n)) for n in range(count))
        return {position: variable for position, variable in found if variable}


def number_of(cursor: Cursor) -> int | float | None:
    """The value of a variable or an expression; only the low 64 bits of a wider one."""
    result = clang.Cursor_Evaluate(cursor)
    if not result:
        return None
    kind = clang.EvalResult_getKind(result)
    number: int | float | None = None
    if kind == Evaluated.FLOAT:
        number = clang.EvalResult_getAsDouble(result)
    elif kind == Evaluated.INTEGER and clang.EvalResult_isUnsignedInt(result):
        number = clang.EvalResult_getAsUnsigned(result)
    elif kind == Evaluated.INTEGER:
        number = clang.EvalResult_getAsLongLong(result)
    clang.EvalResult_dispose(result)
    return number


def pointer_source(expression: Cursor) -> Cursor:
    """The expression that a pointer comes from, behind casts, `?:` and other constants."""
    seen = set()
    while expression.kind == Decl.REFERENCE or expression.kind in _WRAPPERS:
        type_ = clang.getCanonicalType(clang.getCursorType(expression))
        inner = children(expression) if type_.kind in _ADDRESSES else []
        if expression.kind == Decl.REFERENCE:
            variable = clang.getCursorReferenced(expression)
            is_fixed = type_.kind in _ADDRESSES and clang.isConstQualifiedType(type_)
            initializer = clang.Cursor_getVarDeclInitializer(variable)
            is_new = initializer.identity and variable.identity not in seen
            inner = [initializer] if is_fixed and is_new else []
            seen.add(variable.identity)
        elif expression.kind == Decl.CONDITIONAL and inner:
            choice = number_of(inner[0])
            inner = [] if choice is None else [inner[1 if choice else 2]]
        if not inner:
            break
        expression = inner[-1]
    return expression


def units_of(literal: Cursor) -> list[int]:
    """A string literal's characters. The evaluator would stop at the first zero byte."""
    text, units = name_of(literal).partition('"')[2], []
    if "\\" not in text:
        return list(text[:-1].encode())
    for unit in _UNIT.findall(text):
        if len(unit) <= 2:
            units.append(ord(_ESCAPES.get(unit[1:], unit[-1])))
        else:
            units.append(int(unit[1:], 8) if unit[1].isdigit() else int(unit[2:], 16))
    return units
