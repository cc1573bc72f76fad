"""What functions and methods both have: a list of roles, and `def`s for the stub."""

from bindsmith.backends.python.context import Context
from bindsmith.backends.python.hints import ANY, Hints
from bindsmith.backends.python.reserved import parameter_names
from bindsmith.backends.python.text import (
    STEP,
    WIDTH,
    Code,
    call,
    docstring,
    fit,
    parameter,
    quoted,
    signature,
    subscript,
)
from bindsmith.model.items import Function, Method
from bindsmith.model.targets import Targets
from bindsmith.passes.calls import Call

#: How many interfaces one call can be asked for, with a type variable each.
_REQUESTS = 4
#: Before a role and before the closing bracket: of a function, then of a method.
_MARGINS = [("\n" + STEP * (depth + 2), "\n" + STEP * (depth + 1)) for depth in (0, 1)]


def routine_view(
    routine: Function | Method,
    name: str,
    targets: Targets,
    context: Context,
    hints: Hints,
) -> tuple[str, str, str]:
    """The `return` of its roles, and its `def`s: idiomatic, then raw."""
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
        own, takes, gives = names[position], spelling.takes, spelling.gives
        role = f'{spelling.head}("{own}"{spelling.tail}),'
        if len(role) > room:
            whole = call(spelling.head, f'"{own}"', *spelling.options)
            role = fit(whole, depth + 2, ",")
        roles.append(role)
        raw.append(parameter(own, spelling.raw, 1))
        if spelling.is_generic:
            takes, gives = _requested(planned, position, variables, hints)
        if gives:
            results.append(gives)
        if takes:
            params.append(parameter(own, takes, depth))
            if spelling.optional:
                omissible.append((own, takes))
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
        for position, (own, hint) in enumerate(omissible, -len(omissible)):
            params[position] = parameter(own, hint, depth, " = None")
    result = results[0] if results else "None"
    if type(routine) is Function and routine.noreturn:
        result = "_y.NoReturn"
    elif len(results) > 1:
        result = subscript(hints.builtin("tuple"), *results)
    doc = routine.doc and docstring(routine.doc, depth + 1)
    declaration = signature(name, params, result, depth, doc)
    if routine.deprecated is not None:
        declaration = marked(declaration, routine.deprecated, depth)
    return (
        f"return [{margin}{margin.join(roles)}{last_margin}]",
        declaration,
        signature(name, raw, returns.raw, 1),
    )


def marked(declaration: str, deprecated: str, depth: int) -> str:
    decorator = fit(call("@_x.deprecated", quoted(deprecated)), depth)
    return f"{decorator}\n{STEP * depth}{declaration}"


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
