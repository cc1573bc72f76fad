"""Selecting from both versions at once."""

from collections.abc import Sequence

from msgspec.structs import replace

from bindsmith.diff.side import Side
from bindsmith.model.api import Api
from bindsmith.model.diagnostics import BindsmithError, Log
from bindsmith.passes.patterns import matching
from bindsmith.passes.select import Finder, select


def select_sides(
    apis: Sequence[Api], only: Sequence[str], exclude: Sequence[str]
) -> tuple[Side, Side]:
    """As `generate` selects, except that a pattern need match in just one version."""
    logs = Log(), Log()
    old, new = (
        _side(api, only, exclude, log) for api, log in zip(apis, logs, strict=True)
    )
    in_new = {error.message: error for error in logs[1].errors}
    # Of two hints, one that starts "did you mean" says more.
    in_both = [
        error if "`" in error.hint else in_new[error.message]
        for error in logs[0].errors
        if error.message in in_new
    ]
    if in_both:
        raise BindsmithError(in_both)
    # What has left the selection for another module is still there to be compared.
    gone = {item.name for item in old.api.items if old.is_chosen(item)} - new.names
    before = {(i.module, i.name) for i in apis[0].items if i.name in gone}
    strays = {
        item.name: item.module
        for item in apis[1].items
        if only and item.name in gone and (item.module, item.name) not in before
    }
    if strays:
        new = _side(apis[1], [*only, *strays], exclude, Log())
        new.strays = strays
    return old, new


def missing_names(apis: Sequence[Api], only: Sequence[str]) -> list[str]:
    """What the patterns choose in the old version, and the new one does not have."""
    chosen = _chosen(apis[0], only, ()) & {item.name for item in apis[0].items}
    return sorted(chosen - {item.name for item in apis[1].items})


def _side(api: Api, only: Sequence[str], exclude: Sequence[str], log: Log) -> Side:
    selected = select(api, log, only, exclude)
    if not only and not exclude:
        return Side(selected)
    chosen = _chosen(api, only, exclude)
    skipped = tuple(s for s in selected.skipped if s.name in chosen)
    return Side(replace(selected, skipped=skipped), chosen)


def _chosen(api: Api, only: Sequence[str], exclude: Sequence[str]) -> set[str]:
    """The names that the patterns ask for, without those that merely come along."""
    skipped = {each.name for each in api.skipped}
    finder = Finder(list(api.items), [], Log())
    wanted = (
        finder.find(only or ["*"], "--only")[0] - finder.find(exclude, "--exclude")[0]
    )
    # `select` has already left out the skipped ones that are excluded.
    names = {name for pattern in only or ["*"] for name in matching(pattern, skipped)}
    return names | {item.name for item in api.items if id(item) in wanted}
