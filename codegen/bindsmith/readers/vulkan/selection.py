"""Choosing by version and extension, with `--only` and `--exclude`."""

import re
from collections.abc import Sequence
from pathlib import Path

from bindsmith.model.api import Api
from bindsmith.model.diagnostics import Log
from bindsmith.passes.patterns import matches
from bindsmith.readers.vulkan.features import Feature, with_dependencies
from bindsmith.readers.vulkan.knowledge import PLATFORMS
from bindsmith.readers.vulkan.registry import Registry

#: No constant or enumerator that is in use has such a name.
_FEATURE_NAME = re.compile(r"VK_VERSION_[\d_.]+|VK_[A-Z]+_[a-z]\w*")


def item_patterns(
    paths: Sequence[Path],
    api: Api,
    only: Sequence[str],
    exclude: Sequence[str],
    log: Log,
) -> tuple[list[str], list[str]]:
    """Both lists of patterns, with its items in place of each version and extension."""
    registry = Registry(paths, Log())
    features = registry.features
    matched = matches([*only, *exclude], features)
    wanted = {name for pattern in only for name in matched[pattern]}
    unwanted = {name for pattern in exclude for name in matched[pattern]}
    unwanted |= {f.name for f in features.values() if f.public_name in unwanted}
    usable = [name for name, each in features.items() if _is_on_target(each, api)]
    roots = [n for n in usable if n not in unwanted and (n in wanted or not wanted)]
    chosen = with_dependencies(roots, features)
    for name in sorted({features[each].public_name for each in chosen & unwanted}):
        log.warn(None, f"`{name}` is kept, because what is chosen depends on it")

    def provided(by: set[str]) -> set[str]:
        return registry.with_needs(n for each in by for n in features[each].names(by))

    kept = provided(chosen)
    dropped = provided(chosen | unwanted) - kept
    # An overlay may have renamed an item.
    present = [i for i in api.items if not set(i.targets).isdisjoint(api.targets)]
    names = {item.c_spelling or item.name: item.name for item in present}
    of_items = matches(matched, [*names.values(), *(s.name for s in api.skipped)])
    for pattern in only:
        if pattern in features and pattern not in usable:
            platform = features[pattern].platform
            log.error(None, f"`{pattern}` is for {platform}, which no target here has")
    for pattern, found in matched.items():
        if not (found or of_items[pattern]) and _FEATURE_NAME.fullmatch(pattern):
            message = f"the registry has no version or extension `{pattern}`"
            log.error(None, message, log.suggest(pattern, features))

    def expanded(patterns: Sequence[str], own: set[str]) -> list[str]:
        rest = [p for p in patterns if of_items[p] or not matched[p]]
        return rest + sorted(names[name] for name in own if name in names)

    # With no pattern left, everything would be selected.
    return expanded(only, kept if wanted else set()) or [*only], expanded(
        exclude, dropped
    )


def _is_on_target(feature: Feature, api: Api) -> bool:
    return any(target in api.targets for target in PLATFORMS.get(feature.platform, ()))
