"""Tables of functions that a loader such as `vkGetDeviceProcAddr` finds for a handle."""

from collections.abc import Iterable

from msgspec import Struct

from bindsmith.model.index import Index
from bindsmith.model.items import Function, Handle


class Table(Struct, frozen=True):
    """The functions that one loader finds.

    Each instance of the handle `owner` has its own table.
    """

    loader: Function
    owner: Handle
    functions: list[Function]


def first_handle(function: Function, index: Index) -> Handle | None:
    """The handle type of a function's first parameter, or None."""
    first = index.item_behind(function.params[0].type) if function.params else None
    return first if type(first) is Handle else None


def loader_of(function: Function, index: Index) -> Function:
    return index.functions_meant(function.loader, function)[0]


def owner_of(function: Function, index: Index) -> Handle:
    """The handle whose table has a function."""
    owner = first_handle(loader_of(function, index), index)
    assert owner
    return owner


def takes_child(function: Function, index: Index) -> bool:
    """Whether a function of a table is called on a descendant of the table's owner."""
    first = first_handle(function, index)
    return first is not None and first.name != owner_of(function, index).name


def ends_table(function: Function, index: Index) -> bool:
    """Whether the function destroys the handle whose table it is in."""
    is_destructor = owner_of(function, index).free == function.name
    is_last = function.unloads or is_destructor or bool(function.params[0].consumed)
    return is_last and not takes_child(function, index)


def tables_of(functions: Iterable[Function], index: Index) -> list[Table]:
    tables: dict[tuple[str, str], Table] = {}
    for function in functions:
        if function.loader:
            if (key := (function.module, function.loader)) not in tables:
                loader, owner = loader_of(function, index), owner_of(function, index)
                tables[key] = Table(loader, owner, [])
            tables[key].functions.append(function)
    return list(tables.values())
