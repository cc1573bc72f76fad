"""The checker. Later passes and back ends rely on all that it enforces."""

from collections.abc import Iterable
from itertools import chain, islice

from msgspec.structs import replace

from bindsmith.model.api import Api
from bindsmith.model.diagnostics import Log
from bindsmith.model.index import Index
from bindsmith.model.items import Constant, Item
from bindsmith.model.targets import Targets
from bindsmith.model.types import UNREADABLE
from bindsmith.model.walk import distinct_types
from bindsmith.passes.check.arrays import check_arrays
from bindsmith.passes.check.bodies import check_bodies, without_misfits
from bindsmith.passes.check.buffers import check_buffers
from bindsmith.passes.check.chains import check_chains
from bindsmith.passes.check.closures import check_closures
from bindsmith.passes.check.defaults import check_defaults
from bindsmith.passes.check.depth import check_depths
from bindsmith.passes.check.destructors import check_destructors
from bindsmith.passes.check.errors import check_errors
from bindsmith.passes.check.header import check_header
from bindsmith.passes.check.holders import check_holders
from bindsmith.passes.check.items import ItemChecker
from bindsmith.passes.check.lengths import check_lengths
from bindsmith.passes.check.licence import check_licence
from bindsmith.passes.check.mappings import check_mappings
from bindsmith.passes.check.named_values import with_typed_values
from bindsmith.passes.check.names import check_names
from bindsmith.passes.check.objects import check_objects
from bindsmith.passes.check.parts import check_parts
from bindsmith.passes.check.publishing import check_publishing
from bindsmith.passes.check.qualifiers import check_qualifiers, has_qualifiers
from bindsmith.passes.check.references import (
    check_references,
    qualify_references,
)
from bindsmith.passes.check.retention import check_retention
from bindsmith.passes.check.rust_options import check_rust_options
from bindsmith.passes.check.sizes import check_sizes
from bindsmith.passes.check.tables import check_tables
from bindsmith.passes.check.tags import check_tags
from bindsmith.passes.macros.consuming import with_consumed
from bindsmith.passes.objects.pointers import with_handles
from bindsmith.passes.objects.scoped import with_consuming_destructors
from bindsmith.passes.split import Splitter, rejoined

Items = tuple[Item, ...]


def check(api: Api, log: Log) -> Api:
    """Log every error in an API. If there is none, the result is in normal form.

    In normal form, constants hold values of their types, enums have primitive types, no
    parameter is an array, a name that several modules define is qualified, and a call has an
    object's handle in place of its pointer.
    """
    # Most of a large API is constants, and few of the checks need to see them.
    items, declared = api.items, _without_constants(api.items)
    check_header(replace(api, items=declared), log)
    check_publishing(api, log)
    licence = check_licence(api, log)
    check_names(items, log)
    if addons := [item for item in declared if item.addon]:
        # Most APIs have no add-on, and need not load these rules.
        from bindsmith.passes.check.addons import check_addons

        check_addons(addons, log)
    used, index = distinct_types(items), Index(declared)
    qualified = qualify_references(items, used, index, log)
    if qualified is not items:
        items, declared = tuple(qualified), _without_constants(qualified)
        used, index = distinct_types(items), Index(declared)
    broken, types = check_references(items, used, index, api.targets, log)
    check_depths(types, index, broken, log)
    api = replace(api, items=items)
    for rewrite in (_with_handles, without_misfits, _with_consumed):
        if not log.errors and (api := rewrite(api, index, log)).items is not items:
            items, declared = api.items, _without_constants(api.items)
            index = Index(declared)
    # The splitter follows types, so it must not run after an error such as a cyclic type.
    splitter = None if log.errors else Splitter(items, index, api.targets, exact=True)
    is_qualified = not log.errors and has_qualifiers(declared, used, index)
    if splitter and splitter.is_needed:
        items = _check_split(items, splitter, api.targets, is_qualified, log)
    else:
        checker = ItemChecker(index, broken, api.targets, log)
        items = _check_together(
            tuple(checker.check_all(items)), index, is_qualified, log
        )
    if not log.errors:
        check_sizes(types, index, api.targets, log)
    if not log.errors:
        check_defaults(declared, index, api.targets, log)
        check_destructors(declared, index, api.targets, log)
        check_objects(declared, index, log)
        check_tables(declared, index, log)
        check_holders(declared, index, log)
        check_chains(declared, index, log)
        check_buffers(_without_constants(items), index, log)
        items = with_typed_values(items, index, api.targets, log)
        check_retention(declared, index, log)
        check_mappings(declared, index, log)
        items = check_lengths(items, index, log)
        items = with_consuming_destructors(items, index)
        items = check_closures(items, index, log)
        items = check_errors(items, index, api.targets, log)
    api = replace(api, items=items, license=licence)
    api = api if log.errors else check_bodies(api, log)
    return api if log.errors else check_rust_options(api, log)


def _with_handles(api: Api, index: Index, _: Log) -> Api:
    return (
        replace(api, items=with_handles(api.items, index))
        if index.object_names
        else api
    )


def _with_consumed(api: Api, index: Index, _: Log) -> Api:
    return replace(api, items=with_consumed(api.items, index))


def _check_split(
    items: Items, splitter: Splitter, targets: Targets, is_qualified: bool, log: Log
) -> Items:
    """Checks each item once for each meaning of its types, and merges the equal results."""
    split = list(map(splitter.parts, items))
    index = Index(chain.from_iterable(split))
    checker = ItemChecker(index, {UNREADABLE.name}, targets, log)
    each = [p for parts in split for p in check_parts(parts, checker, targets, log)]
    checked = iter(_check_together(tuple(each), index, is_qualified, log))
    log.warnings[:] = dict.fromkeys(log.warnings)
    joined: list[Item] = []
    for item, parts in zip(items, split, strict=True):
        own = list(islice(checked, len(parts)))
        joined += own if parts[0] is item else rejoined(own, item.targets)
    return tuple(joined)


def _check_together(items: Items, index: Index, is_qualified: bool, log: Log) -> Items:
    """Check the rules that hold between items, once each item is valid by itself."""
    if not log.errors:
        if is_qualified:
            items = check_qualifiers(items, index, log)
        items = check_tags(items, log)
        check_arrays(_without_constants(items), index, log)
    return items


def _without_constants(items: Iterable[Item]) -> Items:
    return tuple([item for item in items if type(item) is not Constant])
