"""The rules for features."""

from collections.abc import Collection, Iterable

from bindsmith.model.api import Api
from bindsmith.model.diagnostics import Log, Place
from bindsmith.model.features import features_in


def check_features(api: Api, log: Log) -> None:
    if not api.features:
        return
    items = {each.name for each in api.items} | {each.name for each in api.skipped}
    features = {feature.name for feature in api.features}

    def require(
        names: Iterable[str], known: Collection[str], place: Place | None, key: str
    ) -> None:
        what = "item" if known is items else "feature"
        for name in names:
            if name not in known:
                hint = log.suggest(name, known) or f"define that {what}"
                log.error(place and place.at(key), f"`{name}` names no {what}", hint)

    seen = set()
    for feature in api.features:
        place = feature.place
        if feature.name in seen:
            message = f"the feature `{feature.name}` is defined twice"
            log.error(place and place.key(), message, "keep one of them")
        seen.add(feature.name)
        require(features_in(feature.depends), features, place, "depends")
        require(filter(None, [feature.part_of]), features, place, "part_of")
        require(feature.provides, items, place, "provides")
        for addition in feature.additions:
            require(features_in(addition.when), features, addition.place, "when")
            require(addition.provides, items, addition.place, "provides")
