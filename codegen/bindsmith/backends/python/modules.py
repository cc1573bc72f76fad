"""The view of one module: its items, and what they need before them."""

from collections.abc import Iterable, Sequence
from itertools import chain

from bindsmith.backends.package import File
from bindsmith.backends.python.constants import (
    constant_view,
    literal_tables,
    split_literals,
)
from bindsmith.backends.python.context import Builder, Context
from bindsmith.backends.python.enums import enum_view
from bindsmith.backends.python.interfaces import InterfaceView, interface_views
from bindsmith.backends.python.records import record_views
from bindsmith.backends.python.routines import function_views
from bindsmith.backends.python.text import (
    WIDTH,
    Annotated,
    call,
    declared,
    docstring,
    fit,
    group,
    prefixed,
    quoted,
)
from bindsmith.backends.python.values import (
    alias_view,
    callback_views,
    opaque_view,
    variable_views,
)
from bindsmith.model.items import (
    Alias,
    Callback,
    Constant,
    Enum,
    Function,
    Handle,
    Interface,
    Opaque,
    Record,
    Variable,
)
from bindsmith.model.walk import of_kinds


class ModuleView:
    def __init__(self, context: Context) -> None:
        self._context = context
        module, api = context.module, context.package.api
        self.to_root = "." * (len(module.path) + 1)
        about = ".".join(module.path) or api.doc or f"Bindings for {api.name}."
        self.doc = context.stub.doc = docstring(about, 0) or '"""Bindings."""'
        self.preamble: list[str] = []
        self._offered: list[str] = []

        literals, constants = split_literals(
            of_kinds(module.items, (Constant,)), context
        )
        items = [item for item in module.items if type(item) is not Constant]
        self.constants = literal_tables(literals, context)
        self.enums = [enum_view(item, context) for item in of_kinds(items, (Enum,))]
        self.values = [constant_view(item, context) for item in constants]
        self.records: list[Builder] = []
        self.functions: list[Builder] = []
        self.interfaces: list[InterfaceView] = []
        for item in items:
            if type(item) is Function:
                self.functions += function_views(item, context)
            elif type(item) is Record:
                self.records += record_views(item, context)
            elif type(item) is Interface:
                self.interfaces += interface_views(item, context)
            elif type(item) is Callback:
                self.values += callback_views(item, context)
            elif type(item) is Alias or type(item) is Handle:
                self.values.append(alias_view(item, context))
            elif type(item) is Opaque:
                self.values.append(opaque_view(item, context))
            elif type(item) is Variable:
                self.values += variable_views(item, context)
        if self.functions:
            self._add_raw()

    def _add_raw(self) -> None:
        context, stub = self._context, self._context.stub
        name = context.module.scope.invent("raw")
        targets = context.package.api.targets
        self.enums.append(
            context.define("raw_functions", name, targets, "star=False", lead="")
        )
        stub.variables.append(declared(name, "_Raw"))
        doc = '"""The functions with C\'s own parameters and results."""'
        stub.add_class("class _Raw:", doc, stub.raw_functions)

    def export(self, runtime_name: str) -> None:
        """Offer a class of the runtime, under a name that gives way to the API's."""
        context = self._context
        name = context.module.scope.invent(runtime_name)
        decorator = context.define("value", name, context.package.api.targets)
        helper = context.types.helper(runtime_name)
        self.values.append((decorator, "", f"return {helper}"))
        context.stub.variables.append(fit(Annotated(name, helper, joint=" = ")))

    def offer(self, child: str, names: Sequence[str]) -> None:
        """Offer names of an add-on's module, which give way to the API's."""
        scope = self._context.module.scope
        offered = {scope.invent(name): name for name in names}
        if offered:
            entries = [f'"{ours}": "{theirs}"' for ours, theirs in offered.items()]
            table = group("{", entries, "}")
            self.constants.append(fit(call("_define.offer", quoted(child), table)))
        for ours, theirs in offered.items():
            if ours == theirs:
                self._offered.append(_import_from(child, ours))
            else:
                renamed = Annotated(ours, f"{child}.{theirs}", joint=" = ")
                self._context.stub.variables.append(fit(renamed))

    def files(self) -> list[File]:
        """Its code and its stub. Nothing is added after this."""
        self._finish_code()
        self._finish_stub()
        context = self._context
        path = "/".join((context.names.package, *context.module.path, "__init__"))
        return [
            File(f"{path}.py", "python/module.py.j2", {"module": self}),
            File(f"{path}.pyi", "python/module.pyi.j2", {"stub": context.stub}),
        ]

    def _finish_code(self) -> None:
        context, module = self._context, self._context.module
        definitions = context.types.helper("Definitions")
        children = map(quoted, module.children)
        statements = [call(f"_define = {definitions}", "__name__", *children)]
        for other in context.names.mentioned(self._code()):
            where = (
                other.absolute
                if other.is_foreign
                else self.to_root + ".".join(other.path)
            )
            arguments = [] if other is module else [quoted(where)]
            statements.append(call(f"{other.alias} = _define.names", *arguments))
        self.preamble = [fit(statement) for statement in statements]
        for library, name in context.libraries.items():
            definition = context.shared.libraries.definitions[library]
            self.preamble.append(fit(prefixed(f"{name} = ", definition)))

    def _code(self) -> Iterable[str]:
        methods = (m for own, methods in self.interfaces for m in (own, *methods))
        builders = chain(self.values, self.records, self.functions, methods)
        return [result for _, _, result in builders]

    def _finish_stub(self) -> None:
        names, stub = self._context.names, self._context.stub
        texts = [*stub.variables, *stub.functions]
        for header, _, members in stub.classes:
            texts += (header, members)
        stub.imports = [
            f"import {names.package}._runtime as _rt",
            f"import {names.package}._runtime.hints as _t",
            *(f"import {m.absolute} as {m.alias}" for m in names.mentioned(texts)),
            *(_import_from("", child) for child in self._context.module.children),
            *self._offered,
        ]


def _import_from(child: str, name: str) -> str:
    lead, named = f"from .{child} import ", f"{name} as {name}"
    return lead + named if len(lead + named) <= WIDTH else f"{lead}(\n    {named},\n)"
