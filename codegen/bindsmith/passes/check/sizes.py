"""The rule that no record is larger than its targets can address."""

from collections.abc import Sequence

from bindsmith.model.diagnostics import Log
from bindsmith.model.index import Index
from bindsmith.model.items import Alias, Item, Record
from bindsmith.model.targets import Targets
from bindsmith.model.types import Array, Named, Pointer, Type
from bindsmith.passes.layout import Layouts

_LARGEST_SCALAR = 64
_ALWAYS_FITS = 1 << 30


def check_sizes(
    types: Sequence[Item], index: Index, targets: Targets, log: Log
) -> None:
    """Check the sizes. A type is laid out only if a cheap upper bound says that it may be too large.

    In `types`, each type must follow the types that it holds.
    """
    layouts = Layouts(index)
    bounds: dict[str, int] = {}

    def bound(type_: Type) -> int:
        count = 1
        while type(type_) is Array:
            count, type_ = count * (type_.length or 0), type_.element
        own = bounds.get(type_.name, 0) if type(type_) is Named else 0
        return count * max(own, _LARGEST_SCALAR)

    for item in types:
        if type(item) is Record:
            most = item.align or 0
            for field in item.fields:
                most += (
                    _LARGEST_SCALAR
                    if type(field.type) is Pointer
                    else bound(field.type)
                )
                most += field.align or 0
        elif type(item) is Alias:
            most = bound(item.type)
        else:
            continue
        bounds[item.name] = max(most, bounds.get(item.name, 0))
        for target in item.targets if most > _ALWAYS_FITS else ():
            size = layouts.extent(Named(item.name, item.module), target).size
            if target in targets and size >= 1 << (
                31 if target.pointer_size == 4 else 47
            ):
                message = f"`{item.name}` is too large for {target.name}: its size is out of range"
                log.error(
                    item.at_name(), message, "shorten its arrays, or limit `targets`"
                )
                return
