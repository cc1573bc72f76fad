"""Dropping an automatically bound macro where it conflicts with what the user asked for.

An overlay or an option may have been written without the macro in mind. If they conflict, the
macro is left out with a warning, and nothing else changes.
"""

from collections import Counter
from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from bindsmith.model.api import Api
from bindsmith.model.authors import EditPlace, author_at, place_of
from bindsmith.model.diagnostics import Log
from bindsmith.model.items import Enum, Function, Item, Node
from bindsmith.model.types import Named
from bindsmith.model.walk import free_functions, of_kinds, types_of

_MOST_LISTED = 100


def is_from_header(item: Item) -> bool:
    """Whether the item is a function that was translated from a header's macro."""
    return type(item) is Function and item.body is not None and bool(item.c_spelling)


def is_inferred(function: Item) -> bool:
    """Whether its signature and its body both come from the header reader, and not from an overlay."""
    return (
        is_from_header(function) and author_at(place_of(function, "body")) == "reader"
    )


def giving_way(api: Api) -> set[int]:
    """The identities of the inferred macros that no overlay names."""
    macros = list(filter(is_inferred, of_kinds(api.items, (Function,))))
    others = (item for item in api.items if macros and not is_inferred(item))
    named = {
        n for i in others for n in (*i.needs(), *(n for _, n in free_functions(i)))
    }
    return {
        id(macro)
        for macro in macros
        if macro.name not in named and not any(map(_is_named, (macro, *macro.params)))
    }


def _is_named(node: Node) -> bool:
    place = node.place
    while type(place) is EditPlace and place.is_wide:
        place = place.before
    return type(place) is EditPlace


def without_macros(api: Api, reasons: Mapping[int, str], log: Log) -> Api:
    """Remove macros from the API, with a warning.

    `reasons` has a reason for each one's identity.
    """
    if not reasons:
        return api
    gone = [f for f in of_kinds(api.items, (Function,)) if id(f) in reasons]
    report_unbound({function.name: reasons[id(function)] for function in gone}, log)
    heads = {f"{f.c_spelling}({', '.join(p.name for p in f.params)})" for f in gone}
    items = tuple(item for item in api.items if id(item) not in reasons)
    return replace(api, items=items, macros=tuple(sorted(heads.union(api.macros))))


def report_unbound(reasons: Mapping[str, str], log: Log) -> None:
    """Warn of macros that have no binding, in one warning with a line for each reason."""
    by_reason: dict[str, list[str]] = {}
    for name, reason in reasons.items():
        by_reason.setdefault(reason, []).append(name)
    lines = []
    for reason, names in by_reason.items():
        rest = len(names) - _MOST_LISTED
        more = f" and {rest} more" if rest > 0 else ""
        lines.append(f"\n  {', '.join(names[:_MOST_LISTED])}{more}: {reason}")
    if lines:
        hint = "an overlay can give a macro a signature or an initialiser its type, or `hide` it"
        log.warn(None, f"these macros have no binding:{''.join(lines)}", hint)


def name_clashes(api: Api, bodies: Sequence[Function]) -> dict[int, str]:
    """The macros whose names an overlay has given to something else too."""
    macros = [function for function in bodies if is_from_header(function)]
    others = [item for item in api.items if not is_from_header(item)] if macros else []
    taken = {item.name for item in others}
    taken.update(m.name for enum in of_kinds(others, (Enum,)) for m in enum.members)
    users = Counter(name for name, _ in {(f.name, f.c_spelling) for f in macros})
    clashing = {id(f) for f in macros if f.name in taken or users[f.name] > 1}
    yielding = clashing & giving_way(api) if clashing else set()
    return dict.fromkeys(yielding, "an overlay gives its name to another item")


def needing_excluded(roots: Sequence[Item], excluded: Sequence[Item]) -> dict[int, str]:
    """The macros that would bring back an item that the user has left out."""
    names = {item.name for item in excluded}
    names.update(m.name for enum in of_kinds(excluded, (Enum,)) for m in enum.members)
    reasons = {}
    for macro in filter(is_from_header, roots if names else ()):
        by_value = (type_.name for type_ in types_of(macro) if type(type_) is Named)
        if lost := next((n for n in (*macro.needs(), *by_value) if n in names), ""):
            reasons[id(macro)] = f"it needs `{lost}`, which is left out"
    return reasons
