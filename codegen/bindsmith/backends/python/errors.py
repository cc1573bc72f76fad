"""Views of exception classes, and of how a wrapper tells that its call failed."""

from collections.abc import Sequence
from typing import assert_never

from msgspec import Struct

from bindsmith.backends.python import views
from bindsmith.backends.python.context import Context
from bindsmith.backends.python.docs import doc_of
from bindsmith.backends.python.parts import Definition
from bindsmith.backends.python.scopes import CallScope
from bindsmith.backends.python.types import TEXT_POINTERS
from bindsmith.model.errors import StatusError
from bindsmith.model.items import Enum, Handle
from bindsmith.model.targets import Targets
from bindsmith.model.types import Pointer
from bindsmith.passes.calls import failures, roles
from bindsmith.passes.calls.call_plan import CallPlan
from bindsmith.passes.calls.status import code_names, text_type


class ErrorView(Struct, frozen=True, kw_only=True):
    name: str
    doc: str
    base: str
    #: The type hint of the error's code, and the class or ctypes integer that holds the code.
    hint: str
    ctype: str
    names: dict[int, str]
    #: The function that converts a code to the system's error number.
    to_os_error: str
    #: Whether the system's error number is the negated code.
    is_negated: bool


def error_definition(error: StatusError, context: Context) -> Definition:
    index, types = context.index, context.types
    converters = index.functions_meant(error.os_error or "", error, error)
    is_class = isinstance(types.item_of(error.type), Enum | Handle)
    view = ErrorView(
        name=context.names.of(error),
        doc=doc_of(error)
        or "A call failed. This has its code and the library's message.",
        base="StatusError" if error.os_error is None else "OSStatusError",
        hint=context.hints.value(error.type),
        ctype=types.spell(error.type) if is_class else types.integer(error.type),
        names=code_names(error, context.package.api.items, index),
        to_os_error=types.native(converters[0]) if converters else "",
        is_negated=error.os_error == "" and error.fails == "negative",
    )
    return Definition("errors", view, context.targets(error), 8 + len(view.names))


def failure_view(
    plan: CallPlan,
    arguments: Sequence[views.Argument],
    scope: CallScope,
    targets: Targets,
    context: Context,
) -> views.Failure:
    results = [_result(each) for each in arguments if each.gives]
    is_number = context.index.underlying(scope.routine.returns) not in TEXT_POINTERS
    match failure := plan.failure:
        case failures.Infallible() | failures.HResult():
            return views.Failure(failure.kind, results)
        case failures.LastError():
            is_zero = failure.values == (0,) and is_number
            return views.Failure(failure.kind, results, failure.values, is_zero)
        case failures.Status():
            status = _status(failure, plan, scope, targets, context)
            return views.Failure(failure.kind, results, failure.success, status=status)
        case _:
            assert_never(failure)


def _result(argument: views.Argument) -> str:
    """The expression for a result in the exception. An invalid handle becomes None."""
    output = argument.output if isinstance(argument, views.Result) else None
    if output and output.owner and output.kind != "text":
        return f"{argument.name} or None"
    return argument.name


def _status(
    status: failures.Status,
    plan: CallPlan,
    scope: CallScope,
    targets: Targets,
    context: Context,
) -> views.Status:
    native, told = context.types.native, status.message
    return views.Status(
        error=context.names.reference(status.error),
        test=status.test,
        predicate=native(status.predicate) if status.predicate else "",
        code=native(status.code) if status.code and status.test != "zero" else "",
        code_local=scope.invent("code"),
        message_local=scope.invent("message"),
        message=_message(told, plan, scope, targets, context) if told else None,
    )


def _message(
    told: failures.Message,
    plan: CallPlan,
    scope: CallScope,
    targets: Targets,
    context: Context,
) -> views.Message:
    function, types = told.function, context.types
    text = context.index.unalias(text_type(function, told.field, context.index))
    assert type(text) is Pointer
    handle = ""
    if told.position is not None:
        handle = scope.local(told.position)
        if type(plan.arguments[told.position]) is roles.Result:
            handle += ".value"
    own = context.package.plan_of(function, targets, context.shared.passing.can_call)
    ownership = own.returned and own.returned.ownership
    return views.Message(
        functions=[types.native(each) for each in (*told.parents, function)],
        unit=types.unit(text.target),
        takes=told.takes,
        handle=handle,
        field=told.field,
        destructor=types.native(ownership.destructor) if ownership else "",
    )
