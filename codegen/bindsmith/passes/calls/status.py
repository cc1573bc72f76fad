"""Plans how a call tells of a failure through a status, and where its message comes from."""

from collections.abc import Iterator, Sequence

from bindsmith.model.errors import StatusError
from bindsmith.model.index import Index
from bindsmith.model.items import Function, Handle, Record, Routine
from bindsmith.model.types import BOOL, INTEGERS, Pointer, Primitive, Type
from bindsmith.passes.calls import roles
from bindsmith.passes.calls.failures import Message, Status, Test
from bindsmith.passes.calls.pointees import encoding_of
from bindsmith.passes.layout import integer_range


def status_of(
    routine: Routine, arguments: Sequence[roles.Argument], index: Index
) -> Status | None:
    """How a call fails, if an error type covers it."""
    error = index.error_of(routine)
    if error is None or misfit(routine, error, index):
        return None
    test, success = test_of(routine, error)
    predicate = error.predicate if test == "predicate" else ""
    return Status(
        error,
        test,
        success,
        _function(predicate, error, routine, index),
        _function(error.code, error, routine, index),
        next(_messages(error, routine, arguments, index), None),
    )


def test_of(routine: Routine, error: StatusError) -> tuple[Test, tuple[int, ...]]:
    """How the return value is tested, and for `success` the values that pass."""
    if listed := routine.success or error.success:
        return "success", tuple(int(value) for value in listed)
    if error.fails == "nonzero":
        return "success", (0,)
    if error.fails == "negative":
        return "negative", ()
    return "zero" if error.fails == "zero" else "predicate", ()


def says_more_than_success(routine: Routine, status: Status, index: Index) -> bool:
    """Whether the user gets the return value of a call that succeeds."""
    if routine.status is not None:
        return not routine.status
    if type(index.underlying(routine.returns)) is Pointer:
        return True
    returned = index.item_behind(routine.returns)
    if type(returned) is Handle and returned is not index.item_behind(
        status.error.type
    ):
        return True
    if status.error.status is not None and not routine.success:
        return not status.error.status
    if status.test == "success":
        return len(set(status.success)) > 1
    return index.underlying(routine.returns) != BOOL


def misfit(routine: Routine, error: StatusError, index: Index) -> str:
    """Why the error cannot judge what the routine returns, or nothing if it can."""
    returns = routine.returns
    behind = index.underlying(returns)
    fails = "" if routine.success else error.fails
    if type(routine) is Function and routine.name in error.needs():
        return f"`{error.name}` itself calls it"
    if type(routine) is Function and routine.fails_with:
        return "it has `fails_with`"
    if fails and error.predicate:
        for name in (error.predicate, error.code):
            function = _function(name, error, routine, index)
            if function and index.underlying(function.params[0].type) != behind:
                taken = function.params[0].type
                return f"it returns `{returns}`, and `{name}` takes `{taken}`"
    if type(behind) is Pointer or behind == BOOL:
        if fails == "zero" and not error.code:
            return ""
        return f"it returns `{returns}`, which only `fails: zero` can judge"
    if not is_integer(behind):
        return f"it returns `{returns}`, which is no integer"
    is_signed = all(integer_range(str(behind), t)[0] < 0 for t in routine.targets)
    if fails == "negative" and not is_signed:
        return f"it returns `{returns}`, which is never negative"
    return ""


def is_integer(type_: Type) -> bool:
    return type(type_) is Primitive and type_.name in INTEGERS


def _function(
    name: str, error: StatusError, routine: Routine, index: Index
) -> Function | None:
    return next(iter(index.functions_meant(name, error, routine)), None)


def _messages(
    error: StatusError,
    routine: Routine,
    arguments: Sequence[roles.Argument],
    index: Index,
) -> Iterator[Message]:
    """The error's messages whose functions this call has an argument for."""
    for source in error.message:
        name, _, field = source.partition(".")
        function = _function(name, error, routine, index)
        if function is None:
            continue
        encoding = encoding_of(text_type(function, field, index), index)
        assert encoding
        if not function.params:
            yield Message(function, field, encoding, "nothing")
        elif takes_code(function, index):
            taken = index.unalias(function.params[0].type)
            is_raw = error.code and taken != index.unalias(error.type)
            yield Message(function, field, encoding, "returned" if is_raw else "code")
        else:
            for position, steps in _handles(function.params[0].type, arguments, index):
                yield Message(function, field, encoding, "handle", position, steps)


def text_type(function: Function, field: str, index: Index) -> Type:
    """What a message function returns, or the type of that record's `field`."""
    record = record_of(function, index) if field else None
    fields = record.fields if record else ()
    return next((f.type for f in fields if f.name == field), function.returns)


def record_of(function: Function, index: Index) -> Record | None:
    """The record that a function returns a pointer to."""
    pointer = index.unalias(function.returns)
    item = index.item_behind(pointer.target) if type(pointer) is Pointer else None
    return item if type(item) is Record else None


def takes_code(function: Function, index: Index) -> bool:
    """Whether a message function's one parameter is a number, and not a handle."""
    taken = function.params[0].type
    item = index.item_behind(taken)
    if type(item) is Handle:
        return any(index.item_behind(e.type) is item for e in index.every_error)
    return is_integer(index.underlying(taken))


def _handles(
    wanted: Type, arguments: Sequence[roles.Argument], index: Index
) -> Iterator[tuple[int, tuple[Function, ...]]]:
    """The arguments that hold a handle of this type: those passed, then those given."""
    passed = [
        (position, argument.param.type)
        for position, argument in enumerate(arguments)
        if type(argument) is roles.Value or type(argument) is roles.Retained
    ]
    given = [
        (position, argument.output.type)
        for position, argument in enumerate(arguments)
        if type(argument) is roles.Result and not argument.param.undefined_if_returns
    ]
    for position, type_ in passed + given:
        if _is_same_handle(type_, wanted, index):
            yield position, ()


def _is_same_handle(one: Type, other: Type, index: Index) -> bool:
    """Whether two types are one handle, or point at the same declared type."""
    if index.unalias(one) == index.unalias(other):
        return True
    one, other = index.underlying(one), index.underlying(other)
    if type(one) is not Pointer or type(other) is not Pointer:
        return False
    target = index.item_behind(one.target)
    return target is not None and target is index.item_behind(other.target)
