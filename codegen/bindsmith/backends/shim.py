"""The C file that exports an API's inline functions, which every language ships."""

from bindsmith.backends.package import File, Package
from bindsmith.model.api import Api
from bindsmith.model.items import Function
from bindsmith.model.targets import Target, Targets, fewest_selectors

_C_TESTS = {
    "windows": "defined(_WIN32)",
    "linux": "!defined(_WIN32)",
    "x86_64": "defined(__x86_64__)",
    "i686": "defined(__i386__)",
    "aarch64": "defined(__aarch64__)",
}


def shim_symbol(api: Api, function: Function) -> str:
    """What the shim exports an inline function as, with its own signature."""
    return f"{api.name}_shim_{function.symbol or function.name}"


def shim_file(package: Package, path: str) -> File | None:
    """None if no function is inline."""
    api = package.api
    exports: dict[str, tuple[str, set[Target]]] = {}
    for item in package.of_kind(Function):
        if item.inline:
            entry = item.symbol or item.name, set[Target]()
            exports.setdefault(shim_symbol(api, item), entry)[1].update(item.targets)
    if not exports:
        return None
    functions = [
        (name, symbol, c_condition(tuple(targets), api.targets))
        for symbol, (name, targets) in exports.items()
    ]
    defines = [d.replace("=", " ", 1) if "=" in d else f"{d} 1" for d in api.defines]
    context = {"defines": defines, "headers": api.headers, "functions": functions}
    return File(path, "shim.c.j2", context)


def c_condition(targets: Targets, among: Targets) -> str:
    """What tells `targets` from the rest of `among`, in a C file with no header of ours."""
    if set(among) <= set(targets):
        return ""
    selectors = fewest_selectors(targets, among)
    tests = (" && ".join(_C_TESTS[w] for w in each.split("-")) for each in selectors)
    return " || ".join(f"({test})" for test in tests)
