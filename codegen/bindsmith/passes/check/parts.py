"""Checking an item once for each meaning of its types, and reporting each fault once."""

from collections.abc import Sequence

from msgspec.structs import replace

from bindsmith.model.diagnostics import Diagnostic, Log
from bindsmith.model.items import Item
from bindsmith.model.targets import Target, Targets, said_of
from bindsmith.passes.check.items import ItemChecker


def check_parts(
    parts: Sequence[Item], checker: ItemChecker, targets: Targets, log: Log
) -> list[Item]:
    """Check the variants of one item. An error that only some variants have names their targets."""
    checked, start = [], len(log.errors)
    faults: dict[Diagnostic, tuple[Diagnostic, set[Target]]] = {}
    for part in parts:
        checked += checker.check_all([part])
        for error in log.errors[start:]:
            _, where = faults.setdefault(replace(error, hint=""), (error, set()))
            where.update(part.targets)
        del log.errors[start:]
    every = {target for part in parts for target in part.targets}
    for error, where in faults.values():
        if where != every:
            error = replace(error, message=said_of(error.message, where, targets))
        log.errors.append(error)
    return checked
