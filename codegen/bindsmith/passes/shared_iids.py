"""Finding the interfaces that an object cannot be asked for, as their IID is not theirs alone."""

from collections import defaultdict

from msgspec.structs import replace

from bindsmith.model.api import Api
from bindsmith.model.builtins import IUNKNOWN
from bindsmith.model.diagnostics import Log
from bindsmith.model.index import Index
from bindsmith.model.items import Interface
from bindsmith.model.walk import of_kinds


def mark_shared_iids(api: Api, log: Log) -> Api:
    """Sets `shared_iid`. This runs before selection, which may drop the other interface."""
    by_iid: dict[str, list[Interface]] = defaultdict(list, {IUNKNOWN.iid: [IUNKNOWN]})
    for interface in of_kinds(api.items, (Interface,)):
        if interface.iid:
            by_iid[interface.iid].append(interface)
    groups = [group for group in by_iid.values() if len(group) > 1]
    if not groups:
        return api
    index, marked = Index(api.items), {}
    for group in groups:
        for interface in group:
            if interface is IUNKNOWN or interface.shared_iid:
                continue
            rivals = (other for other in group if _differs(other, interface, index))
            if rival := next(rivals, None):
                marked[id(interface)] = replace(interface, shared_iid=True)
                log.warn(
                    interface.at("iid"),
                    f"`{interface.name}` has the same IID as `{rival.name}`, "
                    "so a cast to it cannot be checked",
                    "correct the IID, or confirm it with `shared_iid: true`",
                )
    return replace(api, items=tuple(marked.get(id(item), item) for item in api.items))


def _differs(answer: Interface, asked: Interface, index: Index) -> bool:
    """Whether, on some target, an object of `answer` is no object of `asked`."""
    return any(
        not any(base is asked for base in index.lineage(answer, target))
        for target in answer.targets
        if target in asked.targets
    )
