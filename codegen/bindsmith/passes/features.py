"""Selecting by feature, such as a Vulkan version or extension, with `--only` and `--exclude`."""

from collections.abc import Collection, Mapping, Sequence

from msgspec.structs import replace

from bindsmith.model.api import Api
from bindsmith.model.diagnostics import Log
from bindsmith.model.features import (
    ALWAYS,
    Both,
    Condition,
    Either,
    Feature,
    holds,
    joined,
)
from bindsmith.model.targets import shared_targets
from bindsmith.passes.patterns import matches
from bindsmith.passes.select import with_dependencies


def choose_features(
    api: Api, only: Sequence[str], exclude: Sequence[str], log: Log
) -> tuple[Api, Sequence[str], Sequence[str]]:
    """Keep only the chosen features, and replace their names in the patterns with their items' names.

    Returns the API, and the new `only` and `exclude`.
    """
    if not (api.features and (only or exclude)):
        return api, only, exclude
    features = {feature.name: feature for feature in api.features}
    matched = matches([*only, *exclude], features)
    wanted = {name for pattern in only for name in matched[pattern]}
    unwanted = {name for pattern in exclude for name in matched[pattern]}
    unwanted |= {each.name for each in api.features if each.part_of in unwanted}
    usable = [
        f.name
        for f in api.features
        if not f.unavailable and shared_targets(api.targets, f.targets)
    ]
    roots = [n for n in usable if n not in unwanted and (n in wanted or not wanted)]
    chosen = _with_needed(roots, features)
    for name in sorted({features[n].part_of or n for n in chosen & unwanted}):
        log.warn(None, f"`{name}` is kept, because what is chosen depends on it")
    for name in only:
        if name in features and name not in usable:
            hint = f"it is for {', '.join(t.name for t in features[name].targets)}"
            hint = features[name].unavailable or hint
            log.error(None, f"no target here has `{name}`", hint)
    present = [i for i in api.items if shared_targets(api.targets, i.targets)]

    def provided(by: set[str]) -> set[str]:
        names = {name for each in by for name in features[each].names(by)}
        own = [item for item in present if item.name in names]
        return {item.name for item in with_dependencies(own, present, set(), log)}

    kept = provided(chosen) if wanted or unwanted else set()
    dropped = provided(chosen | unwanted) - kept if unwanted else set()
    of_items = matches(
        matched, [i.name for i in present] + [s.name for s in api.skipped]
    )

    def expanded(patterns: Sequence[str], own: set[str]) -> list[str]:
        return [p for p in patterns if of_items[p] or not matched[p]] + sorted(own)

    if wanted or unwanted:
        api = replace(api, features=features_among(api.features, chosen))
    # With no pattern left, everything would be selected.
    only = expanded(only, kept if wanted else set()) or only
    return api, only, expanded(exclude, dropped)


def with_current_features(api: Api) -> Api:
    """Remove from the features the items that no longer exist, and drop a feature that has lost
    them all.
    """
    if not api.features:
        return api
    names = {item.name for item in api.items}
    if all(names.issuperset(feature.names()) for feature in api.features):
        return api
    features = following_items(api.features, {name: name for name in names})
    left = {
        now.name
        for was, now in zip(api.features, features, strict=True)
        if any(now.names()) or not any(was.names())
    }
    return replace(api, features=features_among(features, left))


def following_items(
    features: Sequence[Feature], new_names: Mapping[str, str]
) -> tuple[Feature, ...]:
    """Rename the items in the features. An item that `new_names` lacks is removed."""

    def followed(names: Sequence[str]) -> tuple[str, ...]:
        return tuple([new_names[name] for name in names if name in new_names])

    return tuple(
        replace(
            feature,
            provides=followed(feature.provides),
            additions=tuple(
                replace(addition, provides=own)
                for addition in feature.additions
                if (own := followed(addition.provides))
            ),
        )
        for feature in features
    )


def _with_needed(names: list[str], features: Mapping[str, Feature]) -> set[str]:
    """Add the features that these depend on.

    If none of several alternatives is chosen, add the first.
    """
    chosen = set(names)
    pending = [features[name].depends for name in sorted(names)]
    undecided: list[Either] = []
    while pending or undecided:
        if not pending:
            if not holds(either := undecided.pop(0), chosen):
                pending.append(either.parts[0])
        elif isinstance(condition := pending.pop(), Either):
            undecided.append(condition)
        elif isinstance(condition, Both):
            pending += condition.parts
        elif condition not in chosen:
            chosen.add(condition)
            pending.append(features[condition].depends)
    return chosen


def features_among(
    features: Sequence[Feature], names: Collection[str]
) -> tuple[Feature, ...]:
    """The features with these names, with every mention of other features removed."""
    return tuple(
        replace(
            feature,
            depends=_limited(feature.depends, names),
            part_of=feature.part_of if feature.part_of in names else "",
            additions=tuple(
                replace(addition, when=_limited(addition.when, names))
                for addition in feature.additions
                if holds(addition.when, names)
            ),
        )
        for feature in features
        if feature.name in names
    )


def _limited(condition: Condition, names: Collection[str]) -> Condition:
    """Simplify a condition by removing the parts that these features cannot meet."""
    if isinstance(condition, str):
        return condition if condition in names else ALWAYS
    parts = list(condition.parts)
    if isinstance(condition, Either):
        parts = [part for part in parts if holds(part, names)] or [ALWAYS]
    return joined(type(condition), [_limited(part, names) for part in parts])
