"""Which `void**` parameters ask for an interface by its IID."""

import re
from collections.abc import Sequence

from msgspec.structs import replace

from bindsmith.model.items import Param
from bindsmith.model.types import GUID, VOID, Pointer

_NAMES_IID = re.compile(r"iid|interface(?!guid)", re.IGNORECASE)
_NAMES_OBJECT = re.compile(r"ppv|obj|interface|factory", re.IGNORECASE)
_RECEIVES_POINTER = Pointer(Pointer(VOID))


def receives_pointer(param: Param) -> bool:
    return param.type == _RECEIVES_POINTER and param.direction != "in"


def with_requests(params: Sequence[Param], marked: set[int]) -> tuple[Param, ...]:
    """Says of each `void**` which IID, if any, chooses the interface that it gets.

    `marked` has the positions of those with `ComOutPtr`, which many requests lack.
    """
    result = list(params)
    iid: int | None = None
    for position, param in enumerate(params):
        if _is_one_guid(param) and _NAMES_IID.search(param.name):
            iid = position
        if not receives_pointer(param):
            continue
        after_guid = position > 0 and _is_one_guid(params[position - 1])
        if iid is None and after_guid and position in marked:
            iid = position - 1
        if iid is not None and _is_single(param):
            adjacent = iid == position - 1
            if adjacent or position in marked or _NAMES_OBJECT.search(param.name):
                asker = result[iid] = replace(params[iid], type=Pointer(GUID, True))
                source = None if adjacent else asker.name
                result[position] = replace(param, direction="out", iid_from=source)
                iid = None
                continue
        if position and params[position - 1].type == Pointer(GUID, const=True):
            result[position] = replace(param, iid_from="")
    return tuple(result)


def _is_single(param: Param) -> bool:
    has_length = param.length is not None or param.byte_length is not None
    return not (has_length or param.array or param.reserved)


def _is_one_guid(param: Param) -> bool:
    return (
        isinstance(param.type, Pointer)
        and param.type.target == GUID
        and param.direction in ("in", None)
        and _is_single(param)
    )
