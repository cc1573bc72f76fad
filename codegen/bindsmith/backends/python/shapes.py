"""All of a routine's view but its own name. Many methods have the shape of another."""

from operator import attrgetter

from msgspec import Struct

from bindsmith.backends.python.context import Context
from bindsmith.backends.python.hints import ANY, Hints
from bindsmith.backends.python.reserved import parameter_names
from bindsmith.backends.python.text import (
    STEP,
    WIDTH,
    Code,
    call,
    fit,
    parameter,
    subscript,
)
from bindsmith.model.items import Function, Item, Method, Node, Param
from bindsmith.model.targets import Targets
from bindsmith.passes.calls import Call

#: How many interfaces one call can be asked for, with a type variable each.
_REQUESTS = 4
#: Before a role and before the closing bracket: of a function, then of a method.
_MARGINS = [("\n" + STEP * (depth + 2), "\n" + STEP * (depth + 1)) for depth in (0, 1)]

#: The `return` of its roles; then the parameters and the result of its idiomatic
#: `def`, and those of its raw one.
Shape = tuple[str, list[str], Code, list[str], Code]


def _fields_but(kind: type[Struct], *ignored: str) -> list[str]:
    return [name for name in kind.__struct_fields__ if name not in ignored]


_OF_PARAM = attrgetter("name", *_fields_but(Param, *Node.__struct_fields__))
_OF_METHOD = attrgetter(*_fields_but(Method, *Item.__struct_fields__, "params"))


def method_shape(
    method: Method, targets: Targets, context: Context, hints: Hints
) -> Shape:
    key = hints, targets, _OF_METHOD(method), *map(_OF_PARAM, method.params)
    shape = context.shapes.get(key)
    if shape is None:
        shape = context.shapes[key] = shape_of(method, targets, context, hints)
    return shape


def shape_of(
    routine: Function | Method, targets: Targets, context: Context, hints: Hints
) -> Shape:
    depth = 1 if type(routine) is Method else 0
    names = parameter_names(routine, depth == 1)
    spell = context.shared.parameters.spell
    planned, spellings, returns = spell(routine, names, targets, hints)
    margin, last_margin = _MARGINS[depth]
    room = WIDTH + 1 - len(margin)

    roles = []
    params, raw = ["self"] if depth else [], ["_r" if "self" in names else "self"]
    results = [returns.gives] if returns.gives else []
    #: The optional parameters since the last that is not.
    omissible: list[tuple[str, Code]] = []
    variables: dict[int | None, str] = {}
    for position, spelling in enumerate(spellings):
        name, takes, gives = names[position], spelling.takes, spelling.gives
        role = f'{spelling.head}("{name}"{spelling.tail}),'
        if len(role) > room:
            whole = call(spelling.head, f'"{name}"', *spelling.options)
            role = fit(whole, depth + 2, ",")
        roles.append(role)
        raw.append(parameter(name, spelling.raw, 1))
        if planned.arguments[position].role in ("iid", "request"):
            takes, gives = _requested(planned, position, variables, hints)
        if gives:
            results.append(gives)
        if takes:
            params.append(parameter(name, takes, depth))
            if spelling.optional:
                omissible.append((name, takes))
            elif omissible:
                omissible.clear()
    role = f"{returns.head}({returns.tail[2:]}),"
    if len(role) > room:
        role = fit(call(returns.head, *returns.options), depth + 2, ",")
    roles.append(role)

    raw.append("/")
    if type(routine) is Function and routine.variadic:
        params.append(f"*_values: {ANY}")
        raw.append(params[-1])
    elif omissible:
        for position, (name, hint) in enumerate(omissible, -len(omissible)):
            params[position] = parameter(name, hint, depth, " = None")
    result = results[0] if results else "None"
    if type(routine) is Function and routine.noreturn:
        result = "_y.NoReturn"
    elif len(results) > 1:
        result = subscript(hints.builtin("tuple"), *results)
    body = f"return [{margin}{margin.join(roles)}{last_margin}]"
    return body, params, result, raw, returns.raw


def _requested(
    planned: Call, position: int, variables: dict[int | None, str], hints: Hints
) -> tuple[Code | None, Code | None]:
    """An IID and its request share a type variable."""
    argument = planned.arguments[position]
    fresh = f"_t.I{len(variables)}" if len(variables) < _REQUESTS else ANY
    if argument.role == "iid":
        variable = variables.setdefault(argument.partner, fresh)
        return subscript(hints.builtin("type"), variable), None
    variable = variables.setdefault(position, fresh)
    return None, subscript("_t.Maybe", variable) if argument.may_be_absent else variable
