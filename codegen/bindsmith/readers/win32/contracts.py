"""Contracts that types do not show: kept pointers, ids and returned handles."""

from msgspec.structs import replace

from bindsmith.model.items import Function, Param
from bindsmith.model.types import Named, Pointer
from bindsmith.readers.win32 import schema
from bindsmith.readers.win32.corrections import CORRECTIONS, with_stem
from bindsmith.readers.win32.members import Members
from bindsmith.readers.win32.results import may_return_its_argument


def with_ids(routine: str, params: tuple[Param, ...]) -> tuple[Param, ...]:
    """Marks the text parameters that may be integer ids."""
    name, stem = with_stem(routine)
    if not (names := CORRECTIONS.or_id.get(name) or CORRECTIONS.or_id.get(stem)):
        return params
    # Some versions of the data take these for buffers.
    return tuple(
        (
            replace(
                p, or_id=True, string=True, array=False, doubted=False, direction="in"
            )
            if p.name in names
            else p
        )
        for p in params
    )


def is_retained(routine: str, param: Param) -> bool:
    """Whether the callee keeps a pointer. The metadata gives `Retained` to only a few."""
    if type(param.type) is not Pointer or param.reserved:
        return False
    if type(param.type.target) is Named and param.type.target.name == "OVERLAPPED":
        return routine not in CORRECTIONS.overlapped_readers
    return param.name in CORRECTIONS.retained.get(routine, ())


def with_contracts(
    function: Function, entry: schema.Function, members: Members
) -> Function:
    """Adds `or_id` and `borrowed_if_equal` to a function."""
    params = list(with_ids(function.name, function.params))
    for position, param in enumerate(params):
        ref = entry.params[position].type
        if (
            param.direction == "out"
            and not param.borrowed
            and type(ref) is schema.PointerTo
            and (source := _given_handle(ref.child, entry, members))
        ):
            params[position] = replace(param, borrowed_if_equal=source)
    source = ""
    if not function.borrowed:
        source = _given_handle(entry.return_type, entry, members)
    return replace(function, params=tuple(params), borrowed_if_equal=source)


def _given_handle(
    handle: schema.TypeRef, entry: schema.Function, members: Members
) -> str:
    """The first parameter of a result's own handle type, if the call may give it back."""
    if type(handle) is schema.ApiRef:
        for param in entry.params:
            if param.type == handle:
                is_shared = may_return_its_argument(members.destructor(handle))
                return param.name if is_shared else ""
    return ""
