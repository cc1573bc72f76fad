"""Views of aliases, handles, opaque types, callbacks and variables."""

from typing import ClassVar

from msgspec import Struct

from bindsmith.backends.python.context import Context
from bindsmith.backends.python.docs import doc_of, with_sections
from bindsmith.backends.python.hints import usable_as
from bindsmith.backends.python.members import (
    Counter,
    MemberView,
    ScopedView,
    counter_of,
    member_views,
    scoped_view,
)
from bindsmith.backends.python.parts import Definition
from bindsmith.backends.python.passing import runtime_convention
from bindsmith.backends.python.reserved import parameter_names
from bindsmith.backends.python.types import ADDRESS, NO_ATOMICS, SIMPLE, is_distinct
from bindsmith.model.items import (
    Alias,
    Callback,
    Enum,
    Handle,
    Opaque,
    Param,
    Record,
    Variable,
)
from bindsmith.model.targets import group_targets
from bindsmith.model.types import HRESULT, Array, Named, Pointer, Primitive, Type
from bindsmith.passes.calls.holders import functions_of
from bindsmith.passes.calls.pointees import never_closed


class AliasView(Struct, frozen=True):
    kind: ClassVar[str] = "alias"
    name: str
    doc: str
    ctype: str
    hint: str


class HandleView(Struct, frozen=True, kw_only=True):
    kind: ClassVar[str] = "handle"
    name: str
    doc: str
    #: The ctypes class that stores it, and what it points at if it is a typed pointer.
    storage: str
    target: str
    #: Whether it points at a record, whose fields are then its attributes.
    has_fields: bool
    invalid: tuple[int, ...]
    usable_as: list[str]
    members: list[MemberView]
    counter: Counter | None
    scoped: ScopedView | None
    #: For a handle that is text, such as BSTR: the functions that make, measure and free it.
    text: list[str]


class OpaqueView(Struct, frozen=True):
    kind: ClassVar[str] = "opaque"
    name: str
    doc: str


class CallbackParam(Struct, frozen=True):
    name: str
    ctype: str
    access: str
    hint: str


class CallbackView(Struct, frozen=True, kw_only=True):
    kind: ClassVar[str] = "callback"
    name: str
    doc: str
    params: list[CallbackParam]
    returns: str
    convention: str
    is_variadic: bool
    #: The hints for what a Python callback may return, and for the result of calling the
    #: pointer.
    given_hint: str
    result_type: str
    address_hint: str

    @property
    def param_hints(self) -> list[str]:
        return [param.hint for param in self.params]


class VariableView(Struct, frozen=True, kw_only=True):
    name: str
    doc: str
    library: str
    symbol: str
    is_const: bool
    ctype: str
    hint: str


def alias_definition(alias: Alias | Handle, context: Context) -> Definition:
    item = context.index.item_behind(alias.type)
    qualifiers = alias.qualifiers if isinstance(alias, Alias) else ()
    hint = context.hints.qualified_ctype(alias.type, qualifiers)
    if type(item) is Enum and not context.index.qualifiers(alias.type, qualifiers):
        hint = context.hints.item(item)
    ctype = context.types.qualified(alias.type, qualifiers)
    if ctype == context.types.spell(HRESULT):
        # ctypes would not read the runtime's `c_hresult` as a plain number.
        ctype = "_c.c_int32"
    view = AliasView(context.names.of(alias), doc_of(alias), ctype, hint)
    return Definition("types", view, context.targets(alias), 6)


