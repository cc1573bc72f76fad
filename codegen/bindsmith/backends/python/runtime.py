"""The runtime's files, of which a package gets those that it uses."""

from collections.abc import Set

from bindsmith.backends.package import File, Package
from bindsmith.model.items import Callback, Function

#: Each file's names that generated modules use, and the files that it imports.
_FILES = {
    "target": ("", ""),
    "definitions": ("Definitions same value", "target"),
    "ctype": ("array c_char16 c_char32 c_char_int c_wchar_int pointer", "target"),
    "constants": ("INFINITY NAN constant", "ctype"),
    "enums": ("Enum Flags enum", ""),
    "members": ("", "ctype"),
    "records": ("Bits Expect LayoutError opaque record", "members"),
    "wide": ("c_complex32 c_complex64 c_int128 c_uint128 va_list vector", "records"),
    "guid": ("GUID", ""),
    "hresult": ("ComError", ""),
    "signatures": ("Signature promoted", "ctype"),
    "ms_abi": ("", "signatures"),
    "callbacks": ("callback", "signatures"),
    "library": (
        "Function Library LoadError function raw_functions variable",
        "signatures",
    ),
    "com": (
        "IUnknown Interface Method adopt discard interface lend share",
        "guid hresult signatures",
    ),
}
_HOMES = {name: file for file, (names, _) in _FILES.items() for name in names.split()}


def runtime_files(package: Package, folder: str, used: Set[str]) -> list[File]:
    exports = sorted((_HOMES[name], name) for name in used | {"same"})
    pending = [file for file, _ in exports]
    if _uses_ms_abi(package):
        pending.append("ms_abi")
    needed: set[str] = set()
    while pending:
        needed.add(file := pending.pop())
        pending += _FILES[file][1].split()
    files = [
        File(f"{folder}/__init__.py", "python/runtime.py.j2", {"exports": exports}),
        *(
            File(f"{folder}/{f}", "python/copy.j2", {"source": f"python/runtime/{f}"})
            for f in ("hints.pyi", *(f"{file}.py" for file in sorted(needed)))
        ),
    ]
    if "com" in needed:
        context = {"com": package.api.com}
        files.append(File(f"{folder}/settings.py", "python/settings.py.j2", context))
    return files


def _uses_ms_abi(package: Package) -> bool:
    return (package.api.com == "microsoft" and package.has_interfaces) or any(
        isinstance(item, Function | Callback) and item.convention == "microsoft"
        for item in package.api.items
    )
