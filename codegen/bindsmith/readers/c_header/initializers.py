"""Macros that are brace initialisers, as constants of the struct that they are for."""

import re
from collections.abc import Mapping, Sequence
from functools import partial

from msgspec.structs import replace

from bindsmith.passes.disputed import dispute_over
from bindsmith.readers.c_header.clang_enums import Decl, Kind
from bindsmith.readers.c_header.constants import Constants
from bindsmith.readers.c_header.cursors import children, fields_of, name_of, spelling_of
from bindsmith.readers.c_header.libclang import CType, Cursor, clang
from bindsmith.readers.c_header.macros import Macro, MacroTable
from bindsmith.readers.c_header.measures import Measures
from bindsmith.readers.c_header.preprocessor import expanded_within
from bindsmith.readers.c_header.soundness import Soundness
from bindsmith.readers.c_header.types import Types
from bindsmith.readers.c_header.unit import Unit

#: The words that an initialiser's name may add to the name of its struct.
_ROLE = re.compile(
    r"(?<![a-z])(init|initiali[sz]er|defaults?|static|empty|zero)(?![a-z])"
)
_MOST_TOKENS = 20_000
_UNTYPED = "nothing says which type it initialises"


class Initializers:
    """Finds each initialiser's type. `read` then takes its value from clang's answer."""

    def __init__(
        self,
        macros: Sequence[Macro],
        table: MacroTable,
        unit: Unit,
        cursors: Sequence[Cursor],
        given: Mapping[str, str],
    ) -> None:
        """`given` maps a macro's name to the type that an overlay gives it."""
        #: Why each initialiser that has no binding was left out.
        self.reasons: dict[str, str] = {}
        self.bound: set[str] = set()
        self._typed: list[tuple[Macro, str]] = []
        lists = [(m, tokens) for m in macros if (tokens := _braced(m, table))]
        types = _named_types(unit, cursors) if lists else {}
        for macro, tokens in lists:
            if macro.name in given:
                found = [
                    name for name in types if name.split()[-1] == given[macro.name]
                ]
            else:
                found = _by_name(macro.name, types) or _by_fields(tokens, types)
            if len({types[name].identity for name in found}) == 1:
                self._typed.append((macro, found[0]))
            else:
                self.reasons[macro.name] = _UNTYPED
        self.questions = [f"(({type_}){macro.name})" for macro, type_ in self._typed]

    def read(self, types: Types, answers: Mapping[int, Cursor], source: str) -> None:
        """Add the constants to the scope. `answers` has the questions that compiled."""
        if not self._typed:
            return
        scope, constants = types.scope, Constants(types)
        measures = Measures(scope)
        taken, first = {item.name for item in scope.items}, len(scope.skipped)
        for number, (macro, type_) in enumerate(self._typed):
            if macro.name in taken:
                scope.skip(macro.name, "a declaration has its name")
            elif number not in answers:
                scope.skip(macro.name, f"it is not a constant of the type `{type_}`")
            elif cause := measures.cause_of(answers[number]):
                scope.skip(macro.name, dispute_over(cause))
            else:
                probe, spelling = answers[number], self.questions[number]
                read = partial(constants.read_macro, macro, probe, spelling)
                scope.attempt(macro.name, read)
        constants.ask_again(source)
        scope.items += [replace(each, initializer=True) for each in constants.macros]
        Soundness(scope).apply()
        # These are reported as unbound macros and not as skips, so `--strict` accepts them.
        self.reasons |= {each.name: each.reason for each in scope.skipped[first:]}
        del scope.skipped[first:]
        self.bound = {item.name for item in scope.items} - taken


def _braced(macro: Macro, table: MacroTable) -> list[str] | None:
    first = macro.tokens[0]
    if first != "{" and not (first.isidentifier() and table.exact_definition(first)):
        return None
    tokens = expanded_within([macro.name], table.exact_definition, _MOST_TOKENS)
    return tokens if tokens and (tokens[0], tokens[-1]) == ("{", "}") else None


def _named_types(unit: Unit, cursors: Sequence[Cursor]) -> dict[str, CType]:
    """The library's records and array types, by how C spells them."""
    types, pending = {}, list(cursors)
    for cursor in pending:
        if cursor.kind in (Decl.LINKAGE, Decl.UNEXPOSED):
            pending += children(cursor)
        is_typedef = cursor.kind in Decl.TYPEDEFS
        if (is_typedef or cursor.kind in Decl.RECORDS) and unit.where(cursor)[0].own:
            canonical = clang.getCanonicalType(clang.getCursorType(cursor))
            name = name_of(cursor) if is_typedef else spelling_of(canonical)
            is_sized = clang.Type_getSizeOf(canonical) > 0
            if (
                canonical.kind in (Kind.RECORD, Kind.ARRAY)
                and is_sized
                and "(" not in name
            ):
                types[name] = canonical
    return types


def _by_name(macro: str, types: Mapping[str, CType]) -> list[str]:
    """The types named like a macro: `POINT_INIT` matches `point`, `Point` and `point_t`."""
    name = macro.lower()
    stems = {name[: role.start()] + name[role.end() :] for role in _ROLE.finditer(name)}
    for wanted in (stems, {_ROLE.sub("", name)} - {name}):
        plain = {stem.replace("_", "") for stem in wanted}
        if found := [type_ for type_ in types if _stem(type_) in plain]:
            return found
    return []


def _stem(type_: str) -> str:
    return type_.split()[-1].lower().removesuffix("_t").replace("_", "")


def _by_fields(tokens: Sequence[str], types: Mapping[str, CType]) -> list[str]:
    """The types that have every field that the initialiser designates."""
    depth, designated = 0, set()
    for before, token, after in zip(tokens, tokens[1:], tokens[2:], strict=False):
        depth += (before == "{") - (before == "}")
        if depth == 1 and token == "." and before in ("{", ","):
            designated.add(after)
    return [
        name
        for name, type_ in (types.items() if designated else ())
        if type_.kind == Kind.RECORD
        and designated <= set(map(name_of, fields_of(type_)))
    ]
