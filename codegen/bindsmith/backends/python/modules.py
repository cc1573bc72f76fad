"""The view of one module: its items, and what they need before them."""

from collections.abc import Sequence

from bindsmith.backends.python.context import Context, StubClass
from bindsmith.backends.python.names import Module
from bindsmith.backends.python.records import RecordView, record_views
from bindsmith.backends.python.routines import (
    InterfaceView,
    function_views,
    interface_view,
)
from bindsmith.backends.python.text import (
    Annotated,
    Group,
    call,
    docstring,
    fit,
    quoted,
)
from bindsmith.backends.python.values import (
    ValueView,
    alias_view,
    callback_views,
    constant_view,
    enum_view,
    is_literal,
    literal_tables,
    opaque_view,
    variable_views,
)
from bindsmith.backends.python.wrappers import Wrapper
from bindsmith.model.items import (
    Alias,
    Callback,
    Constant,
    Enum,
    Function,
    Handle,
    Interface,
    Item,
    Opaque,
    Record,
    Variable,
)


class ModuleView:
    def __init__(self, context: Context) -> None:
        self._context = context
        module, api = context.module, context.package.api
        self.to_root = "." * (len(module.path) + 1)
        about = ".".join(module.path) or api.doc or f"Bindings for {api.name}."
        self.doc = context.stub.doc = docstring(about, 0) or '"""Bindings."""'
        self.preamble: list[str] = []
        self.enums: list[str] = []
        self.values: list[ValueView] = []
        self.records: list[RecordView] = []
        self.interfaces: list[InterfaceView] = []
        self.functions: list[Wrapper] = []
        self._literals: list[Constant] = []
        self._offered: list[str] = []
        for item in module.items:
            self._add(item)
        self.constants = literal_tables(self._literals, context)
        if self.functions:
            self._add_raw()

    def _add(self, item: Item) -> None:
        context = self._context
        match item:
            case Constant() if is_literal(item, context):
                self._literals.append(item)
            case Constant():
                self.values.append(constant_view(item, context))
            case Enum():
                self.enums.append(enum_view(item, context))
            case Record():
                self.records += record_views(item, context)
            case Function():
                self.functions += function_views(item, context)
            case Interface():
                self.interfaces.append(interface_view(item, context))
            case Alias() | Handle():
                self.values.append(alias_view(item, context))
            case Opaque():
                self.values.append(opaque_view(item, context))
            case Callback():
                self.values += callback_views(item, context)
            case Variable():
                self.values += variable_views(item, context)

    def _add_raw(self) -> None:
        context, stub = self._context, self._context.stub
        name = context.module.scope.invent("raw")
        targets = context.package.api.targets
        self.enums.append(
            context.define("raw_functions", name, targets, "star=False", lead="")
        )
        stub.variables.append(fit(Annotated(name, "_Raw")))
        doc = '"""The functions with C\'s own parameters and results."""'
        stub.classes.append(StubClass("class _Raw:", doc, stub.raw_functions))

    def export(self, runtime_name: str) -> None:
        """Offer a class of the runtime, under a name that gives way to the API's."""
        context = self._context
        name = context.module.scope.invent(runtime_name)
        decorator = context.define("value", name, context.package.api.targets)
        helper = context.types.helper(runtime_name)
        self.values.append(ValueView(decorator, "", f"return {helper}"))
        context.stub.variables.append(fit(Annotated(name, helper, joint=" = ")))

    def offer(self, child: str, names: Sequence[str]) -> None:
        """Offer names of an add-on's module, which give way to the API's."""
        scope = self._context.module.scope
        offered = {scope.invent(name): name for name in names}
        if offered:
            entries = [f'"{ours}": "{theirs}"' for ours, theirs in offered.items()]
            table = Group("{", entries, "}")
            self.constants.append(fit(call("_define.offer", quoted(child), table)))
        for ours, theirs in offered.items():
            if ours == theirs:
                self._offered.append(_import_from(child, ours))
            else:
                renamed = Annotated(ours, f"{child}.{theirs}", joint=" = ")
                self._context.stub.variables.append(fit(renamed))

    def finish(self, variables: dict[str, str]) -> None:
        """`variables` gives the environment variable of each library."""
        context, module = self._context, self._context.module
        definitions = context.types.helper("Definitions")
        children = map(quoted, module.children)
        statements = [
            call(f"_define = {definitions}", "__name__", *children),
            call("_m = _define.names"),
        ]
        for other in sorted(context.types.modules, key=_path):
            relative = quoted(self.to_root + ".".join(other.path))
            statements.append(call(f"{other.alias} = _define.names", relative))
        for library, name in context.libraries.items():
            names = quoted(library), quoted(variables[library])
            statements.append(
                call(f"{name} = {context.types.helper('Library')}", *names)
            )
        self.preamble = [fit(statement) for statement in statements]

        package = context.names.package
        context.stub.imports = [
            f"import {package}._runtime as _rt",
            f"import {package}._runtime.hints as _t",
            *(
                f"import {'.'.join((package, *other.path))} as {other.alias}"
                for other in sorted(context.hints.modules, key=_path)
            ),
            *(_import_from("", child) for child in module.children),
            *self._offered,
        ]


def _path(module: Module) -> tuple[str, ...]:
    return module.path


def _import_from(child: str, name: str) -> str:
    lead, named = f"from .{child} import ", f"{name} as {name}"
    return lead + named if len(lead + named) <= 88 else f"{lead}(\n    {named},\n)"
