"""Who owns a value after a call: the caller, its earlier owner, or nobody."""

from collections.abc import Callable, Sequence

from msgspec.structs import replace

from bindsmith.model.index import Index
from bindsmith.model.items import Function, Handle, Param, Record, Routine
from bindsmith.model.targets import Targets
from bindsmith.model.types import Pointer, Type
from bindsmith.passes.calls import roles
from bindsmith.passes.calls.call_plan import CallPlan, is_plain
from bindsmith.passes.calls.destructors import destructor_of, takes_address
from bindsmith.passes.calls.holders import is_holder
from bindsmith.passes.calls.pointees import encoding_of

#: Whether a language is able to call a function.
CanCall = Callable[[Function], bool]


def output_of(
    giver: Param | Routine, type_: Type, routine: Routine, index: Index
) -> roles.Output:
    """Plan an output.

    `giver` is the parameter that receives it, or the routine if it is returned.
    """
    record = index.item_behind(type_)
    if type(record) is Record and type(giver) is Param:
        is_callers = not (giver.borrowed or giver.undefined_if_returns)
        if is_callers and is_holder(record, index):
            return roles.Output(type_, holder=record)
    ownership = None
    if not giver.borrowed and (
        found := destructor_of(type_, giver.free, routine, index)
    ):
        ownership = roles.Ownership(found, takes_address(type_, found, index))
    # Returned text belongs to the callee, unless the routine names a destructor.
    is_callees = giver.borrowed or (giver is routine and not giver.free)
    # Other text that has no destructor stays a pointer, so that the user can free it.
    is_copied = giver.string and (ownership or is_callees)
    return roles.Output(
        type_, encoding_of(type_, index) if is_copied else None, ownership
    )


def consumed_by(function: Function, index: Index) -> roles.Consumed | None:
    """The argument of a handle's destructor, which takes the handle from its owner."""
    if len(function.params) != 1 or function.name not in index.destructor_names:
        return None
    (param,) = function.params
    if type(index.item_behind(param.type)) is Handle:
        return roles.Consumed(param, param.type)
    pointer = index.unalias(param.type)
    if type(pointer) is not Pointer:
        return None
    handle = index.item_behind(pointer.target)
    is_own = type(handle) is Handle and handle.free == function.name
    if is_own and takes_address(pointer.target, function, index):
        return roles.Consumed(param, pointer.target, by_pointer=True)
    return None


def with_conditions(call: CallPlan, routine: Routine, index: Index) -> CallPlan:
    """Add the conditions under which the caller does not own a result that has a destructor.

    With `borrowed_if_equal`, a result that cannot be compared with that argument is never
    owned.
    """

    def restrict(
        output: roles.Output, ownership: roles.Ownership, param: Param | None
    ) -> roles.Output:
        if param:
            ownership = replace(ownership, undefined_if=param.undefined_if_returns)
        if name := (param or routine).borrowed_if_equal:
            position = _comparable(name, output.type, call.arguments, index)
            if position is None:
                return roles.Output(output.type)
            ownership = replace(ownership, unless_equal_to=position)
        return replace(output, ownership=ownership)

    return _map_owned(call, restrict)


def is_usable(destructor: Function, targets: Targets, can_call: CanCall) -> bool:
    return set(targets) <= set(destructor.targets) and can_call(destructor)


def with_usable_destructors(
    call: CallPlan, targets: Targets, can_call: CanCall
) -> CallPlan:
    """Leaves a result as C gives it where a language cannot call its destructor."""

    def keep(
        output: roles.Output, ownership: roles.Ownership, _: Param | None
    ) -> roles.Output:
        is_kept = is_usable(ownership.destructor, targets, can_call)
        return output if is_kept else roles.Output(output.type)

    return _map_owned(call, keep)


def _map_owned(
    call: CallPlan,
    change: Callable[[roles.Output, roles.Ownership, Param | None], roles.Output],
) -> CallPlan:
    """Apply `change` to each output that the user owns.

    For the return value, the parameter is None.
    """
    if not call.destructors:
        return call

    def changed(output: roles.Output, param: Param | None) -> roles.Output:
        return change(output, output.ownership, param) if output.ownership else output

    arguments = tuple(
        replace(a, output=changed(a.output, a.param)) if type(a) is roles.Result else a
        for a in call.arguments
    )
    returned = changed(call.returned, None) if call.returned else None
    changed_call = replace(call, arguments=arguments, returned=returned)
    return _with_counts_given(changed_call, call) if call.given_items else changed_call


def _with_counts_given(call: CallPlan, before: CallPlan) -> CallPlan:
    """Also return the count of each buffer that has gone back to being a plain pointer."""
    lost = {i.count for i in before.given_items if i not in call.given_items}
    arguments = tuple(
        (
            roles.Result(argument.param, roles.Output(argument.type))
            if position in lost and type(argument) is roles.Count
            else argument
        )
        for position, argument in enumerate(call.arguments)
    )
    return replace(call, arguments=arguments)


def _comparable(
    name: str, type_: Type, arguments: Sequence[roles.Argument], index: Index
) -> int | None:
    """The position of a parameter that is passed as it is, and has this type."""
    for position, argument in enumerate(arguments):
        if argument.param.name == name and is_plain(argument):
            one, other = index.unalias(argument.param.type), index.unalias(type_)
            if type(one) is Pointer and type(other) is Pointer:
                one, other = index.unalias(one.target), index.unalias(other.target)
            return position if one == other else None
    return None
