"""Names the macros, which may have the same names as declarations."""

from collections.abc import Sequence

from msgspec.structs import replace

from bindsmith.model.items import Constant, Enum, Enumerator, Function, Item, Variable
from bindsmith.model.walk import of_kinds
from bindsmith.readers.c_header.macros import Macro
from bindsmith.readers.c_header.scope import Scope


def add_macro_constants(scope: Scope, constants: Sequence[Constant]) -> None:
    """Add the macros that are constants.

    A macro hides an enumerator or a constant of the same name, unless their values are equal.
    """
    macros = {macro.name: macro for macro in constants}
    hiding = set()

    def is_hidden(node: Constant | Enumerator) -> bool:
        if node.name in macros and macros[node.name].value == node.value:
            del macros[node.name]
        elif node.name in macros:
            hiding.add(node.name)
        return node.name in hiding

    kept: list[Item] = []
    for item in scope.items:
        if isinstance(item, Enum) and any(m.name in macros for m in item.members):
            members = (
                (
                    replace(m, scoped=True, c_spelling="")
                    if not m.scoped and is_hidden(m)
                    else m
                )
                for m in item.members
            )
            item = replace(item, members=tuple(members))
        if not (isinstance(item, Constant) and is_hidden(item)):
            kept.append(item)
    scope.items = kept + [
        macro if name in hiding else replace(macro, name=scope.names.value(name))
        for name, macro in macros.items()
    ]


def add_other_names(scope: Scope, macros: Sequence[Macro]) -> None:
    """Add the macros that rename something. After `#define open open64`, both mean `open64`."""
    values: list[Function | Variable | Constant] = of_kinds(
        scope.items, (Function, Variable, Constant)
    )
    linked = {item.c_spelling: item for item in values}
    means = {macro.name: macro.stands_for for macro in macros if macro.stands_for}
    added: dict[str, Item] = {}
    for name, meant in means.items():
        hidden, seen = linked.get(name), {name}
        if isinstance(hidden, Constant):
            continue
        while meant in means and meant not in seen:
            seen.add(meant)
            meant = means[meant]
        if meant == name or (item := linked.get(meant)) is None:
            continue
        if not isinstance(item, Constant):
            item = replace(item, symbol=item.symbol or meant)
        own = hidden.name if hidden else scope.names.value(name)
        added[name] = replace(item, name=own, c_spelling=name)
    replaced = {id(linked[name]) for name in added if name in linked}
    scope.items = [item for item in scope.items if id(item) not in replaced]
    scope.items += added.values()
    scope.skipped = [s for s in scope.skipped if s.name not in added]
