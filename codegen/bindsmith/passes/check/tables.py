"""The rules for functions that a loader finds."""

from collections.abc import Iterable

from bindsmith.model.diagnostics import Log
from bindsmith.model.index import Index
from bindsmith.model.items import Callback, Function, Handle, Item
from bindsmith.model.types import PRIMITIVES, Pointer
from bindsmith.passes.objects.relations import ancestors
from bindsmith.passes.tables import first_handle, takes_child

#: Keys that conflict with `loader`, since such a function is not called through a plain
#: pointer.
_RIVAL_KEYS = ("inline", "macro", "body", "variadic", "ordinal")


def check_tables(items: Iterable[Item], index: Index, log: Log) -> None:
    for item in items:
        if type(item) is Function:
            if item.loader:
                _check_function(item, index, log)
            elif item.unloads:
                message = f"`{item.name}` is in no table, so it cannot unload one"
                log.error(item.at("unloads"), message, "give it a `loader`")
        elif type(item) is Handle and item.dispatchable:
            _check_dispatchable(item, index, log)


def _check_dispatchable(handle: Handle, index: Index, log: Log) -> None:
    if type(index.underlying(handle.type)) is not Pointer:
        message = f"`{handle.name}` is no pointer, so it cannot be dispatchable"
        log.error(handle.at("dispatchable"), message, "remove `dispatchable`")


def _check_function(function: Function, index: Index, log: Log) -> None:
    place, name = function.at("loader"), function.loader
    if not (loaders := index.functions_meant(name, function)):
        hint = log.suggest(name, index.functions, "describe it under `functions`")
        log.error(place, f"unknown function `{name}`", hint)
        return
    owner, first = first_handle(loaders[0], index), first_handle(function, index)
    if not (owner and all(_can_load(each, index) for each in loaders)):
        hint = "name an exported function that takes a handle and a `const char*`, and returns a pointer"
        log.error(place, f"`{name}` cannot be a loader", hint)
    elif rival := _rival_key(function):
        message = f"`{function.name}` has `{rival}`, so no loader can find it"
        log.error(place, message, f"remove `loader` or `{rival}`")
    elif loaders[0].module != function.module:
        message = f"`{function.name}` is not in the module of its loader"
        log.error(place, message, f"describe it beside `{name}`")
    elif not set(function.targets) <= {t for each in loaders for t in each.targets}:
        message = f"`{name}` lacks some of the targets of `{function.name}`"
        log.error(place, message, "give both the same `targets`")
    elif not first or owner.name not in (
        each.name for each in (first, *ancestors(first, index))
    ):
        message = (
            f"`{function.name}` takes no `{owner.name}` first, whose table it is in"
        )
        hint = "its first parameter must be that, or lead to it by `parent`"
        log.error(place, message, hint)
    elif takes_child(function, index):
        if not (first.dispatchable and owner.dispatchable):
            message = f"a `{first.name}` cannot find the table of its `{owner.name}`"
            hint = "mark both `dispatchable`, if they begin with the same pointer"
            log.error(place, message, hint)
        elif function.unloads:
            message = (
                f"only a function that takes a `{owner.name}` can unload its table"
            )
            log.error(function.at("unloads"), message, "remove `unloads`")


def _rival_key(function: Function) -> str:
    return next((key for key in _RIVAL_KEYS if getattr(function, key)), "")


def _can_load(loader: Function, index: Index) -> bool:
    if len(loader.params) != 2 or loader.loader or _rival_key(loader):
        return False
    name = index.unalias(loader.params[1].type)
    return (
        type(name) is Pointer
        and name.const
        and index.unalias(name.target) == PRIMITIVES["char"]
        and (
            type(index.unalias(loader.returns)) is Pointer
            or type(index.item_behind(loader.returns)) is Callback
        )
    )
