"""Moving every item into one module."""

from msgspec.structs import replace

from bindsmith.model.items import Enum, Item
from bindsmith.model.types import Named
from bindsmith.model.walk import map_references
from bindsmith.passes.rename import rename_items


def fold_into(items: list[Item], module: str) -> list[Item]:
    """Move all items into `module`.

    Where names clash, its own item keeps the name and the others gain `_`.
    """
    if all(item.module == module for item in items):
        return items
    items = sorted(items, key=lambda item: (item.module != module, item.module))
    owners: dict[str, str] = {}
    for item in items:
        owners.setdefault(item.name, item.module)
    new_names = {}
    for item in items:
        name = item.name
        while owners.setdefault(name, item.module) != item.module:
            name += "_"
        if name != item.name:
            new_names[id(item)] = name
    folded = []
    for item in rename_items(items, new_names):
        if isinstance(item, Enum):
            item = _scope_clashing_members(item, owners)
        item = map_references(item, lambda reference: Named(reference.name))
        folded.append(replace(item, module=module))
    return folded


def _scope_clashing_members(enum: Enum, owners: dict[str, str]) -> Enum:
    members = (
        (
            member
            if member.scoped
            or owners.setdefault(member.name, enum.module) == enum.module
            else replace(member, scoped=True)
        )
        for member in enum.members
    )
    return replace(enum, members=tuple(members))
