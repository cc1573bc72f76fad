"""The rules for error types, and for the calls that use them."""

from collections.abc import Sequence
from functools import cached_property
from typing import TypeVar

from msgspec.structs import replace

from bindsmith.model.authors import EditPlace, place_of
from bindsmith.model.diagnostics import Log, Place
from bindsmith.model.errors import SIGNS, StatusError
from bindsmith.model.index import Index
from bindsmith.model.items import Constant, Enum, Function, Interface, Item, Routine
from bindsmith.model.targets import Targets
from bindsmith.model.types import BOOL, Pointer, Type
from bindsmith.passes.calls.pointees import encoding_of
from bindsmith.passes.calls.status import (
    is_integer,
    misfit,
    record_of,
    takes_code,
    text_type,
)
from bindsmith.passes.check.types import Fault
from bindsmith.passes.check.values import fit_integer
from bindsmith.passes.layout import integer_range

R = TypeVar("R", bound=Routine)
J = TypeVar("J", Routine, StatusError)


def check_errors(
    items: tuple[Item, ...], index: Index, targets: Targets, log: Log
) -> tuple[Item, ...]:
    """Logs the faults, and turns each name in a `success` list into its number."""
    checker = _Checker(items, index, targets, log)
    errors = {id(error): checker.error(error) for error in index.every_error}
    if log.errors:
        return items
    checked = []
    for item in items:
        if type(item) is Function and _has_keys(item):
            item = checker.routine(item)
        elif type(item) is Interface and any(map(_has_keys, item.methods)):
            item = replace(item, methods=tuple(map(checker.routine, item.methods)))
        elif type(item) is StatusError:
            item = errors.get(id(item)) or checker.error(item)
        checked.append(item)
    return tuple(checked)


def _has_keys(routine: Routine) -> bool:
    return bool(routine.error or routine.success or routine.fails)


def _at(node: Item, key: str) -> Place | None:
    place = place_of(node, key)
    return place and place.at(key)


