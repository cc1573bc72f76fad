"""Why the keys of a parameter have no effect on its call's plan."""

from collections.abc import Iterator
from typing import assert_never

from bindsmith.model.arrays import is_array, wants_checks
from bindsmith.model.index import Index
from bindsmith.model.items import Callback, Function, Param, Routine
from bindsmith.model.targets import Targets
from bindsmith.model.types import VOID, Pointer
from bindsmith.passes.calls import roles
from bindsmith.passes.calls.destructors import can_be_owned
from bindsmith.passes.calls.holders import is_holder
from bindsmith.passes.calls.pointees import encoding_of, has_fixed_size, interface_of
from bindsmith.passes.calls.replacing import can_replace
from bindsmith.passes.idle_keys.reasons import Reason, ownership_reasons

_RESULT_KEYS = ("free", "borrowed", "borrowed_if_equal", "undefined_if_returns")
_KEEP_POINTER = "write `array: true` in its place, to pass the pointer as it is"


def parameter_reasons(
    argument: roles.Argument, routine: Routine, targets: Targets, index: Index
) -> Iterator[Reason]:
    param, role = argument.param, type(argument)
    is_checked = type(routine) is Function and wants_checks(routine)
    if is_array(param) or (is_checked and param.length is not None):
        yield from _of_checked_array(param, index)
        return
    match argument:
        case roles.Result():
            yield from _of_result(param, argument.output, routine, targets, index)
        case roles.Filled():
            for key in _RESULT_KEYS:
                if getattr(param, key):
                    yield Reason(key, "the wrapper makes this buffer")
        case roles.Count():
            pass
        case roles.ObjectResult() | roles.Request():
            for key in ("free", "borrowed_if_equal"):
                if getattr(param, key):
                    yield Reason(key, "it receives an object, which releases itself")
        case (
            roles.Value()
            | roles.Retained()
            | roles.Consumed()
            | roles.FunctionPointer()
            | roles.Closure()
            | roles.UserData()
            | roles.UserDataDestructor()
            | roles.Object()
            | roles.Reference()
            | roles.Slice()
            | roles.Text()
            | roles.Length()
            | roles.Zero()
            | roles.Iid()
        ):
            yield from _of_input(argument, routine, index)
        case _:
            assert_never(argument)
    if param.reserved and role is roles.Length:
        yield Reason("reserved", "it is the length of another parameter")
    elif param.reserved and role is not roles.Zero:
        yield Reason("reserved", "only a number or a data pointer is zeroed")
    if param.iid_from and role is not roles.Request:
        yield Reason("iid_from", "it is not one object, asked for by one IID")
    is_callback = type(index.item_behind(param.type)) is Callback
    if param.retained and not (is_callback or can_be_owned(param.type, index)):
        yield Reason("retained", f"`{param.type}` is not a pointer")
    if param.nonnull and not is_callback:
        yield Reason("nonnull", f"`{param.type}` is not a callback")
    if param.scope and not is_callback:
        yield Reason("scope", f"`{param.type}` is not a callback")
    elif param.scope == "call" and param.retained:
        yield Reason("scope", "it is also `retained`", "keep one of the two")
    if param.user_data and role is not roles.Closure:
        yield Reason("user_data", "methods and array calls cannot take closures")
    if param.threads and role is not roles.Closure:
        yield Reason("threads", "it is not a closure", "it needs `user_data`")
    if param.replaces and role is not roles.Closure:
        yield Reason("replaces", "it is not a closure", "it needs `user_data`")
    elif param.replaces and not can_replace(param, routine, index):
        hint = "its scope must be `forever`, or an argument that has `free` and no `add_ref`"
        yield Reason("replaces", "the earlier closure cannot be found", hint)
    if param.doubted and not param.array:
        yield Reason("doubted", "it is not an `array`")
    if param.or_id and role is not roles.Text:
        yield Reason("or_id", "it is not passed as text", "it needs `string: true`")


