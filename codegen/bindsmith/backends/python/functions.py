"""The view of a function."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from bindsmith.backends.python import macros, views
from bindsmith.backends.python.arguments import scope_of
from bindsmith.backends.python.calls import call_views
from bindsmith.backends.python.context import Context
from bindsmith.backends.python.extension.calls import with_extension
from bindsmith.backends.python.libraries import SHIM
from bindsmith.backends.python.parts import Definition
from bindsmith.backends.python.passing import runtime_convention
from bindsmith.backends.python.scopes import CallScope
from bindsmith.backends.shim import shim_symbol
from bindsmith.model.items import Callback, Function, Param
from bindsmith.model.types import Pointer
from bindsmith.passes import tables


class NativeParam(Struct, frozen=True, gc=False):
    """A parameter as C declares it."""

    name: str
    ctype: str
    access: views.Access
    scope: str
    by_reference: bool


class FunctionView(Struct, frozen=True, kw_only=True):
    name: str
    symbol: str
    library: str
    params: list[NativeParam]
    #: The keyword arguments for the runtime's `Function`.
    options: dict[str, object]
    trampolines: list[views.Trampoline]
    call: views.Call
    raw: views.RawCall
    #: A macro's body, which runs in place of a function in the library.
    body: macros.Body | None = None
    #: The expression for the loader, if the function is looked up in a table.
    loader: str = ""


def function_definitions(
    function: Function, context: Context, siblings: Sequence[str] = ()
) -> list[Definition]:
    """A function's definitions: one, or one for each body that a macro has on its targets.

    If the function is also a method, `siblings` are the other names in its class. They may
    hide built-in names from its type hints.
    """
    package, shared = context.package, context.shared
    targets = context.callable_on(
        function, function.convention, context.targets(function)
    )
    if function.body is not None:
        targets = macros.callable_on(function, context, targets)
    if not targets:
        return []
    name = context.names.of(function)
    library, symbol = package.library_of(function), function.symbol or function.name
    if function.inline:
        library, symbol = SHIM, shim_symbol(package.api, function)
    checked = package.array_call_of(
        function,
        context.skipped,
        "python",
        has_shapes=True,
        can_call=shared.passing.can_call,
    )
    scope = CallScope(function, f"_native_{name}", context, siblings)
    call, raw = call_views(scope, name, targets, context, checked=checked)
    call = with_extension(call, function, function.convention, targets, context)
    options = {
        "convention": runtime_convention(function),
        "ordinal": library and function.ordinal,
        "variadic": function.variadic,
        "last_error": function.last_error,
        "keep_gil": function.keep_gil,
        "frees": scope.frees,
    }
    loader = ""
    if function.loader:
        loader = context.types.native(tables.loader_of(function, context.index))
        options |= {
            "dispatchable": tables.owner_of(function, context.index).dispatchable,
            "child": tables.takes_child(function, context.index),
            "unloads": tables.ends_table(function, context.index),
        }
    pairs = zip(call.arguments, function.params, strict=True)
    view = FunctionView(
        name=name,
        symbol=symbol,
        library="" if function.body else shared.libraries.expressions[library],
        params=[_native_param(each, param, context) for each, param in pairs],
        options={option: value for option, value in options.items() if value},
        trampolines=[
            each.trampoline
            for each in call.arguments
            if type(each) is views.Closure or type(each) is views.UserDataDestructor
        ],
        call=call,
        raw=raw,
        loader=loader,
    )
    lines = 18 + 6 * len(function.params)
    if function.body is None:
        return [Definition("functions", view, targets, lines)]
    bodies = macros.bodies_of(function, f"_body_{name}", scope.names, context, targets)
    return [
        Definition("functions", replace(view, body=body), served, lines + 4)
        for body, served in bodies.items()
    ]


def _native_param(
    argument: views.Argument, param: Param, context: Context
) -> NativeParam:
    pointer = context.index.unalias(param.type)
    is_callback = type(context.index.item_behind(param.type)) is Callback
    return NativeParam(
        argument.name,
        context.types.passed(param.type),
        "in" if type(pointer) is Pointer and pointer.const else "any",
        scope_of(param) if is_callback else "",
        isinstance(argument, views.Pointer) and argument.usual == "record",
    )
