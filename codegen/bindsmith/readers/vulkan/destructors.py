"""Pairs each handle with the command that destroys a single such handle."""

from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from bindsmith.model.items import Function, Handle, Item
from bindsmith.model.types import Pointer


def with_destructors(items: Sequence[Item]) -> list[Item]:
    """Set each handle's `free`. A handle from a pool gets none, since it is freed in arrays."""
    handles = {item.name: item for item in items if type(item) is Handle}
    changed: dict[str, Item] = {}
    for item in items:
        if type(item) is Function and (handle := _destroyed(item, handles)):
            # An alias of the destructor consumes the handle too.
            params = tuple(
                replace(p, consumed=True) if str(p.type) == handle.name else p
                for p in item.params
            )
            changed[item.name] = replace(item, params=params)
            changed.setdefault(handle.name, replace(handle, free=item.name))
    return [changed.get(item.name, item) for item in items]


def _destroyed(command: Function, handles: Mapping[str, Handle]) -> Handle | None:
    """The handle that a command destroys, or None.

    A destructor takes an optional ancestor, then the handle, then an optional allocator.
    """
    if not command.name.startswith(("vkDestroy", "vkFree")) or len(command.params) < 2:
        return None
    taken = [
        str(param.type)
        for param in command.params
        if not (param.optional and type(param.type) is Pointer)
    ]
    if len(taken) not in (1, 2) or not all(name in handles for name in taken):
        return None
    handle = handles[taken[-1]]
    lineage = [handle.name]
    while (parent := str(handles[lineage[-1]].parent)) in handles.keys() - lineage:
        lineage.append(parent)
    return handle if taken[0] in lineage and handle.targets == command.targets else None
