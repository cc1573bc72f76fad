"""Checking that a body is valid on each of its targets, and that a macro can go through the shim."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cache, partial

from msgspec.structs import replace

from bindsmith.model.api import Api
from bindsmith.model.diagnostics import Log
from bindsmith.model.expressions import calls_in
from bindsmith.model.index import Index
from bindsmith.model.items import Function
from bindsmith.model.targets import Targets, said_of
from bindsmith.model.types import INTEGERS
from bindsmith.model.walk import of_kinds
from bindsmith.passes.check.items import ItemChecker
from bindsmith.passes.layout import Layouts
from bindsmith.passes.macros.inheritance import edited_keys
from bindsmith.passes.macros.typer import Mistyped, Symbols, Typer, Unknown
from bindsmith.passes.macros.yielding import giving_way, is_from_header, without_macros
from bindsmith.passes.order import dependencies_first

_C_NAME = re.compile(r"(((struct|union|enum) )?[A-Za-z_]\w*)?", re.ASCII)
#: The keys that say how to link to a library's function.
_LINKING_KEYS = ("symbol", "library", "ordinal", "inline", "macro", "variadic")
_HINT = "a body means what it does in C; see docs/macros.md"


def without_misfits(api: Api, index: Index, log: Log) -> Api:
    """Leave out a header's macro if the keys that an overlay's globs give it cause an error."""
    reasons, yielding = {}, cache(partial(giving_way, api))
    for macro in filter(is_from_header, of_kinds(api.items, (Function,))):
        ItemChecker(index, set(), api.targets, own := Log()).check_all([macro])
        if own.errors and id(macro) in yielding():
            reasons[id(macro)] = f"with the overlay, {own.errors[0].message}"
    return without_macros(api, reasons, log)


def check_bodies(api: Api, log: Log) -> Api:
    """Check each body and each macro with a signature. The items must be in normal form."""
    functions = of_kinds(api.items, (Function,))
    for function in functions:
        if function.macro or function.c_names:
            _check_macro(function, log)
    bodies = [function for function in functions if function.body is not None]
    if not bodies:
        return api
    index = Index(api.items)
    symbols = Symbols(api.items, index, Layouts(index))
    _check_cycles(bodies, index, log)
    reasons, retyped, yielding = {}, {}, cache(partial(giving_way, api))
    for function in bodies:
        targets = tuple(target for target in api.targets if target in function.targets)
        retyped[id(function)] = own = _with_wide_result(function, symbols, targets)
        for key, message, hint in _faults(own, symbols, targets, log):
            if id(function) in yielding():
                reasons[id(own)] = f"with the overlay, {message}"
            else:
                log.error(function.at(key), f"in `{function.name}`, {message}", hint)
    api = replace(api, items=tuple(retyped.get(id(item), item) for item in api.items))
    return without_macros(api, reasons, log)


def _check_macro(function: Function, log: Log) -> None:
    if function.macro and (function.variadic or function.convention != "c"):
        message = f"a shim cannot give `{function.name}` a `...` or a convention"
        log.error(function.at("macro"), message, "list the arguments that you pass")
    names = function.c_names
    is_whole = function.macro and len(names) == len(function.params) + 1
    if names and not (is_whole and all(map(_C_NAME.fullmatch, names))):
        hint = 'for each parameter of a `macro` and then its result, give `struct name` or ""'
        log.error(function.at("c_names"), "`c_names` does not fit the function", hint)


def _check_cycles(bodies: Sequence[Function], index: Index, log: Log) -> None:
    def callees(function: Function) -> Iterator[Function]:
        for call in calls_in(function.body) if function.body else ():
            yield from index.functions_meant(call.function, function, function)

    def report(cycle: list[Function]) -> None:
        names = " calls ".join(f"`{each.name}`" for each in (*cycle, cycle[0]))
        log.error(cycle[0].at("body"), names, "like a macro, a body cannot call itself")

    dependencies_first(bodies, callees, report)


def _with_wide_result(
    function: Function, symbols: Symbols, targets: Targets
) -> Function:
    """Infer an integer result's type again, after an overlay has changed the parameters' types."""
    is_edited = any("type" in edited_keys(param) for param in function.params)
    if function.body and is_edited and "returns" not in edited_keys(function):
        with suppress(Mistyped):
            typers = (Typer(symbols, function, target) for target in targets)
            results = {typer.result_type(function.body) for typer in typers}
            behind = map(symbols.index.underlying, (function.returns, *results))
            if len(results) == 1 and all(str(type_) in INTEGERS for type_ in behind):
                return replace(function, returns=results.pop())
    return function


def _faults(
    function: Function, symbols: Symbols, targets: Targets, log: Log
) -> Iterator[tuple[str, str, str]]:
    """Yield the key, the message and the hint of each error in a function with a body."""
    keys = [key for key in _LINKING_KEYS if getattr(function, key)]
    for key in keys + ["convention"] * (function.convention != "c"):
        yield key, f"`{key}` cannot go with a `body`", "no library exports it; remove one"
    faults: dict[tuple[str, str], Targets] = {}
    for target in targets:
        try:
            symbols.typed_body(function, target)
        except Mistyped as fault:
            hint = _HINT
            if isinstance(fault, Unknown):
                own = [param.name for param in function.params]
                known = [*own, *symbols.values, *symbols.index.functions]
                hint = log.suggest(
                    fault.name, known, "a body can use only the items of its own module"
                )
            faults[str(fault), hint] = (*faults.get((str(fault), hint), ()), target)
    for (message, hint), some in faults.items():
        yield "body", (
            message if some == targets else said_of(message, some, targets)
        ), hint
