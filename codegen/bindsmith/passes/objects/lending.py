"""Which objects a call borrows or consumes, and what its results depend on."""

from collections.abc import Mapping
from typing import Literal

from msgspec import Struct

from bindsmith.model.index import Index
from bindsmith.model.items import Handle, Param, Record, Routine
from bindsmith.model.types import Pointer
from bindsmith.passes.calls import roles
from bindsmith.passes.calls.call_plan import CallPlan
from bindsmith.passes.calls.pointees import has_fixed_size, plain_pointer
from bindsmith.passes.objects.relations import (
    ancestors,
    has_parent,
    invalid_values,
    is_usable_as,
    object_behind,
)
from bindsmith.passes.objects.scoped import scoped_of


class Tie(Struct, frozen=True):
    """What a result depends on. It refers to arguments by their positions."""

    #: The user has an `owned` or a `borrowed` object, or a `view` of a record in an object.
    kind: Literal["owned", "borrowed", "view"]
    #: None for a view.
    handle: Handle | None
    #: The arguments that must stay open for as long as it is used.
    lenders: tuple[int, ...] = ()
    #: The arguments that it may outlive, but whose parents must stay open. Those are its
    #: siblings, and objects that it may have consumed.
    peers: tuple[int, ...] = ()
    #: The call may succeed without giving this result.
    may_be_absent: bool = False


class Lending(Struct, frozen=True):
    """The objects of a call, keyed by argument position. The return value has the key None."""

    #: The arguments that are borrowed during the call: an object, or a slice of objects.
    lent: Mapping[int, Handle]
    #: The objects that the call takes over.
    consumed: Mapping[int, Handle]
    results: Mapping[int | None, Tie]

    @property
    def takes_objects(self) -> bool:
        return bool(self.lent or self.consumed)


NO_LENDING = Lending({}, {}, {})


def lending_of(routine: Routine, call: CallPlan, index: Index) -> Lending:
    if not index.object_names:
        return NO_LENDING
    lent, consumed, single = {}, {}, {}
    givers: dict[int | None, tuple[Param | Routine, roles.Output]] = {}
    if call.returned:
        givers[None] = routine, call.returned
    for position, argument in enumerate(call.arguments):
        if type(argument) is roles.Result:
            givers[position] = argument.param, argument.output
        elif type(argument) is roles.Consumed:
            if handle := object_behind(argument.handle, index):
                consumed[position] = handle
        elif type(argument) is roles.Slice and not argument.mutable:
            if handle := object_behind(argument.element, index):
                lent[position] = handle
        elif type(argument) is roles.Value and (
            handle := object_behind(argument.param.type, index)
        ):
            lent[position] = single[position] = handle
    results: dict[int | None, Tie] = {}
    for key, (giver, output) in givers.items():
        is_optional = type(giver) is Param and giver.optional
        if tie := _tie(giver, output, single, consumed, index):
            is_nullable = not tie.handle or bool(invalid_values(tie.handle, index))
            is_absent = is_nullable and (is_optional or not call.can_fail)
            results[key] = Tie(tie.kind, tie.handle, tie.lenders, tie.peers, is_absent)
    return Lending(lent, consumed, results)


def _tie(
    giver: Param | Routine,
    output: roles.Output,
    lent: Mapping[int, Handle],
    consumed: Mapping[int, Handle],
    index: Index,
) -> Tie | None:
    handle = object_behind(output.type, index)
    if handle is None:
        is_view = lent and giver.borrowed and not output.items
        is_view = is_view and _points_at_record(output, index)
        return Tie("view", None, tuple(lent)) if is_view else None
    if output.ownership is None:
        if not giver.borrowed and scoped_of(handle, index):
            return None
        return Tie("borrowed", handle, tuple(lent))
    lenders, peers = [], []
    parents = ancestors(handle, index)[:1]
    for position, other in {**lent, **consumed}.items():
        is_parent = any(is_usable_as(other, parent, index) for parent in parents)
        is_source = position == output.ownership.unless_equal_to
        if position in lent and (is_parent or is_source):
            lenders.append(position)
        elif position in consumed or (parents and has_parent(other, index)):
            peers.append(position)
    related = [each for each in consumed.values() if has_parent(each, index)]
    if parents and not (lenders or related or set(peers) & set(lent)):
        lenders = list(lent)  # Its parent can only have been reached through these.
    return Tie("owned", handle, tuple(lenders), tuple(peers))


def _points_at_record(output: roles.Output, index: Index) -> bool:
    pointer = plain_pointer(output.type, index)
    return (
        type(pointer) is Pointer
        and output.items is None
        and type(index.item_behind(pointer.target)) is Record
        and has_fixed_size(pointer.target, index)
    )
