"""Selecting from both versions at once."""

from collections.abc import Sequence

from msgspec.structs import replace

from bindsmith.diff.side import Side
from bindsmith.model.api import Api
from bindsmith.model.diagnostics import BindsmithError, Log
from bindsmith.model.items import Enum
from bindsmith.passes.patterns import matching
from bindsmith.passes.select import select


def select_sides(
    apis: Sequence[Api], only: Sequence[str], exclude: Sequence[str]
) -> tuple[Side, Side]:
    """As `generate` selects, except that a pattern need match in just one version."""
    logs = Log(), Log()
    sides = []
    for api, log in zip(apis, logs, strict=True):
        chosen = _chosen(api, only, exclude) if only or exclude else None
        selected = select(api, log, only, exclude)
        if chosen is not None:
            skipped = tuple(s for s in selected.skipped if s.name in chosen)
            selected = replace(selected, skipped=skipped)
        sides.append(Side(selected, chosen))
    in_new = {error.message: error for error in logs[1].errors}
    # Of two hints, one that starts "did you mean" says more.
    in_both = [
        error if "`" in error.hint else in_new[error.message]
        for error in logs[0].errors
        if error.message in in_new
    ]
    if in_both:
        raise BindsmithError(in_both)
    return sides[0], sides[1]


def _chosen(api: Api, only: Sequence[str], exclude: Sequence[str]) -> set[str]:
    """The names that the patterns ask for, without those that merely come along."""
    names: dict[str, list[str]] = {s.name: [s.name] for s in api.skipped}
    for item in api.items:
        words = [item.name, item.module]
        words += (
            [member.name for member in item.members] if isinstance(item, Enum) else []
        )
        for word in words:
            names.setdefault(word, []).append(item.name)
    qualified = {f"{item.module}.{item.name}": [item.name] for item in api.items}

    def find(patterns: Sequence[str]) -> set[str]:
        found = set()
        for pattern in patterns:
            table = names if matching(pattern, names) else qualified
            found |= {name for word in matching(pattern, table) for name in table[word]}
        return found

    return find(only or ["*"]) - find(exclude)
