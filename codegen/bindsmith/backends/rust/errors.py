"""Views of error types, and of how a wrapper detects that its call failed."""

from typing import assert_never

from msgspec import Struct

from bindsmith.backends.rust.crate import Unit
from bindsmith.backends.rust.docs import Attributes, attributes
from bindsmith.backends.rust.literals import literal
from bindsmith.backends.rust.names import member_names
from bindsmith.backends.rust.newtypes import inside, newtypes
from bindsmith.backends.rust.owners import converted
from bindsmith.model.errors import StatusError
from bindsmith.model.items import Function, Routine
from bindsmith.model.targets import Target, Targets
from bindsmith.model.types import BOOL, Pointer, Type
from bindsmith.passes.calls import roles
from bindsmith.passes.calls.call_plan import CallPlan
from bindsmith.passes.calls.failures import (
    HResult,
    Infallible,
    LastError,
    Message,
    Status,
)
from bindsmith.passes.calls.status import code_names, text_type


class CodeName(Struct, frozen=True, gc=False):
    value: int
    name: str


class ErrorView(Struct, frozen=True, gc=False):
    attributes: Attributes
    name: str
    #: The type of the error's code, and the newtypes that wrap that number.
    type: str
    newtypes: list[str]
    names: list[CodeName]
    #: The name of a parameter that holds a code.
    code: str
    #: The expression for the operating system's error number, if the code maps to one.
    os_error: str
    #: The path of the runtime's `StatusError`, as this module spells it.
    base: str


class MessageView(Struct, frozen=True, gc=False):
    """The call that fetches the library's message after a failure."""

    local: str
    function: str
    arguments: list[str]
    #: The conditions under which the handle may be passed, such as not being null.
    conditions: list[str]
    field: str
    #: The message's code unit. Empty if the function is a wrapper that returns a `Text`.
    unit: str
    #: If the call gave the handle to an owner: the local for the bare handle, and the owner.
    handle: str
    owner: str


class _Asked(Struct, frozen=True, gc=False):
    """The value that is passed to a message function."""

    value: str
    type: Type
    owner: str = ""


class FailureView(Struct, frozen=True, gc=False):
    #: The condition under which the call has failed, and the expression for its error.
    test: str
    error: str
    #: The API's own error type, which goes around that expression.
    type: str = ""
    message: MessageView | None = None


def error_views(unit: Unit) -> list[ErrorView]:
    return [_error(unit, error, targets) for error, targets in unit.each(StatusError)]


def _error(unit: Unit, error: StatusError, targets: Targets) -> ErrorView:
    unit.runtime.use("status")
    around, code = newtypes(unit, error.type, targets[0]), unit.names.local("code")
    above = attributes(error, unit.cfg(targets))
    if not above.doc:
        doc = ["A call failed. This has its code and the library's message."]
        above = Attributes(doc, above.cfg, above.deprecated)
    names = code_names(error, unit.crate.package.api.items, unit.index)
    return ErrorView(
        above,
        unit.names.errors[error.name],
        unit.spell(error.type),
        around,
        # The runtime keeps a code as an `i64`.
        [CodeName((v + 2**63) % 2**64 - 2**63, name) for v, name in names.items()],
        code,
        _os_error(unit, error, code, targets[0]),
        unit.spell.runtime("StatusError"),
    )


def _os_error(unit: Unit, error: StatusError, code: str, target: Target) -> str:
    if error.os_error is None:
        return ""
    if not error.os_error:
        number = _bare(unit, code, error.type, target)
        return f"{number}.unsigned_abs()" if error.fails == "negative" else number
    function = unit.index.functions_meant(error.os_error, error, error)[0]
    call = _call(unit, function, code, error.type, target)
    return f"unsafe {{ {_bare(unit, call, function.returns, target)} }}"


def failure_view(
    unit: Unit,
    routine: Routine,
    plan: CallPlan,
    names: list[str],
    result: str,
    targets: Targets,
) -> FailureView | None:
    """How a wrapper detects a failure and builds its error. None if the call cannot fail.

    `names` are the locals for the arguments, and `result` is the local for the return value.
    """
    target, failure = targets[0], plan.failure
    test = failure_test(unit, routine, plan, result, target)
    match failure:
        case Infallible():
            return None
        case HResult():
            unit.runtime.use("hresult")
            return FailureView(test, f"{result}.error()")
        case LastError():
            unit.runtime.use("hresult")
            return FailureView(test, f"{unit.spell.paths.Error}::last()")
        case Status():
            type_ = unit.spell.error(failure.error)
            code = _code(unit, failure, result, routine.returns, target)
            message = None
            if told := failure.message:
                asked = _Asked(code, failure.error.type)
                if told.takes == "returned":
                    asked = _Asked(result, routine.returns)
                elif told.position is not None:
                    asked = _handle(unit, plan, told.position, names)
                local = unit.names.local("message", names)
                message = _message(unit, told, local, asked, targets)
            return FailureView(test, f"{type_}::status({code})", type_, message)
        case _:
            assert_never(failure)