class _Checker:
    def __init__(
        self, items: Sequence[Item], index: Index, targets: Targets, log: Log
    ) -> None:
        self._items, self._index, self._targets, self._log = items, index, targets, log

    def error(self, error: StatusError) -> StatusError:
        behind = self._index.underlying(error.type)
        if not is_integer(behind):
            message = f"an error cannot be of type `{error.type}`"
            self._log.error(_at(error, "type"), message, "use an enum or an integer")
            return error
        if bool(error.success) == bool(error.fails):
            message = f"`{error.name}` needs either `success` or `fails`"
            hint = "write `success: [0]`, or `fails:` with " + ", ".join(SIGNS)
            self._log.error(error.at_name(), message, f"{hint} or a function")
        least = max(integer_range(str(behind), t)[0] for t in self._where(error))
        if error.fails == "negative" and least == 0 and not error.code:
            message = f"`{error.type}` is never negative"
            self._log.error(_at(error, "fails"), message, "list its `success`")
        self._rivals(error)
        named = {
            "fails": error.predicate,
            "code": error.code,
            "os_error": error.os_error,
        }
        for key, name in named.items():
            if name:
                self._function(error, key, name)
        for source in error.message:
            self._function(error, "message", source)
        return self._with_numbers(error, error.type)

    def routine(self, routine: R) -> R:
        index, place = self._index, place_of(routine, "error")
        if routine.error and routine.error not in index.errors:
            hint = self._log.suggest(
                routine.error, index.errors, "describe it under `errors`"
            )
            message = f"unknown error `{routine.error}`"
            self._log.error(_at(routine, "error"), message, hint)
            return routine
        if routine.fails and (routine.success or routine.fails not in SIGNS):
            message = f"`{routine.name}` cannot have `fails: {routine.fails}`"
            hint = f"write either `success`, or one of {', '.join(SIGNS)}"
            self._log.error(_at(routine, "fails"), message, hint)
            return routine
        error = index.error_of(routine)
        reason = misfit(routine, error, index) if error else ""
        # An edit with wildcards may match calls that the error does not suit.
        is_wide = type(place) is EditPlace and place.is_wide
        if reason and routine.error and not is_wide:
            message = f"`{routine.name}` cannot fail with `{routine.error}`: {reason}"
            self._log.error(_at(routine, "error"), message, "remove `error`")
        elif reason and routine.fails and not routine.error:
            message = f"`{routine.name}` cannot have `fails: {routine.fails}`: {reason}"
            self._log.error(_at(routine, "fails"), message, "remove `fails`")
        if not routine.success:
            return routine
        if error is None:
            message = f"`{routine.name}` has `success` and no error"
            self._log.error(_at(routine, "success"), message, "name one with `error`")
        if error is None or reason:
            return routine
        numbers = self._with_numbers(routine, routine.returns).success
        return replace(routine, success=numbers)

    def _where(self, item: Item) -> Targets:
        return tuple(t for t in self._targets if t in item.targets) or item.targets

    def _rivals(self, error: StatusError) -> None:
        first = self._index.error_covering(error.type, error)
        if first and first.name != error.name and not error.code:
            message = (
                f"`{first.name}` already covers the calls that return `{error.type}`"
            )
            hint = "give this one an integer type, and name it with `error`"
            self._log.error(_at(error, "type"), message, hint)

    def _function(self, error: StatusError, key: str, source: str) -> None:
        index = self._index
        name, _, field = source.partition(".") if key == "message" else (source, "", "")
        found = index.functions_meant(name, error, error)
        try:
            if not found:
                known = [*index.functions, *(SIGNS if key == "fails" else ())]
                hint = self._log.suggest(name, known, "describe it under `functions`")
                raise Fault(f"unknown function `{name}`", hint)
            for target in self._where(error):
                if not any(target in function.targets for function in found):
                    hint = f"give `{error.name}` the same `targets`"
                    raise Fault(f"`{name}` is missing on {target.name}", hint)
            for function in found:
                if key == "message":
                    _require_message(function, field, index)
                else:
                    _require_conversion(function, index)
        except Fault as fault:
            self._log.error(_at(error, key), fault.message, fault.hint)

    def _with_numbers(self, node: J, type_: Type) -> J:
        integer, numbers = str(self._index.underlying(type_)), []
        for value in node.success:
            try:
                number = self._number(value, type_) if isinstance(value, str) else value
                numbers.append(fit_integer(number, integer, self._where(node)))
            except Fault as fault:
                self._log.error(_at(node, "success"), fault.message, fault.hint)
        return replace(node, success=tuple(dict.fromkeys(numbers)))

    def _number(self, name: str, type_: Type) -> int:
        """The value of a named code.

        The type's own enumerators are tried first, since they may be scoped.
        """
        own = self._index.item_behind(type_)
        members = own.members if type(own) is Enum else ()
        values = {m.value for m in members if m.name == name} or self._named.get(name)
        if not values:
            hint = self._log.suggest(name, self._named, "name one, or write a number")
            raise Fault(f"`{name}` is not an enumerator or an integer constant", hint)
        if len(values) > 1:
            raise Fault(f"`{name}` has several values", "write the number")
        return min(values)

    @cached_property
    def _named(self) -> dict[str, set[int]]:
        named: dict[str, set[int]] = {}
        for item in self._items:
            if type(item) is Constant and type(item.value) is int:
                named.setdefault(item.name, set()).add(item.value)
            for member in item.members if type(item) is Enum else ():
                named.setdefault(member.name, set()).add(member.value)
        return named


def _require_conversion(function: Function, index: Index) -> None:
    """Require that a predicate or a `code` function takes one integer and returns one."""
    returns = index.underlying(function.returns)
    taken = [index.underlying(param.type) for param in function.params]
    is_unary = len(taken) == 1 and is_integer(taken[0]) and not function.variadic
    if not (is_unary and (is_integer(returns) or returns == BOOL)):
        hint = "name a function that takes one integer and returns one"
        raise Fault(f"`{function.name}` cannot test a return value", hint)


def _require_message(function: Function, field: str, index: Index) -> None:
    name, params = function.name, function.params
    hint = "name a function that takes the code, a handle, or nothing"
    if len(params) > 1 or function.variadic:
        raise Fault(f"`{name}` takes more than one argument", hint)
    if params and not takes_code(function, index):
        behind = index.underlying(params[0].type)
        if not (type(behind) is Pointer or is_integer(behind)):
            raise Fault(f"`{name}` takes `{params[0].type}`", hint)
    if function.free and (field or not function.string):
        hint = "give it `string: true`, and name no field"
        raise Fault(f"what `{name}` returns must be freed, and is not text", hint)
    record = record_of(function, index)
    texts = (
        [f.name for f in record.fields if encoding_of(f.type, index)] if record else []
    )
    hint = f"write `{name}.{texts[0]}`" if texts else "it must point at characters"
    if field and field not in texts:
        raise Fault(f"what `{name}` returns has no text field `{field}`", hint)
    if not encoding_of(text_type(function, field, index), index):
        raise Fault(f"`{name}` returns `{function.returns}`, which is not text", hint)
