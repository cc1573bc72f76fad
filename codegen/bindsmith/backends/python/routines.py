"""The view of a function, and the options that other routines share with it."""

from bindsmith.backends.python.arrays import ArrayView
from bindsmith.backends.python.context import Builder, Context
from bindsmith.backends.python.libraries import SHIM
from bindsmith.backends.python.signatures import marked, routine_view
from bindsmith.backends.python.text import (
    docstring,
    quoted,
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
    if function.ordinal and library:
        options.append(f"ordinal={function.ordinal}")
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
    if checked := package.array_call_of(
        function,
        skipped,
        "python",
        has_shapes=True,
        can_call=context.shared.passing.can_call,
    ):
        view = ArrayView(function, checked, context)
        roles, declaration = view.roles(), view.declaration(name)
        if function.deprecated is not None:
            declaration = marked(declaration, function.deprecated, 0)
    if context.stub.is_new(name):
        context.stub.functions.append(declaration)
        context.stub.raw_functions.append(raw)
    return [(decorator, docstring(function.doc, 1, function.deprecated), roles)]
