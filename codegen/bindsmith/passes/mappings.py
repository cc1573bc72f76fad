"""Finds the handle that a mapping belongs to, and the calls that end the mapping."""

from msgspec import Struct

from bindsmith.model.index import Index
from bindsmith.model.items import Field, Function, Handle, Param, Record
from bindsmith.model.types import Pointer


class HandleArgument(Struct, frozen=True):
    """A handle that a call gets, as a parameter or in a `field` of that parameter's struct."""

    param: Param
    handle: Handle
    field: tuple[Record, Field] | None = None


def handle_in(param: Param, index: Index) -> HandleArgument | None:
    """The parameter's handle, or the only handle in the struct that it passes in."""
    if type(handle := index.item_behind(param.type)) is Handle:
        return HandleArgument(param, handle)
    pointer = index.unalias(param.type)
    is_passed_in = param.direction == "in" and not (param.optional or param.retained)
    is_single = not (param.array or param.length or param.byte_length)
    if type(pointer) is not Pointer or not (is_passed_in and is_single):
        return None
    if type(record := index.item_behind(pointer.target)) is not Record or record.union:
        return None
    found = [
        HandleArgument(param, handle, (record, field))
        for field in record.fields
        if type(handle := index.item_behind(field.type)) is Handle
    ]
    return found[0] if len(found) == 1 else None


def parent_argument(
    child: Handle, function: Function, index: Index
) -> HandleArgument | None:
    """The parameter that has the handle's parent, if the function takes one."""
    for param in function.params:
        handle = index.item_behind(param.type)
        if type(handle) is Handle and child.parent and handle.name == str(child.parent):
            return HandleArgument(param, handle)
    return None


def mapped_handle_names(functions: list[Function], index: Index) -> set[str]:
    """The handles that memory is `mapped_from`, and their parents."""
    names = set()
    for function in functions:
        sources = {param.mapped_from for param in function.params if param.mapped_from}
        for param in function.params if sources else ():
            if param.name in sources and (found := handle_in(param, index)):
                names.add(found.handle.name)
                names |= {str(found.handle.parent)} if found.handle.parent else set()
    return names
