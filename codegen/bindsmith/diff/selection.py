"""Selecting from both versions at once."""

from collections.abc import Collection, Sequence

from msgspec.structs import replace

from bindsmith.diff.side import Side
from bindsmith.model.api import Api, Skipped
from bindsmith.model.diagnostics import BindsmithError, Log
from bindsmith.passes.patterns import Globs
from bindsmith.passes.select import Finder, select


def select_sides(
    apis: Sequence[Api],
    hidden: Sequence[Collection[str]],
    only: Sequence[str],
    exclude: Sequence[str],
) -> tuple[Side, Side]:
    """Select items as `generate` does, except that a pattern may match in only one version.

    `hidden` has the names that each version's overlays hide.
    """
    logs = Log(), Log()
    # A name that either version has needs no hint, which is slow to find.
    known = {*only, *exclude}
    if known:
        known &= {item.name for api in apis for item in api.items}
    old, new = (
        _side(api, own, only, exclude, log, known)
        for api, own, log in zip(apis, hidden, logs, strict=True)
    )
    in_new = {error.message: error for error in logs[1].errors}
    # If both versions give a hint, prefer one that suggests a name.
    in_both = [
        error if "`" in error.hint else in_new[error.message]
        for error in logs[0].errors
        if error.message in in_new
    ]
    if in_both:
        raise BindsmithError(in_both)
    if not only:
        return old, new
    # An item that moved to a module outside the selection must still be compared.
    gone = {item.name for item in old.api.items if old.is_chosen(item)} - new.names
    before = {(i.module, i.name) for i in apis[0].items if i.name in gone}
    strays = {
        item.name: item.module
        for item in apis[1].items
        if item.name in gone and (item.module, item.name) not in before
    }
    if strays:
        new = _side(apis[1], hidden[1], [*only, *strays], exclude, Log(), known)
        new.strays = strays
    return old, new


def missing_names(apis: Sequence[Api], only: Sequence[str]) -> list[str]:
    """The names that the patterns select in the old version, and that the new version lacks."""
    chosen = _chosen(apis[0], only, ()) & {item.name for item in apis[0].items}
    return sorted(chosen - {item.name for item in apis[1].items})


def _side(
    api: Api,
    hidden: Collection[str],
    only: Sequence[str],
    exclude: Sequence[str],
    log: Log,
    known: set[str],
) -> Side:
    # Macros are passed as skipped items, so that a pattern which matches only a macro
    # is no error.
    unbound = (*api.skipped, *(Skipped(name, "") for name in _macro_names(api) | known))
    selected = select(replace(api, skipped=unbound), log, only, exclude, hidden)
    skipped = tuple(s for s in api.skipped if s.name not in hidden)
    selected = replace(selected, skipped=skipped)
    if not only and not exclude:
        return Side(selected)
    chosen = _chosen(api, only, exclude, known)
    skipped = tuple(s for s in selected.skipped if s.name in chosen)
    macros = tuple(head for head in api.macros if head.partition("(")[0] in chosen)
    return Side(replace(selected, skipped=skipped, macros=macros), chosen)


def _chosen(
    api: Api, only: Sequence[str], exclude: Sequence[str], known: Collection[str] = ()
) -> set[str]:
    """The names that the patterns match, without the dependencies that come along."""
    unbound = {each.name for each in api.skipped} | _macro_names(api)
    finder = Finder(list(api.items), [*known], Log())
    wanted = (
        finder.find(only or ["*"], "--only")[0] - finder.find(exclude, "--exclude")[0]
    )
    included, excluded = Globs(only or ["*"]), Globs(exclude)
    names = {n for n in unbound if included.matching(n) and not excluded.matching(n)}
    return names | {item.name for item in api.items if id(item) in wanted}


def _macro_names(api: Api) -> set[str]:
    return {head.partition("(")[0] for head in api.macros}