def handle_definitions(handle: Handle, context: Context) -> list[Definition]:
    """A handle's definitions: one for each group of targets that store it alike."""
    index, types = context.index, context.types
    if not is_distinct(handle, index):
        return [alias_definition(handle, context)]
    definitions = []
    by_type = group_targets(
        context.targets(handle), lambda target: index.underlying(handle.type, target)
    )
    text = [] if context.package.raw else functions_of(handle, index)
    for stored, targets in by_type.items():
        target = types.pointee(stored) if type(stored) is Pointer else "None"
        number = SIMPLE.get("i8" if str(stored) == "char" else str(stored))
        view = HandleView(
            name=context.names.of(handle),
            doc=doc_of(handle),
            storage=ADDRESS if type(stored) is Pointer else f"_c.{number}",
            target="" if target == "None" else target,
            has_fields=type(stored) is Pointer
            and type(index.item_behind(stored.target)) is Record,
            invalid=never_closed(Named(handle.name, handle.module, targets[0]), index),
            usable_as=[types.item(other) for other in usable_as(handle, index)],
            members=member_views(handle, context),
            counter=counter_of(handle, context),
            scoped=scoped_view(handle, context),
            text=list(map(types.native, text)),
        )
        definitions.append(
            Definition("types", view, targets, 6 + 8 * len(view.members))
        )
    return definitions


def opaque_definition(opaque: Opaque, context: Context) -> Definition:
    view = OpaqueView(context.names.of(opaque), doc_of(opaque))
    return Definition("types", view, context.targets(opaque), 4)


def callback_definitions(callback: Callback, context: Context) -> list[Definition]:
    name, hints, targets = (
        context.names.of(callback),
        context.hints,
        context.targets(callback),
    )
    usable = context.callable_on(callback, callback.convention, targets)
    named = list(zip(parameter_names(callback, False), callback.params, strict=True))
    docs = {own: param.doc.strip() for own, param in named if param.doc.strip()}
    given = hints.assigned(callback.returns)
    view = CallbackView(
        name=name,
        doc=with_sections(doc_of(callback), {"Args": docs}),
        params=[_callback_param(own, param, context) for own, param in named],
        returns=context.types.passed(callback.returns, is_result=True),
        convention=runtime_convention(callback),
        is_variadic=callback.variadic,
        given_hint=given if given == "None" else f"{given} | None",
        result_type=hints.value(callback.returns),
        address_hint=hints.builtins["int"],
    )
    definitions = [Definition("types", view, usable, 25 + len(named))] if usable else []
    if rest := tuple(target for target in targets if target not in usable):
        # It can still be stored and passed on, as an address.
        address = AliasView(name, view.doc, ADDRESS, ADDRESS)
        definitions.append(Definition("types", address, rest, 6))
    return definitions


def _callback_param(name: str, param: Param, context: Context) -> CallbackParam:
    type_: Type = param.type
    pointer = context.index.unalias(type_)
    is_const = type(pointer) is Pointer and pointer.const
    if param.or_id and type(pointer) is Pointer:
        # ctypes reads `const` text at once, and would crash if the pointer is really an id.
        type_ = Pointer(pointer.target)
    ctype, hint = context.types.passed(type_), context.hints.value(type_)
    return CallbackParam(name, ctype, "in" if is_const else "any", hint)


def variable_definitions(variable: Variable, context: Context) -> list[Definition]:
    targets, type_ = context.targets(variable), variable.type
    if variable.thread_local:
        context.skip(
            variable.name, "ctypes cannot follow a thread-local variable", targets
        )
        return []
    qualifiers = context.index.qualifiers(type_, variable.qualifiers)
    if "atomic" in qualifiers:
        context.skip(variable.name, NO_ATOMICS, targets)
    array = context.index.underlying(type_)
    if isinstance(array, Array) and not array.length and not qualifiers:
        is_text = context.index.underlying(array.element) == Primitive("char")
        type_ = Pointer(array.element, const=is_text)
    view = VariableView(
        name=context.names.of(variable),
        doc=doc_of(variable),
        library=context.shared.libraries.expressions[
            context.package.library_of(variable)
        ],
        symbol=variable.symbol or variable.name,
        is_const=variable.const,
        ctype=context.types.qualified(variable.type, qualifiers),
        hint=context.hints.qualified_ctype(type_, qualifiers),
    )
    return [Definition("variables", view, targets, 8)]
