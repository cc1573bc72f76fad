"""The view of one module: an index of its names, and the parts that define them."""

from collections.abc import Iterator, Sequence

from msgspec import Struct

from bindsmith.backends.naming import Scope
from bindsmith.backends.package import File
from bindsmith.backends.python.constants import constant_definition
from bindsmith.backends.python.context import Context
from bindsmith.backends.python.enums import enum_definition
from bindsmith.backends.python.errors import error_definition
from bindsmith.backends.python.functions import function_definitions
from bindsmith.backends.python.interfaces import RawClass, interface_definitions
from bindsmith.backends.python.parts import Definition, Part, deal
from bindsmith.backends.python.records import record_definitions
from bindsmith.backends.python.values import (
    alias_definition,
    callback_definitions,
    handle_definitions,
    opaque_definition,
    variable_definitions,
)
from bindsmith.model import items
from bindsmith.model.errors import StatusError
from bindsmith.passes.tags import is_tagged


class Offer(Struct, frozen=True):
    """An item of a submodule that its parent exports too, renamed if its name is taken."""

    name: str
    submodule: str
    original: str


class Use(Struct, frozen=True):
    """Another generated package, and the alias under which generated code imports it."""

    name: str
    alias: str


class Cases(Struct, frozen=True):
    """A type alias for the payloads that are accepted in place of a tagged record."""

    name: str
    payloads: list[str]


class HintsView(Struct, frozen=True):
    cases: list[Cases]
    raw_classes: list[RawClass]


class ModuleView(Struct, frozen=True, kw_only=True):
    name: str
    doc: str
    #: The dots of a relative import of the package from this module's files.
    to_root: str
    children: list[str]
    uses: list[Use]
    parts: list[Part]
    #: The name of its namespace of raw functions. It is empty if the module has no functions.
    raw: str
    offers: list[Offer]
    hints: HintsView | None


def module_view(
    context: Context, offered: Sequence[tuple[str, str]] = ()
) -> ModuleView:
    """The view of a module. `offered` has the submodule and name of each item to re-export."""
    module, api = context.module, context.package.api
    definitions = list(_definitions(context))
    has_functions = any(each.kind == "functions" for each in definitions)
    raw = module.scope.invent("raw") if has_functions else ""
    offers = [Offer(module.scope.invent(name), home, name) for home, name in offered]
    parts = deal(definitions, context)
    subject = ".".join(module.path) or api.name
    return ModuleView(
        name=module.absolute,
        doc=("" if module.path else api.doc.strip()) or f"Bindings for {subject}.",
        to_root="." * (len(module.path) + 1),
        children=module.children,
        uses=[Use(*use) for use in sorted(context.names.uses.items())],
        parts=parts,
        raw=raw,
        offers=offers,
        hints=_hints(parts, context),
    )


def module_files(view: ModuleView) -> list[File]:
    folder, context = view.name.replace(".", "/"), {"module": view}
    files = [
        File(f"{folder}/__init__.py", "python/module.py.j2", context),
        File(f"{folder}/__init__.pyi", "python/module.pyi.j2", context),
    ]
    if view.hints:
        files.append(File(f"{folder}/_hints.pyi", "python/hints.pyi.j2", context))
    for part in view.parts:
        template = f"python/parts/{part.kind}.py.j2"
        files.append(
            File(f"{folder}/{part.name}.py", template, {**context, "part": part})
        )
    return files


def _definitions(context: Context) -> Iterator[Definition]:
    natives = Scope()
    for item in context.module.items:
        match item:
            case items.Constant():
                yield constant_definition(item, context)
            case items.Function():
                yield from function_definitions(item, context)
            case items.Record():
                yield from record_definitions(item, context)
            case items.Enum():
                yield enum_definition(item, context)
            case StatusError():
                yield error_definition(item, context)
            case items.Interface():
                yield from interface_definitions(item, natives, context)
            case items.Callback():
                yield from callback_definitions(item, context)
            case items.Handle():
                yield from handle_definitions(item, context)
            case items.Alias():
                yield alias_definition(item, context)
            case items.Opaque():
                yield opaque_definition(item, context)
            case items.Variable():
                yield from variable_definitions(item, context)


def _hints(parts: list[Part], context: Context) -> HintsView | None:
    declared = {
        kind: [
            view
            for part in parts
            if part.kind == kind
            for view in part.items
            if view.name in part.declared
        ]
        for kind in ("interfaces", "functions")
    }
    classes: list[RawClass] = [view.raw for view in declared["interfaces"]]
    if calls := [view.raw for view in declared["functions"]]:
        classes.append(RawClass("RawFunctions", "_t.Raw", calls))
    cases = {
        context.names.of(item): _payloads(item, context)
        for item in reversed(context.module.items)
        if type(item) is items.Record and is_tagged(item)
    }
    listed = [Cases(f"Cases_{name}", cases[name]) for name in sorted(cases)]
    return HintsView(listed, classes) if listed or classes else None


def _payloads(record: items.Record, context: Context) -> list[str]:
    types = (case.type for field in record.fields for case in field.cases)
    found = map(context.index.item_behind, types)
    hints = (context.hints.item(item) for item in found if type(item) is items.Record)
    return list(dict.fromkeys(hints))
