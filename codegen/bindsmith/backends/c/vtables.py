"""The names of each interface's vtable, slots, helpers and IID."""

from collections.abc import Iterator

from msgspec import Struct

from bindsmith.backends.c.context import Context
from bindsmith.backends.naming import claim_all
from bindsmith.model.items import Interface


class Vtable(Struct, gc=False):
    condition: str
    lineage: list[Interface]
    name: str
    iid_name: str
    slots: list[str]
    #: The function that calls each slot.
    helpers: list[str]


def vtables(context: Context, interface: Interface) -> Iterator[Vtable]:
    """An interface's vtables: one, or more if a base differs between targets."""
    names, targets = context.names, context.package.targets_of(interface)
    name = names.of_type(interface)
    for served, lineage in context.index.lineages(interface, targets):
        wanted = [method.name for each in lineage for method in each.methods]
        # Slots are named in order, so an inherited slot has the same name in every
        # descendant.
        slots = claim_all(wanted, names.reserved_for_members, in_turn=True)
        helpers = [names.invent(interface, f"{name}_{slot}") for slot in slots]
        yield Vtable(
            context.condition(served),
            lineage,
            names.invent(interface, f"{name}Vtbl"),
            names.invent(interface, f"IID_{name}") if interface.iid else "",
            slots,
            helpers,
        )
