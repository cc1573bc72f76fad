"""The view of an interface."""

from functools import partial

from msgspec import Struct
from msgspec.structs import replace

from bindsmith.backends.naming import Scope
from bindsmith.backends.python import views
from bindsmith.backends.python.calls import call_views
from bindsmith.backends.python.context import Context
from bindsmith.backends.python.docs import doc_of, with_link
from bindsmith.backends.python.extension.calls import with_extension
from bindsmith.backends.python.parts import Definition
from bindsmith.backends.python.reserved import BUILTINS
from bindsmith.backends.python.scopes import CallScope
from bindsmith.model.builtins import IUNKNOWN
from bindsmith.model.items import Interface, Method
from bindsmith.model.targets import Target, Targets, group_targets
from bindsmith.passes.conventions import method_convention


class RawClass(Struct, frozen=True):
    """The type of an interface's `raw` attribute, which exists only for type checkers."""

    name: str
    base: str
    calls: list[views.RawCall]


class InterfaceView(Struct, frozen=True, kw_only=True):
    name: str
    doc: str
    base: str
    iid: str
    #: The length of its whole vtable.
    slots: int
    methods: list[views.Call]
    raw: RawClass
    raw_hint: str


def interface_definitions(
    interface: Interface, natives: Scope, context: Context
) -> list[Definition]:
    """An interface's definitions: one for each group of targets with the same bases and methods.

    `natives` names the variables that hold the declarations of the module's methods.
    """
    convention = method_convention(context.package.api.com)
    definitions = []
    for targets, line in context.index.lineages(interface, context.targets(interface)):
        usable = [
            context.callable_on(method, convention, targets, interface)
            for method in interface.methods
        ]
        for has, some in group_targets(targets, partial(_usable_on, usable)).items():
            view = _view(interface, line[:-1], has, some, natives, context)
            lines = 10 + sum(16 + 6 * len(call.arguments) for call in view.methods)
            depth = sum(base is not IUNKNOWN for base in line[:-1])
            definitions.append(Definition("interfaces", view, some, lines, depth=depth))
    return definitions


def _usable_on(usable: list[Targets], target: Target) -> tuple[bool, ...]:
    return tuple([target in targets for targets in usable])


def _view(
    interface: Interface,
    bases: list[Interface],
    is_usable: tuple[bool, ...],
    targets: Targets,
    natives: Scope,
    context: Context,
) -> InterfaceView:
    name, names = context.names.of(interface), context.names.methods(interface)
    first_slot = sum(len(base.methods) for base in bases)
    hidden = BUILTINS.intersection(names)
    convention = method_convention(context.package.api.com)
    class_ = context.types.item(interface)
    calls = []
    for position, method in enumerate(interface.methods):
        if is_usable[position]:
            native = natives.invent(f"_native_{name}_{names[position]}")
            own = names[position]
            call, raw = _signature_views(method, interface, hidden, targets, context)
            title, slot = f"{name}.{own}", first_slot + position
            doc = with_link(call.doc, method.url)
            call = replace(
                call, name=own, title=title, native=native, slot=slot, doc=doc
            )
            call = with_extension(call, method, convention, targets, context, class_)
            calls.append((call, replace(raw, name=own)))
    base, raw_base = "_rt.Interface", "_t.Raw"
    if bases and bases[-1] is IUNKNOWN:
        base, raw_base = "_rt.IUnknown", "_t.RawIUnknown"
    elif bases:
        base, raw_base = context.hints.item(bases[-1]), context.names.hint(
            bases[-1], "Raw"
        )
    return InterfaceView(
        name=name,
        doc=doc_of(interface),
        base=base,
        iid=interface.iid,
        slots=first_slot + len(names),
        methods=[call for call, _ in calls],
        raw=RawClass(f"Raw_{name}", raw_base, [raw for _, raw in calls]),
        raw_hint=context.names.hint(interface, "Raw"),
    )


def _signature_views(
    method: Method,
    owner: Interface,
    hidden: frozenset[str],
    targets: Targets,
    context: Context,
) -> tuple[views.Call, views.RawCall]:
    """The views of a method, without its name and slot. Methods that are alike share them.

    `hidden` has the built-in names that the methods of its class hide.
    """
    params = tuple([replace(param, place=None) for param in method.params])
    signature = replace(
        method, name="", url="", place=None, c_spelling="", params=params
    )
    # The module and the targets of its owner decide which destructor a name means.
    key = signature, owner.module, owner.targets, hidden, targets
    known = context.signatures
    if not (found := known.get(key)):
        scope = CallScope(method, "", context, hidden)
        found = known[key] = call_views(scope, "", targets, context, slot=0)
    return found