def failure_test(
    unit: Unit, routine: Routine, plan: CallPlan, result: str, target: Target
) -> str:
    """The condition under which the call has failed. It is empty if the call cannot."""
    match failure := plan.failure:
        case Infallible():
            return ""
        case HResult():
            return f"{result}.is_err()"
        case LastError(values):
            return _is_among(unit, result, routine.returns, values, target)
        case Status():
            return _test(unit, failure, result, routine.returns, target)
        case _:
            assert_never(failure)


def _is_among(
    unit: Unit, value: str, type_: Type, values: tuple[int, ...], target: Target
) -> str:
    listed = ", ".join(literal(unit, type_, each, target) for each in values)
    return f"[{listed}].contains(&{value})"


def _test(unit: Unit, status: Status, result: str, type_: Type, target: Target) -> str:
    match status.test:
        case "success" if len(status.success) == 1:
            return f"{result} != {literal(unit, type_, status.success[0], target)}"
        case "success":
            return "!" + _is_among(unit, result, type_, status.success, target)
        case "negative":
            return f"{_bare(unit, result, type_, target)} < 0"
        case "zero":
            return _is_set(unit, result, type_, target, wanted=False)
        case "predicate":
            assert status.predicate
            answer = _call(unit, status.predicate, result, type_, target)
            return _is_set(unit, answer, status.predicate.returns, target, wanted=True)
        case _:
            assert_never(status.test)


def _is_set(unit: Unit, value: str, type_: Type, target: Target, wanted: bool) -> str:
    """A test that the value is nonzero, non-null or true. Unless `wanted`, the opposite test."""
    bare, behind = _bare(unit, value, type_, target), unit.index.underlying(type_)
    if type(behind) is Pointer:
        return f"{'!' * wanted}{bare}.is_null()"
    if behind == BOOL:
        return bare if wanted else f"!{bare}"
    return f"{bare} {'!=' if wanted else '=='} 0"


def _code(unit: Unit, status: Status, result: str, type_: Type, target: Target) -> str:
    """The error's code, made from the return value."""
    wanted = status.error.type
    if status.test == "zero":
        return inside("0", newtypes(unit, wanted, target))
    if status.code:
        result = _call(unit, status.code, result, type_, target)
        type_ = status.code.returns
    return converted(unit, result, type_, wanted, target)


def _handle(unit: Unit, plan: CallPlan, position: int, names: list[str]) -> _Asked:
    """The handle that an argument passed or received."""
    argument, name = plan.arguments[position], names[position]
    if type(argument) is not roles.Result:
        return _Asked(name, argument.param.type)
    if not argument.output.ownership:
        return _Asked(name, argument.output.type)
    return _Asked(unit.names.local("handle", names), argument.output.type, name)


def _message(
    unit: Unit, told: Message, local: str, asked: _Asked, targets: Targets
) -> MessageView:
    value, type_ = asked.value, asked.type
    function, target, conditions = told.function, targets[0], []
    for step in (*told.parents, function) if told.takes == "handle" else ():
        if type(unit.index.underlying(type_)) is Pointer:
            conditions.append(_is_set(unit, value, type_, target, wanted=True))
        if step is not function:
            value, type_ = _call(unit, step, value, type_, target), step.returns
    arguments = [
        converted(unit, value, type_, param.type, target) for param in function.params
    ]
    unit.runtime.use("text")
    plan = unit.crate.package.plan_of(function, targets, unit.crate.abi.can_call)
    path, code_unit = unit.spell.raw(function), ""
    if plan.returned and plan.returned.ownership:
        path = unit.spell.wrapper(function)
    else:
        text = unit.index.unalias(text_type(function, told.field, unit.index))
        assert type(text) is Pointer
        code_unit = "u8" if told.encoding == "utf-8" else unit.spell(text.target)
    field = told.field and member_names([told.field])[0]
    return MessageView(
        local, path, arguments, conditions, field, code_unit, asked.value, asked.owner
    )


def _call(
    unit: Unit, function: Function, value: str, type_: Type, target: Target
) -> str:
    argument = converted(unit, value, type_, function.params[0].type, target)
    return f"{unit.spell.raw(function)}({argument})"


def _bare(unit: Unit, value: str, type_: Type, target: Target) -> str:
    return value + ".0" * len(newtypes(unit, type_, target))
