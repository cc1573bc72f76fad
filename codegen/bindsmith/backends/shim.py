"""The C file that exports an API's inline functions, which every language ships."""

from bindsmith.backends.package import File, Package
from bindsmith.model.api import Api
from bindsmith.model.items import Function


def shim_symbol(api: Api, function: Function) -> str:
    """What the shim exports an inline function as, with its own signature."""
    return f"{api.name}_shim_{function.symbol or function.name}"


def shim_file(package: Package, path: str) -> File | None:
    """None if no function is inline."""
    api = package.api
    exports: dict[str, tuple[str, set[str]]] = {}
    for item in api.items:
        if isinstance(item, Function) and item.inline:
            entry = item.symbol or item.name, set[str]()
            names = (target.name for target in package.targets_of(item))
            exports.setdefault(shim_symbol(api, item), entry)[1].update(names)
    if not exports:
        return None
    functions = [
        (name, symbol, _condition(targets) if len(targets) < len(api.targets) else "")
        for symbol, (name, targets) in exports.items()
    ]
    defines = [d.replace("=", " ", 1) if "=" in d else f"{d} 1" for d in api.defines]
    context = {"defines": defines, "headers": api.headers, "functions": functions}
    return File(path, "shim.c.j2", context)


def _condition(targets: set[str]) -> str:
    tests = []
    for target in sorted(targets):
        arch, system = target.split("-")
        negation = "" if system == "windows" else "!"
        macro = "i386" if arch == "i686" else arch
        tests.append(f"(defined(__{macro}__) && {negation}defined(_WIN32))")
    return " || ".join(tests)
