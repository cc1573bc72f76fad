"""The view of a function or a method: its roles, and its declarations."""

from bindsmith.backends.python.context import SHIM, Builder, Context
from bindsmith.backends.python.hints import ANY, Hints
from bindsmith.backends.python.parameters import Spelling
from bindsmith.backends.python.reserved import parameter_names
from bindsmith.backends.python.text import (
    STEP,
    WIDTH,
    Code,
    call,
    docstring,
    fit,
    quoted,
    signature,
    subscript,
)
from bindsmith.backends.shim import shim_symbol
from bindsmith.model.items import Callback, Function, Method, Routine
from bindsmith.passes.calls import Call

#: How many interfaces one call can be asked for, with a type variable each.
_REQUESTS = 4


def convention(routine: Function | Callback) -> list[str]:
    """Other conventions are C's wherever ctypes can call them, as variadics always are."""
    is_own = routine.convention in ("microsoft", "system") and not routine.variadic
    return [f'convention="{routine.convention}"'] if is_own else []


def deprecation(routine: Routine) -> list[str]:
    reason = routine.deprecated
    return [] if reason is None else [f"deprecated={quoted(reason)}"]


def function_views(function: Function, context: Context) -> list[Builder]:
    package = context.package
    targets = context.callable_on(
        function, function.convention, context.targets(function)
    )
    if not targets:
        return []
    name = context.names.of(function)
    library, symbol = package.library_of(function), function.symbol or function.name
    if function.inline:
        library, symbol = SHIM, shim_symbol(package.api, function)
    options = [f"library={context.library(library)}", *convention(function)]
    if symbol != name:
        options.append(f"symbol={quoted(symbol)}")
    if function.last_error:
        options.append("last_error=True")
    if function.variadic:
        options.append("variadic=True")
    decorator = context.define(
        "function", name, targets, *options, *deprecation(function)
    )
    roles, declaration, raw = routine_view(function, name, context, context.hints)
    if context.stub.is_new(name):
        context.stub.functions.append(declaration)
        context.stub.raw_functions.append(raw)
    return [(decorator, docstring(function.doc, 1, function.deprecated), roles)]


def routine_view(
    routine: Function | Method, name: str, context: Context, hints: Hints
) -> tuple[str, str, str]:
    """The `return` of its roles, and its `def`s for a stub: idiomatic, then raw."""
    depth = 1 if type(routine) is Method else 0
    planned = context.package.call_of(routine)
    spell = context.shared.parameters
    names = parameter_names(routine, depth == 1)
    spellings = [
        spell.argument(a, "" if a.partner is None else names[a.partner], hints)
        for a in planned.arguments
    ]
    returns = spell.returns(routine, planned, hints)

    margin = "\n" + STEP * (depth + 2)
    room = WIDTH + 1 - len(margin)
    lines = ["return ["]
    for own, spelling in zip(names, spellings, strict=True):
        line = f'{spelling.head}("{own}"{spelling.tail}),'
        if len(line) > room:
            line = fit(
                call(spelling.head, f'"{own}"', *spelling.options), depth + 2, ","
            )
        lines.append(line)
    line = f"{returns.head}({returns.tail[2:]}),"
    if len(line) > room:
        line = fit(call(returns.head, *returns.options), depth + 2, ",")
    roles = f"{margin.join(lines)}{margin}{line}{margin[:-4]}]"

    params, gives = _idiomatic(planned, names, spellings, returns, hints)
    raw = [(own, s.raw, "") for own, s in zip(names, spellings, strict=True)]
    this, end = ["self"] * depth, ["/"]
    rest: list[str] = []
    if type(routine) is Function:
        gives = "_y.NoReturn" if routine.noreturn else gives
        if routine.variadic:
            rest = [f"*_values: {ANY}"]
            params = [(own, hint, "") for own, hint, _ in params]
    doc = routine.doc and docstring(routine.doc, depth + 1)
    text = signature(name, this, params, rest, gives, depth, doc)
    if routine.deprecated is not None:
        decorator = fit(call("@_x.deprecated", quoted(routine.deprecated)), depth)
        text = f"{decorator}\n{STEP * depth}{text}"
    this = ["_r" if "self" in names else "self"]
    return roles, text, signature(name, this, raw, end + rest, returns.raw, 1)


def _idiomatic(
    planned: Call,
    names: list[str],
    spellings: list[Spelling],
    returns: Spelling,
    hints: Hints,
) -> tuple[list[tuple[str, Code, str]], Code]:
    params: list[tuple[str, Code, str]] = []
    results = [returns.gives] if returns.gives else []
    variables: dict[int | None, str] = {}
    required = 0
    for position, spelling in enumerate(spellings):
        if spelling.takes:
            params.append((names[position], spelling.takes, ""))
            if not spelling.optional:
                required = len(params)
        if spelling.gives:
            results.append(spelling.gives)
        elif not spelling.takes:
            argument = planned.arguments[position]
            if argument.role not in ("iid", "request"):
                continue
            request = position if argument.role == "request" else argument.partner
            fresh = f"_t.I{len(variables)}" if len(variables) < _REQUESTS else ANY
            variable = variables.setdefault(request, fresh)
            if argument.role == "iid":
                hint = subscript(hints.builtin("type"), variable)
                params.append((names[position], hint, ""))
                required = len(params)
            elif argument.may_be_absent:
                results.append(subscript("_t.Maybe", variable))
            else:
                results.append(variable)
    if required < len(params):
        params[required:] = [(n, hint, " = None") for n, hint, _ in params[required:]]
    if len(results) > 1:
        return params, subscript(hints.builtin("tuple"), *results)
    return params, results[0] if results else "None"
