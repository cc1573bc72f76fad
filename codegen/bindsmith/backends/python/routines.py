"""The view of a function or a method: its roles, and its declarations."""

from bindsmith.backends.python.arrays import ArrayView
from bindsmith.backends.python.context import Builder, Context
from bindsmith.backends.python.libraries import SHIM
from bindsmith.backends.python.shapes import Shape, shape_of
from bindsmith.backends.python.text import (
    STEP,
    call,
    docstring,
    fit,
    quoted,
    signature,
)
from bindsmith.backends.shim import shim_symbol
from bindsmith.model.items import Callback, Function, Routine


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
    shape = shape_of(function, targets, context, context.hints)
    roles, (declaration, raw) = shape[0], declarations(function, name, shape, 0)
    skipped = context.skipped
    if checked := package.array_call_of(function, skipped, "python", has_shapes=True):
        view = ArrayView(function, checked, context)
        roles, declaration = view.roles(), _marked(function, view.declaration(name), 0)
    if context.stub.is_new(name):
        context.stub.functions.append(declaration)
        context.stub.raw_functions.append(raw)
    return [(decorator, docstring(function.doc, 1, function.deprecated), roles)]


def declarations(
    routine: Routine, name: str, shape: Shape, depth: int
) -> tuple[str, str]:
    """Its `def`s for a stub: idiomatic, then raw."""
    _, params, result, raw_params, raw_result = shape
    doc = routine.doc and docstring(routine.doc, depth + 1)
    text = signature(name, params, result, depth, doc)
    if routine.deprecated is not None:
        text = _marked(routine, text, depth)
    return text, signature(name, raw_params, raw_result, 1)


def _marked(routine: Routine, declaration: str, depth: int) -> str:
    if routine.deprecated is None:
        return declaration
    decorator = fit(call("@_x.deprecated", quoted(routine.deprecated)), depth)
    return f"{decorator}\n{STEP * depth}{declaration}"
