"""The rules for closures: `user_data`, `scope` and `on_error`."""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from bindsmith.model.diagnostics import Log, did_you_mean
from bindsmith.model.index import Index
from bindsmith.model.items import (
    SCOPES,
    Callback,
    Constant,
    Enum,
    Function,
    Handle,
    Interface,
    Item,
    Param,
    Routine,
    Value,
)
from bindsmith.model.types import INTEGERS, VOID, Pointer, Type
from bindsmith.model.walk import of_kinds
from bindsmith.passes.calls.closures import carrier_of, keeper_item
from bindsmith.passes.calls.pointees import encoding_of
from bindsmith.passes.check.declarators import DeclaratorChecker
from bindsmith.passes.check.types import Fault, TypeRules
from bindsmith.passes.check.values import typed_value

_SCOPE_HINT = (
    "write call, once, forever, or the name of a handle or destructor parameter"
)


def check_closures(items: tuple[Item, ...], index: Index, log: Log) -> tuple[Item, ...]:
    """Check the keys of closures. In the returned items, each `on_error` value is a number."""
    checker = _Checker(items, index, log)
    routines: list[Routine] = [*of_kinds(items, [Function])]
    routines += [method for i in of_kinds(items, [Interface]) for method in i.methods]
    for routine in routines:
        for param in routine.params:
            if param.scope or param.user_data is not None:
                checker.check_param(param, routine.params)
    changed = {}
    for callback in of_kinds(items, [Callback]):
        checker.check_carrier(callback)
        if callback.on_error is not None:
            changed[id(callback)] = checker.with_error_value(callback)
    return tuple(changed.get(id(item), item) for item in items) if changed else items


