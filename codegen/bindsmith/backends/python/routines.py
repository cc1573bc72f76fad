"""The view of a function or a method: its roles, and its declarations."""

from bindsmith.backends.python.arrays import ArrayView
from bindsmith.backends.python.context import Builder, Context
from bindsmith.backends.python.hints import ANY, Hints
from bindsmith.backends.python.libraries import SHIM
from bindsmith.backends.python.reserved import parameter_names
from bindsmith.backends.python.shapes import shape_of
from bindsmith.backends.python.text import (
    STEP,
    WIDTH,
    call,
    docstring,
    fit,
    quoted,
    signature,
)
from bindsmith.backends.shim import shim_symbol
from bindsmith.model.items import Callback, Function, Method, Routine
from bindsmith.model.targets import Targets

#: Each for a function, then for a method.
_MARGINS = ("\n" + STEP * 2, "\n" + STEP * 3)
_SELF: tuple[list[str], ...] = ([], ["self"])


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
    roles, declaration, raw = routine_view(
        function, name, targets, context, context.hints
    )
    skipped = context.skipped
    if checked := package.array_call_of(function, skipped, "python", has_shapes=True):
        view = ArrayView(function, checked, context)
        roles, declaration = view.roles(), _marked(function, view.declaration(name), 0)
    if context.stub.is_new(name):
        context.stub.functions.append(declaration)
        context.stub.raw_functions.append(raw)
    return [(decorator, docstring(function.doc, 1, function.deprecated), roles)]


def routine_view(
    routine: Function | Method,
    name: str,
    targets: Targets,
    context: Context,
    hints: Hints,
) -> tuple[str, str, str]:
    """The `return` of its roles, and its `def`s for a stub: idiomatic, then raw."""
    depth = 1 if type(routine) is Method else 0
    names = parameter_names(routine, depth == 1)
    shape = shape_of(routine, names, targets, context, hints)
    spellings, returns = shape.spellings, shape.returns

    lines = [
        f'{s.head}("{own}"{s.tail}),' for own, s in zip(names, spellings, strict=True)
    ]
    lines.append(f"{returns.head}({returns.tail[2:]}),")
    margin = _MARGINS[depth]
    if max(map(len, lines)) + len(margin) > WIDTH + 1:
        roles = [
            call(s.head, f'"{own}"', *s.options)
            for own, s in zip(names, spellings, strict=True)
        ]
        roles.append(call(returns.head, *returns.options))
        lines = [fit(role, depth + 2, ",") for role in roles]

    rest = (
        [f"*_values: {ANY}"] if type(routine) is Function and routine.variadic else []
    )
    doc = routine.doc and docstring(routine.doc, depth + 1)
    passed = [names[position] for position in shape.passed]
    text = signature(
        name, _SELF[depth], passed, shape.takes, rest, shape.gives, depth, doc
    )
    this, raw = ["_r" if "self" in names else "self"], [s.raw for s in spellings]
    return (
        f"return [{margin}{margin.join(lines)}{margin[:-4]}]",
        _marked(routine, text, depth),
        signature(name, this, names, raw, ["/", *rest], returns.raw.hint, 1),
    )


def _marked(routine: Routine, declaration: str, depth: int) -> str:
    if routine.deprecated is None:
        return declaration
    decorator = fit(call("@_x.deprecated", quoted(routine.deprecated)), depth)
    return f"{decorator}\n{STEP * depth}{declaration}"
