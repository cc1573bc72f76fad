"""Machines in Python: a subpackage for each, with its own runtime."""

from collections.abc import Sequence

from bindsmith.backends.instruction_names import described
from bindsmith.backends.machine_names import is_alone, module_names
from bindsmith.backends.package import Addon, File, Package
from bindsmith.backends.python.machines.classes import (
    enum_views,
    pseudo_views,
    table_views,
)
from bindsmith.backends.python.machines.names import KEYWORDS, RUNTIME_EXPORTS, Names
from bindsmith.backends.python.machines.wrapping import wrapped
from bindsmith.backends.python.names import package_name
from bindsmith.backends.python.text import docstring, quoted
from bindsmith.model.items import Item
from bindsmith.passes.machines import isas_of

_TEMPLATES = "python/machines"
_RUNTIME = (
    *("__init__", "assembler", "directives", "disassembler", "errors", "expressions"),
    *("floats", "instructions", "operands", "parser", "readings", "scanner"),
    *("storage", "streams"),
)


def plan(package: Package, items: Sequence[Item]) -> Addon:
    isas = isas_of(items)
    files: list[File] = []
    modules: dict[str, Sequence[str]] = {}
    for isa, module in zip(isas, module_names(package, isas, KEYWORDS), strict=True):
        names, folder = Names(isa), f"{package_name(package.api)}/{module}"
        exports = sorted([*names.public, *RUNTIME_EXPORTS])
        modules[module] = exports if is_alone(package) else ()
        index = {
            "docstring": docstring,
            "doc": described(isa.node, f"The instructions of {isa.node.name}."),
            "classes": sorted(names.public),
            "exports": exports,
        }
        classes = {
            "docstring": docstring,
            "quoted": quoted,
            "machine": isa.node,
            "least_size": isa.least_size,
            "lengths": isa.lengths,
            "enums": enum_views(isa, names),
            "tables": table_views(isa, names),
            "pseudos": pseudo_views(isa, names),
            "modifiers": isa.modifiers,
            "wrapped": wrapped,
        }
        files += [
            File(f"{folder}/__init__.py", f"{_TEMPLATES}/package.py.j2", index),
            File(
                f"{folder}/_instructions.py",
                f"{_TEMPLATES}/instructions.py.j2",
                classes,
            ),
        ]
        for piece in _RUNTIME:
            source = {"source": f"{_TEMPLATES}/runtime/{piece}.py"}
            files.append(
                File(f"{folder}/_runtime/{piece}.py", "python/copy.j2", source)
            )
    return Addon(files=files, modules=modules)
