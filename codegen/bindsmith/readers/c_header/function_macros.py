"""Reads function-like macros as functions with a body.

They are read last and use only what is already bound, so they never change another item.
"""

from collections.abc import Mapping, Sequence
from contextlib import suppress

from msgspec.structs import replace

from bindsmith.model.expressions import (
    Call,
    Cast,
    Expression,
    Name,
    Number,
    names_in,
    rewritten,
    with_names,
)
from bindsmith.model.index import Index
from bindsmith.model.items import Constant, Enum, Function, Record
from bindsmith.model.names import unused_name
from bindsmith.model.types import PRIMITIVES, Type
from bindsmith.model.walk import of_kinds
from bindsmith.passes.layout import Layouts
from bindsmith.passes.macros.typer import Mistyped, Symbols, Typer
from bindsmith.readers.c_header.clang_enums import Kind
from bindsmith.readers.c_header.comments import doc_of_macro
from bindsmith.readers.c_header.libclang import Cursor, clang
from bindsmith.readers.c_header.macro_bodies import (
    ARGUMENT,
    Lookup,
    MacroParser,
    expansion_of,
    is_one_operand,
    possible_types,
    possible_values,
)
from bindsmith.readers.c_header.macro_parameters import Parameters
from bindsmith.readers.c_header.macros import NEVER_CONSTANT, Macro, MacroTable
from bindsmith.readers.c_header.names import identifier
from bindsmith.readers.c_header.preprocessor import (
    Definition,
    expanded_within,
)
from bindsmith.readers.c_header.probes import number_of
from bindsmith.readers.c_header.scope import Inexpressible
from bindsmith.readers.c_header.types import Types
from bindsmith.readers.c_header.unit import place_in
from bindsmith.readers.documents.shapes import Invalid

_INT = PRIMITIVES["i32"]
_MOST_CONSTANT_TOKENS = 500


class FunctionMacros:
    """Expands the macros. `read` then makes functions from clang's answers to `questions`."""

    def __init__(self, macros: Sequence[Macro], table: MacroTable) -> None:
        """The table's translation unit must still be open."""
        self._table = table
        #: Why each macro that takes arguments has no binding.
        self.reasons: dict[str, str] = {}
        #: Each macro, with its expansion and the names of the other macros that it used.
        self._expanded: list[tuple[Macro, list[str], set[str]]] = []
        asked: dict[str, None] = {}
        for macro in macros:
            if not macro.takes_arguments:
                continue
            used: set[str] = set()
            try:
                tokens = expansion_of(macro.name, _noting(table, used))
            except Inexpressible as reason:
                self.reasons[macro.name] = str(reason)
                continue
            self._expanded.append((macro, tokens, used))
            questions = [
                *map(_as_defined, sorted(used)),
                *(_as_type(text) for text in possible_types(tokens)),
                *(
                    _as_value(name)
                    for name in possible_values(tokens)
                    if name not in NEVER_CONSTANT
                ),
            ]
            for question in questions:
                if NEVER_CONSTANT.isdisjoint(question.strip("()").split()):
                    asked[question] = None
        #: Expressions that compile only if a name is a macro, a type or a constant.
        self.questions = list(asked)

    def read(self, types: Types, answers: Mapping[int, Cursor]) -> None:
        """Add the functions to the scope. `answers` has the questions that compiled."""
        if not self._expanded:
            return
        known = {self.questions[number]: probe for number, probe in answers.items()}
        reader = _Reader(types, self._table, known)
        for macro, tokens, used in self._expanded:
            try:
                types.scope.items.append(reader.function(macro, tokens, used))
            except (Inexpressible, Mistyped) as reason:
                self.reasons[macro.name] = str(reason)
            except Invalid as reason:
                self.reasons[macro.name] = reason.message


def _noting(table: MacroTable, used: set[str]) -> Lookup:
    """A lookup that adds each macro that it finds to `used`."""

    def lookup(name: str) -> Definition | None:
        if definition := table.exact_definition(name):
            used.add(name)
        return definition

    return lookup


def _as_defined(name: str) -> str:
    return f"\n#ifdef {name}\n1\n#endif\n"


def _as_value(name: str) -> str:
    """An expression for a constant. The `+` promotes a C++ enumerator to an integer, as in C."""
    return f"+{name}"


def _as_type(text: str) -> str:
    return f"({text} *)0"


