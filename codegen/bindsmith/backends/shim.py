"""The C file that exports an API's inline functions, which every language ships."""

from pathlib import Path, PurePosixPath

from msgspec import Struct

from bindsmith.backends.package import File, Package
from bindsmith.backends.preprocessor import c_condition
from bindsmith.backends.shim_macros import MacroCall, macro_call
from bindsmith.model.api import Api
from bindsmith.model.folders import seen_from
from bindsmith.model.items import Function

INCLUDE_DIRS = "include-dirs.txt"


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
    """The symbol under which the shim exports an inline function. The signature is unchanged."""
    return f"{api.name}_shim_{function.symbol or function.name}"


def shim_name(package: Package) -> str:
    """The file name of a shim, in a folder that may hold the user's own C too.

    A user who wraps macros by hand is likely to have a `shim.c`. That name is taken only
    where there are inline functions, whose shim has always had it.
    """
    has_inline = any(f.inline and not f.macro for f in package.of_kind(Function))
    return "shim.c" if has_inline else "bindsmith_shim.c"


def shim_file(package: Package, path: str) -> File | None:
    """The shim's C file, or None if no function is inline."""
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


def include_dirs_file(package: Package, language: str, folder: str = "") -> list[File]:
    """The file beside the shim that lists its headers' folders, if there are any."""
    folders = package.api.include_dirs
    if folders and package.out:
        folders = seen_from(package.out / language / folder, folders)
    path = str(PurePosixPath(folder, INCLUDE_DIRS))
    return [File(path, "include-dirs.txt.j2", {"folders": folders})] if folders else []


def listed_include_dirs(shim: Path) -> list[Path]:
    """Read the include folders from the list beside a generated shim."""
    file = shim.with_name(INCLUDE_DIRS)
    lines = file.read_text("utf-8").splitlines() if file.exists() else []
    return [
        (shim.parent / line).resolve() for line in lines if not line.startswith("#")
    ]


def _define(text: str) -> Define:
    """Reads `NAME` or `NAME=VALUE`, as a compiler's `-D` does."""
    name, has_value, value = text.partition("=")
    return Define(name, value if has_value else "1")
