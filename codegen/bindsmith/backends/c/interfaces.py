"""Views of COM interfaces: a flattened vtable, an IID and a helper for each slot."""

from collections.abc import Iterator, Set
from itertools import chain
from typing import NamedTuple

from msgspec import Struct

from bindsmith.backends.c.context import Context
from bindsmith.backends.c.declarations import parameter_names
from bindsmith.backends.c.text import comment, deprecation
from bindsmith.backends.c.types import NOTHING
from bindsmith.backends.c.values import guid
from bindsmith.backends.c.vtables import Vtable, vtables
from bindsmith.model.builtins import IUNKNOWN
from bindsmith.model.items import Interface, Method
from bindsmith.model.names import unused_name
from bindsmith.model.types import HRESULT, VOID, Named, Pointer
from bindsmith.model.walk import of_kinds
from bindsmith.passes.calls import returns_struct
from bindsmith.passes.conventions import method_convention


class MethodView(NamedTuple):
    """What a method is in every interface that inherits it. Templates unpack it."""

    doc: str
    deprecated: str
    #: The name of the object. Each parameter and argument has a comma before it.
    this: str
    params: str
    arguments: str
    #: What surrounds a declarator to give it the result's type.
    before: str
    after: str
    #: `return `, if there is a result.
    keyword: str
    #: The name of a struct result that comes through a pointer, if one does.
    result: str
    #: Whether it does so only on Windows.
    by_target: bool
    #: For BINDSMITH_IMPLEMENT: VOID, CODE (an HRESULT), VALUE, POINTER or TARGET.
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
        self._vtables = {
            id(interface): list(vtables(context, interface))
            for interface in of_kinds(context.package.api.items, (Interface,))
        }
        self._methods: dict[int, list[MethodView]] = {}
        self._this = unused_name("self", (), context.names.reserved_for_params)
        com = context.package.api.com
        self._passing = {"microsoft": "POINTER", "platform": "VALUE"}.get(com, "TARGET")
        self.convention = f"BINDSMITH_{method_convention(com).upper()}"

    def views(self, interface: Interface) -> Iterator[tuple[str, InterfaceView]]:
        for vtable in self._vtables[id(interface)]:
            yield vtable.condition, self._view(interface, vtable)

    def _view(self, interface: Interface, vtable: Vtable) -> InterfaceView:
        names, types = self._context.names, self._context.types
        name, lineage, slots = names.of_type(interface), vtable.lineage, vtable.slots
        views = entries = list(chain.from_iterable(map(self._views_of, lineage)))
        if hidden := names.types.intersection(slots):
            entries = [self._method(m, hidden) for i in lineage for m in i.methods]
        pointer = Pointer(Named(interface.name, interface.module))
        view = InterfaceView(
            name,
            comment(interface.doc),
            vtable.name,
            self.convention,
            types.declare(pointer, ""),
            types.declare(pointer, "", hidden),
            vtable.iid_name,
            guid(interface.iid) if interface.iid else "",
            list(zip(slots, entries, strict=True)),
            list(zip(vtable.helpers, slots, views, strict=True)),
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
        context, this = self._context, self._this
        names = parameter_names(context, method)
        returns = context.index.unalias(method.returns)
        passing, result = "VALUE", ""
        reserved = context.names.reserved_for_params
        if returns == HRESULT:
            passing = "CODE"
        elif returns == VOID:
            passing = "VOID"
        elif self._passing != "VALUE" and returns_struct(method, context.index):
            passing, result = self._passing, unused_name("result", names, reserved)
        params = context.types.declare_each(method.params, names, hidden)
        before, after = context.types.around(method.returns, hidden)
        return MethodView(
            method.doc and comment(method.doc),
            deprecation(method.deprecated),
            unused_name(this, names, reserved) if this in names else this,
            ", ".join(["", *params]),
            ", ".join(["", *names]),
            before,
            after,
            "" if passing == "VOID" else "return ",
            result,
            passing == "TARGET",
            passing,
        )


def _return_type(method: MethodView) -> str:
    if method.after:
        return f"__typeof__({method.before}{method.after})"
    return method.before.rstrip()
