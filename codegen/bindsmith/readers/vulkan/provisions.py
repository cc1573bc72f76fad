"""Converts the registry's versions and extensions to the model's features."""

from collections.abc import Collection, Sequence

from bindsmith.model.features import ALWAYS, Addition, Condition, Feature
from bindsmith.model.items import Item
from bindsmith.passes.features import features_among
from bindsmith.readers.vulkan import features as xml
from bindsmith.readers.vulkan.knowledge import PLATFORMS
from bindsmith.readers.vulkan.registry import Registry


def provisions_of(
    registry: Registry, items: Sequence[Item], skipped: Collection[str]
) -> tuple[Feature, ...]:
    """Make a feature for each version and extension that is not skipped."""
    present = {item.name for item in items}
    features = [_feature(f, registry, present) for f in registry.features.values()]
    return features_among(features, registry.features.keys() - skipped)


def _feature(feature: xml.Feature, registry: Registry, present: set[str]) -> Feature:
    if feature.platform not in PLATFORMS:
        return Feature(name=feature.name, unavailable=f"it is for {feature.platform}")
    by_condition: dict[Condition, dict[str, None]] = {}
    for block in feature.blocks:
        # Add what no item's type refers to: constants, masks' bits and the rest of a codec's
        # header.
        implied = sorted(registry.with_needs(block.names))
        implied = [n for n in implied if _is_unmentioned(n, registry)]
        if names := [name for name in (*block.names, *implied) if name in present]:
            by_condition.setdefault(block.condition, {}).update(dict.fromkeys(names))
    whole = feature.public_name
    return Feature(
        name=feature.name,
        depends=feature.depends,
        part_of=whole if whole != feature.name and whole in registry.features else "",
        targets=PLATFORMS[feature.platform],
        provides=tuple(by_condition.pop(ALWAYS, ())),
        additions=tuple(
            Addition(when=when, provides=tuple(names))
            for when, names in by_condition.items()
        ),
    )


def _is_unmentioned(name: str, registry: Registry) -> bool:
    element = registry.definitions[name]
    is_constant = element.tag == "enum" or element.get("category") == "define"
    return is_constant or name in registry.masks or name.startswith("StdVideo")