class _Checker:
    def __init__(self, items: Sequence[Item], index: Index, log: Log) -> None:
        self._items, self._index = items, index
        self._rules = TypeRules(index, ())
        self._reporting = DeclaratorChecker(self._rules, log).reporting

    def check_param(self, param: Param, params: Sequence[Param]) -> None:
        others = {other.name: other for other in params if other is not param}
        if param.user_data is not None:
            with self._reporting(param, "user_data"):
                self._check_closure(param, others)
        if param.scope:
            with self._reporting(param, "scope"):
                self._check_scope(param, param.scope, others)

    def _check_closure(self, param: Param, others: dict[str, Param]) -> None:
        callback = self._index.item_behind(param.type)
        if type(callback) is not Callback:
            hint = f"write `user_data: {param.name}` on the callback that it goes with"
            raise Fault(f"`{param.name}` is not a callback", hint)
        if param.user_data not in others:
            hint = did_you_mean(
                param.user_data or "", others, "name the void* beside it"
            )
            raise Fault(f"the user data of `{param.name}` names no parameter", hint)
        self._require_address(others[param.user_data].type, f"`{param.user_data}`")
        if callback.variadic:
            message = f"`{callback.name}` is variadic, so it cannot be a closure"
            raise Fault(message, "remove `user_data`")
        if not callback.user_data and carrier_of(callback) is None:
            names = [p.name for p in callback.params if self._is_address(p.type)]
            hint = f"write `user_data: FUNCTION` on `{callback.name}`"
            if names:
                hint = f"write `user_data: true` on `{callback.name}.{names[-1]}`"
            raise Fault(f"nothing says how `{callback.name}` gets its user data", hint)
        if not param.scope:
            message = f"`{param.name}` needs a `scope`: how long C keeps it"
            raise Fault(message, _SCOPE_HINT)

    def _check_scope(self, param: Param, scope: str, others: dict[str, Param]) -> None:
        if scope not in SCOPES and scope not in others:
            hint = did_you_mean(scope, [*SCOPES, *others], _SCOPE_HINT)
            raise Fault(f"the scope `{scope}` names no parameter", hint)
        if not param.user_data:
            if scope not in ("call", "forever"):
                hint = "add `user_data`, or write call or forever"
                raise Fault(f"only a closure can have the scope `{scope}`", hint)
            return
        for other in others.values():
            shares = other.user_data == param.user_data
            if shares and other.scope and other.scope != scope:
                message = f"`{param.name}` and `{other.name}` share their user data"
                raise Fault(message, "give them the same scope")
            if other.user_data and not shares and other.scope == scope:
                self._require_own_destructor(scope, others)
        if scope not in SCOPES:
            self._check_keeper(others[scope])

    def _require_own_destructor(self, scope: str, others: dict[str, Param]) -> None:
        keeper = None if scope in SCOPES else others[scope]
        if keeper and type(self._index.item_behind(keeper.type)) is Callback:
            message = f"`{scope}` is the destructor of other user data too"
            raise Fault(message, "give each user data its own destructor")

    def _check_keeper(self, keeper: Param) -> None:
        item = keeper_item(keeper, self._index)
        if type(item) is Handle:
            return
        if type(item) is not Callback or keeper.user_data:
            message = f"`{keeper.name}` is neither a handle nor a destructor"
            raise Fault(message, _SCOPE_HINT)
        takes_only_it = len(item.params) == 1 and self._is_address(item.params[0].type)
        is_void = self._index.unalias(item.returns) == VOID and not item.variadic
        if not is_void or not (takes_only_it or carrier_of(item) is not None):
            message = f"`{keeper.name}` cannot be a destructor for the user data"
            raise Fault(message, "it must take a void* and return nothing")

    def check_carrier(self, callback: Callback) -> None:
        """Check how a callback gets its user data."""
        marked = [param for param in callback.params if param.user_data is not None]
        for param in marked:
            with self._reporting(param, "user_data"):
                if param.user_data:
                    message = "a callback cannot take a closure"
                    raise Fault(message, "write `user_data: true` on its own user data")
                self._require_address(param.type, f"`{param.name}`")
                if param is not marked[0] or callback.user_data:
                    message = f"`{callback.name}` gets its user data in two ways"
                    raise Fault(message, "keep one `user_data`")
        if callback.user_data is not None:
            with self._reporting(callback, "user_data"):
                if not callback.user_data:
                    hint = "name a function, or write it on one of its parameters"
                    raise Fault("`user_data: true` does not apply to a callback", hint)
                getter = self._function_of_first(callback.user_data, callback)
                if len(getter.params) != 1:
                    message = f"`{getter.name}` cannot give the user data"
                    raise Fault(message, "it must take the first argument alone")
                self._require_address(getter.returns, f"what `{getter.name}` returns")

    def with_error_value(self, callback: Callback) -> Callback:
        written = callback.on_error
        assert written is not None
        with self._reporting(callback, "on_error"):
            if self._index.unalias(callback.returns) == VOID:
                self._check_reporter(written, callback)
                return callback
            named = self._value_called(written) if type(written) is str else None
            value = written if named is None else named
            typed = typed_value(value, callback.returns, callback.targets, self._rules)
            if not isinstance(typed, int | float):
                message = f"`{written}` cannot be what `{callback.name}` gives on error"
                raise Fault(message, "write a number, or the name of a constant")
            return replace(callback, on_error=typed)
        return callback

    def _value_called(self, name: str) -> Value | None:
        named = [
            *of_kinds(self._items, [Constant]),
            *(each for enum in of_kinds(self._items, [Enum]) for each in enum.members),
        ]
        found: Iterable[Value] = (
            each.value  # type: ignore[attr-defined]
            for each in named
            if name in (each.name, each.c_spelling)
        )
        return next(iter(found), None)

    def _check_reporter(self, name: object, callback: Callback) -> None:
        if type(name) is not str:
            hint = "remove `on_error`, or name a function that reports the failure"
            raise Fault(f"`{callback.name}` returns nothing", hint)
        rest = self._function_of_first(name, callback).params[1:]
        is_text = not rest or encoding_of(rest[0].type, self._index) == "utf-8"
        is_length = not rest[1:] or str(self._index.unalias(rest[1].type)) in INTEGERS
        if not (is_text and is_length) or rest[2:]:
            hint = "after the first argument it may take a message, and then its length"
            raise Fault(f"`{name}` cannot report a failure", hint)

    def _function_of_first(self, name: str, callback: Callback) -> Function:
        """Find a function that a closure's trampoline calls with the callback's first argument."""
        index = self._index
        found = index.functions_meant(name, callback, callback)
        if not found:
            hint = did_you_mean(name, index.functions, "describe it under `functions`")
            raise Fault(f"unknown function `{name}`", hint)
        function = found[0]
        firsts = [r.params[0].type for r in (function, callback) if r.params]
        if len(firsts) < 2 or self._bare(firsts[0]) != self._bare(firsts[1]):
            message = f"`{name}` does not take the first argument of `{callback.name}`"
            raise Fault(message, "give both parameters the same type")
        if function.variadic:
            raise Fault(f"`{name}` is variadic", "name another function")
        return function

    def _bare(self, type_: Type) -> Type:
        """A type without aliases, and without a pointer's `const`, which C adds implicitly."""
        type_ = self._index.unalias(type_)
        if type(type_) is Pointer:
            return Pointer(self._index.unalias(type_.target))
        return type_

    def _is_address(self, type_: Type) -> bool:
        return self._bare(type_) == Pointer(VOID)

    def _require_address(self, type_: Type, what: str) -> None:
        if not self._is_address(type_):
            raise Fault(f"{what} cannot carry user data", "its type must be void*")
