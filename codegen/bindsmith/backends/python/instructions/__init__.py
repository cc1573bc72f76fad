"""Instruction sets in Python: a subpackage for each family, with its own runtime."""

from collections.abc import Iterator, Sequence

from bindsmith.backends.instruction_names import described, module_names
from bindsmith.backends.package import Addon, File, Package
from bindsmith.backends.python.instructions.classes import (
    assignment,
    class_views,
    member,
    method_views,
)
from bindsmith.backends.python.instructions.facts import set_facts
from bindsmith.backends.python.instructions.names import (
    KEYWORDS,
    MODULE_EXPORTS,
    RUNTIME_EXPORTS,
    Names,
    field_names,
)
from bindsmith.backends.python.names import package_name
from bindsmith.backends.python.text import (
    WIDTH,
    docstring,
    fit,
    group,
    listed,
    prefixed,
    quoted,
)
from bindsmith.model.items import Item
from bindsmith.passes.instructions import Family, Set, families_of

_TEMPLATES = "python/instructions"
_PIECES = (
    *("__init__", "disassembler", "facts", "module", "notes"),
    *("reader", "records", "values", "writer"),
)


def plan(package: Package, items: Sequence[Item]) -> Addon:
    families = families_of(items)
    files: list[File] = []
    modules: dict[str, Sequence[str]] = {}
    for family, module in zip(families, module_names(families, KEYWORDS), strict=True):
        names = Names(family)
        exports = _exports(family, names)
        offered = [name for some in exports.values() for name in some]
        modules[module] = offered if len(families) == 1 else ()
        folder = f"{package_name(package.api)}/{module}"
        files += [
            File(f"{folder}/{path}.py", f"{_TEMPLATES}/{template}.py.j2", context)
            for path, template, context in _views(family, names, exports)
        ]
        for piece in _PIECES:
            source = {"source": f"{_TEMPLATES}/runtime/{piece}.py"}
            files.append(
                File(f"{folder}/_runtime/{piece}.py", "python/copy.j2", source)
            )
    return Addon(files=files, modules=modules)


def _exports(family: Family, names: Names) -> dict[str, Sequence[str]]:
    """The public names, by the module that they come from."""
    base = family.base
    return {
        ".": [names.modules[own] for own in family.extended],
        "._base": [
            *("Code", "SET"),
            *(name for kind, name in names.types.items() if kind.owner is base),
            *(name for spellings in names.classes[base] for name in spellings),
        ],
        "._module": MODULE_EXPORTS if family.has_modules else (),
        "._runtime": RUNTIME_EXPORTS,
    }


def _views(
    family: Family, names: Names, exports: dict[str, Sequence[str]]
) -> Iterator[tuple[str, str, dict[str, object]]]:
    extended = [f"{names.modules[own]}.SET" for own in family.extended]
    every = sorted(quoted(name) for some in exports.values() for name in some)
    yield "__init__", "package", {
        "doc": _doc(family.base),
        "imports": [_import(source, some) for source, some in exports.items() if some],
        "statements": [
            fit(prefixed("SET.extended = ", listed(extended))),
            fit(prefixed("__all__ = ", listed(every))),
        ],
    }
    for own, module in names.modules.items():
        aliases = [
            assignment(alias, name)
            for name, *others in names.classes[own]
            for alias in others
        ]
        yield module, "set", {
            "doc": _doc(own),
            "siblings": "_base, _runtime as _rt" if own.base else "_runtime as _rt",
            "classes": list(class_views(own, names)),
            "statements": [
                fit(code) for code in (*aliases, set_facts(own, family, names))
            ],
        }
    if family.has_modules:
        header = family.encoding.header
        yield "_module", "module", {
            "header": [
                line
                for field, name in zip(header, field_names(header), strict=True)
                for line in member(f"{name}: int = 0x{field.default:X}", field)
            ],
            "methods": list(method_views(family.base, names)),
        }


def _import(source: str, names: Sequence[str]) -> str:
    flat = f"from {source} import {', '.join(names)}"
    if len(flat) <= WIDTH:
        return flat
    return fit(group(f"from {source} import (", names, ")"))


def _doc(own: Set) -> str:
    return docstring(described(own.node, f"The instruction set {own.title}."), 0)
