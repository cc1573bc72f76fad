"""Views of constants, enums, aliases, opaque types, callbacks and variables."""

import ctypes
import math

from msgspec import Struct

from bindsmith.backends.python.context import Context, StubClass
from bindsmith.backends.python.hints import ANY
from bindsmith.backends.python.names import enumerator_names
from bindsmith.backends.python.text import (
    Annotated,
    Code,
    Group,
    call,
    docstring,
    fit,
    listed,
    literal,
    prefixed,
    quoted,
    remark,
    subscript,
)
from bindsmith.backends.python.wrappers import convention_options
from bindsmith.model.items import (
    Alias,
    Callback,
    Constant,
    Enum,
    Handle,
    Item,
    Opaque,
    Record,
    Value,
    Variable,
)
from bindsmith.model.targets import Targets
from bindsmith.model.types import GUID, Array, Pointer, Primitive, Type


class ValueView(Struct):
    """An item that one expression builds."""

    decorator: str
    doc: str
    result: str


def _view(decorator: str, item: Item, result: Code) -> ValueView:
    # A name too long for its line stays put only inside brackets.
    is_long = isinstance(result, str) and len(result) > 70
    result = call("_rt.same", result) if is_long else result
    doc = docstring(item.doc, 1, item.deprecated)
    return ValueView(decorator, doc, fit(prefixed("return ", result), 1))


def _declare(context: Context, name: str, hint: Code, item: Item | None = None) -> None:
    if context.stub.is_new(name):
        context.stub.variables.append(fit(Annotated(name, hint)))
        if item and (doc := remark(item.doc, item.deprecated)):
            context.stub.variables.append(doc)


def class_header(name: str, base: Code) -> str:
    return fit(Group(f"class {name}(", [base], "):"))


def is_literal(constant: Constant, context: Context) -> bool:
    """Whether it is a plain number or text, with nothing to build."""
    value = constant.value
    if isinstance(value, tuple):
        return False
    behind = context.index.underlying(constant.type)
    if isinstance(value, str | bytes):
        return behind != GUID
    is_enum = isinstance(context.index.item_behind(constant.type), Enum)
    return isinstance(behind, Primitive) and not is_enum


def literal_tables(constants: list[Constant], context: Context) -> list[str]:
    tables: dict[Targets, list[Code]] = {}
    for constant in constants:
        name, value = context.names.of(constant), constant.value
        if context.index.underlying(constant.type) == Primitive("f32"):
            # So it equals what a field or a call gives back.
            value = ctypes.c_float(value).value  # type: ignore[arg-type]
        entry = prefixed(f'"{name}": ', _literal(value, context))
        tables.setdefault(context.targets(constant), []).append(entry)
        _declare(context, name, context.hints.builtin(type(value).__name__), constant)
    return [
        fit(call("_define.constants", Group("{", entries, "}"), *context.on(targets)))
        for targets, entries in tables.items()
    ]


def _literal(value: Value, context: Context) -> Code:
    if isinstance(value, tuple):
        return listed([_literal(part, context) for part in value])
    if isinstance(value, float) and not math.isfinite(value):
        name = context.types.helper("NAN" if math.isnan(value) else "INFINITY")
        return f"-{name}" if value < 0 else name
    return literal(value)


def _without_padding(value: Value, type_: Type, context: Context) -> Value:
    """Unnamed bit-fields have a value, and are no members."""
    if not isinstance(value, tuple):
        return value
    if isinstance(array := context.index.unalias(type_), Array):
        return tuple(_without_padding(part, array.element, context) for part in value)
    if not isinstance(record := context.index.item_behind(type_), Record):
        return value
    return tuple(
        _without_padding(part, field.type, context)
        for field, part in zip(record.fields, value, strict=False)
        if field.bits is None or not field.anonymous
    )


def constant_view(constant: Constant, context: Context) -> ValueView:
    name, type_ = context.names.of(constant), constant.type
    stored = context.hints.ctype(type_)
    is_object = isinstance(context.index.underlying(type_), Array | Pointer)
    keeps_ctype = is_object and stored != "_c.c_void_p"
    hint = stored if keeps_ctype else context.hints.value(type_)
    _declare(context, name, hint, constant)
    value = _literal(_without_padding(constant.value, type_, context), context)
    result = call(context.types.helper("constant"), context.types.spell(type_), value)
    decorator = context.define("value", name, context.targets(constant))
    return _view(decorator, constant, result)