class _Reader:
    def __init__(
        self, types: Types, table: MacroTable, known: Mapping[str, Cursor]
    ) -> None:
        self._types, self._table, self._known = types, table, known
        self._target, items = types.scope.target, types.scope.items
        index = Index(items)
        self._symbols = Symbols(items, index, Layouts(index))
        records = [record for record in of_kinds(items, (Record,)) if not record.nested]
        self._parameters = Parameters(self._symbols, records, self._target)
        #: These map C's names to the names in the bindings.
        self._functions = {f.c_spelling: f.name for f in of_kinds(items, (Function,))}
        self._constants = {c.c_spelling: c for c in of_kinds(items, (Constant,))}
        members = [m for enum in of_kinds(items, (Enum,)) for m in enum.members]
        self._enumerators = {
            (m.c_spelling.rpartition("::")[2], m.value): m.name
            for m in members
            if not m.scoped
        }
        self._taken = {node.name for node in (*items, *members)}

    def function(self, macro: Macro, tokens: list[str], used: set[str]) -> Function:
        name = macro.name
        # A language may have added `_` to the name of a declaration.
        if {name, name.rstrip("_")} & self._taken or identifier(name) != name:
            raise Inexpressible("a declaration has its name")
        for other in sorted(used):
            if _as_defined(other) not in self._known:
                raise Inexpressible(f"the header later undefines `{other}`")
        body = self._parse(tokens)
        # Parse it again without expanding constants, so that the body refers to them by name.
        definitions = [self._table.exact_definition(other) for other in used]
        if not any({"#", "##"}.intersection(d.body) for d in definitions if d):
            kept = set(filter(self._can_keep, used))
            with suppress(Invalid):
                body = self._parse(
                    expansion_of(name, self._table.exact_definition, kept)
                )
        own = self._table.exact_definition(name)
        assert own and own.parameters is not None
        names: dict[str, str] = {}
        for position, written in enumerate(own.parameters):
            names[f"{ARGUMENT}{position}"] = unused_name(
                identifier(written), names_in(body), names.values(), ("NULL", "sizeof")
            )
        body = with_names(body, lambda name: names.get(name, name))
        function = Function(
            name=name,
            c_spelling=name,
            params=self._parameters.infer(list(names.values()), body),
            body=body,
            doc=doc_of_macro(macro.file, macro.start, macro.end),
            place=place_in(macro.file, macro.start),
        )
        returns = Typer(self._symbols, function, self._target).result_type(body)
        function = replace(function, returns=returns)
        self._symbols.typed_body(function, self._target)
        return function

    def _can_keep(self, name: str) -> bool:
        constant = self._constants.get(name)
        if constant is None or type(constant.value) is not int:
            return False
        lookup = self._table.exact_definition
        is_integer = (
            self._symbols.index.underlying(constant.type) in PRIMITIVES.values()
        )
        tokens = expanded_within([name], lookup, _MOST_CONSTANT_TOKENS)
        return is_integer and is_one_operand(tokens or ())

    def _parse(self, tokens: list[str]) -> Expression:
        return rewritten(MacroParser(tokens, self._type).whole(), self._resolved)

    def _type(self, words: Sequence[str], after: str) -> Type | None:
        if after == "sizeof" and any(ARGUMENT in word for word in words):
            raise Inexpressible("it takes the size of an argument")
        if not (probe := self._known.get(_as_type(" ".join(words)))):
            return None
        pointer = clang.getCursorType(clang.Cursor_getVarDeclInitializer(probe))
        return self._types.already_read(clang.getPointeeType(pointer))

    def _resolved(self, part: Expression) -> Expression:
        """Gives a function or a constant the name that it has in the bindings."""
        if type(part) is Call:
            if part.function not in self._functions:
                raise Inexpressible(f"it calls `{part.function}`, which has no binding")
            return replace(part, function=self._functions[part.function])
        if type(part) is not Name or part.name.startswith(ARGUMENT):
            return part
        if constant := self._constants.get(part.name):
            return _of_type(Name(constant.name), constant.type)
        probe = self._known.get(_as_value(part.name))
        if probe is None or (value := number_of(probe)) is None:
            raise Inexpressible(f"it uses `{part.name}`, which is not a constant")
        written = clang.getCursorType(clang.Cursor_getVarDeclInitializer(probe))
        type_ = self._types.already_read(written)
        if type(value) is int and (name := self._enumerators.get((part.name, value))):
            return _of_type(Name(name), type_)
        if (
            isinstance(value, float)
            or clang.getCanonicalType(written).kind in Kind.POINTERS
        ):
            raise Inexpressible(f"it uses `{part.name}`, which has no binding")
        if 0 <= value < 1 << 31:
            return _of_type(Number(value), type_)
        return Cast(type_, Number(value % (1 << 64), "ull", is_hex=True))


def _of_type(operand: Expression, type_: Type) -> Expression:
    """Cast an operand to its C type, which it then keeps if an overlay makes it an enumerator."""
    return operand if type_ == _INT else Cast(type_, operand)
