"""Turns a job's inputs into the resolved model."""

import gc
import re
from collections.abc import Iterator
from contextlib import contextmanager

from msgspec.structs import replace

from bindsmith import readers
from bindsmith.commands.job import ALL_TARGETS, SEVERAL_LIBRARIES, Job
from bindsmith.commands.progress import announce
from bindsmith.model.api import Api
from bindsmith.model.diagnostics import BindsmithError, Log
from bindsmith.model.items import Function, Item, Variable
from bindsmith.model.overlay import Overlay
from bindsmith.model.targets import TARGETS, Target, Targets, require_target
from bindsmith.model.walk import references
from bindsmith.passes.check.features import check_features
from bindsmith.passes.coverage import (
    check_where_sound,
    optional_targets,
    undefined_on,
    with_differing_siblings,
    without_undefined,
)
from bindsmith.passes.features import choose_features, with_current_features
from bindsmith.passes.idle_keys import report_idle_keys
from bindsmith.passes.inheritance import spread_defaults
from bindsmith.passes.macros.prepare import prepare_macros
from bindsmith.passes.packages import settle_packages, use_package
from bindsmith.passes.resolve import Resolved
from bindsmith.passes.select import select
from bindsmith.passes.shared_iids import SharedIids
from bindsmith.readers.merge import merge

_PACKAGE_NAME = re.compile(r"[A-Za-z][A-Za-z0-9_]*")


