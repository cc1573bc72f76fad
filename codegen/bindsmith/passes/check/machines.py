"""The rules for machines. Most are checked while `passes/machines/` resolves one."""

from collections.abc import Sequence
from contextlib import suppress

from bindsmith.model.diagnostics import Log
from bindsmith.model.items import Item
from bindsmith.model.machines import Machine
from bindsmith.model.walk import of_kinds


def check_machines(items: Sequence[Item], log: Log) -> None:
    # A key that could not be read is missing, which would look like a second mistake.
    if log.errors:
        return
    seen = set()
    for machine in of_kinds(items, (Machine,)):
        # Most APIs have no machine, and need not load this.
        from bindsmith.passes.machines import resolve_machine
        from bindsmith.passes.machines.encodings import Reported
        from bindsmith.passes.machines.names import check_names

        if machine.name in seen:
            hint = "a machine has one definition, for all modules and targets"
            message = f"the machine `{machine.name}` is defined twice"
            log.error(machine.at_name(), message, hint)
        seen.add(machine.name)
        with suppress(Reported):
            check_names(resolve_machine(machine, log), log)