def _of_checked_array(param: Param, index: Index) -> Iterator[Reason]:
    """The idle keys of a checked array. The array call itself reports what it cannot check."""
    pointer = index.unalias(param.type)
    receives = type(pointer) is Pointer and can_be_owned(pointer.target, index)
    if param.borrowed and not receives:
        yield Reason("borrowed", "the callee does not allocate this array")
    elif param.free and param.borrowed:
        yield Reason("free", "it is also `borrowed`", "keep one of the two")
    elif param.free and not is_array(param):
        yield Reason("free", "it has a `length`", "write `size` in its place")
    for key in _RESULT_KEYS[2:]:
        yield from [Reason(key, "it is an array")] if getattr(param, key) else ()


def _of_result(
    param: Param, output: roles.Output, routine: Routine, targets: Targets, index: Index
) -> Iterator[Reason]:
    type_, is_owned = output.type, output.ownership is not None
    yield from ownership_reasons(param, type_, is_owned, routine, targets, index)
    is_held = is_holder(index.item_behind(type_), index)
    if param.borrowed and not (is_held or can_be_owned(type_, index)):
        yield Reason("borrowed", f"it receives `{type_}`, which nobody frees")
    if param.undefined_if_returns and not (is_held or is_owned or output.encoding):
        yield Reason("undefined_if_returns", "nothing frees what it receives")
    if param.string and output.items and not output.encoding:
        yield Reason("string", "its elements are not characters")
    elif param.string and not (output.encoding or param.free):
        hint = "add `free` or `borrowed`, so that it can be copied"
        yield Reason("string", "nothing says who owns the text", hint)


def _of_input(
    argument: roles.Argument, routine: Routine, index: Index
) -> Iterator[Reason]:
    param, pointer = argument.param, index.unalias(argument.param.type)
    length = "length" if param.length is not None else "byte_length"
    has_length = getattr(param, length) is not None
    for key in _RESULT_KEYS:
        if getattr(param, key):
            yield _no_result(key, argument, has_length)
    if param.retained or type(pointer) is not Pointer:
        return
    if index.holds_qualified(pointer.target, pointer.qualifiers):
        # The keys still tell a reader what the callee does.
        return
    if (
        has_length
        and type(argument) is not roles.Slice
        and not (param.free or param.borrowed)
    ):
        yield Reason(
            length, _why_no_slice(param, pointer, routine, index), _KEEP_POINTER
        )
    if pointer.const and param.direction in ("out", "inout"):
        yield Reason("dir", "it points at `const`", "remove `const` or `dir`")
    elif type(argument) is roles.Object and param.direction == "out":
        yield Reason("dir", "it is an object", f"did you mean `{param.type}*`?")
    elif isinstance(argument, roles.Value | roles.Consumed) and not (
        has_length or param.array
    ):
        if param.direction == "out":
            hint = (
                "give it a `length`, or add `array: true` to pass the pointer as it is"
            )
            yield Reason("dir", "nothing says how much room it needs", hint)
        elif param.string and not param.direction and encoding_of(pointer, index):
            hint = "add `dir: in` if the callee only reads it"
            yield Reason("string", "the callee may write to it", hint)
    if param.string and not encoding_of(pointer, index):
        yield Reason("string", "only a result that points at text is copied")


def _no_result(key: str, argument: roles.Argument, has_length: bool) -> Reason:
    param = argument.param
    if has_length:
        hint = "a function can allocate an `out` `T**` whose length is `out` too"
        return Reason(key, "a pointer with a length is not a result", hint)
    if param.direction != "out":
        return Reason(key, "it is not a result", "a result is a `T**` with `dir: out`")
    return Reason(key, "it is passed as it is, and is not a result")


def _why_no_slice(
    param: Param, pointer: Pointer, routine: Routine, index: Index
) -> str:
    length = param.byte_length if param.length is None else param.length
    counter = next((other for other in routine.params if other.name == length), None)
    element = index.unalias(pointer.target)
    if param.reserved:
        return "it is `reserved`"
    if length == 0:
        return "the length is 0"
    if counter and counter.direction == "out":
        return f"`{length}` is only an output, so nothing says how much room it needs"
    if interface_of(pointer, index) or not (
        element == VOID or has_fixed_size(element, index)
    ):
        return f"`{pointer.target}` has no fixed size"
    if param.byte_length is not None and element != VOID:
        return "only `void`, or numbers whose size is a parameter, are counted in bytes"
    return f"`{length}` is not a plain number, or another pointer needs it as it is"
