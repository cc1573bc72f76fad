"""Finding the keys of an item that change nothing in its bindings, and why.

A key that only states what happens anyway, such as `dir: in` on a number, is not idle.
"""

from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from bindsmith.model.items import (
    Alias,
    Callback,
    Declarator,
    Function,
    Handle,
    Interface,
    Item,
    Node,
    Record,
    Routine,
)
from bindsmith.model.targets import Targets
from bindsmith.model.types import HRESULT, Array, Named, Pointer, Type
from bindsmith.model.walk import of_kinds
from bindsmith.passes.calls import roles
from bindsmith.passes.calls.call_plan import CallPlan
from bindsmith.passes.calls.destructors import can_be_owned
from bindsmith.passes.calls.failures import HResult, Status
from bindsmith.passes.calls.pointees import encoding_of, length_key
from bindsmith.passes.calls.status import misfit
from bindsmith.passes.idle_keys.buffers import (
    FUNCTION_KEYS,
    buffer_reasons,
    returned_length_reasons,
)
from bindsmith.passes.idle_keys.objects import consumption_reasons, object_reasons
from bindsmith.passes.idle_keys.parameters import parameter_reasons
from bindsmith.passes.idle_keys.reasons import Reason, ownership_reasons, why_not_freed
from bindsmith.passes.inheritance import INHERITED_KEYS
from bindsmith.passes.objects.scoped import scoped_of
from bindsmith.passes.resolve import Resolved

_CALLBACK_KEYS = ("string", "free", "borrowed", "borrowed_if_equal", "multiple_success")
_CLOSURE_PARAM_KEYS = (
    *(
        "free",
        "borrowed",
        "borrowed_if_equal",
        "undefined_if_returns",
        "iid_from",
        "consumed",
    ),
    *("scope", "threads", "replaces", "nonnull"),
)
_CALLBACK_PARAM_KEYS = (*_CLOSURE_PARAM_KEYS, "length", "byte_length", "reserved")
_UNWRAPPED = "a callback is called as C declares it"


class Idle(NamedTuple):
    node: Node
    key: str
    reason: str
    hint: str = ""


