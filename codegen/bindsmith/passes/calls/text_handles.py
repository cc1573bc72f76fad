"""Handles that hold counted text, such as BSTR, which the library creates, measures and frees."""

from msgspec import Struct

from bindsmith.model.index import Index
from bindsmith.model.items import Function, Handle, Item, Node
from bindsmith.model.types import INTEGERS, Named, Pointer, Primitive, Type
from bindsmith.passes.calls import roles
from bindsmith.passes.calls.pointees import encoding_of


class Misfit(Exception):
    """Raised when a key does not fit the node that it is on."""

    def __init__(self, node: Node, key: str, message: str, hint: str) -> None:
        self.node, self.key, self.message, self.hint = node, key, message, hint


class TextHandle(Struct, frozen=True, gc=False):
    encoding: roles.Encoding
    new: Function
    length: Function
    free: Function


def text_handle_of(handle: Item | None, index: Index) -> TextHandle | None:
    """The text functions of a handle.

    None unless it belongs to this package and its text keys are valid.
    """
    if type(handle) is not Handle or not handle.from_text or handle.package:
        return None
    try:
        return checked_text_handle(handle, index)
    except Misfit:
        return None


def checked_text_handle(handle: Handle, index: Index) -> TextHandle:
    key = "from_text" if handle.from_text else "text_length"
    encoding = encoding_of(handle.type, index)
    if not (encoding and handle.free and handle.from_text and handle.text_length):
        hint = "give it `from_text`, `text_length`, `free` and a `type` such as char16*"
        raise Misfit(handle, key, f"`{handle.name}` cannot be text", hint)
    if handle.name in index.object_names or any(handle.invalid):
        hint = "remove its keys for objects, and any `invalid` value but 0"
        raise Misfit(handle, key, f"`{handle.name}` cannot be text", hint)
    own = Named(handle.name, handle.module)
    new = named_function(handle, "from_text", handle.from_text, index)
    match [param.type for param in new.params]:
        case [units, count] if (
            encoding_of(units, index) == encoding
            and is_integer(count, index)
            and is_item(new.returns, handle, index)
        ):
            pass
        case _:
            hint = (
                f"name a function that takes units and their count, and returns `{own}`"
            )
            raise Misfit(handle, "from_text", f"`{new.name}` cannot make text", hint)
    length = named_function(handle, "text_length", handle.text_length, index)
    if not (_takes_only(length, handle, index) and is_integer(length.returns, index)):
        hint = f"name a function that takes `{own}` and returns a count of units"
        raise Misfit(handle, "text_length", f"`{length.name}` cannot measure it", hint)
    free = named_function(handle, "free", handle.free, index)
    if not _takes_only(free, handle, index):
        hint = f"give its parameter the type `{own}`"
        raise Misfit(handle, key, f"`{free.name}` does not take the handle", hint)
    return TextHandle(encoding, new, length, free)


def named_function(item: Item, key: str, name: str, index: Index) -> Function:
    """The function that a key names. Bindings must be able to call it wherever `item` is."""
    found = index.functions_meant(name, item, item)
    if not found:
        hint = "describe it under `functions`"
        raise Misfit(item, key, f"unknown function `{name}`", hint)
    function = found[0]
    is_exported = not (function.inline or function.body or function.variadic)
    if not is_exported or not set(item.targets) <= set(function.targets):
        hint = "name a function that a library exports on all of these targets"
        raise Misfit(item, key, f"`{name}` cannot serve `{item.name}`", hint)
    return function


def is_integer(type_: Type, index: Index) -> bool:
    plain = index.unalias(type_)
    return type(plain) is Primitive and plain.name in INTEGERS


def is_item(type_: Type, item: Item, index: Index) -> bool:
    found = index.item_behind(type_)
    return found is not None and (found.module, found.name) == (item.module, item.name)


def points_at(type_: Type, item: Item, index: Index) -> bool:
    pointer = index.unalias(type_)
    return type(pointer) is Pointer and is_item(pointer.target, item, index)


def _takes_only(function: Function, handle: Handle, index: Index) -> bool:
    return [is_item(p.type, handle, index) for p in function.params] == [True]
