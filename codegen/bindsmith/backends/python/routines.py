"""Views of functions and interfaces."""

from msgspec import Struct

from bindsmith.backends.python.context import Context, StubClass, StubFunction
from bindsmith.backends.python.names import is_builtin
from bindsmith.backends.python.text import (
    Annotated,
    Code,
    call,
    docstring,
    fit,
    quoted,
    subscript,
)
from bindsmith.backends.python.values import class_header
from bindsmith.backends.python.wrappers import Wrapper, deprecation
from bindsmith.model.items import Function, Interface


class InterfaceView(Struct):
    decorator: str
    doc: str
    methods: list[Wrapper]
    base: str


def function_views(function: Function, context: Context) -> list[Wrapper]:
    targets = context.callable_on(
        function, function.name, function.convention, context.targets(function)
    )
    if not targets:
        return []
    name = context.names.of(function)
    library = context.library(context.package.library_of(function))
    options: list[Code] = [f"library={library}", *deprecation(function)]
    if (symbol := function.symbol or function.name) != name:
        options.append(f"symbol={quoted(symbol)}")
    wrapper = Wrapper(function, name, context)
    wrapper.decorator = context.define("function", name, targets, *options)
    if context.stub.is_new(name):
        context.stub.functions.append(StubFunction(*wrapper.declaration(context.hints)))
        context.stub.raw_functions.append(wrapper.raw_declaration(context.hints))
    return [wrapper]


def interface_view(interface: Interface, context: Context) -> InterfaceView:
    name, targets = context.names.of(interface), context.targets(interface)
    *bases, _ = context.index.lineage(interface)
    first_slot = sum(len(base.methods) for base in bases)
    convention = "microsoft" if context.package.api.com == "microsoft" else "system"
    named = zip(context.names.methods(interface), interface.methods, strict=True)
    methods: dict[str, Wrapper] = {}
    for slot, (method_name, method) in enumerate(named, first_slot):
        full_name = f"{interface.name}.{method.name}"
        if usable := context.callable_on(method, full_name, convention, targets):
            wrapper = methods[method_name] = Wrapper(method, method_name, context, slot)
            on = context.on(usable) if usable != targets else []
            options = quoted(method_name), f"slot={slot}", *on, *deprecation(method)
            wrapper.decorator = fit(call("@_method", *options), 1)
    parent = bases[-1] if bases else None
    doc = docstring(interface.doc or "An interface.", 1, interface.deprecated)
    if context.stub.is_new(name):
        _declare(interface, parent, methods, doc, context)
    types = context.types
    base = types.item(parent) if parent else types.helper("Interface")
    iid = [f'iid="{interface.iid}"'] if interface.iid else []
    return InterfaceView(
        context.define("interface", name, targets, *iid),
        doc,
        list(methods.values()),
        f"return {base}" if len(base) <= 70 else fit(call("return _rt.same", base), 1),
    )


def _declare(
    interface: Interface,
    parent: Interface | None,
    methods: dict[str, Wrapper],
    doc: str,
    context: Context,
) -> None:
    hints, raw = context.hints.within(methods), context.shared.raw_class(interface)
    if parent is None:
        base, raw_base = "_rt.Interface", "_t.Raw"
    elif is_builtin(parent):
        base, raw_base = "_rt.IUnknown", "_t.RawIUnknown"
    else:
        base = context.hints.item(parent)
        home = context.names.home(parent)
        raw_base = context.hints.qualified(home, context.shared.raw_class(parent))
    members = [fit(Annotated("raw", raw), 1)]
    if interface.iid:
        members.append(fit(Annotated("IID", subscript("_y.ClassVar", "_rt.GUID"))))
    follows_body = False
    for wrapper in methods.values():
        text, has_body = wrapper.declaration(hints)
        members += ["", text] if follows_body else [text]
        follows_body = has_body
    raw_members = [wrapper.raw_declaration(hints) for wrapper in methods.values()]
    name = context.names.of(interface)
    context.stub.classes += [
        StubClass(class_header(name, base), doc, members),
        StubClass(
            class_header(raw, raw_base), f'"""Raw calls of {name}."""', raw_members
        ),
    ]