class Rules:
    def __init__(self, model: Resolved, is_whole: bool = True) -> None:
        self._is_whole = is_whole
        self._model, self._index, self._api = model, model.index, model.api

    def of_item(self, item: Item) -> Iterator[Idle]:
        targets = self._model.targets_of(item)
        if type(item) is Record:
            for field in item.fields:
                yield from _of(field, self._declarator(field))
        elif type(item) is Handle:
            type_, free = Named(item.name, item.module), item.free
            free = "" if scoped_of(item, self._index) else free
            reason = free and why_not_freed(type_, free, item, targets, self._index)
            yield from [Idle(item, "free", reason)] if reason else ()
            yield from _of(item, object_reasons(item, self._model, self._is_whole))
        elif type(item) is Alias:
            if item.synonym and not self._index.synonym_of(item):
                yield Idle(item, "synonym", "its type is not one enum on every target")
        elif type(item) is Callback:
            yield from self._callback(item)
        elif type(item) is Function:
            yield from _of(item, self._function(item, targets))
            yield from self._routine(item, targets)
        elif type(item) is Interface:
            for method in item.methods:
                if method.safe and not self._index.is_counted(item):
                    yield Idle(method, "safe", "its interface has no reference count")
                yield from self._routine(method, targets)

    def _declarator(self, declarator: Declarator) -> Iterator[Reason]:
        """The keys that do not suit the type of a field or a parameter."""
        index = self._index
        behind = index.underlying(declarator.type)
        run: Type = Pointer(behind.element) if type(behind) is Array else behind
        is_text = encoding_of(run, index) or (
            type(run) is Pointer and encoding_of(run.target, index)
        )
        if declarator.string and not is_text:
            yield Reason("string", f"`{declarator.type}` does not hold characters")
        if declarator.array and type(run) is not Pointer:
            yield Reason(
                "array", f"`{declarator.type}` is neither a pointer nor an array"
            )
        elif declarator.array and not (
            declarator.length is declarator.byte_length is None
        ):
            yield Reason("array", "it also has a length")
        is_nullable = type(index.item_behind(declarator.type)) in (Handle, Callback)
        if declarator.optional and not (is_nullable or type(behind) is Pointer):
            yield Reason("optional", f"`{declarator.type}` cannot be null")

    @cached_property
    def _closure_types(self) -> set[str]:
        """The names of the callbacks that are closures, or destructors of their user data."""
        return {
            argument.callback.name
            for function in of_kinds(self._api.items, [Function])
            if any(param.user_data for param in function.params)
            for argument in self._model.plan_of(function).arguments
            if isinstance(argument, roles.Closure | roles.UserDataDestructor)
        }

    def _callback(self, callback: Callback) -> Iterator[Idle]:
        for key in (
            *_CALLBACK_KEYS,
            "error",
            "success",
            "fails",
            "status",
            *INHERITED_KEYS,
        ):
            yield from (
                [Idle(callback, key, _UNWRAPPED)] if getattr(callback, key) else ()
            )
        is_closure = callback.name in self._closure_types
        for key in () if is_closure else ("user_data", "on_error"):
            for node in (callback, *callback.params):
                if getattr(node, key, None) is not None:
                    hint = "write `user_data` and `scope` on a parameter of this type"
                    yield Idle(node, key, "no function takes it as a closure", hint)
        for param in callback.params:
            yield from _of(param, self._declarator(param))
            if param.ask_twice is not None or param.as_result:
                key = "as_result" if param.as_result else "ask_twice"
                yield Idle(param, key, _UNWRAPPED)
            if key := length_key(param):
                yield Idle(param, key, _UNWRAPPED)
            for key in FUNCTION_KEYS:
                yield from [Idle(param, key, _UNWRAPPED)] if getattr(param, key) else ()
            for key in _CLOSURE_PARAM_KEYS if is_closure else _CALLBACK_PARAM_KEYS:
                yield from [Idle(param, key, _UNWRAPPED)] if getattr(param, key) else ()

    def _function(self, function: Function, targets: Targets) -> Iterator[Reason]:
        if function.safe and function.variadic:
            yield Reason("safe", "a variadic function is never safe")
        if function.library and function.inline:
            yield Reason("library", "an inline function is called through the shim")
        if function.ordinal and not any(target.windows for target in targets):
            yield Reason("ordinal", "only Windows imports by number")
        elif function.ordinal and not (function.library or self._api.library):
            yield Reason("ordinal", "it has no library", "name its DLL as `library`")
        if self._index.unalias(function.returns) == HRESULT:
            for key in ("fails_with", "status"):
                if getattr(function, key):
                    yield Reason(
                        key, "an `hresult` already says whether the call failed"
                    )

    def _routine(self, routine: Routine, targets: Targets) -> Iterator[Idle]:
        call = self._model.plan_of(routine)
        # Reasons from the type alone are the clearest. They go last, so that they replace the
        # others.
        for argument in call.arguments:
            reasons = parameter_reasons(argument, routine, targets, self._index)
            yield from _of(argument.param, reasons)
            yield from _of(argument.param, consumption_reasons(argument, call))
            reasons = buffer_reasons(argument, routine, call, self._index)
            yield from _of(argument.param, reasons)
            yield from _of(argument.param, self._declarator(argument.param))
        yield from _of(routine, self._return_value(routine, call, targets))

    def _return_value(
        self, routine: Routine, call: CallPlan, targets: Targets
    ) -> Iterator[Reason]:
        index, returns = self._index, routine.returns
        if routine.multiple_success and type(call.failure) is not HResult:
            yield Reason("multiple_success", f"it returns `{returns}`, not `hresult`")
        if type(call.failure) is not Status:
            if routine.error and (error := index.error_of(routine)):
                yield Reason("error", misfit(routine, error, index))
            if routine.fails:
                yield Reason("fails", "it has no error")
        if type(routine) is Function:
            yield from returned_length_reasons(routine, call)
        if routine.borrowed and not can_be_owned(returns, index):
            yield Reason("borrowed", f"it returns `{returns}`, which nobody frees")
        is_owned = bool(call.returned and call.returned.ownership)
        yield from ownership_reasons(
            routine, returns, is_owned, routine, targets, index
        )


def _of(node: Node, reasons: Iterator[Reason]) -> Iterator[Idle]:
    return (Idle(node, *reason) for reason in reasons)
