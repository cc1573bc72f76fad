"""Reports each skipped item once, however many definitions it has."""

from collections import defaultdict
from collections.abc import Iterable

from bindsmith.model.api import Api, Skipped, SkippedBeyondBase
from bindsmith.model.targets import BASE_TARGETS, Target, Targets, said_of


class SkippedOn(Skipped, frozen=True, kw_only=True):
    """A skip that applies only to the given targets."""

    targets: Targets


def merged(skips: Iterable[Skipped], api: Api, served: Targets) -> list[Skipped]:
    """Merge equal skips. A reason names its targets if other targets still have the item."""
    lacking: dict[Skipped, set[Target]] = defaultdict(set)
    for skip in skips:
        targets = skip.targets if isinstance(skip, SkippedOn) else served
        lacking[Skipped(skip.name, skip.reason, skip.language)].update(targets)
    having: dict[str, set[Target]] = {_item_name(skip): set() for skip in lacking}
    for item in api.items if having else ():
        if item.name in having:
            having[item.name].update(item.targets)
    reports = []
    for skip, some in lacking.items():
        reason, kind = skip.reason, Skipped
        if not some >= (others := having[_item_name(skip)].intersection(served)):
            reason = said_of(reason, some, served)
            if some.isdisjoint(BASE_TARGETS) and not others.isdisjoint(BASE_TARGETS):
                kind = SkippedBeyondBase
        reports.append(kind(skip.name, reason, skip.language))
    return reports


def _item_name(skip: Skipped) -> str:
    return skip.name.partition(".")[0]
