"""Converts call plans to plain data.

docs/extending.md promises these keys, so add new ones but never remove or rename any.
"""

from collections.abc import Sequence
from typing import Any, assert_never

from bindsmith.model.items import Item
from bindsmith.passes.calls import roles
from bindsmith.passes.calls.call_plan import CallPlan
from bindsmith.passes.calls.failures import (
    Failure,
    HResult,
    Infallible,
    LastError,
    Status,
)

Data = dict[str, Any]


def plain_plan(plan: CallPlan) -> Data:
    """Convert one plan. Arguments refer to each other by name, and types use metadata syntax."""
    names = [argument.param.name for argument in plan.arguments]
    data: Data = {
        "arguments": [
            {"name": name, "role": argument.role} | _given(_keys(argument, names))
            for name, argument in zip(names, plan.arguments, strict=True)
        ],
        "results": [argument.param.name for argument in plan.results],
    }
    returned = plan.returned and _given(_output(plan.returned, names))
    return data | _given(
        {"returned": returned, "failure": _failure(plan.failure, names)}
    )


def _keys(argument: roles.Argument, names: Sequence[str]) -> Data:
    match argument:
        case roles.Value() | roles.Retained() | roles.Zero():
            return {"type": str(argument.param.type)}
        case roles.Consumed():
            return {
                "type": str(argument.handle),
                "by_pointer": argument.by_pointer,
                "stays_open": not argument.closes,
                "on_success": argument.on_success,
            }
        case roles.FunctionPointer():
            return {"callback": _reference(argument.callback)}
        case roles.Closure():
            return {
                "callback": _reference(argument.callback),
                "user_data": names[argument.user_data],
                "threads": argument.threads,
                "upcall": _upcall(argument.upcall),
            }
        case roles.UserData():
            return {
                "closures": [names[position] for position in argument.closures],
                "lifetime": argument.closures and argument.lifetime,
                "keeper": _name_at(argument.keeper, names),
            }
        case roles.UserDataDestructor():
            return {
                "callback": _reference(argument.callback),
                "user_data": names[argument.user_data],
            }
        case roles.Object():
            return {"interface": _reference(argument.interface)}
        case roles.Reference():
            return {"type": str(argument.type), "mutable": argument.mutable}
        case roles.Slice():
            return {
                "type": str(argument.element),
                "length": _name_at(argument.length, names),
                "count": argument.count,
                "computed_length": _text(argument.computed),
                "inner_length": _text(argument.inner_length),
                "mutable": argument.mutable,
                "in_bytes": argument.in_bytes,
                "encoding": argument.encoding,
                "interface": argument.interface and _reference(argument.interface),
            }
        case roles.Text():
            return {"type": str(argument.unit), "encoding": argument.encoding}
        case roles.Length():
            return {
                "type": str(argument.type),
                "slices": [names[position] for position in argument.slices],
                "is_stride": argument.is_stride,
                "by_pointer": argument.by_pointer,
                "mutable": argument.mutable,
            }
        case roles.Filled():
            return {
                "type": str(argument.element),
                "length": _name_at(argument.count, names),
                "count": argument.size,
                "computed_length": _text(argument.computed),
                "in_bytes": argument.in_bytes,
                "encoding": argument.encoding,
                "incomplete": list(argument.incomplete),
                "may_be_absent": argument.may_be_absent,
            }
        case roles.Count():
            return {
                "type": str(argument.type),
                "by_pointer": argument.by_pointer,
                "room_of": _name_at(argument.room_of, names),
            }
        case roles.Iid():
            return {"request": names[argument.request]}
        case roles.Result():
            return _output(argument.output, names)
        case roles.ObjectResult():
            return {
                "interface": _reference(argument.interface),
                "may_be_absent": argument.may_be_absent,
            }
        case roles.Request():
            return {"iid": names[argument.iid], "may_be_absent": argument.may_be_absent}
        case _:
            assert_never(argument)


def _upcall(upcall: roles.Upcall) -> Data:
    returned = roles.Output(upcall.returns) if upcall.returns else None
    return plain_plan(CallPlan(upcall.arguments, returned, Infallible())) | _given(
        {
            "on_error": upcall.on_error,
            "getter": upcall.getter and _reference(upcall.getter),
            "reporter": upcall.reporter and _reference(upcall.reporter),
        }
    )


def _output(output: roles.Output, names: Sequence[str]) -> Data:
    data: Data = {"type": str(output.type), "encoding": output.encoding}
    if output.holder:
        data["holder"] = _reference(output.holder)
    if output.mapped is not None:
        data["mapped"] = _text(output.mapped)
    if items := output.items:
        data |= {
            "element": str(items.element),
            "length": _name_at(items.count, names),
            "count": items.size,
            "counter": items.counter and _reference(items.counter),
            "in_bytes": items.in_bytes,
            "may_be_absent": items.may_be_absent,
            "keeps_owner": items.keeps_owner,
        }
    if ownership := output.ownership:
        data |= {
            "destructor": _reference(ownership.destructor),
            "by_address": ownership.by_address,
            "unless_equal_to": _name_at(ownership.unless_equal_to, names),
            "undefined_if": list(ownership.undefined_if),
        }
    return data


def _failure(failure: Failure, names: Sequence[str]) -> Data | None:
    match failure:
        case Infallible():
            return None
        case HResult():
            return {"kind": failure.kind}
        case LastError():
            return {"kind": failure.kind, "values": list(failure.values)}
        case Status():
            return _status(failure, names)
        case _:
            assert_never(failure)


def _status(status: Status, names: Sequence[str]) -> Data:
    data: Data = {
        "kind": status.kind,
        "error": _reference(status.error),
        "test": status.test,
        "success": list(status.success),
        "predicate": status.predicate and _reference(status.predicate),
        "code": status.code and _reference(status.code),
    }
    if message := status.message:
        told = {
            "function": _reference(message.function),
            "field": message.field,
            "encoding": message.encoding,
            "takes": message.takes,
            "argument": _name_at(message.position, names),
            "parents": [_reference(parent) for parent in message.parents],
        }
        data["message"] = _given(told)
    return _given(data)


def _reference(item: Item) -> Data:
    return {"module": item.module, "name": item.name}


def _text(size: object) -> str:
    return "" if size is None else str(size)


def _name_at(position: int | None, names: Sequence[str]) -> str | None:
    return None if position is None else names[position]


def _given(data: Data) -> Data:
    """Drops the keys that have their default, as the metadata format does."""
    return {key: value for key, value in data.items() if value}
