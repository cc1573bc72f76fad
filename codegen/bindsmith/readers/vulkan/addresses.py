"""Makes handles of the pointers that Vulkan only passes on or hands back."""

from collections.abc import Sequence
from typing import TypeVar

from msgspec.structs import replace

from bindsmith.model.items import Field, Function, Handle, Item, Param, Record
from bindsmith.model.targets import TARGETS
from bindsmith.model.types import VOID, Named, Pointer, Type
from bindsmith.readers.vulkan.knowledge import FOREIGN_OBJECTS, TOKENS

S = TypeVar("S", Field, Param)
_CONSTANT = Pointer(VOID, const=True)


def with_address_handles(items: Sequence[Item]) -> list[Item]:
    """Replace those pointers with handles, since they never point at the caller's own memory."""
    handles: dict[str, Handle] = {}

    def converted(slot: S, user: Item) -> S:
        pointer: Type = slot.type
        if type(pointer) is not Pointer:
            return slot
        name: str = TOKENS.get(slot.name, "") if pointer == _CONSTANT else ""
        if (target := str(pointer.target)) in FOREIGN_OBJECTS:
            name = f"{target}_ptr"
        if not name:
            return slot
        used_on = {*user.targets, *(handles[name].targets if name in handles else ())}
        handles[name] = Handle(
            name=name,
            doc=f"A `{pointer}` that Vulkan takes as it is. Make it from an address.",
            type=pointer,
            invalid=(0,),
            targets=tuple(row for row in TARGETS if row in used_on),
            place=slot.place,
        )
        return replace(slot, type=Named(name))

    result: list[Item] = []
    for item in items:
        if type(item) is Function:
            item = replace(item, params=tuple(converted(p, item) for p in item.params))
        elif type(item) is Record and item.targets is not TARGETS:
            item = replace(item, fields=tuple(converted(f, item) for f in item.fields))
        result.append(item)
    return [*result, *handles.values()]
