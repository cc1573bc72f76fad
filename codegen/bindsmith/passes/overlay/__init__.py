"""Applying an overlay: its groups, then its items, then its edits."""

from collections.abc import Sequence

from msgspec.structs import replace

from bindsmith.model.api import Api
from bindsmith.model.diagnostics import Log
from bindsmith.model.items import Item, TypeItem
from bindsmith.model.overlay import Overlay
from bindsmith.model.targets import Targets
from bindsmith.passes.features import following_items
from bindsmith.passes.macros.signatures import as_macros, check_initializers
from bindsmith.passes.overlay.edits import apply_edits
from bindsmith.passes.overlay.groups import make_groups
from bindsmith.passes.overlay.widths import check_widths


def apply_overlay(
    api: Api, overlay: Overlay, log: Log, targets: Targets = ()
) -> tuple[Api, set[str]]:
    """Return the changed API, and the names of the items to hide.

    `targets` is the value of `--target`.
    """
    rest, enums = make_groups(api, overlay.groups, log)
    check_initializers(overlay.initializers, api, log)
    added = (*enums, *as_macros(overlay.items, api))
    supplied = {item.name for item in added}
    skipped = tuple(s for s in api.skipped if s.name not in supplied)
    before = _with_added(rest, added)
    unbound = {s.name for s in skipped} | {m.partition("(")[0] for m in api.macros}
    items, hidden = apply_edits(before, overlay.edits, unbound, log)
    # Check the groups' widths. In a description, a group with its own `type` may be a
    # correction, so it is exempt.
    checked = {g.name for g in overlay.groups if api.is_from_headers or not g.type}
    if checked:
        wanted = targets or replace(api, **overlay.header).targets
        check_widths(before, items, checked, wanted, log)
    if api.features:
        # A feature that listed a constant now lists the enum that the constant has joined.
        names = {member.name: enum.name for enum in enums for member in enum.members}
        edited = {old.name: new.name for old, new in zip(before, items, strict=True)}
        names = {old: edited[new] for old, new in names.items()} | edited
        api = replace(api, features=following_items(api.features, names))
    api = replace(api, places={**api.places, **overlay.places}, **overlay.header)
    return replace(api, items=items, skipped=skipped), hidden


def _with_added(items: Sequence[Item], added: Sequence[Item]) -> list[Item]:
    """Add items. A new type replaces a type of the same name, and a new value replaces a value."""
    new: dict[tuple[str, bool], list[Item]] = {}
    for item in added:
        new.setdefault((item.name, isinstance(item, TypeItem)), []).append(item)
    kept: list[Item] = []
    heirs: dict[int, Item] = {}
    for item in items:
        rivals = new.get((item.name, isinstance(item, TypeItem)), ())
        targets = item.targets
        for rival in rivals:
            if rival.module in ("", item.module) and set(rival.targets) & set(
                item.targets
            ):
                targets = tuple(t for t in targets if t not in rival.targets)
                heirs[id(rival)] = replace(
                    rival,
                    module=item.module,
                    doc=rival.doc or item.doc,
                    c_spelling=item.c_spelling,
                )
        if targets:
            kept.append(
                item if targets is item.targets else replace(item, targets=targets)
            )
    return kept + [heirs.get(id(item), item) for item in added]
