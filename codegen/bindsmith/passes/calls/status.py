"""Planning how a call reports a failure through a status, and where the message comes from."""

import re
from collections.abc import Iterable, Iterator, Sequence

from bindsmith.model.errors import StatusError
from bindsmith.model.index import Index
from bindsmith.model.items import (
    Constant,
    Enum,
    Function,
    Handle,
    Item,
    Record,
    Routine,
)
from bindsmith.model.types import (
    BOOL,
    HRESULT,
    INTEGERS,
    Named,
    Pointer,
    Primitive,
    Type,
)
from bindsmith.passes.calls import roles
from bindsmith.passes.calls.failures import Message, Status, Test
from bindsmith.passes.calls.pointees import encoding_of
from bindsmith.passes.layout import integer_range

_CODE_TYPES = set(INTEGERS) - {"i128", "u128"}
_STATUS_NAME = re.compile(r"(status|error)(_?code)?(_[te])?$", re.IGNORECASE)
_SUCCESS_NAME = re.compile(r"(?:^|_|(?<=[a-z])(?=[A-Z]))(?i:ok|success|no_?error)$")


def status_of(
    routine: Routine, arguments: Sequence[roles.Argument], index: Index
) -> Status | None:
    """How a call fails, if an error type covers it."""
    error = index.error_of(routine)
    if error is None or misfit(routine, error, index):
        return None
    test, success = test_of(error, routine)
    predicate = error.predicate if test == "predicate" else ""
    return Status(
        error,
        test,
        success,
        _function(predicate, error, routine, index),
        _function(error.code, error, routine, index),
        next(_messages(error, routine, arguments, index), None),
    )


def test_of(
    error: StatusError, routine: Routine | None = None
) -> tuple[Test, tuple[int, ...]]:
    """How the return value is tested, and for `success` the values that pass."""
    rule = _rule(error, routine)
    if rule.success:
        return "success", tuple(int(value) for value in rule.success)
    if rule.fails == "nonzero":
        return "success", (0,)
    if rule.fails == "negative":
        return "negative", ()
    return "zero" if rule.fails == "zero" else "predicate", ()


def _rule(error: StatusError, routine: Routine | None) -> Routine | StatusError:
    """The node whose keys define a failure: the routine if it has its own, or else the error type."""
    return routine if routine and (routine.success or routine.fails) else error


def code_names(
    error: StatusError, items: Iterable[Item], index: Index
) -> dict[int, str]:
    """The name of each code: its enum's enumerators, or the constants of its type."""
    item = index.item_behind(error.type)
    if type(item) is Enum:
        pairs = [(member.value, member.name) for member in item.members]
    else:
        constants = constants_of(error, items)
        pairs = sorted(
            (int(c.value), c.name) for c in constants if type(c.value) is int
        )
    names = dict(reversed(pairs))
    test, success = test_of(error)
    if test == "negative" or 0 in success:
        # A call with `fails: zero` fails with code 0, so that code must not be named as a
        # success.
        names.pop(0, None)
    return dict(sorted(names.items()))


def constants_of(error: StatusError, items: Iterable[Item]) -> list[Constant]:
    """The constants that have the error's type, if that has a name."""
    if type(error.type) is not Named:
        return []
    return [
        item
        for item in items
        if type(item) is Constant
        and type(item.type) is Named
        and item.type.name == error.type.name
    ]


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
    if status.error.status is not None and _rule(status.error, routine) is not routine:
        return not status.error.status
    if status.test == "success":
        return len(set(status.success)) > 1
    return index.underlying(routine.returns) != BOOL