@contextmanager
def collector_paused() -> Iterator[None]:
    """Turns the garbage collector off. The model has no cycles, and is slow to walk."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()


def leave_to_collector(large: object) -> None:
    """Keep an object alive until the next garbage collection.

    Freeing a model takes about 5% of a run. A program that exits first never pays that cost.
    """
    cycle = [large]
    cycle.append(cycle)


def load(job: Job, log: Log, *, fold: bool = True) -> Resolved:
    """Reads, checks, selects and resolves. Raises `BindsmithError` with every fault."""
    api, hidden = _load_checked(job, log, named=True)
    api, only, exclude = choose_features(api, job.only, job.exclude, log)
    log.stop_on_errors()
    shared_iids = SharedIids(api)
    api = select(shared_iids.marked, log, only, exclude, hidden, fold)
    shared_iids.warn(api, log)
    api = settle_packages(with_current_features(api), log)
    log.stop_on_errors()
    model = Resolved(api)
    report = log.error if job.strict else log.warn
    report_idle_keys(
        model,
        report,
        is_whole=not (job.only or job.exclude),
        is_edited=bool(job.overlay),
    )
    log.stop_on_errors()
    return model


def load_unselected(job: Job, log: Log, *, named: bool = True) -> tuple[Api, set[str]]:
    """Reads and checks. Returns the whole API, and the names that its overlays hide."""
    api, hidden = _load_checked(job, log, named=named)
    return SharedIids(api).marked, hidden


def _load_checked(job: Job, log: Log, *, named: bool) -> tuple[Api, set[str]]:
    targets = _parse_targets(job.target)
    announce(f"reading {', '.join(map(str, job.input))}")
    api, overlays = _read(job, targets, log)
    check_features(api, log)
    optional = optional_targets(api, (i for each in overlays for i in each.items))
    hidden: set[str] = set()
    for overlay in overlays:
        from bindsmith.passes.overlay import apply_overlay

        api, more = apply_overlay(api, overlay, log, targets)
        hidden |= more
    if named:
        api = _with_package_name(api, job, log)
    lacking = undefined_on(api, optional)
    _require_targets(api, targets, lacking, log)
    targets = tuple(target for target in targets if target not in lacking)
    targets = with_differing_siblings(api, targets)
    api = _apply_options(without_undefined(api, lacking, log), job, targets, log)
    for path in job.use:
        log.stop_on_errors()
        other = Job(input=(path,), target=job.target, clang_args=job.clang_args)
        api = _using(api, load(other, log), log)
    announce(f"checking {len(api.items):,} items")
    api = spread_defaults(prepare_macros(api, log))
    api = check_where_sound(api, optional.difference(targets), log)
    log.stop_on_errors()
    return api, hidden


def _using(api: Api, other: Resolved, log: Log) -> Api:
    """Makes `api` take its types from another package."""
    from bindsmith.backends.rust.used_features import with_rust_features

    return with_rust_features(use_package(api, other.declared, log), other)


def _read(job: Job, targets: Targets, log: Log) -> tuple[Api, list[Overlay]]:
    overlays = []
    for path in job.overlay:
        from bindsmith.readers.native.overlay import read_overlay

        try:
            overlays.append(read_overlay(path, log))
        except BindsmithError as error:
            log.errors += error.diagnostics
    request = readers.Request(
        wanted=_wanted(job, overlays),
        targets=targets,
        all_targets=ALL_TARGETS in job.target,
        clang_args=job.clang_args,
        initializers={i.name: i.type for each in overlays for i in each.initializers},
        signatures=[i.name for o in overlays for i in o.items if type(i) is Function],
        hidden=[
            ".".join(edit.path)
            for each in overlays
            for edit in each.edits
            if edit.hide and not edit.where
        ],
    )
    return merge(readers.read_all(job.input, request, log), log), overlays


def _wanted(job: Job, overlays: list[Overlay]) -> list[str]:
    """Patterns for every item that the selection and the overlays need, so a reader can skip the rest."""
    if not job.only:
        return []
    wanted = [*job.only, *job.exclude]
    made = set()
    for overlay in overlays:
        made |= {item.name for item in overlay.items} | {
            e.rename for e in overlay.edits
        }
        made |= {group.name for group in overlay.groups}
        wanted += [glob for group in overlay.groups for glob in group.constants]
        wanted += [edit.path[0] for edit in overlay.edits]
        wanted += [r.name for item in overlay.items for r in references(item)]
        wanted += [name for edit in overlay.edits for name in edit.names_used()]
        wanted += [name for item in overlay.items for name in item.needs()]
        successes = (v for item in overlay.items for v in getattr(item, "success", ()))
        wanted += [value for value in successes if isinstance(value, str)]
    return [pattern for pattern in dict.fromkeys(wanted) if pattern not in made] or [
        *job.only
    ]


def _parse_targets(triples: tuple[str, ...]) -> Targets:
    chosen = {require_target(triple) for triple in triples if triple != ALL_TARGETS}
    return tuple(target for target in TARGETS if target in chosen)


def _with_package_name(api: Api, job: Job, log: Log) -> Api:
    given = job.name or api.name or job.input[0].stem
    name = re.sub(r"[-. ]", "_", given)
    if not _PACKAGE_NAME.fullmatch(name):
        hint = "set `api` or --name to ASCII letters, digits and `_`, starting with a letter"
        log.error(
            None if job.name else api.at("api"),
            f"`{given}` cannot name a package",
            hint,
        )
    return replace(api, name=name)


def _require_targets(
    api: Api, targets: Targets, lacking: dict[Target, Item], log: Log
) -> None:
    for target in targets:
        message = f"the input is not for {target.name}"
        if item := lacking.get(target):
            hint = f"`{item.name}` has no definition for it; add one"
            log.error(item.at_name(), message, hint)
        elif target not in api.targets:
            hint = f"it is for {', '.join(each.name for each in api.targets)}"
            if api.is_from_headers:
                hint += f"; import the header again with --target {target.triple}"
            log.error(None, message, hint)


def _apply_options(api: Api, job: Job, targets: Targets, log: Log) -> Api:
    prefix = job.haskell_prefix or api.haskell_prefix
    if not targets or ALL_TARGETS in job.target:
        targets = api.targets
    api = replace(api, targets=targets, haskell_prefix=prefix)
    if job.library is None:
        return api
    if "," in job.library:
        message = f"`--library` takes one value, and not the list `{job.library}`"
        log.error(None, message, SEVERAL_LIBRARIES)
    items = (
        replace(item, library="") if isinstance(item, Function | Variable) else item
        for item in api.items
    )
    return replace(api, library=job.library, items=tuple(items))
