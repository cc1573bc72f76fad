"""The rules for `retained_by`."""

from collections.abc import Sequence

from bindsmith.model.arrays import wants_checks
from bindsmith.model.diagnostics import Log, did_you_mean
from bindsmith.model.index import Index
from bindsmith.model.items import Function, Handle, Item, Param
from bindsmith.model.walk import of_kinds
from bindsmith.passes.calls.pointees import interface_of, length_of, plain_pointer
from bindsmith.passes.check.types import Fault


def check_retention(items: Sequence[Item], index: Index, log: Log) -> None:
    for function in of_kinds(items, (Function,)):
        for param in function.params:
            if param.retained_by:
                try:
                    _check(param, function, index)
                except Fault as fault:
                    log.error(param.at("retained_by"), fault.message, fault.hint)


def _check(param: Param, function: Function, index: Index) -> None:
    siblings = {each.name: each for each in function.params if each is not param}
    if (keeper := siblings.get(param.retained_by)) is None:
        hint = did_you_mean(param.retained_by, siblings, "name another parameter")
        raise Fault(f"`{param.retained_by}` names no parameter", hint)
    handle = index.item_behind(keeper.type)
    if type(handle) is not Handle or not handle.free or keeper.consumed:
        hint = "name a handle that has `free`, and that the call does not consume"
        raise Fault(f"`{keeper.name}` cannot keep a pointer", hint)
    pointer = plain_pointer(param.type, index)
    is_made = param.string or param.as_result or param.ask_twice is not None
    is_given = param.free or param.borrowed or param.mapped is not None
    is_length = any(length_of(each) == param.name for each in function.params)
    if (
        pointer is None
        or interface_of(pointer, index)
        or (is_made or is_given or is_length or param.retained)
        or wants_checks(function)
    ):
        hint = "only a slice or a reference can be; for others, write `retained: true`"
        raise Fault(f"`{param.name}` cannot be kept by a handle", hint)
