"""Comparing the features of two APIs."""

from bindsmith.diff.context import DiffContext
from bindsmith.diff.rules import compatible, source
from bindsmith.model.features import Feature


def compare_features(context: DiffContext) -> None:
    """Compare the features themselves. Their items are compared like any others."""
    old, new = ({f.name: f for f in s.api.features} for s in (context.old, context.new))
    for name in sorted(old.keys() | new.keys()):
        context.part = "feature", name
        if name not in new:
            context.note(source.ITEM_REMOVED, None, "", "is removed")
        elif name not in old:
            context.note(compatible.ITEM_ADDED, None, "", "is added")
        elif _facts(old[name]) != _facts(new[name]):
            text = "changes what it provides or depends on"
            context.note(compatible.ANNOTATION_CHANGED, None, "", text)
    context.part = None


def _facts(feature: Feature) -> object:
    added = {(a.when, name) for a in feature.additions for name in a.provides}
    where = feature.targets, feature.unavailable
    return feature.depends, feature.part_of, where, {*feature.provides}, added