def returns_status(routine: Routine, index: Index) -> bool:
    """Whether the return value says if the call failed, so that ignoring it is a mistake.

    If no key says so, this guesses from names. A wrong guess costs only a compiler warning.
    """
    returns = routine.returns
    behind = index.underlying(returns)
    if not (is_integer(behind) or behind in (HRESULT, BOOL)):
        return False
    if behind == HRESULT or routine.status or index.error_of(routine):
        return True
    if type(returns) is not Named:
        return False
    item = index.item_behind(returns)
    if type(item) is not Enum:
        return bool(_STATUS_NAME.search(returns.name))
    zeroes = (member.name for member in item.members if member.value == 0)
    return not item.flags and bool(
        index.error_covering(returns, routine) or any(map(_SUCCESS_NAME.search, zeroes))
    )


def misfit(routine: Routine, error: StatusError, index: Index) -> str:
    """Why the error type cannot test what the routine returns. Empty if it can."""
    returns = routine.returns
    behind = index.underlying(returns)
    fails = _rule(error, routine).fails
    if type(routine) is Function and routine.name in error.needs():
        return f"`{error.name}` itself calls it"
    if type(routine) is Function and routine.fails_with:
        return "it has `fails_with`"
    if type(behind) is Pointer or behind == BOOL:
        only = f"it returns `{returns}`, which only `fails: zero` can test"
        return "" if fails == "zero" else only
    if not is_integer(behind):
        return f"it returns `{returns}`, which is not an integer"
    predicate = error.predicate if fails == error.fails else ""
    for name in () if fails == "zero" else (predicate, error.code):
        function = _function(name, error, routine, index)
        if function and index.underlying(function.params[0].type) != behind:
            taken = function.params[0].type
            return f"it returns `{returns}`, and `{name}` takes `{taken}`"
    is_signed = all(integer_range(str(behind), t)[0] < 0 for t in routine.targets)
    if fails == "negative" and not is_signed:
        return f"it returns `{returns}`, which is never negative"
    return ""


def is_integer(type_: Type) -> bool:
    return type(type_) is Primitive and type_.name in _CODE_TYPES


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
    """The error's sources of a message that this call can supply an argument for."""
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
            if _rule(error, routine).fails == "zero":
                continue  # The call gives no code to explain.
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
    """The arguments that hold a handle of this type: inputs first, then outputs."""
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
    for position, type_ in passed:
        if getters := _parent_getters(type_, wanted, index):
            yield position, getters


def _parent_getters(type_: Type, wanted: Type, index: Index) -> tuple[Function, ...]:
    """The functions that lead from a handle, parent by parent, to one of the wanted type."""
    getters: list[Function] = []
    while type(child := index.item_behind(type_)) is Handle and child.parent:
        getter = _parent_getter(child, child.parent, index)
        if getter is None or getter in getters:
            break
        getters.append(getter)
        if _is_same_handle(type_ := child.parent, wanted, index):
            return tuple(getters)
    return ()


def _parent_getter(child: Handle, parent: Type, index: Index) -> Function | None:
    """The only function that takes just the child and returns its parent, or None.

    A `borrowed` function is preferred. Any other is used only if the parent has no reference
    count, since nobody would release an added reference.
    """
    own = Named(child.name, child.module)
    found = [
        function
        for functions in index.functions.values()
        for function in functions
        if len(function.params) == 1
        and _is_same_handle(function.returns, parent, index)
        and _is_same_handle(function.params[0].type, own, index)
        and not (function.variadic or function.free or function.params[0].consumed)
        and function.name != child.free
    ]
    handle = index.item_behind(parent)
    is_counted = type(handle) is Handle and handle.add_ref
    found = [f for f in found if f.borrowed] or ([] if is_counted else found)
    return found[0] if len(found) == 1 else None


def _is_same_handle(one: Type, other: Type, index: Index) -> bool:
    """Whether two types are one handle, or point at the same declared type."""
    if index.unalias(one) == index.unalias(other):
        return True
    one, other = index.underlying(one), index.underlying(other)
    if type(one) is not Pointer or type(other) is not Pointer:
        return False
    target = index.item_behind(one.target)
    return target is not None and target is index.item_behind(other.target)
