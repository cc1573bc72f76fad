"""Why the keys of a buffer, such as `ask_twice` and `as_result`, have no effect."""

from collections.abc import Iterator

from bindsmith.model.arrays import wants_checks
from bindsmith.model.index import Index
from bindsmith.model.items import Function, Routine
from bindsmith.passes.calls import roles
from bindsmith.passes.calls.buffers import why_not_asked
from bindsmith.passes.calls.call_plan import CallPlan
from bindsmith.passes.calls.lengths import (
    why_not_computed,
    why_not_known,
    why_not_nested,
)
from bindsmith.passes.calls.pointees import length_key, length_of
from bindsmith.passes.idle_keys.reasons import Reason

#: These keys of a parameter have no effect on a method or a callback.
FUNCTION_KEYS = "retained_by", "mapped_from", "unmaps", "inner_length"
_ONLY_FUNCTIONS = "only a function's buffer can become a result"
_ARRAY_CALL = "the call has checked arrays"


def buffer_reasons(
    argument: roles.Argument, routine: Routine, call: CallPlan, index: Index
) -> Iterator[Reason]:
    param = argument.param
    is_asked = param.ask_twice is not None
    if param.incomplete and not is_asked:
        yield Reason("incomplete", "it is not asked for twice", "add `ask_twice`")
    if type(routine) is not Function:
        for own in FUNCTION_KEYS:
            if getattr(param, own):
                yield Reason(own, "only a function's wrapper follows it")
    elif param.inner_length is not None and (
        why := why_not_nested(argument, call.arguments)
    ):
        yield Reason("inner_length", why)
    if param.as_result and is_asked:
        yield Reason("as_result", "`ask_twice` already makes it a result")
    if length_key(param):
        yield from _length_reasons(argument, routine, call, index)
        return
    if type(argument) is roles.Filled or not (is_asked or param.as_result):
        return
    key = "ask_twice" if is_asked else "as_result"
    if type(routine) is not Function:
        yield Reason(key, _ONLY_FUNCTIONS)
    elif wants_checks(routine):
        yield Reason(key, _ARRAY_CALL)
    else:
        yield Reason(key, why_not_asked(routine, call.arguments, index))


def _length_reasons(
    argument: roles.Argument, routine: Routine, call: CallPlan, index: Index
) -> Iterator[Reason]:
    param = argument.param
    key = length_key(param)
    if type(routine) is not Function:
        yield Reason(key, "only a function's wrapper follows it")
    elif param.mapped is not None:
        if not (type(argument) is roles.Result and argument.output.mapped is not None):
            unknown = why_not_known(param.mapped, call.arguments)
            yield Reason(key, unknown or "the pointer is passed as it is")
    elif not isinstance(argument, roles.Slice | roles.Filled):
        why = not param.stride and why_not_computed(
            param, routine, call.arguments, index
        )
        yield Reason(key, why or "the pointer is passed as it is")


def returned_length_reasons(function: Function, call: CallPlan) -> Iterator[Reason]:
    length = length_of(function)
    if length is None or (call.returned and call.returned.items):
        return
    key = "byte_length" if function.length is None else "length"
    if wants_checks(function):
        yield Reason(key, _ARRAY_CALL)
    elif function.variadic or function.free:
        yield Reason(key, "the pointer stays as C gives it")
    elif function.length_function:
        hint = "it must exist on the same targets, and take only values and text"
        yield Reason(key, f"`{length}` cannot be called with these arguments", hint)
    else:
        yield Reason(
            key, f"`{length}` is not a plain number, or one that only comes out"
        )
