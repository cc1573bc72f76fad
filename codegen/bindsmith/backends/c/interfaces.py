"""Views of COM interfaces: a flattened vtable, an IID and a helper for each slot."""

from collections.abc import Iterator, Set
from typing import NamedTuple

from msgspec import Struct

from bindsmith.backends.c.context import Context
from bindsmith.backends.c.declarations import parameter_names
from bindsmith.backends.c.text import comment, deprecation
from bindsmith.backends.c.types import NOTHING
from bindsmith.backends.c.values import guid
from bindsmith.backends.naming import claim_all
from bindsmith.model.builtins import IUNKNOWN
from bindsmith.model.items import Interface, Method
from bindsmith.model.names import unused_name
from bindsmith.model.types import HRESULT, VOID, Named, Pointer
from bindsmith.passes.calls import returns_struct
from bindsmith.passes.conventions import method_convention


class MethodView(NamedTuple):
    """What a method is in every interface that inherits it. Templates unpack it."""

    doc: str
    deprecated: str
    #: The names of the object and of a struct result.
    this: str
    result: str
    #: Each parameter and argument has a comma before it.
    params: str
    arguments: str
    #: What surrounds a declarator to give it the result's type.
    before: str
    after: str
    #: How the vtable returns: VOID, CODE (an HRESULT), VALUE, POINTER (a struct through
    #: one), or TARGET (a pointer on Windows, a value elsewhere).
    passing: str


class InterfaceView(Struct, gc=False):
    name: str
    doc: str
    vtable: str
    convention: str
    #: The type of `this`, in a helper and in the vtable.
    pointer: str
    entry_pointer: str
    iid_name: str
    iid: str
    #: Each slot's name and method, as the vtable spells it: slots may hide type names.
    entries: list[tuple[str, MethodView]]
    #: Each helper's name, its slot's, and its method.
    helpers: list[tuple[str, str, MethodView]]
    #: The macro that BINDSMITH_IMPLEMENT expands, if any, and that of the base.
    methods_macro: str = ""
    base_macro: str = ""
    extends_unknown: bool = False
    #: Each own slot's name, return type and method.
    own: list[tuple[str, str, MethodView]] = []


class Interfaces:
    def __init__(self, context: Context) -> None:
        self._context = context
        self._methods: dict[int, list[MethodView]] = {}
        self._this = unused_name("self", (), context.names.reserved_for_params)
        com = context.package.api.com
        self._passing = {"microsoft": "POINTER", "platform": "VALUE"}.get(com, "TARGET")
        self.convention = f"BINDSMITH_{method_convention(com).upper()}"

    def views(self, interface: Interface) -> Iterator[tuple[str, InterfaceView]]:
        """One view, unless a base has a definition for each target."""
        context = self._context
        targets = context.package.targets_of(interface)
        for served, lineage in context.index.lineages(interface, targets):
            yield context.condition(served), self._view(interface, lineage)

    def _view(self, interface: Interface, lineage: list[Interface]) -> InterfaceView:
        names, types = self._context.names, self._context.types
        name = names.of_type(interface)
        methods = [method for i in lineage for method in i.methods]
        # An escaped name ignores later slots, so it is the same in every descendant.
        slots = claim_all(
            [m.name for m in methods], names.reserved_for_members, in_turn=True
        )
        views = entries = [view for i in lineage for view in self._views_of(i)]
        if hidden := names.types.intersection(slots):
            entries = [self._method(method, hidden) for method in methods]
        helpers = names.invent_all([f"{name}_{slot}" for slot in slots], interface)
        pointer = Pointer(Named(interface.name, interface.module))
        view = InterfaceView(
            name,
            comment(interface.doc),
            names.invent(interface, f"{name}Vtbl"),
            self.convention,
            types.declare(pointer, ""),
            types.declare(pointer, "", hidden),
            names.invent(interface, f"IID_{name}") if interface.iid else "",
            guid(interface.iid) if interface.iid else "",
            list(zip(slots, entries, strict=True)),
            list(zip(helpers, slots, views, strict=True)),
        )
        if not self._context.package.raw:
            view.methods_macro = self._macro(interface)
            base = lineage[-2] if interface.base else None
            view.extends_unknown = base is IUNKNOWN
            view.base_macro = self._macro(base) if base and base is not IUNKNOWN else ""
            inherited = len(slots) - len(interface.methods)
            own = zip(slots[inherited:], views[inherited:], strict=True)
            view.own = [(slot, _return_type(method), method) for slot, method in own]
        return view

    def _macro(self, interface: Interface) -> str:
        return f"BINDSMITH_METHODS_{self._context.names.of_type(interface)}"

    def _views_of(self, interface: Interface) -> list[MethodView]:
        if id(interface) not in self._methods:
            views = [self._method(method, NOTHING) for method in interface.methods]
            self._methods[id(interface)] = views
        return self._methods[id(interface)]

    def _method(self, method: Method, hidden: Set[str]) -> MethodView:
        context = self._context
        names = parameter_names(context, method)
        returns = context.index.unalias(method.returns)
        passing, result = "VALUE", ""
        reserved = context.names.reserved_for_params
        if returns == HRESULT:
            passing = "CODE"
        elif returns == VOID:
            passing = "VOID"
        elif returns_struct(method, context.index):
            passing, result = self._passing, unused_name("result", names, reserved)
        params = context.types.declare_each(method.params, names, hidden)
        return MethodView(
            comment(method.doc),
            deprecation(method.deprecated),
            (
                unused_name(self._this, names, reserved)
                if self._this in names
                else self._this
            ),
            result,
            ", ".join(["", *params]),
            ", ".join(["", *names]),
            *context.types.around(method.returns, hidden),
            passing,
        )


def _return_type(method: MethodView) -> str:
    if method.after:
        return f"__typeof__({method.before}{method.after})"
    return method.before.rstrip()
