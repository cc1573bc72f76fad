"""Views of aliases, opaque types, callbacks and variables."""

from bindsmith.backends.python.context import Builder, Context
from bindsmith.backends.python.hints import ANY
from bindsmith.backends.python.routines import convention
from bindsmith.backends.python.text import (
    WIDTH,
    Annotated,
    Code,
    call,
    class_header,
    declared,
    docstring,
    fit,
    listed,
    prefixed,
    quoted,
    remark,
    subscript,
)
from bindsmith.backends.python.types import NO_ATOMICS
from bindsmith.model.items import (
    Alias,
    Callback,
    Enum,
    Handle,
    Item,
    Opaque,
    Param,
    Variable,
)
from bindsmith.model.types import HRESULT, Array, Pointer, Primitive, Type


def builder(decorator: str, item: Item, result: Code) -> Builder:
    """For an item that one expression builds."""
    # A name too long for its line stays put only inside brackets.
    is_long = isinstance(result, str) and len(result) > 70
    result = call("_rt.same", result) if is_long else result
    doc = docstring(item.doc, 1, item.deprecated)
    return decorator, doc, fit(prefixed("return ", result), 1)


def declare(context: Context, name: str, hint: Code, item: Item) -> None:
    if context.stub.is_new(name):
        context.stub.variables.append(declared(name, hint))
        if doc := remark(item.doc, item.deprecated):
            context.stub.variables.append(doc)


def alias_view(alias: Alias | Handle, context: Context) -> Builder:
    name, hints = context.names.of(alias), context.hints
    item = context.index.item_behind(alias.type)
    hint = hints.item(item) if type(item) is Enum else hints.ctype(alias.type)
    qualifiers = alias.qualifiers if isinstance(alias, Alias) else ()
    if context.index.qualifiers(alias.type, qualifiers):
        hint = hints.qualified_ctype(alias.type, qualifiers)
    if context.stub.is_new(name):
        is_class = isinstance(hint, str) and hint not in (ANY, "None")
        statement = (
            Annotated(name, hint, joint=" = ")
            if is_class and len(f"{name} = {hint}") <= WIDTH
            else Annotated(name, subscript(hints.builtin("type"), hint))
        )
        context.stub.variables.append(fit(statement))
    decorator = context.define("value", name, context.targets(alias))
    return builder(decorator, alias, context.types.qualified(alias.type, qualifiers))


def opaque_view(opaque: Opaque, context: Context) -> Builder:
    name = context.names.of(opaque)
    if context.stub.is_new(name):
        doc = docstring(
            opaque.doc.strip() or "Only ever pointed at.", 1, opaque.deprecated
        )
        context.stub.add_class(class_header(name, "_c.Structure"), doc)
    decorator = context.define("opaque", name, context.targets(opaque))
    return builder(decorator, opaque, "None")


def _received(param: Param, context: Context) -> Type:
    """ctypes reads `const` text at once, which an id in its place would not survive."""
    pointer = context.index.unalias(param.type)
    return (
        Pointer(pointer.target)
        if param.or_id and type(pointer) is Pointer
        else param.type
    )


def callback_views(callback: Callback, context: Context) -> list[Builder]:
    name, types, hints = context.names.of(callback), context.types, context.hints
    targets = context.targets(callback)
    usable = context.callable_on(callback, callback.convention, targets)
    received = [_received(param, context) for param in callback.params]
    if context.stub.is_new(name):
        params = listed(list(map(hints.value, received)))
        returns = hints.assigned(callback.returns)
        returns = subscript("_t.Maybe", returns) if returns != "None" else returns
        base = subscript("_t.Callback", params, returns, hints.value(callback.returns))
        doc = docstring(
            callback.doc.strip() or "A function pointer.", 1, callback.deprecated
        )
        header = class_header(name, base if usable else "_c.c_void_p")
        context.stub.add_class(header, doc)
    views = []
    if usable:
        signature = call(
            types.helper("Signature"),
            types.passed(callback.returns, is_result=True),
            listed(list(map(types.passed, received))),
            *convention(callback),
        )
        is_fallible = context.index.unalias(callback.returns) == HRESULT
        failed = [f"failed={types.helper('code_for')}"] if is_fallible else []
        decorator = context.define("callback", name, usable, *failed)
        views.append(builder(decorator, callback, signature))
    if rest := tuple(target for target in targets if target not in usable):
        # It can still be stored and passed on, as an address.
        views.append(
            builder(context.define("value", name, rest), callback, "_c.c_void_p")
        )
    return views


def variable_views(variable: Variable, context: Context) -> list[Builder]:
    if variable.thread_local:
        reason = "ctypes cannot follow a thread-local variable"
        context.skip(variable.name, reason, context.targets(variable))
        return []
    name, type_ = context.names.of(variable), variable.type
    qualifiers = context.index.qualifiers(type_, variable.qualifiers)
    if "atomic" in qualifiers:
        context.skip(variable.name, NO_ATOMICS, context.targets(variable))
    array = context.index.underlying(type_)
    if isinstance(array, Array) and not array.length and not qualifiers:
        is_text = context.index.underlying(array.element) == Primitive("char")
        type_ = Pointer(array.element, const=is_text)
    declare(context, name, context.hints.qualified_ctype(type_, qualifiers), variable)
    library = context.library(context.package.library_of(variable))
    options = ["star=False", f"library={library}"]
    if (symbol := variable.symbol or variable.name) != name:
        options.append(f"symbol={quoted(symbol)}")
    decorator = context.define("variable", name, context.targets(variable), *options)
    stored = context.types.qualified(variable.type, qualifiers)
    return [builder(decorator, variable, stored)]
