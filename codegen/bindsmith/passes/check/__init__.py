"""The checker. Later passes and back ends rely on all that it enforces."""

from msgspec.structs import replace

from bindsmith.model.api import Api
from bindsmith.model.diagnostics import Log
from bindsmith.model.index import Index
from bindsmith.model.walk import distinct_types
from bindsmith.passes.check.arrays import check_arrays
from bindsmith.passes.check.depth import check_depths
from bindsmith.passes.check.header import check_header
from bindsmith.passes.check.instructions import check_instruction_sets
from bindsmith.passes.check.items import ItemChecker
from bindsmith.passes.check.names import check_names
from bindsmith.passes.check.operators import check_operator_sets
from bindsmith.passes.check.references import (
    check_references,
    qualify_references,
)
from bindsmith.passes.check.sizes import check_sizes
from bindsmith.passes.check.tags import check_tags


def check(api: Api, log: Log) -> Api:
    """Logs every fault. If there is none, the result is in normal form.

    In normal form, constants hold values of their types, enums have primitive types,
    no parameter is an array, and a name that several modules define is qualified.
    """
    check_header(api, log)
    check_names(api.items, log)
    check_instruction_sets(api.items, log)
    check_operator_sets(api.items, log)
    items, used, index = api.items, distinct_types(api.items), Index(api.items)
    qualified = qualify_references(items, used, index, log)
    if qualified is not items:
        items, used, index = (
            tuple(qualified),
            distinct_types(qualified),
            Index(qualified),
        )
    broken, types = check_references(items, used, index, api.targets, log)
    check_depths(types, index, broken, log)
    checker = ItemChecker(items, index, broken, api.targets, log)
    api = replace(api, items=tuple(map(checker.check, items)))
    if not log.errors:
        api = replace(api, items=check_tags(api.items, log))
        check_arrays(api.items, index, log)
        check_sizes(types, index, api.targets, log)
    return api
