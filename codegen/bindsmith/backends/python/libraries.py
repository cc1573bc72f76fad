"""The libraries that modules call, and the environment variables that override them."""

import re
from collections.abc import Iterable

from msgspec import Struct

from bindsmith.backends.naming import Scope
from bindsmith.backends.python.context import SHIM, Context
from bindsmith.backends.python.text import Group, call, quoted
from bindsmith.model.api import Api


class Libraries(Struct):
    """Both by the library's name."""

    variables: dict[str, str]
    definitions: dict[str, Group]


def library_definitions(contexts: list[Context]) -> Libraries:
    api, types = contexts[0].package.api, contexts[0].types
    used = {library for context in contexts for library in context.libraries}
    named = used - {SHIM} | {api.library} if SHIM in used else used
    variables = _environment_variables(api, sorted(named))
    definitions = {
        library: call(types.helper("Library"), quoted(library), quoted(variable))
        for library, variable in variables.items()
    }
    if SHIM in used:
        variable = quoted(f"{api.name.upper()}_SHIM")
        beside = definitions[api.library]
        definitions[SHIM] = call(types.helper("Shim"), variable, beside)
    return Libraries(variables, definitions)


def _environment_variables(api: Api, libraries: Iterable[str]) -> dict[str, str]:
    stems = {library: _stem(library) for library in libraries}
    namesakes = [library for library in stems if stems[library] == api.name.upper()]
    if api.library in stems and (api.library or not namesakes):
        main = api.library
    else:
        main = next(iter(namesakes or (stems if len(stems) == 1 else ())), "")
    base, scope = f"{api.name.upper()}_LIBRARY", Scope()
    return {
        library: base if library == main else scope.claim(f"{base}_{stem}")
        for library, stem in stems.items()
    }


def _stem(library: str) -> str:
    file = re.split(r"[/\\]", library)[-1]
    shared = re.fullmatch(r"(?:lib)?(.+?)\.(?:so|dylib)(?:\.\d+)*", file)
    stem = shared[1] if shared else re.sub(r"\.[A-Za-z]{3}$", "", file)
    return re.sub(r"[^A-Z0-9]", "_", stem.upper()) or "PROCESS"
