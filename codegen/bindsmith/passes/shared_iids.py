"""Finding interfaces that share an IID with another, so that `QueryInterface` cannot tell them apart."""

from collections import defaultdict
from collections.abc import Iterator

from msgspec.structs import replace

from bindsmith.model.api import Api
from bindsmith.model.authors import EditPlace, author_at, place_of
from bindsmith.model.builtins import IUNKNOWN
from bindsmith.model.diagnostics import Log
from bindsmith.model.index import Index
from bindsmith.model.items import Interface
from bindsmith.model.walk import of_kinds


class SharedIids:
    """Marks those interfaces. It must run before selection, which may drop one of a pair."""

    def __init__(self, api: Api) -> None:
        self._rivals = list(_rivals(api))
        marked = {id(one): replace(one, shared_iid=True) for one, _ in self._rivals}
        items = tuple(marked.get(id(i), i) for i in api.items) if marked else api.items
        #: The API with `shared_iid` set.
        self.marked = replace(api, items=items)

    def warn(self, selected: Api, log: Log) -> None:
        """Warn of each selected interface with a shared IID that a person wrote, and so can correct."""
        kept = {(i.name, i.iid) for i in of_kinds(selected.items, (Interface,))}
        for interface, rival in self._rivals:
            author = author_at(place_of(interface, "iid"))
            if author == "person" and (interface.name, interface.iid) in kept:
                log.warn(
                    interface.at("iid"),
                    f"`{interface.name}` has the same IID as `{rival.name}`, "
                    "so a cast to it cannot be checked",
                    "correct the IID, or confirm it with `shared_iid: true`",
                )


def _rivals(api: Api) -> Iterator[tuple[Interface, Interface]]:
    """Yield each interface that is not yet marked, with a different interface that has the same IID."""
    by_iid: dict[str, list[Interface]] = defaultdict(list, {IUNKNOWN.iid: [IUNKNOWN]})
    for interface in of_kinds(api.items, (Interface,)):
        if interface.iid:
            by_iid[interface.iid].append(interface)
    groups = [group for group in by_iid.values() if len(group) > 1]
    if not groups:
        return
    index = Index(api.items)
    for group in groups:
        for interface in group:
            # An overlay that takes the mark away vouches that the two are one interface.
            is_decided = type(place_of(interface, "shared_iid")) is EditPlace
            if interface is IUNKNOWN or interface.shared_iid or is_decided:
                continue
            rivals = (other for other in group if _differs(other, interface, index))
            if rival := next(rivals, None):
                yield interface, rival


def _differs(answer: Interface, asked: Interface, index: Index) -> bool:
    """Whether, on some target, `answer` is neither `asked` nor derived from it."""
    return any(
        not any(base is asked for base in index.lineage(answer, target))
        for target in answer.targets
        if target in asked.targets
    )
