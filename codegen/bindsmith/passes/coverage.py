"""Working out which targets a description supports, when it does not support them all.

A description is valid if it works on the base targets. It also covers each other target on
which it is complete and has no errors. A target that it names explicitly is never dropped, so
errors there are reported.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import chain

from msgspec.structs import replace

from bindsmith.model.api import Api
from bindsmith.model.diagnostics import BindsmithError, Log
from bindsmith.model.items import Item
from bindsmith.model.targets import (
    BASE_SELECTORS,
    BASE_TARGETS,
    TARGETS,
    Target,
    Targets,
    fewest_selectors,
    sibling_of,
)
from bindsmith.passes.check import check


def optional_targets(api: Api, added: Iterable[Item]) -> set[Target]:
    """The targets that may be dropped, because the description never names them.

    They are included only by default, or by a broad selector such as `linux`. `api` is as it
    was read, and `added` are the items of its overlays.
    """
    if api.is_from_headers or set(api.targets).isdisjoint(BASE_TARGETS):
        return set()
    optional = set(api.targets).difference(BASE_TARGETS)
    listed = {id(item.targets): item.targets for item in chain(api.items, added)}
    for targets in {api.targets, *listed.values()} - {TARGETS}:
        own = set(targets)
        implied = [rows for rows in BASE_SELECTORS.values() if own.issuperset(rows)]
        optional -= own.difference(*implied)
    return optional


def with_differing_siblings(api: Api, targets: Targets) -> Targets:
    """Add to `targets` the other Windows toolchain (MSVC or MinGW), where a header's items
    differ for it.

    A package for one toolchain also builds with the other, and must be right when it does.
    """
    pairs = [(t, sibling_of(t)) for t in targets] if api.is_from_headers else []
    differing = {
        sibling
        for target, sibling in pairs
        if sibling in api.targets and sibling and sibling.arch == target.arch
        if any((target in i.targets) != (sibling in i.targets) for i in api.items)
    }
    return tuple(t for t in TARGETS if t in targets or t in differing)


def undefined_on(api: Api, optional: set[Target]) -> dict[Target, Item]:
    """Map each optional target that lacks a definition to an item that shows it.

    That is an item which is defined target by target, for all base targets but not for this
    one.
    """
    optional = optional.intersection(api.targets)
    base = {target for target in api.targets if target in BASE_TARGETS}
    definitions: dict[tuple[str, str], list[Item]] = defaultdict(list)
    for item in api.items if optional else ():
        if item.targets is not TARGETS:
            definitions[item.module, item.name].append(item)
    lacking: dict[Target, Item] = {}
    for found in definitions.values():
        if len(found) > 1:
            covered = {target for item in found for target in item.targets}
            for target in optional - covered if base and base <= covered else ():
                lacking.setdefault(target, found[0])
    return lacking


def without_undefined(api: Api, lacking: dict[Target, Item], log: Log) -> Api:
    """Drop the `lacking` targets.

    Warn if that removes a whole system that the description asked for.
    """
    if not lacking:
        return api
    kept = tuple(target for target in api.targets if target not in lacking)
    systems = {target.system for target in kept}
    gone = tuple(target for target in api.targets if target.system not in systems)
    if gone and "targets" in api.places:
        item, where = lacking[gone[0]], ", ".join(fewest_selectors(gone, api.targets))
        message = f"the API is not for {where}, where `{item.name}` has no definition"
        log.warn(
            item.at_name(), message, "define it there, or narrow the API's `targets`"
        )
    return replace(api, targets=kept)


def check_where_sound(api: Api, optional: set[Target], log: Log) -> Api:
    """Run `check`, but drop an optional target that has errors of its own, and do not report them."""
    optional = optional.intersection(api.targets)
    required = tuple(target for target in api.targets if target not in optional)
    if log.errors or not optional or not required:
        return check(api, log)
    checked, trial = _tried(api, api.targets)
    if trial.errors:
        checked, trial = _tried(api, required)
        if not trial.errors:
            sound = {*required, *_sound(api, required, optional)}
            checked, trial = _tried(api, tuple(t for t in api.targets if t in sound))
    log.errors += trial.errors
    log.warnings += trial.warnings
    return checked


def _sound(api: Api, required: Targets, optional: set[Target]) -> Iterator[Target]:
    for target in optional:
        rows = tuple(t for t in api.targets if t in required or t is target)
        if not _tried(api, rows)[1].errors:
            yield target


def _tried(api: Api, targets: Targets) -> tuple[Api, Log]:
    log = Log()
    try:
        return check(replace(api, targets=targets), log), log
    except BindsmithError as error:
        log.errors[:] = error.diagnostics
        return api, log
