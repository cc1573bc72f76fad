"""One report for each thing that is left out, however many definitions it has."""

from collections import defaultdict
from collections.abc import Iterable

from bindsmith.model.api import Api, Skipped
from bindsmith.model.targets import Target, Targets, said_of


class SkippedOn(Skipped, frozen=True, kw_only=True):
    """Left out of these targets, and perhaps not of others."""

    targets: Targets


def merged(skips: Iterable[Skipped], api: Api) -> list[Skipped]:
    """Merges equal skips. A reason names its targets if other targets do have the item."""
    lacking: dict[Skipped, set[Target]] = defaultdict(set)
    for skip in skips:
        targets = skip.targets if isinstance(skip, SkippedOn) else api.targets
        lacking[Skipped(skip.name, skip.reason, skip.language)].update(targets)
    having: dict[str, set[Target]] = {_item_name(skip): set() for skip in lacking}
    for item in api.items if having else ():
        if item.name in having:
            having[item.name].update(item.targets)
    reports = []
    for skip, some in lacking.items():
        reason = skip.reason
        if not some >= having[_item_name(skip)].intersection(api.targets):
            reason = said_of(reason, some, api.targets)
        reports.append(Skipped(skip.name, reason, skip.language))
    return reports


def _item_name(skip: Skipped) -> str:
    return skip.name.partition(".")[0]
