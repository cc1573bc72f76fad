"""Merging the findings of each target into changes, each with one message."""

from collections.abc import Sequence
from functools import cache

from bindsmith.diff.context import DiffContext, Finding
from bindsmith.diff.reach import Reach, describe_reach
from bindsmith.diff.report import Change
from bindsmith.diff.rules.rule import LEVELS
from bindsmith.diff.words import code, joined, kind_of
from bindsmith.model.items import Item
from bindsmith.model.targets import Target, Targets, fewest_selectors

#: A finding, and its detail on each target where it holds.
Found = tuple[Finding, dict[Target, str]]


class Merger:
    def __init__(self, targets: Targets, locate: bool) -> None:
        self._targets, self._locate = targets, locate
        self._everywhere = dict.fromkeys(targets, "")

    def merge(
        self, results: Sequence[tuple[DiffContext, list[Finding]]]
    ) -> list[Found]:
        """Merge equal findings.

        If their level differs, keep only the targets where it is worst.
        """
        first = results[0][1]
        if len(results) == len(self._targets) and all(r[1] is first for r in results):
            return [
                (
                    f,
                    (
                        dict.fromkeys(self._targets, f.detail)
                        if f.detail
                        else self._everywhere
                    ),
                )
                for f in first
            ]
        merged: dict[object, Found] = {}
        for context, findings in results:
            for finding in findings:
                key = finding.part, finding.member, finding.text
                worst, details = merged.setdefault(key, (finding, {}))
                order = LEVELS.index(finding.rule.level) - LEVELS.index(
                    worst.rule.level
                )
                if order < 0:
                    merged[key] = finding, {context.on: finding.detail}
                elif order == 0:
                    details[context.on] = finding.detail
        return list(merged.values())

    def change(
        self,
        item: Item | None,
        finding: Finding,
        details: dict[Target, str],
        reach: Reach,
    ) -> Change:
        kind, name, module = ("", "", "")
        if item:
            kind, name, module = kind_of(item), item.name, item.module
        if finding.part:
            (kind, name), module = finding.part, name
        subject = f"{kind} {code(name)}" if name else "the API"
        if finding.member:
            subject = code(f"{name}.{finding.member}")
        message = f"{subject} {finding.text}"
        if details is not self._everywhere:
            message += self._details(details)
        if reach:
            message += f"; this {describe_reach(reach)}"
        file, line = "", 0
        if self._locate and (place := finding.place):
            file, line = place.source.name, place.source.locate(place.steps, True)[0]
        rule = finding.rule
        is_everywhere = len(details) == len(self._targets)
        return Change(
            rule=rule.id,
            level=rule.level,
            item=name,
            message=message,
            kind=kind,
            module=module,
            member=finding.member,
            targets=() if is_everywhere else tuple(target.name for target in details),
            languages=rule.languages and (finding.languages or rule.languages),
            reach=reach,
            file=file,
            line=line,
        )

    def _details(self, details: dict[Target, str]) -> str:
        groups: dict[str, list[Target]] = {}
        for target, detail in details.items():
            groups.setdefault(detail, []).append(target)
        if len(groups) == 1:
            (detail,) = groups
            return _on(tuple(details), self._targets) + (
                f" ({detail})" if detail else ""
            )
        each = (d + _on(tuple(on), self._targets) for d, on in groups.items() if d)
        return f"{_on(tuple(details), self._targets)} ({'; '.join(each)})"


@cache
def _on(some: Targets, among: Targets) -> str:
    return "" if some == among else f" on {joined(fewest_selectors(some, among))}"