def enum_view(enum: Enum, context: Context) -> str:
    name, members = context.names.of(enum), enumerator_names(enum)
    roots = context.names.roots(enum)
    options = [prefixed("storage=", context.types.integer(enum.type))]
    if enum.flags:
        options.append("flags=True")
    pairs = list(zip(members, enum.members, strict=True))
    options.append(Group("members={", [f'"{n}": {m.value}' for n, m in pairs], "}"))
    renamed = [
        f'"{member}": {quoted(root) if root else None}'
        for member, root in zip(members, roots, strict=True)
        if root != member
    ]
    if renamed:
        options.append(Group("roots={", renamed, "}"))
    if enum.doc:
        options.append(f"doc={quoted(enum.doc)}")
    if context.stub.is_new(name):
        own = context.hints.within(members).item(enum)
        lines = []
        for member_name, member in pairs:
            lines.append(fit(Annotated(member_name, own), 1))
            if doc := remark(member.doc, member.deprecated):
                lines.append(doc)
        base = context.types.helper("Flags" if enum.flags else "Enum")
        doc = docstring(enum.doc or "Any integer is a value.", 1, enum.deprecated)
        context.stub.classes.append(StubClass(class_header(name, base), doc, lines))
    for root in filter(None, roots):
        _declare(context, root, name)
    return context.define("enum", name, context.targets(enum), *options, lead="")


def alias_view(alias: Alias | Handle, context: Context) -> ValueView:
    name, hints = context.names.of(alias), context.hints
    item = context.index.item_behind(alias.type)
    hint = hints.item(item) if isinstance(item, Enum) else hints.ctype(alias.type)
    if context.stub.is_new(name):
        is_class = isinstance(hint, str) and hint not in (ANY, "None")
        declared = (
            Annotated(name, hint, joint=" = ")
            if is_class and len(f"{name} = {hint}") <= 88
            else Annotated(name, subscript(hints.builtin("type"), hint))
        )
        context.stub.variables.append(fit(declared))
    decorator = context.define("value", name, context.targets(alias))
    return _view(decorator, alias, context.types.spell(alias.type))


def opaque_view(opaque: Opaque, context: Context) -> ValueView:
    name = context.names.of(opaque)
    if context.stub.is_new(name):
        doc = docstring(opaque.doc or "Only ever pointed at.", 1, opaque.deprecated)
        context.stub.classes.append(
            StubClass(class_header(name, "_c.Structure"), doc, [])
        )
    decorator = context.define("opaque", name, context.targets(opaque))
    return _view(decorator, opaque, "None")


def callback_views(callback: Callback, context: Context) -> list[ValueView]:
    name, types, hints = context.names.of(callback), context.types, context.hints
    targets = context.targets(callback)
    usable = context.callable_on(callback, callback.name, callback.convention, targets)
    if context.stub.is_new(name):
        params = listed([hints.value(param.type) for param in callback.params])
        returns = hints.assigned(callback.returns)
        base = subscript("_t.Callback", params, returns, hints.value(callback.returns))
        doc = docstring(callback.doc or "A function pointer.", 1, callback.deprecated)
        header = class_header(name, base if usable else "_c.c_void_p")
        context.stub.classes.append(StubClass(header, doc, []))
    views = []
    if usable:
        signature = call(
            types.helper("Signature"),
            types.spell(callback.returns),
            listed([types.passed(param.type) for param in callback.params]),
            *convention_options(callback),
        )
        views.append(
            _view(context.define("callback", name, usable), callback, signature)
        )
    if rest := tuple(target for target in targets if target not in usable):
        # It can still be stored and passed on, as an address.
        views.append(
            _view(context.define("value", name, rest), callback, "_c.c_void_p")
        )
    return views


def variable_views(variable: Variable, context: Context) -> list[ValueView]:
    if variable.thread_local:
        context.skip(variable.name, "ctypes cannot follow a thread-local variable")
        return []
    name, type_ = context.names.of(variable), variable.type
    if isinstance(array := context.index.underlying(type_), Array) and not array.length:
        is_text = context.index.underlying(array.element) == Primitive("char")
        type_ = Pointer(array.element, const=is_text)
    _declare(context, name, context.hints.ctype(type_), variable)
    library = context.library(context.package.library_of(variable))
    options = ["star=False", f"library={library}"]
    if (symbol := variable.symbol or variable.name) != name:
        options.append(f"symbol={quoted(symbol)}")
    decorator = context.define("variable", name, context.targets(variable), *options)
    return [_view(decorator, variable, context.types.spell(variable.type))]
