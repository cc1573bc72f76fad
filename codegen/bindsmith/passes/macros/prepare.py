"""Preparing macros, after the overlays are applied and before the API is checked."""

from bindsmith.model.api import Api
from bindsmith.model.diagnostics import Log
from bindsmith.model.items import Function
from bindsmith.model.walk import of_kinds
from bindsmith.passes.macros.inheritance import inherit_from_callees
from bindsmith.passes.macros.signatures import through_shim
from bindsmith.passes.macros.yielding import name_clashes, without_macros


def prepare_macros(api: Api, log: Log) -> Api:
    functions = of_kinds(api.items, (Function,))
    if bodies := [function for function in functions if function.body is not None]:
        clashes = name_clashes(api, bodies)
        api = without_macros(api, clashes, log)
        api = inherit_from_callees(api, [f for f in bodies if id(f) not in clashes])
    return through_shim(api) if any(function.macro for function in functions) else api
