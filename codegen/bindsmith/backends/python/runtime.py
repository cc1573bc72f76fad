"""The runtime's files, of which a package gets those that it uses."""

import re
from collections.abc import Set
from functools import cache

from bindsmith.backends.package import File, Package
from bindsmith.backends.python.names import escaped
from bindsmith.backends.render import TEMPLATES
from bindsmith.model.items import Constant, Interface
from bindsmith.model.types import GUID, HRESULT, innermost
from bindsmith.model.walk import types_of

_DEFINITION = re.compile(r"^(?:class |def )?([A-Za-z]\w*)(?:\(|:| =)", re.MULTILINE)
_IMPORT = re.compile(r'(?:from \.|import_module\("\.)(\w+)')


@cache
def _sources() -> dict[str, str]:
    paths = sorted((TEMPLATES / "python/runtime").glob("*.py"))
    return {path.stem: path.read_text(encoding="utf-8") for path in paths}


def runtime_files(package: Package, folder: str, used: Set[str]) -> list[File]:
    sources, lenders = _sources(), _lenders(package)
    homes = {
        n: file for file, text in sources.items() for n in _DEFINITION.findall(text)
    }
    exports = sorted((homes[name], name) for name in used | {"same"})
    pending = [file for file, _ in exports]
    needed: set[str] = set()
    while pending:
        if (file := pending.pop()) not in needed:
            needed.add(file)
            pending += () if file in lenders else _IMPORT.findall(sources.get(file, ""))
    files = [
        File(f"{folder}/__init__.py", "python/runtime.py.j2", {"exports": exports}),
        File(f"{folder}/__init__.pyi", "python/runtime.pyi.j2", {"exports": exports}),
        _copy(folder, "hints.pyi"),
    ]
    for file in sorted(needed & sources.keys()):
        if lender := lenders.get(file):
            context = {"lender": lender, "file": file, "has_codes": file == "errors"}
            files.append(File(f"{folder}/{file}.py", "python/borrowed.py.j2", context))
        else:
            files.append(_copy(folder, f"{file}.py"))
    if "settings" in needed:
        com = {"com": package.api.com}
        files.append(File(f"{folder}/settings.py", "python/settings.py.j2", com))
    if "errors" in needed:
        codes = {"codes": _failure_codes(package)}
        files.append(File(f"{folder}/codes.py", "python/codes.py.j2", codes))
    return files


def _copy(folder: str, name: str) -> File:
    return File(
        f"{folder}/{name}", "python/copy.j2", {"source": f"python/runtime/{name}"}
    )


def _lenders(package: Package) -> dict[str, str]:
    """Files taken from a package that is used, so that objects and errors pass."""
    lenders: dict[str, str] = {}
    for item in sorted(package.foreign_items, key=lambda i: type(i) is not Interface):
        leaves = set(map(innermost, types_of(item)))
        files = ["guid"] if GUID in leaves else []
        if type(item) is Interface:
            files = ["com", "definitions", "errors", "guid"]
        for file in files:
            lenders.setdefault(file, escaped(item.package.partition(".")[0]))
    return lenders


def _failure_codes(package: Package) -> list[tuple[str, str]]:
    names: dict[int, str] = {}
    unalias = package.index.unalias
    for constant in package.of_kind(Constant):
        value = constant.value
        if type(value) is int and value & 1 << 31 and unalias(constant.type) == HRESULT:
            names.setdefault(value & 0xFFFFFFFF, constant.name)
    return [(f"0x{code:08X}", name) for code, name in sorted(names.items())]
