"""The rules for the items that are not C declarations."""

from collections.abc import Sequence

from bindsmith.model.diagnostics import Log
from bindsmith.model.items import Item
from bindsmith.passes.check.instructions import check_instruction_sets
from bindsmith.passes.check.machines import check_machines
from bindsmith.passes.check.operators import check_operator_sets


def check_addons(items: Sequence[Item], log: Log) -> None:
    check_instruction_sets(items, log)
    check_machines(items, log)
    check_operator_sets(items, log)
