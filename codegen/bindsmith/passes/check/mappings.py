"""The rules for `mapped_from` and `unmaps`."""

from collections.abc import Sequence

from bindsmith.model.diagnostics import Log, did_you_mean
from bindsmith.model.index import Index
from bindsmith.model.items import Function, Item, Param
from bindsmith.model.walk import of_kinds
from bindsmith.passes.check.types import Fault
from bindsmith.passes.mappings import handle_in


def check_mappings(items: Sequence[Item], index: Index, log: Log) -> None:
    for function in of_kinds(items, (Function,)):
        for param in function.params:
            if param.mapped_from or param.unmaps:
                key = "mapped_from" if param.mapped_from else "unmaps"
                try:
                    source = _source(param, function) if param.mapped_from else param
                    _require_handle(source, index)
                except Fault as fault:
                    log.error(param.at(key), fault.message, fault.hint)


def _source(param: Param, function: Function) -> Param:
    if param.mapped is None or param.unmaps:
        hint = "`mapped_from` goes with `mapped`, and without `unmaps`"
        raise Fault(f"`{param.name}` does not receive a mapping", hint)
    siblings = {each.name: each for each in function.params if each is not param}
    if param.mapped_from not in siblings:
        hint = did_you_mean(param.mapped_from, siblings, "name another parameter")
        raise Fault(f"`{param.mapped_from}` names no parameter", hint)
    return siblings[param.mapped_from]


def _require_handle(param: Param, index: Index) -> None:
    if handle_in(param, index) is None or param.consumed:
        hint = (
            "use a handle that the call does not consume,"
            " or a struct with `dir: in` that holds exactly one handle"
        )
        raise Fault(f"`{param.name}` does not say whose memory is mapped", hint)
