"""The rules for what a routine says of its return value."""

from bindsmith.model.diagnostics import Log
from bindsmith.model.index import Index
from bindsmith.model.items import Function, Handle, Param, Routine
from bindsmith.model.targets import Targets
from bindsmith.model.types import BOOL, Pointer, Type
from bindsmith.passes.calls.pointees import encoding_of
from bindsmith.passes.check.types import Fault, TypeRules
from bindsmith.passes.check.values import fit_address, fit_integer


def says_more(routine: Routine) -> bool:
    """Whether any key describes the return value, other than its type."""
    if type(routine) is Function and (routine.fails_with or routine.status):
        return True
    return routine.string or routine.free != ""


def check_conditions(
    routine: Routine, rules: TypeRules, targets: Targets, log: Log
) -> None:
    """The rules for `borrowed_if_equal` and `undefined_if_returns`."""
    if routine.borrowed_if_equal:
        _check_source(routine, routine, log)
    for param in routine.params:
        if param.borrowed_if_equal:
            _check_source(param, routine, log)
        if param.undefined_if_returns and rules.can_follow(routine.returns):
            returns = routine.returns
            integer = (
                "u8" if returns == BOOL else rules.integer_name(returns, targets[0])
            )
            try:
                if not integer:
                    message = (
                        f"`{routine.name}` returns `{returns}`, which is not an integer"
                    )
                    raise Fault(message, "remove `undefined_if_returns`")
                for value in param.undefined_if_returns:
                    fit_integer(value, integer, targets)
            except Fault as fault:
                log.error(param.at("undefined_if_returns"), fault.message, fault.hint)


def _check_source(node: Param | Routine, routine: Routine, log: Log) -> None:
    names = [param.name for param in routine.params if param is not node]
    if (name := node.borrowed_if_equal) not in names:
        hint = log.suggest(name, names, "name the parameter that the result may equal")
        log.error(node.at("borrowed_if_equal"), f"`{name}` names no parameter", hint)


def _without_qualifiers(type_: Type, index: Index) -> Type:
    pointer = index.unalias(type_)
    return (
        Pointer(index.unqualified(pointer.target))
        if isinstance(pointer, Pointer)
        else type_
    )


def check_result(
    routine: Routine, rules: TypeRules, targets: Targets, log: Log
) -> None:
    index, returns = rules.index, routine.returns
    is_pointer = isinstance(index.underlying(returns), Pointer)
    # Volatile text is text too, though it is not copied.
    if routine.string and not encoding_of(_without_qualifiers(returns, index), index):
        message = f"`{routine.name}` returns `{returns}`, which is not text"
        log.error(routine.at("string"), message, "it must point at characters")
    is_handle = isinstance(index.item_behind(returns), Handle)
    if routine.free and not (is_pointer or is_handle):
        message = f"`{routine.name}` returns `{returns}`, which cannot be freed"
        log.error(routine.at("free"), message, "it must be a pointer or a handle")
    if not isinstance(routine, Function) or not (routine.fails_with or routine.status):
        return
    if not (routine.fails_with or routine.last_error):
        return
    integer = "u8" if returns == BOOL else rules.integer_name(returns, targets[0])
    try:
        if not routine.last_error:
            hint = "add that key, or name one of `errors` with `error`"
            raise Fault("`fails_with` needs `last_error: true`", hint)
        if not (integer or is_pointer):
            message = f"`{returns}` cannot report a failure"
            raise Fault(message, "it must be an integer or a pointer")
        for value in routine.fails_with:
            if integer:
                fit_integer(value, integer, targets)
            else:
                fit_address(value, targets)
    except Fault as fault:
        key = "fails_with" if routine.fails_with else "status"
        log.error(routine.at(key), fault.message, fault.hint)
