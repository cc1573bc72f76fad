"""Turns a `Call` into a `CallPlan`, until the planner makes those itself."""

from bindsmith.model.index import Index
from bindsmith.model.items import Callback, Function, Routine
from bindsmith.model.types import Type
from bindsmith.passes.calls import plan, roles
from bindsmith.passes.calls.call_plan import CallPlan
from bindsmith.passes.calls.destructors import takes_address
from bindsmith.passes.calls.failures import Failure, HResult, Infallible, LastError


def converted(call: plan.Call, routine: Routine, index: Index) -> CallPlan:
    failure: Failure = HResult() if call.fallible else Infallible()
    if call.fails_with:
        failure = LastError(call.fails_with)
    returned = None
    if call.keeps_return:
        type_ = routine.returns
        owned = _ownership(type_, call.return_free, call.return_same_as, (), index)
        returned = roles.Output(type_, call.return_encoding, owned)
    arguments = tuple(_argument(call, n, index) for n in range(len(call.arguments)))
    return CallPlan(arguments, returned, failure, call.returns_struct)


def _ownership(
    type_: Type,
    free: Function | None,
    same_as: int | None,
    undefined_if: tuple[int, ...],
    index: Index,
) -> roles.Ownership | None:
    if free is None:
        return None
    return roles.Ownership(
        free, takes_address(type_, free, index), same_as, undefined_if
    )


def _argument(call: plan.Call, position: int, index: Index) -> roles.Argument:
    old = call.arguments[position]
    param, type_ = old.param, old.type
    if old.consumed:
        return roles.Consumed(param, type_, old.by_pointer)
    if old.retained:
        return roles.Retained(param)
    if old.role == "interface" and old.interface:
        return roles.Object(param, old.interface)
    if old.role == "reference":
        return roles.Reference(param, type_, old.mutable)
    if old.role == "slice":
        extent = old.partner, old.count, old.mutable, old.in_bytes
        return roles.Slice(param, type_, *extent, old.encoding, old.interface)
    if old.role == "string" and old.encoding:
        return roles.Text(param, type_, old.encoding)
    if old.role == "length":
        users = enumerate(call.arguments)
        slices = tuple(
            n for n, a in users if a.role == "slice" and a.partner == position
        )
        return roles.Length(param, type_, slices, old.by_pointer, old.mutable)
    if old.role == "zero":
        return roles.Zero(param)
    if old.role == "iid" and old.partner is not None:
        return roles.Iid(param, old.partner)
    if old.role == "request" and old.partner is not None:
        return roles.Request(param, old.partner, old.may_be_absent)
    if old.role == "result" and old.interface:
        return roles.ObjectResult(param, old.interface, old.may_be_absent)
    if old.role == "result":
        owned = _ownership(type_, old.free, old.same_as, old.undefined_if, index)
        return roles.Result(param, roles.Output(type_, old.encoding, owned))
    callback = index.item_behind(type_)
    if type(callback) is Callback:
        return roles.FunctionPointer(param, callback)
    return roles.Value(param)
