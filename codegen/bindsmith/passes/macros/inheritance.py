"""The keys that a function with a body inherits from the functions that it calls.

A parameter that is only passed on gets the keys of the callee's parameter. A result that is
only passed back gets the keys of the callee's result.
"""

from collections.abc import Mapping, Sequence
from functools import cache
from typing import Any

from msgspec.structs import fields, replace

from bindsmith.model.api import Api
from bindsmith.model.arrays import is_array
from bindsmith.model.authors import EditPlace
from bindsmith.model.expressions import (
    NULL,
    Binary,
    Call,
    Cast,
    Expression,
    Member,
    Name,
    Number,
    Text,
    Unary,
    calls_in,
    forwarded_to,
    names_in,
    parts_of,
    passed_name,
)
from bindsmith.model.items import Function, Item, Node, Param, Vouch
from bindsmith.model.types import VOID, Pointer, Primitive
from bindsmith.passes.order import dependencies_first

#: The keys that are never inherited, because they identify a function or a parameter.
_OWN = frozenset(
    """name doc deprecated place c_spelling module targets package params returns type
    qualifiers convention variadic inline symbol library exported ordinal launches hat
    body macro c_names safe shape strides offset size element""".split()  # noqa: SIM905
)
#: The keys whose text is never the name of a parameter.
_NO_SIBLING = ("free", "direction", "error")


def edited_keys(node: Node) -> set[str]:
    """The keys that overlay edits have set on a node."""
    keys, place = set[str](), node.place
    while type(place) is EditPlace:
        keys.update(place.keys)
        place = place.before
    return keys


def inherit_from_callees(api: Api, bodies: Sequence[Function]) -> Api:
    """Give each function in `bodies` the keys that it inherits."""
    functions: dict[tuple[str, str], list[Function]] = {}
    for item in api.items:
        if type(item) is Function:
            functions.setdefault((item.module, item.name), []).append(item)
    heirs: dict[int, Function] = {}

    def callees(function: Function) -> list[Function]:
        calls = calls_in(function.body) if function.body else ()
        return [
            callee
            for call in calls
            for callee in functions.get((function.module, call.function), ())
            if not set(callee.targets).isdisjoint(function.targets)
        ]

    for function in dependencies_first(bodies, callees):
        if function.body:
            called = {f.name: heirs.get(id(f), f) for f in callees(function)}
            heirs[id(function)] = _inheriting(function, function.body, called, api.safe)
    items: list[Item] = [heirs.get(id(item), item) for item in api.items]
    return replace(api, items=tuple(items))


def _inheriting(
    function: Function,
    body: Expression,
    called: Mapping[str, Function],
    default: Vouch | None,
) -> Function:
    calls = [call for call in calls_in(body) if call.function in called]
    names = names_in(body)
    params = []
    for param in function.params:
        uses = [
            _param_keys(taken, argument, call, called[call.function], function)
            for call in calls
            for taken, argument in zip(
                called[call.function].params, call.arguments, strict=False
            )
            if passed_name(argument) == param.name
        ]
        if uses and uses == [uses[0]] * names.count(param.name):
            param = replace(param, **_unset(uses[0], param))
        params.append(param)
    keys: dict[str, Any] = {}
    if type(body) is Call and body in calls and function.returns != VOID:
        callee = called[body.function]
        keys = _followed(_keys_of(callee), body, callee, function)
        keys = {key: value for key, value in keys.items() if value is not None}
        own = [param.name for param in function.params]
        if callee.length_function and not forwarded_to(body, own):
            # The length function takes the callee's arguments, which this function does not
            # have.
            keys.pop("length" if callee.length else "byte_length")
        if "returns" in edited_keys(callee):
            keys["returns"] = callee.returns
        elif callee.returns != function.returns:
            keys = {}
    if function.safe is None:
        keys["safe"] = _vouch(body, called, default)
    return replace(function, params=tuple(params), **_unset(keys, function))


@cache
def _defaults(kind: Any) -> dict[str, object]:
    return {f.name: f.default for f in fields(kind) if f.name not in _OWN}


def _keys_of(node: Function | Param) -> dict[str, Any]:
    kind: type = type(node)
    values = (
        (key, getattr(node, key), usual) for key, usual in _defaults(kind).items()
    )
    return {key: value for key, value, usual in values if value != usual}


def _param_keys(
    taken: Param, argument: Expression, call: Call, callee: Function, caller: Function
) -> dict[str, Any]:
    keys = _followed(_keys_of(taken), call, callee, caller)
    if type(argument) is Cast:
        # A `void*` may be optional in general, but a macro that casts its argument to it needs
        # a value.
        keys.pop("optional", None)
        keys.pop("unmaps", None)
    is_computed = bool(taken.stride) or taken.computed_length is not None
    if taken.retained_by:
        return {"retained": True}
    for key in ("mapped", "mapped_from", "inner_length"):
        keys.pop(key, None)
    if None in keys.values() or is_computed or is_array(taken):
        # The keys depend on an argument that the macro's caller does not give.
        is_run = taken.length or taken.byte_length or taken.shape or taken.size
        keys = {"array": True} if is_run or is_computed else {}
    return keys | ({"type": taken.type} if "type" in edited_keys(taken) else {})


def _followed(
    keys: dict[str, Any], call: Call, callee: Function, caller: Function
) -> dict[str, Any]:
    """Translate each key that names a callee's parameter into the caller's name for it, or None."""
    given = dict(zip((p.name for p in callee.params), call.arguments, strict=False))
    own = {param.name for param in caller.params}
    for key, value in keys.items():
        if type(value) is str and value in given and key not in _NO_SIBLING:
            argument = given[value]
            if type(argument) is Number and key in ("length", "byte_length"):
                keys[key] = argument.value or None
            else:
                keys[key] = (
                    passed_name(argument) if passed_name(argument) in own else None
                )
    return keys


def _unset(keys: Mapping[str, Any], node: Function | Param) -> dict[str, Any]:
    """The entries of `keys` that the node does not set itself."""
    given = _keys_of(node).keys() | edited_keys(node)
    if given & {"length", "byte_length", "array"}:
        given |= {"length", "byte_length", "array"}
    given |= {"direction"} if "dir" in given else set()
    return {key: value for key, value in keys.items() if key not in given}


def _vouch(
    body: Expression, called: Mapping[str, Function], default: Vouch | None
) -> Vouch | None:
    """The `safe` that a body inherits from its callees.

    It gets none if it makes or follows pointers.
    """
    vouches = {default if f.safe is None else f.safe for f in called.values()}
    calls = (call for call in calls_in(body) if call.function in called)
    if (
        vouches & {None, False}
        or any(map(_makes_or_follows_pointer, parts_of(body)))
        or not all(_keeps_contract(call, called[call.function]) for call in calls)
    ):
        return False if default else None
    return "inferred" if vouches else None


def _makes_or_follows_pointer(part: Expression) -> bool:
    match part:
        case Cast(Pointer()):
            return part != NULL
        case Member() | Unary("*") | Binary("[]"):
            return True
    return False


def _keeps_contract(call: Call, callee: Function) -> bool:
    """Whether every argument is a name, a number that is not a length, a string, or an allowed null."""
    lengths = {param.length or param.byte_length for param in callee.params}
    return not callee.variadic and all(
        type(argument) is Name
        or (type(param.type) is Primitive and param.name not in lengths)
        or (param.string and type(argument) is Text)
        or (param.optional and argument == NULL and not lengths - {None})
        for param, argument in zip(callee.params, call.arguments, strict=False)
    )
