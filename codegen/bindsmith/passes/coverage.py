"""Which targets a description is for, when it does not suit them all.

A description that suits the base targets is valid. It is also for each other row on which
it is whole and sound. A row that it names itself is never dropped, so its faults are errors.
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
    """The rows that the description has only because a wide word, or none, takes them in.

    `api` is as it was read, and `added` are the items of its overlays.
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
    """`targets`, and their other Windows toolchains where a header's items differ there.

    A package for one toolchain builds with the other too, and must be right when it does.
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
    """The rows that a name's definitions leave out though they cover the base, with one."""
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
    """Drops those rows. It warns if the description asked for a system that is now gone."""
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
    """As `check`, but drops each optional row that alone has a fault."""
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
