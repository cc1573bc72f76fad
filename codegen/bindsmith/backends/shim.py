"""The C file that exports an API's inline functions, which every language ships."""

from msgspec import Struct

from bindsmith.backends.package import File, Package
from bindsmith.backends.preprocessor import c_condition
from bindsmith.backends.shim_macros import MacroCall, macro_call
from bindsmith.model.api import Api
from bindsmith.model.items import Function


class Export(Struct, frozen=True):
    #: The function's name in the library's headers.
    name: str
    symbol: str
    condition: str
    #: For a macro, the function that the shim defines around it.
    macro: MacroCall | None = None


class Define(Struct, frozen=True):
    name: str
    value: str


def shim_symbol(api: Api, function: Function) -> str:
    """What the shim exports an inline function as, with its own signature."""
    return f"{api.name}_shim_{function.symbol or function.name}"


def shim_file(package: Package, path: str) -> File | None:
    """None if no function is inline."""
    api = package.api
    inline: dict[str, list[Function]] = {}
    for function in package.of_kind(Function):
        if function.inline:
            inline.setdefault(shim_symbol(api, function), []).append(function)
    if not inline:
        return None
    functions = [
        Export(
            each[0].symbol or each[0].name,
            symbol,
            c_condition(tuple({t for one in each for t in one.targets}), api.targets),
        )
        for symbol, each in inline.items()
        if not each[0].macro
    ]
    functions += [
        Export(
            function.symbol or function.name,
            symbol,
            c_condition(package.targets_of(function), api.targets),
            macro_call(function, package.index),
        )
        for symbol, each in inline.items()
        for function in each
        if function.macro
    ]
    defines = [_define(text) for text in api.defines]
    context = {"defines": defines, "headers": api.headers, "functions": functions}
    return File(path, "shim.c.j2", context)


def _define(text: str) -> Define:
    """Reads `NAME` or `NAME=VALUE`, as a compiler's `-D` does."""
    name, has_value, value = text.partition("=")
    return Define(name, value if has_value else "1")
