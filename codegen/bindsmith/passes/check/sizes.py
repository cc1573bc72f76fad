"""No record is larger than its targets can address."""

from bindsmith.model.api import Api
from bindsmith.model.diagnostics import Log
from bindsmith.model.index import Index
from bindsmith.model.items import Alias, Record
from bindsmith.model.types import Array, Named, Type
from bindsmith.passes.layout import Layouts
from bindsmith.passes.order import declaration_order

_LARGEST_SCALAR = 64
_ALWAYS_FITS = 1 << 30


def check_sizes(api: Api, log: Log) -> None:
    """Lays out only the types that a cheap upper bound does not clear."""
    index = Index(api.items)
    layouts = Layouts(index)
    bounds: dict[str, int] = {}

    def bound(type_: Type) -> int:
        count = 1
        while isinstance(type_, Array):
            count, type_ = count * (type_.length or 0), type_.element
        own = bounds.get(type_.name, 0) if isinstance(type_, Named) else 0
        return count * max(own, _LARGEST_SCALAR)

    sized = [item for item in api.items if isinstance(item, Record | Alias)]
    for item in declaration_order(sized, index):
        if isinstance(item, Record):
            most = sum(bound(f.type) + (f.align or 0) for f in item.fields) + (
                item.align or 0
            )
        elif isinstance(item, Alias):
            most = bound(item.type)
        else:
            continue
        bounds[item.name] = max(most, bounds.get(item.name, 0))
        for target in item.targets if most > _ALWAYS_FITS else ():
            size = layouts.extent(Named(item.name, item.module), target).size
            if target in api.targets and size >= 1 << (
                31 if target.pointer_size == 4 else 47
            ):
                message = f"`{item.name}` is too large for {target.name}: its size is out of range"
                log.error(
                    item.at_name(), message, "shorten its arrays, or limit `targets`"
                )
                return
