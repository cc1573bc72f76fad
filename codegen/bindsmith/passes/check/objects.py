"""The rules for the keys that make handles into objects."""

from collections.abc import Iterable

from bindsmith.model.diagnostics import Log
from bindsmith.model.index import Index
from bindsmith.model.items import Function, Handle, Item, Param
from bindsmith.model.walk import of_kinds
from bindsmith.passes.objects.relations import add_ref_of


def check_objects(items: Iterable[Item], index: Index, log: Log) -> None:
    for item in of_kinds(items, (Handle, Function)):
        if type(item) is Function:
            for param in item.params:
                if param.consumed:
                    _check_consumed(param, index, log)
        elif type(item) is Handle and not item.package:
            if item.parent and type(index.item_behind(item.parent)) is not Handle:
                message = f"`{item.parent}` is not a handle"
                log.error(item.at("parent"), message, "name one under `handles`")
            if item.add_ref:
                _check_add_ref(item, index, log)


def _check_consumed(param: Param, index: Index, log: Log) -> None:
    if type(index.item_behind(param.type)) is not Handle:
        message = f"only a handle can be consumed, and `{param.type}` is not one"
        hint = (
            "describe it under `handles`, with `methods` if it is spelled as a pointer"
        )
        log.error(param.at("consumed"), message, hint)
    elif param.borrowed or param.retained:
        other = "borrowed" if param.borrowed else "retained"
        message = f"`{param.name}` cannot be both consumed and {other}"
        log.error(param.at("consumed"), message, "keep one of the two")


def _check_add_ref(handle: Handle, index: Index, log: Log) -> None:
    place, name = handle.at("add_ref"), handle.add_ref
    if name not in index.functions:
        hint = log.suggest(name, index.functions, "describe it under `functions`")
        log.error(place, f"unknown function `{name}`", hint)
    elif not handle.free:
        hint = "set `free` to the function that releases a reference"
        log.error(place, f"nothing frees the references of `{handle.name}`", hint)
    elif not add_ref_of(handle, index):
        hint = (
            "name a function that takes only the handle, and room for the new reference"
        )
        log.error(place, f"`{name}` cannot add a reference to `{handle.name}`", hint)
