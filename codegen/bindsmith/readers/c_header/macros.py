"""A header's macros, and finding those that may be constants."""

import re
from collections.abc import Sequence
from functools import cache, cached_property

from bindsmith.readers.c_header.cursors import name_of
from bindsmith.readers.c_header.expansion import (
    MAX_TOKENS,
    MAX_TOTAL_TOKENS,
    OVER_BUDGET,
    SMALL_TOKENS,
    too_large,
)
from bindsmith.readers.c_header.libclang import Cursor, clang
from bindsmith.readers.c_header.preprocessor import (
    Definition,
    definition_from,
    measure,
)
from bindsmith.readers.c_header.unit import HeaderFile, Unit
from bindsmith.readers.native.body_syntax import tokens_of

_TOKEN = re.compile(
    r"""/\*.*?\*/|//[^\n]*|"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|\d[\w.']*|[\w$]+|##|\S""",
    re.DOTALL,
)
_CONTINUATION = re.compile(r"\\[ \t]*\r?\n")
_CLOSING_BRACKETS = {"(": ")", "[": "]", "{": "}"}
#: Tokens that would end a declaration, or whose value differs between runs or machines.
NEVER_CONSTANT = frozenset(
    """; " ' __DATE__ __TIME__ __TIMESTAMP__ __FILE__ __FILE_NAME__ __BASE_FILE__
    __LINE__ __COUNTER__ __INCLUDE_LEVEL__ __func__ __FUNCTION__ __PRETTY_FUNCTION__
    __builtin_LINE __builtin_FILE extern static typedef inline namespace
    template""".split()  # noqa: SIM905
)
_PRAGMAS = frozenset(("_Pragma", "__pragma"))


class Macro:
    def __init__(self, name: str, file: HeaderFile, start: int, end: int) -> None:
        self.name, self.file, self.start, self.end = name, file, start, end
        text = _CONTINUATION.sub("", file.text(start, end))
        #: Its text after its name.
        self.definition = text.removeprefix(name)
        self.takes_arguments = self.definition.startswith("(")

    @property
    def head(self) -> str:
        """Its name, and its parameters if it takes any: `MAX(a, b)`."""
        if not self.takes_arguments:
            return self.name
        parameters = "".join(self.tokens[: self.tokens.index(")") + 1])
        return self.name + parameters.replace(",", ", ")

    @cached_property
    def tokens(self) -> list[str]:
        found = _TOKEN.findall(self.definition)
        return [token for token in found if not token.startswith(("/*", "//"))]

    @property
    def stands_for(self) -> str:
        """The name that the macro expands to, if it expands to just one name."""
        words = [token for token in self.tokens if token not in "()"]
        is_bare = len(words) == 1 and self.tokens[len(self.tokens) // 2] == words[0]
        return words[0] if is_bare else ""

    def is_contained(self) -> bool:
        """Whether it is balanced and has no effects, so that it cannot break other probes."""
        expected = []
        for token in self.tokens:
            if token in NEVER_CONSTANT:
                return False
            if token in _CLOSING_BRACKETS:
                expected.append(_CLOSING_BRACKETS[token])
            elif token in ")]}" and (not expected or expected.pop() != token):
                return False
        # A pragma may be a deprecation notice, or may change how macros are defined.
        changes = _PRAGMAS.intersection(self.tokens) and any(
            word in self.definition for word in ("_macro", "poison")
        )
        return not expected and not changes


class MacroTable:
    """The last definition of each macro. Each is read on first use."""

    def __init__(self, unit: Unit, definitions: Sequence[Cursor]) -> None:
        self._unit = unit
        named = [(name_of(cursor), cursor) for cursor in definitions]
        self.latest = dict(named)
        self.own_names = dict.fromkeys(n for n, c in named if unit.where(c)[0].own)
        self.loaded: dict[str, Macro] = {}
        self._exact: dict[str, Definition] = {}

    def load(self, name: str) -> Macro:
        if name not in self.loaded:
            unit, cursor = self._unit, self.latest[name]
            file, start = unit.where(cursor)
            end = unit.position(clang.getRangeEnd(clang.getCursorExtent(cursor)))
            self.loaded[name] = Macro(name, file, start, end[1])
        return self.loaded[name]

    def exact_definition(self, name: str) -> Definition | None:
        """A macro's definition as C tokens. The first call for a name needs the unit to be open."""
        if name not in self._exact and name in self.latest:
            macro = self.load(name)
            text = macro.definition
            if macro.file is self._unit.main:
                # A macro that is predefined or comes from the command line is in no file.
                text = self._unit.text_of(self.latest[name]).removeprefix(name)
                if clang.Cursor_isMacroFunctionLike(self.latest[name]):
                    text = text.lstrip()
            self._exact[name] = definition_from(tokens_of(text), text.startswith("("))
        return self._exact.get(name)


def own_macros(table: MacroTable) -> tuple[list[Macro], set[str], dict[str, str]]:
    """Classify the library's own macros.

    Returns all of them, the names of those that are safe to evaluate, and the reason for each one
    that is too large to expand.
    """
    latest, loaded, load, names = (
        table.latest,
        table.loaded,
        table.load,
        table.own_names,
    )
    own = [load(name) for name in names]
    users: dict[str, list[str]] = {}
    unsafe = []
    seen = {macro.name for macro in own if macro.tokens and not macro.takes_arguments}
    candidates, pending = set(seen), list(seen)
    while pending:
        macro = load(pending.pop())
        if not macro.is_contained():
            unsafe.append(macro.name)
        for used in latest.keys() & macro.tokens:
            users.setdefault(used, []).append(macro.name)
            if used not in seen:
                seen.add(used)
                pending.append(used)
    bodies = {n: m.tokens for n, m in loaded.items() if not m.takes_arguments}
    refused, costs, unmeasured = too_large(bodies, users)
    unsafe += refused
    refused = {name: why for name, why in refused.items() if name in candidates}
    candidates -= _with_users(unsafe, users)

    @cache
    def definition(name: str) -> Definition | None:
        if name not in latest:
            return None
        return definition_from(load(name).tokens, load(name).takes_arguments)

    # The size of a macro with a call, a pasted name or a cycle is known only by expanding it.
    involved = [
        name for name in seen if load(name).takes_arguments or "##" in load(name).tokens
    ]
    doubtful = candidates & (_with_users(involved, users) | unmeasured)
    budget = MAX_TOTAL_TOKENS
    for name in (name for name in names if name in candidates):
        if name in refused:
            continue
        cost, reason = costs.get(name, 0), ""
        if name in doubtful:
            limit = MAX_TOKENS if budget > 0 else SMALL_TOKENS
            cost, reason = measure(name, definition, limit)
        if cost > SMALL_TOKENS:
            reason = reason if budget > 0 else OVER_BUDGET
            budget -= cost
        if reason:
            affected = _with_users([name], users) & candidates
            refused |= dict.fromkeys(sorted(affected), reason)
    return own, candidates - refused.keys(), refused


def _with_users(names: Sequence[str], users: dict[str, list[str]]) -> set[str]:
    """The macros, and all that use them directly or indirectly."""
    found, pending = set(names), list(names)
    while pending:
        pending += (more := set(users.get(pending.pop(), ())) - found)
        found |= more
    return found
