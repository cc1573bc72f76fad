"""Instruction sets in Python: a subpackage for each family, with its own runtime."""

from collections.abc import Iterator, Sequence

from bindsmith.backends.instruction_names import described, module_names
from bindsmith.backends.package import Addon, File, Package
from bindsmith.backends.python.instructions.classes import (
    Field,
    builder_methods,
    enum_classes,
    instruction_classes,
)
from bindsmith.backends.python.instructions.facts import set_facts
from bindsmith.backends.python.instructions.names import (
    KEYWORDS,
    LAYOUT_EXPORTS,
    MODULE_EXPORTS,
    RUNTIME_EXPORTS,
    Names,
    field_names,
)
from bindsmith.backends.python.names import package_name
from bindsmith.backends.python.text import docstring, quoted
from bindsmith.model.items import Item
from bindsmith.passes.instructions import Family, Set, families_of

_TEMPLATES = "python/instructions"
_PIECES = (
    *("__init__", "assembler", "builder", "disassembler", "facts", "ids", "literals"),
    *("module", "reader", "records", "single", "symbols", "tokens", "values", "writer"),
)
_STRUCTURED_PIECES = ("layout", "rewriting", "structure", "structured_builder")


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
        files += _modules(folder, family, names, exports)
        for piece in (*_PIECES, *(_STRUCTURED_PIECES if family.sections else ())):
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
        "._module": [
            *(MODULE_EXPORTS if family.has_modules else ()),
            *(["StructuredModule"] if family.sections else ()),
        ],
        "._runtime": RUNTIME_EXPORTS,
        "._runtime.layout": LAYOUT_EXPORTS if family.sections else (),
    }


def _modules(
    folder: str, family: Family, names: Names, exports: dict[str, Sequence[str]]
) -> Iterator[File]:
    def file(stem: str, template: str, **view: object) -> File:
        context = {"docstring": docstring, "quoted": quoted, **view}
        return File(f"{folder}/{stem}.py", f"{_TEMPLATES}/{template}.py.j2", context)

    yield file(
        "__init__",
        "package",
        doc=_doc(family.base),
        imports={source: some for source, some in exports.items() if some},
        extended=[names.modules[own] for own in family.extended],
        exports=sorted(name for some in exports.values() for name in some),
    )
    for own, module in names.modules.items():
        yield file(
            module,
            "set",
            doc=_doc(own),
            enums=list(enum_classes(own, names)),
            instructions=list(instruction_classes(own, names)),
            table=set_facts(own, family, names),
        )
    if family.has_modules:
        fields = family.encoding.header
        header = [
            Field(name, "int", f"0x{field.default:X}", described(field))
            for field, name in zip(fields, field_names(fields), strict=True)
        ]
        methods = list(builder_methods(family.base, names))
        yield file(
            "_module",
            "module",
            header=header,
            methods=methods,
            is_structured=bool(family.sections),
        )


def _doc(own: Set) -> str:
    return described(own.node, f"The instruction set {own.title}.")
