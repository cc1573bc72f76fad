"""Breaks on optional targets, which a description covers without naming them."""

from collections.abc import Sequence

from msgspec.structs import replace

from bindsmith.diff.report import Change
from bindsmith.diff.rules import source
from bindsmith.model.api import Api
from bindsmith.model.targets import TARGETS, Target
from bindsmith.passes.coverage import optional_targets


def unnamed_rows(apis: Sequence[Api]) -> set[Target]:
    """The targets outside the base that neither version names."""
    having, named = set[Target](), set[Target]()
    for api in apis:
        # The checker may have dropped targets. That does not mean that the description
        # names the rest.
        written = api if "targets" in api.places else replace(api, targets=TARGETS)
        having.update(api.targets)
        named.update({*api.targets} - optional_targets(written, ()))
    return having - named


def may_break_only_there(changes: Sequence[Change], rows: set[Target]) -> bool:
    names = {row.name for row in rows}
    return bool(rows) and any(
        change.rule == source.TARGET_REMOVED.id
        or (change.fails() and change.targets and names.issuperset(change.targets))
        for change in changes
    )


def warnings_of(everywhere: Sequence[Change], counted: Sequence[Change]) -> list[str]:
    """A warning for each break that is found only when the optional targets are compared too."""
    known = {(c.rule, c.module, c.item, c.member) for c in counted}
    return [
        f"{c.message} [{c.rule}]; this counts only for a target that is named"
        for c in everywhere
        if c.fails() and (c.rule, c.module, c.item, c.member) not in known
    ]
